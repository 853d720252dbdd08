package snapshot

import (
	"bytes"
	"crypto/sha1"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// snapdump returns the lines that Fuse's tool prints, with single spaces.
func snapdump(t *testing.T, path string) (lines []string) {
	t.Helper()
	if _, err := exec.LookPath("snapdump"); err != nil {
		t.Skip("snapdump is not installed")
	}
	output, err := exec.Command("snapdump", path).CombinedOutput()
	require.NoError(t, err, "%s", output)
	for line := range strings.Lines(string(output)) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return lines
}

func assertDumped(t *testing.T, s *Snapshot, lines []string) {
	t.Helper()
	c := &s.CPU
	want := strings.Split(fmt.Sprintf("machine: %s|PC: 0x%04X|SP: 0x%04X|AF: 0x%04X|AF': 0x%04X|BC: 0x%04X|BC': 0x%04X|DE: 0x%04X|DE': 0x%04X|"+
		"HL: 0x%04X|HL': 0x%04X|IX: 0x%04X|IY: 0x%04X|I: 0x%02X|R: 0x%02X|meptr: 0x%04X|IFF1: %d|IFF2: %d|IM: %d|"+
		"halted: %d|last instruction EI: %d|tstates: %d|late timings: %d|ULA: %02X",
		strings.TrimPrefix(s.Model.String(), "ZX "), s.resumePC(false), c.SP, c.AF, c.AltAF, c.BC, c.AltBC, c.DE, c.AltDE,
		c.HL, c.AltHL, c.IX, c.IY, c.I, c.R, c.MemPtr, bit(c.IFF1, 1), bit(c.IFF2, 1), c.IM,
		bit(c.Halted, 1), bit(c.AfterEI, 1), s.TState, bit(s.LateTimings, 1), s.PortFE), "|")
	for page, bank := range banks48K {
		if page == 0 || s.Model == Spectrum48K {
			want = append(want, fmt.Sprintf("ram_page_%d size: 0x4000, sha1: %x", bank, sha1.Sum(s.page(page))))
		}
	}
	if s.AY.Present {
		want = append(want, fmt.Sprintf("AY: 0x%02X", s.AY.Selected), fmt.Sprintf("AY registers: % X", s.AY.Registers))
	}
	for _, line := range want {
		assert.Contains(t, lines, line)
	}
	assert.Equal(t, s.Kempston, slices.Contains(lines, "Joystick 0 Type: Kempston") || slices.Contains(lines, "Joystick 1 Type: Kempston"))
}

func TestCorpusAgreesWithSnapdump(t *testing.T) {
	for _, path := range slices.Concat(corpus.Glob(t, "formats/*/*.s[nz][ax]"), corpus.Glob(t, "formats/*/*.z80"), corpus.Glob(t, "ula/demos/*.z80")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file, err := os.ReadFile(path)
			require.NoError(t, err)
			lines := snapdump(t, path)
			s, err := Decode(bytes.NewReader(file))
			if refusal, ok := errors.AsType[*UnsupportedError](err); ok {
				assert.Regexp(t, `128|\+3`, refusal.Machine)
				assert.Regexp(t, `machine: .*(128|\+3)`, lines[1])
				return
			}
			require.NoError(t, err)
			assertDumped(t, s, lines)
		})
	}
}

func TestSnapdumpReadsWhatIsWritten(t *testing.T) {
	small, halted := sample(), sample()
	small.Model, halted.CPU.Halted = Spectrum16K, true
	for _, v := range variants {
		for _, s := range []*Snapshot{sample(), small, halted} {
			t.Run(fmt.Sprintf("%+v", v), func(t *testing.T) {
				file := v.encode(t, s)
				path := filepath.Join(t.TempDir(), "written."+strings.ToLower(string(v.format)))
				require.NoError(t, os.WriteFile(path, file, 0o666))
				assertDumped(t, decode(t, file), snapdump(t, path))
			})
		}
	}
}
