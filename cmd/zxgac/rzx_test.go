package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/load/media/rzx"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/testing/fusetest"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/z80"
)

// runIn runs `zxgac run` in a folder, which is also its home, and returns what it prints.
func runIn(t *testing.T, folder string, args ...string) (string, error) {
	cmd := exec.CommandContext(t.Context(), "zxgac", append([]string{"run"}, args...)...)
	cmd.Dir = folder
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + folder}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func mustRunIn(t *testing.T, folder string, args ...string) string {
	t.Helper()
	out, err := runIn(t, folder, args...)
	require.NoError(t, err, out)
	return out
}

// playedBack is the end of a recording, as zxgac plays it.
type playedBack struct {
	*spectrum.Machine
	// interrupts counts those in mode 1, and last is the machine at the last of them.
	interrupts int
	last       fusetest.State
}

func playBack(t *testing.T, path, rom string) *playedBack {
	var options host.Options
	options.ROM = rom
	started, err := host.StartOrSwitchOn(t.Context(), path, options)
	require.NoError(t, err)
	p := &playedBack{Machine: started.Machine}
	p.Hook(0x38, func() {
		p.interrupts++
		r := p.Registers()
		p.last.Registers = [...]uint16{r.AF, r.BC, r.DE, r.HL, r.IX, r.IY, r.SP, uint16(r.R)}
		copy(p.last.Memory[:], p.Memory()[memmap.Screen:])
	})
	for playing := true; playing; {
		p.RunFrame()
		playing, err = p.Replaying()
		require.NoError(t, err)
	}
	return p
}

func (p *playedBack) requireFuseAgrees(t *testing.T, path, rom string) {
	t.Helper()
	got := fusetest.Replay(t, path, rom, p.interrupts)
	require.Equal(t, p.last.Registers, got.Registers)
	require.True(t, p.last.Memory == got.Memory, "Fuse's memory differs")
}

func readRecording(t *testing.T, path string) *rzx.Recording {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	recording, err := rzx.Decode(data, nil)
	require.NoError(t, err)
	return recording
}

func readSnapshot(t *testing.T, path string) *snapshot.Snapshot {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	s, err := snapshot.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	return s
}

// requireRecorded records a run, and checks that zxgac plays it to the same machine, and Fuse to the same as zxgac.
func requireRecorded(t *testing.T, folder, rom, fuseROM string, args ...string) *playedBack {
	t.Helper()
	mustRunIn(t, folder, append(args, "--rom", rom, "--rzx", "run.rzx", "--save", "end.szx")...)
	path := filepath.Join(folder, "run.rzx")
	played := playBack(t, path, rom)
	want := readSnapshot(t, filepath.Join(folder, "end.szx"))
	require.True(t, want.RAM == played.Snapshot().RAM, "memory differs")
	require.Equal(t, want.CPU.R, played.Registers().R)
	played.requireFuseAgrees(t, path, fuseROM)
	return played
}

func TestRZXOfATapeLoadAndAPokePlaysInFuse(t *testing.T) {
	rom := corpus.Path(t, "roms/48.rom")
	folder := t.TempDir()
	mustRunIn(t, folder, "--rom", rom, "-e", "record peek.tap", "-e", `type 10 PAUSE 0: PRINT "got ";PEEK 50000\n`,
		"-e", `type SAVE "peek" LINE 10\n`, "-e", "until Start tape", "-e", "key ENTER", "-e", "until 0 OK")
	for _, traps := range []string{"--no-traps=false", "--no-traps"} {
		played := requireRecorded(t, folder, rom, rom, "peek.tap", traps,
			"-e", "poke 50000 77", "-e", "key A", "-e", "until got 77", "--frames", "10")
		assert.True(t, played.Shows("got 77"))
	}
}

