package conformance_test

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
)

// fasterThanTape2wav has pulses of 73 T-states. tape2wav rounds each one up to a whole sample, which slows
// the tape by more than its loader allows.
const fasterThanTape2wav = "formats/tzx/vallation-direct.tzx"

// A tape must load to the same screen after zxgac, and Fuse's tape2wav, have turned it into sound.
// With ZXGAC_LONG=1 it tries every tape in the corpus.
func TestTapesLoadFromTheirRecordings(t *testing.T) {
	names := []string{"extra/tapes/cobra.tzx", "extra/tapes/factory-breakout.tzx", "software/47loader-simple.tzx", fasterThanTape2wav}
	if os.Getenv("ZXGAC_LONG") != "" {
		names = corpusTapes(t)
	}
	rom, err := roms.Load(corpus.Path(t, "roms/48.rom"))
	require.NoError(t, err)
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			original, err := tape.Decode(bytes.NewReader(corpus.Read(t, name)))
			require.NoError(t, err)
			want := screensOf(t, rom, original)
			if want == nil {
				t.Skip("the tape itself does not load")
			}
			check := func(t *testing.T, wav []byte) {
				recording, err := tape.Decode(bytes.NewReader(wav))
				require.NoError(t, err)
				got := screensOf(t, rom, recording.Recover())
				require.NotNil(t, got, "the recording does not load")
				require.True(t, slices.ContainsFunc(got, func(s string) bool { return slices.Contains(want, s) }), "the screens differ")
			}
			t.Run("zxgac", func(t *testing.T) {
				var wav bytes.Buffer
				require.NoError(t, tape.EncodeWAV(&wav, original))
				check(t, wav.Bytes())
			})
			t.Run("tape2wav", func(t *testing.T) {
				if name == fasterThanTape2wav {
					t.Skip("tape2wav does not keep this tape's timing")
				}
				check(t, tape2wav(t, corpus.Path(t, name)))
			})
		})
	}
}

func corpusTapes(t *testing.T) (names []string) {
	require.NoError(t, fs.WalkDir(os.DirFS(corpus.Path(t, ".")), ".", func(name string, _ fs.DirEntry, err error) error {
		if slices.Contains([]string{".tap", ".tzx", ".pzx", ".csw"}, files.Ext(name)) {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func tape2wav(t *testing.T, path string) []byte {
	if _, err := exec.LookPath("tape2wav"); err != nil {
		t.Skip("tape2wav is not installed")
	}
	out := filepath.Join(t.TempDir(), "out.wav")
	output, err := exec.Command("tape2wav", path, out).CombinedOutput()
	require.NoError(t, err, "%s", output)
	wav, err := os.ReadFile(out)
	require.NoError(t, err)
	return wav
}

// screensOf loads a tape, and returns the screen in each of the next frames: two loads end at slightly
// different moments, and a program may be moving. It returns nil if the loader is left waiting.
func screensOf(t *testing.T, rom roms.ROM, loaded *tape.Tape) (screens []string) {
	const frames = 100
	m := spectrum.New(rom, spectrum.Options{})
	require.NoError(t, m.Load(t.Context(), loaded))
	if deck := m.Deck(); deck.Ended && deck.Listening {
		return nil
	}
	for range frames {
		screens = append(screens, string(m.Screen()[:]))
		m.RunFrame()
	}
	return screens
}
