package tape

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNeeds128K(t *testing.T) {
	title := func(text string) []byte {
		return append(words(idArchive, uint16(3+len(text))), append([]byte{1, 0, byte(len(text))}, text...)...)
	}
	note := func(text string) []byte { return append([]byte{idText, byte(len(text))}, text...) }
	hardware := func(lines ...byte) []byte { return append([]byte{idHardware, byte(len(lines) / 3)}, lines...) }
	program := func(name string) []byte { return standard(0, Header{Type: Program, Name: name}.Block().Data()...) }
	for i, test := range []struct {
		blocks [][]byte
		why    string
	}{
		{[][]byte{title("Moat - 128k")}, `the tape says "Title: Moat - 128k"`},
		{[][]byte{title("Moat (128)")}, `the tape says "Title: Moat (128)"`},
		{[][]byte{note("128K only, not 48K")}, `the tape says "Text: 128K only, not 48K"`},
		{[][]byte{program("moat128K")}, `the tape starts with Program: "moat128K" LINE 0`},
		{[][]byte{hardware(0, 1, 3, 0, 3, 0)}, "the tape's list of hardware says that it does not run on a 48K"},
		{[][]byte{hardware(0, 3, 1, 3, 0, 1)}, "the tape's list of hardware names only 128K machines"},
		{[][]byte{hardware(0, 1, 0, 0, 3, 1), title("Moat 128K")}, ""},
		{[][]byte{hardware(0, 0, 3, 0, 3, 2)}, ""},
		{[][]byte{hardware()}, ""},
		{[][]byte{title("Moat 48K/128K")}, ""},
		{[][]byte{title("Route 128")}, ""},
		{[][]byte{note("Music on the 128K")}, ""},
		{[][]byte{title("Moat 128K"), {idStop48K, 0, 0, 0, 0}}, ""},
		{[][]byte{program("moat"), program("music128k")}, ""},
	} {
		why, needs := decode(t, tzxFile(append(test.blocks, standard(0, 0xFF, 0xFF))...)).Needs128K()
		assert.Equal(t, test.why, why, i)
		assert.Equal(t, test.why != "", needs, i)
	}
}