func TestRZXOnTheFirmwareCarriesItsROM(t *testing.T) {
	game, err := os.ReadFile(filepath.Join(corpus.Root(t), "internal", "ui", "window", "testdata", "tower.adv"))
	require.NoError(t, err)
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "tower.adv"), game, 0o600))
	played := requireRecorded(t, folder, "builtin", "", "tower.adv",
		"-e", `type get rope\nsave\nhere\n\s`, "-e", `type n\n`, "-e", "until cold hall",
		"-e", "tape here.tap", "-e", `type load\nhere\n`, "-e", "wait 100",
		"-e", `patch message 240 "Well?"`, "-e", `type n\n`, "-e", "until Well?", "--frames", "10")
	assert.True(t, played.Shows("Well?"))
}

// writeAwkwardProgram writes a snapshot whose interrupts fall on every instruction of a loop that has EI, DI and
// LD A,I in it. It adds up what it reads from a port, and its ROM is no more than a routine for the interrupt.
func writeAwkwardProgram(t *testing.T, path string, more ...byte) {
	s := &snapshot.Snapshot{CPU: z80.State{PC: 0x8000, SP: 0x9000, IM: 1}, ROM: new([memmap.ROMSize]byte)}
	// PUSH AF; POP DE; ADD IX,DE; INC IY; RET
	copy(s.ROM[0x38:], []byte{0xf5, 0xd1, 0xdd, 0x19, 0xfd, 0x23, 0xc9})
	// EI; IN A,(FF); EI; DI; ADD A,L; LD L,A; EI; EI; LD A,I; DI; INC BC; EI
	loop := slices.Concat([]byte{0xfb, 0xdb, 0xff, 0xfb, 0xf3, 0x85, 0x6f, 0xfb, 0xfb, 0xed, 0x57, 0xf3, 0x03, 0xfb}, more)
	copy(s.RAM[0x8000-memmap.RAM:], append(loop, 0xc3, 0x00, 0x80))
	for i := range memmap.ScreenSize {
		s.RAM[i] = byte(i * 7) // for the floating bus
	}
	var file bytes.Buffer
	require.NoError(t, snapshot.Encode(&file, s, snapshot.SZX))
	require.NoError(t, os.WriteFile(path, file.Bytes(), 0o600))
}

func TestRZXOfLateInterruptsPlaysInFuse(t *testing.T) {
	folder := t.TempDir()
	writeAwkwardProgram(t, filepath.Join(folder, "awkward.szx"), 0xdd, 0xfd, 0x00) // a run of prefixes
	played := requireRecorded(t, folder, "builtin", "", "awkward.szx", "-e", "wait 150", "-e", "poke 16384 1", "--frames", "150")
	assert.Greater(t, played.interrupts, 250)
	assert.Len(t, readRecording(t, filepath.Join(folder, "run.rzx")).Sessions, 2)
}

func TestRZXThatFuseRecordsPlaysToItsEnd(t *testing.T) {
	const interrupts = 1100
	folder := t.TempDir()
	writeAwkwardProgram(t, filepath.Join(folder, "awkward.szx"))
	path, want := fusetest.Record(t, filepath.Join(folder, "awkward.szx"), "", interrupts)
	require.Greater(t, len(readRecording(t, path).Sessions), 4, "Fuse adds a snapshot every 250 frames")
	assert.Empty(t, mustRunIn(t, folder, path))

	// Fuse's last frame ends as the interrupt at which it stopped is due, or has just been taken.
	played := playBack(t, path, "builtin")
	played.RunFrame()
	require.Equal(t, interrupts, played.interrupts)
	assert.Equal(t, want.Registers, played.last.Registers)
}

func TestRZXErrorsCountFramesFromTheStartOfTheFile(t *testing.T) {
	start := &snapshot.Snapshot{CPU: z80.State{PC: 0x8000}}
	var w rzx.Writer
	for _, s := range []*snapshot.Snapshot{start, nil, nil, start} {
		require.NoError(t, w.Add(s, rzx.Frame{Fetches: 10}))
	}
	require.NoError(t, w.Add(nil, rzx.Frame{Fetches: 10, Inputs: []byte{1}}))
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "lost.rzx"), w.Finish(), 0o600))
	out, err := runIn(t, folder, "lost.rzx", "--rom", "builtin")
	assert.EqualError(t, err, "exit status 1")
	assert.Contains(t, out, "lost.rzx: frame 5: the recording has 1 port reads and the program made 0; it may have been made on another ROM")
}
