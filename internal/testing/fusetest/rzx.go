package fusetest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/memmap"
)

// State is a machine as it enters the routine for an interrupt in mode 1.
type State struct {
	// Registers are AF, BC, DE, HL, IX, IY, SP and R.
	Registers [8]uint16
	// Memory holds the screen and the system variables.
	Memory [0x1d00]byte
}

// Replay plays an RZX file in Fuse, up to an interrupt. They count from 1. With no ROM, the file must bring its own.
// Fuse waits for ever at a recording's end, so the interrupt must be within it.
func Replay(tb testing.TB, path, rom string, interrupt int) State {
	tb.Helper()
	return stateAt(tb, rom, interrupt, "--playback", path)
}

// Record has Fuse run a file up to an interrupt, recording it with its default settings. It returns the RZX's path.
func Record(tb testing.TB, path, rom string, interrupt int) (string, State) {
	tb.Helper()
	recording := filepath.Join(tb.TempDir(), "fuse.rzx")
	state := stateAt(tb, rom, interrupt, "--record", recording, path)
	_, err := os.Stat(recording)
	require.NoError(tb, err)
	return recording, state
}

func stateAt(tb testing.TB, rom string, interrupt int, args ...string) (state State) {
	tb.Helper()
	var script strings.Builder
	fmt.Fprintf(&script, "break 0x38\nignore 1 %d\ncommands 1\n", interrupt-1)
	for _, register := range strings.Fields("af bc de hl ix iy sp r") {
		fmt.Fprintf(&script, "print z80:%s\n", register)
	}
	for offset := range state.Memory {
		fmt.Fprintf(&script, "print [%d]\n", memmap.Screen+offset)
	}
	script.WriteString("exit 0\nend")
	if rom == "" {
		// Without a ROM, Fuse waits at a dialog.
		rom = filepath.Join(tb.TempDir(), "blank.rom")
		require.NoError(tb, os.WriteFile(rom, make([]byte, memmap.ROMSize), 0o600))
	}
	values := debug(tb, script.String(), append([]string{"--rom-48", rom}, args...)...)
	require.Len(tb, values, len(state.Registers)+len(state.Memory))
	for i, value := range values[copy(state.Registers[:], values):] {
		state.Memory[i] = byte(value)
	}
	return state
}
