package files

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestATextHasTheLinesOfReadText(t *testing.T) {
	long := strings.Repeat("a line, olé\n", maxHeldText/10)
	for name, c := range map[string]struct {
		contents string
		onDisk   bool
	}{
		"small":             {"a\n\nb", false},
		"clean":             {long + "no line end", true},
		"from Notepad":      {"\ufeff" + strings.ReplaceAll(long, "\n", "\r\n"), true},
		"one long line":     {strings.Repeat("x", 2*maxHeldText), true},
		"Latin-1":           {strings.ReplaceAll(long, "é", "\xe9"), false},
		"a late CR":         {long + "a\rb", false},
		"a late accent":     {long + "e\u0301", false},
		"a late mark":       {long + "a\ufeffb", false},
		"Ctrl-Z at the end": {long + "a\x1a", false},
	} {
		fsys := fstest.MapFS{"t": {Data: []byte(c.contents)}}
		want, err := ReadText(fsys, "t")
		require.NoError(t, err, name)
		text, err := OpenText(fsys, "t")
		require.NoError(t, err, name)
		assert.Equal(t, c.onDisk, text.held == "", name)
		var got []string
		for line, err := range text.Lines(0, text.Size()) {
			require.NoError(t, err, name)
			got = append(got, line.Text)
		}
		assert.True(t, strings.TrimSuffix(want, "\n") == strings.Join(got, "\n"), name)
	}
}

func TestATextOnTheDiskIsCheckedWholeAndMustNotChange(t *testing.T) {
	long := strings.Repeat("a\n", maxHeldText)
	file := &fstest.MapFile{Data: []byte(long + "\x01")}
	_, err := OpenText(fstest.MapFS{"t": file}, "t")
	require.ErrorContains(t, err, "t: line 262145 holds control code")

	file.Data = []byte(long)
	fsys := fstest.MapFS{"t": file}
	text, err := OpenText(fsys, "t")
	require.NoError(t, err)
	fsys["t"] = &fstest.MapFile{Data: []byte("b\n" + long)}
	var last error
	for _, err := range text.Lines(0, text.Size()) {
		last = err
	}
	assert.EqualError(t, last, "t: the file changed while it was in use")
}
