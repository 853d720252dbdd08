package debug

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/tape"
)

// wander leaves a game at some moment, which may be in the middle of typing, drawing or a HOLD.
func wander(t *rapid.T, b *bench, lines []string) {
	for range rapid.IntRange(0, 3).Draw(t, "moves") {
		switch rapid.IntRange(0, 3).Draw(t, "move") {
		case 0:
			b.do("enter " + rapid.SampledFrom(lines).Draw(t, "line"))
		case 1:
			b.do("watch in 0xFE if value & 31 != 31", "enter "+rapid.SampledFrom(lines).Draw(t, "line"), "delete")
		case 2:
			b.do(fmt.Sprint("frames ", rapid.IntRange(1, 70).Draw(t, "frames")))
		default:
			b.do("step 777", "poke 0x4000 r")
		}
	}
}

// checkSteps steps forward in stages, then back through the same stages, and then forward through them again.
func checkSteps(t *rapid.T, b *bench) {
	sizes := rapid.SliceOfN(rapid.OneOf(rapid.IntRange(1, 30), rapid.IntRange(5000, 90_000)), 1, 4).Draw(t, "steps")
	portraits := []portrait{b.portrait()}
	for _, size := range sizes {
		b.do(fmt.Sprint("step ", size))
		portraits = append(portraits, b.portrait())
	}
	for i := len(sizes) - 1; i >= 0; i-- {
		b.do(fmt.Sprint("back ", sizes[i]))
		b.requireAt(portraits[i])
	}
	for i, size := range sizes {
		b.do(fmt.Sprint("step ", size))
		b.requireAt(portraits[i+1])
	}
}

func TestBackUndoesStepsInAGame(t *testing.T) {
	path := vaultPath(t)
	rapid.Check(t, func(t *rapid.T) {
		b := openBench(t, setup{File: path, Seed: new(uint16(7))})
		wander(t, b, []string{"get key", "n", "s", "nap", "look, look"})
		checkSteps(t, b)
	})
}

func TestBackUndoesStepsOnTheOriginal(t *testing.T) {
	options := setup{File: corpus.Path(t, "gac/necris-dome.sna")}
	options.Boot.ROM = corpus.Path(t, "roms/48.rom")
	// The snapshot stands in a HOLD of ten minutes, which need be waited out only once.
	first := openBench(t, options)
	options.File = filepath.Join(t.TempDir(), "prompt.z80")
	first.do("continue", "save "+options.File)
	rapid.Check(t, func(t *rapid.T) {
		b := openBench(t, options)
		wander(t, b, []string{"look", "i"})
		checkSteps(t, b)
	})
}

func TestBackUndoesALoad(t *testing.T) {
	path := filepath.Join(t.TempDir(), "block.tap")
	require.NoError(t, host.WriteTape(t.Context(), path, &tape.Tape{Blocks: []tape.Block{tape.NewBlock(tape.FlagData, []byte{1, 2, 3})}}))
	for _, noTraps := range []bool{false, true} {
		var options setup
		options.Boot.Machine.NoTraps = noTraps
		b := openBench(t, options)
		// CALL the ROM's loader, and then stay put.
		b.do("tape "+path, "poke 0x8000 0xCD 0x56 0x05 0xF3 0x18 0xFE", "set pc 0x8000", "set sp 0x8000", "set iy 0x5C3A")
		b.do("set ix 0x9000", "set de 3", "set af 0xFF01")
		start := b.portrait()
		b.do("step 4000000", "assert word(0x9001) == 0x0302")
		loaded := b.portrait()
		b.do("back 4000000")
		b.requireAt(start)
		b.do("step 4000000")
		b.requireAt(loaded)
	}
}

func TestThinnedHistoryStillReachesTheStart(t *testing.T) {
	b := openBench(t, setup{File: vaultPath(t)})
	b.do("continue")
	first := b.portrait()
	b.do("enter get key", "poke 0xF000 0xF3 0x76", "set pc 0xF000", fmt.Sprint("frames ", 2*maxCheckpoints*checkpointFrames))
	require.LessOrEqual(t, len(b.history.checkpoints), maxCheckpoints)
	b.do("back turn 2")
	b.requireAt(first)
}

func TestTooManyChangesForgetTheOldest(t *testing.T) {
	b := openBench(t, setup{})
	for range 2 * maxCheckpoints {
		b.do("step", "poke 0x9000 t&255")
	}
	now := b.portrait()
	require.ErrorAs(t, b.obey(fmt.Sprint("back ", maxCheckpoints+1), true), &steps.Unmet{})
	b.requireAt(now)
	b.do(fmt.Sprint("back ", maxCheckpoints/2), "assert [0x9000] == t&255")
}

func TestBackFindsTheVeryFirstInstruction(t *testing.T) {
	openBench(t, setup{}).do("step 9", "break\u00a00", "back\tbreak", "assert clock == 0")
}

func TestNextFollowsARoutineThatSkipsItsData(t *testing.T) {
	// CALL 9000, a byte of data, NOP. The routine is EX (SP),HL; INC HL; EX (SP),HL; RET, and then POP HL; JP (HL).
	b := openBench(t, setup{})
	b.do("poke 0x8000 0xCD 0 0x90 0x76 0", "poke 0x9000 0xE3 0x23 0xE3 0xC9", "set sp 0x8000", "set pc 0x8000")
	b.do("next", "assert pc == 0x8004", "poke 0x9000 0xE1 0xE9", "set pc 0x8000", "next", "assert pc == 0x8003")
}

func TestNextStepsOverAnInterrupt(t *testing.T) {
	b := openBench(t, setup{})
	b.do("set sp 0x8000", "set pc 0x8000", "set iy 0x5C3A", "set im 1", "set iff1 1")
	b.do("step", "assert pc == 0x38", "back", "next", "assert pc == 0x8001 && t > 50")
}

func TestAHalfTypedLineIsReplaced(t *testing.T) {
	b := openBench(t, setup{File: vaultPath(t)})
	b.do("type dro")
	require.Contains(t, b.do("enter get key"), "Okay.")
}

func TestAnEmptyLineRepeats(t *testing.T) {
	b := openBench(t, setup{})
	b.do("set pc 0x8000", "step 2", "", "", "assert pc == 0x8006", "", "assert pc == 0x8006")
	require.Contains(t, b.do("memory 0x9000 16", ""), "0x9010")
}
