// Package fusetest plays a file in the Fuse emulator, for tests that want a second opinion.
package fusetest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
)

// How many interrupts Fuse is given to reach BASIC, to take a key, and to answer a line.
const (
	startFrames = 50
	keyFrames   = 8
	lineFrames  = 400
)

// speed is Fuse's, as a percentage. At 100000 it can spin for ever on a busy computer, after a slow start.
const speed = "5000"

// The system variables by which the ROM hands over a key.
const lastKey, flags, newKey = sysvar.LastK, sysvar.Flags, sysvar.NewKey

// Play loads a tape in Fuse with LOAD "" on Sinclair's ROM, and enters
// some lines. It returns a machine of ours that holds Fuse's screen and system variables, to read text
// from, and its memory at any other addresses asked for. It skips the test without Fuse or the corpus.
func Play(tb testing.TB, path string, lines []string, addresses ...uint16) *spectrum.Machine {
	tb.Helper()
	return run(tb, path, addresses, func(finish string) string { return script(lines, finish) })
}

// run has Fuse's debugger obey a script, which is given the commands that print memory and leave.
func run(tb testing.TB, path string, addresses []uint16, scriptFor func(finish string) string) *spectrum.Machine {
	tb.Helper()
	romPath := corpus.Path(tb, "roms/48.rom")
	for address := range uint16(0x1d00) {
		addresses = append(addresses, memmap.Screen+address)
	}
	var dump strings.Builder
	for _, address := range addresses {
		fmt.Fprintf(&dump, "print [%d]\n", address)
	}
	values := debug(tb, scriptFor(dump.String()+"exit 0\n"), "--rom-48", romPath, "--no-auto-load", "--tape", path)
	require.Len(tb, values, len(addresses), "Fuse did not print all its memory")

	rom, err := roms.Load(romPath)
	require.NoError(tb, err)
	m := spectrum.New(rom, spectrum.Options{})
	for i, address := range addresses {
		m.Poke(address, byte(values[i]))
	}
	return m
}

// debug runs Fuse with a script for its debugger, and returns the numbers that the script prints.
func debug(tb testing.TB, script string, args ...string) (values []uint16) {
	tb.Helper()
	if _, err := exec.LookPath("fuse-sdl"); err != nil {
		tb.Skip("fuse-sdl is not installed")
	}
	ctx, cancel := context.WithTimeout(tb.Context(), 5*time.Minute)
	defer cancel()
	fuse := exec.CommandContext(ctx, "fuse-sdl", "--machine", "48", "--no-sound", "--speed", speed,
		"--no-autosave-settings", "--no-joystick-prompt", "--debugger-command", script)
	fuse.Args = append(fuse.Args, args...)
	fuse.Env = append(os.Environ(), "SDL_VIDEODRIVER=dummy", "HOME="+tb.TempDir())
	var complaints strings.Builder
	fuse.Stderr = &complaints
	output, err := fuse.Output()
	require.NoError(tb, err, "Fuse did not finish: %s", &complaints)
	for line := range strings.Lines(string(output)) {
		if digits, ok := strings.CutPrefix(strings.TrimSpace(line), "0x"); ok {
			value, err := strconv.ParseUint(digits, 16, 16)
			require.NoError(tb, err)
			values = append(values, uint16(value))
		}
	}
	return values
}

// script is for Fuse's debugger. It counts interrupts, hands each key over as the ROM's keyboard
// routine would, and at the end prints memory.
func script(lines []string, finish string) string {
	var text strings.Builder
	frame, id := startFrames, 0
	atFrame := func(commands string) {
		id++
		fmt.Fprintf(&text, "tbreakpoint 0x38\nignore %d %d\ncommands %[1]d\n%[3]send\n", id, frame, commands)
	}
	const load = "\xef\"\""
	for _, line := range append([]string{load}, lines...) {
		for _, key := range []byte(line + "\r") {
			atFrame(fmt.Sprintf("set %d %d\nset %d [%[3]d] | %d\ncontinue\n", lastKey, key, flags, newKey))
			frame += keyFrames
		}
		frame += lineFrames
	}
	atFrame(finish)
	return strings.TrimSpace(text.String())
}
