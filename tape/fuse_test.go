package tape

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// runFuse runs one of Fuse's utilities from one file to another, and returns the second.
func runFuse(t *testing.T, program string, input []byte, from, to string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed", program)
	}
	dir := t.TempDir()
	from, to = filepath.Join(dir, "in"+from), filepath.Join(dir, "out"+to)
	require.NoError(t, os.WriteFile(from, input, 0o666))
	output, err := exec.Command(program, from, to).CombinedOutput()
	require.NoError(t, err, "%s", output)
	data, err := os.ReadFile(to)
	require.NoError(t, err)
	return data
}

// fuseLengths returns the lengths that tape2pulses prints, without their levels: libspectrum
// before 1.6 starts a tape high, against the TZX specification.
func fuseLengths(t *testing.T, file []byte, ext string) (lengths []int) {
	t.Helper()
	for line := range bytes.Lines(runFuse(t, "tape2pulses", file, ext, ".txt")) {
		field, _, _ := bytes.Cut(line, []byte(" "))
		if length, _ := strconv.Atoi(string(field)); length > 0 {
			lengths = append(lengths, length)
		}
	}
	return lengths
}

// ourLengths plays a tape as tape2pulses prints it: each pause whole, and no edge added to end a signal.
func ourLengths(tape *Tape) (lengths []int) {
	c := tape.Cursor(0)
	carried := 0
	for p, ok := c.Next(); ok; p, ok = c.Next() {
		switch isEdge := c.phase == phasePause; {
		case p.Stop, c.block == nil, isEdge && c.block.kind == kindStop:
		case isEdge && c.block.pause > millisecond:
			carried = millisecond
		default:
			lengths, carried = append(lengths, carried+int(p.Length)), 0
		}
	}
	return lengths
}

func TestCorpusAgreesWithTape2pulses(t *testing.T) {
	paths := slices.Concat(corpus.Glob(t, "formats/t[az][px]/*"), corpus.Glob(t, "formats/commercial/*.tzx"),
		corpus.Glob(t, "formats/pzx/*"), corpus.Glob(t, "software/47loader-*.tzx"), corpus.Glob(t, "gac/*-a.tzx"))
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file, err := os.ReadFile(path)
			require.NoError(t, err)
			tape := decode(t, file)
			if tape.Format == TZX {
				assert.True(t, bytes.Equal(file[10:], encode(t, EncodeTZX, tape)[10:]), "the TZX is written back as it was")
			}
			if slices.ContainsFunc(tape.Blocks, func(b Block) bool { return b.kind == kindReturn }) {
				t.Skip("libspectrum has no call sequences")
			}
			requireSame(t, fuseLengths(t, file, filepath.Ext(path)), ourLengths(tape))
		})
	}
}

// libspectrum rounds a sample down to whole T-states, so recordings are compared in samples.
func TestCorpusRecordingsAgreeWithTape2pulses(t *testing.T) {
	inSamples := func(lengths []int, each float64) []int {
		for i, length := range lengths {
			lengths[i] = int(float64(length)/each + 0.5)
		}
		return lengths
	}
	for _, path := range corpus.Glob(t, "formats/csw/*") {
		file, err := os.ReadFile(path)
		require.NoError(t, err)
		requireSame(t, inSamples(fuseLengths(t, file, ".csw"), clock/wavRate), inSamples(ourLengths(decode(t, file)), float64(clock)/wavRate))
	}
}

func TestCorpusRecordingsHoldTheirPrograms(t *testing.T) {
	want := corpus.Read(t, "formats/tap/gospeccy-hello.tap")
	for _, name := range []string{"formats/wav/hello.wav", "formats/csw/hello.csw"} {
		assert.Equal(t, want, encode(t, EncodeTAP, decode(t, corpus.Read(t, name)).Recover()), name)
	}
	tape := decode(t, encode(t, EncodeTAP, decode(t, corpus.Read(t, "formats/wav/zesarux-testspec48.wav")).Recover()))
	require.Len(t, tape.Blocks, 2)
	assert.True(t, strings.HasPrefix(tape.Blocks[0].String(), `Program: "TestProg"`))
	_, intact := tape.Blocks[1].Payload()
	assert.True(t, intact)
}

func TestFuseReadsWhatIsWritten(t *testing.T) {
	tap := encode(t, EncodeTAP, sample())
	assert.Equal(t, tap, runFuse(t, "tapeconv", encode(t, EncodeTZX, sample()), ".tzx", ".tap"))
	assert.Equal(t, contents(sample()), contents(decode(t, runFuse(t, "tapeconv", tap, ".tap", ".tzx"))))
	wav := encode(t, EncodeWAV, sample())
	assert.Equal(t, contents(sample()), contents(decode(t, runFuse(t, "tapeconv", wav, ".wav", ".tzx")).Recover()))
	for _, source := range [][]byte{wav, signals["PZX"].file} {
		tzx := encode(t, EncodeTZX, decode(t, source))
		requireSame(t, fuseLengths(t, tzx, ".tzx"), ourLengths(decode(t, tzx)))
	}
}
