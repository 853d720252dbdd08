package gamefile

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/z80"
)

const (
	// shortestGame is less than the fastest loader takes to load the engine.
	shortestGame = 10 * time.Second
	// unpackFrames is how long a loader may take to unscramble what it has loaded.
	unpackFrames = 500
	// maxRuns bounds the time that one tape can take.
	maxRuns = 32
)

// loaderRunner finds the games that a tape's loaders hide, by running them.
type loaderRunner struct {
	tape     *tape.Tape
	roms     load.ROMs
	contents *Contents

	runs    int
	reached int   // the first block that the last run did not use
	found   *Game // by the last run
	entered bool  // that run went as far as starting the game
}

// covers reports whether the last run went through a block, as when one program loads another.
func (l *loaderRunner) covers(p piece) bool { return p.block < l.reached }

// improve returns the game that a program loads. read is what could be told without running it, and may be nil.
func (l *loaderRunner) improve(ctx context.Context, program piece, read *Game) *Game {
	loaded := l.run(ctx, program, read != nil)
	if loaded == nil || read == nil {
		return cmp.Or(loaded, read)
	}
	// A loader that stops to wait for a key may have blocks still to load, and a font still to set.
	if !l.entered && read.Damage == nil && (loaded.Damage != nil || loaded.Font == nil) {
		l.found = read
		return read
	}
	loaded.adoptOrigin(read)
	return loaded
}

// run loads a program and returns the game that is then in memory, if any. optional says that one is known already.
func (l *loaderRunner) run(ctx context.Context, program piece, optional bool) *Game {
	rest := &tape.Tape{Blocks: l.tape.Blocks[program.headerBlock:]}
	if l.runs++; l.runs > maxRuns || rest.Duration() < shortestGame {
		return nil
	}
	notes := &l.contents.doubts
	if slices.ContainsFunc(rest.Blocks, func(b tape.Block) bool { return b.Data() != nil && !b.Standard() }) {
		notes = &l.contents.Notes
	}
	note := func(format string, args ...any) {
		if text := fmt.Sprintf(format, args...); !optional && !slices.Contains(*notes, text) {
			*notes = append(*notes, text)
		}
	}
	rom, err := l.roms.Main()
	if err != nil {
		note("a loader may hide a GAC game, and could not be run: %v", err)
		return nil
	}
	const needsSinclair = "a loader may hide a GAC game, and need Sinclair's ROM to run (zxgac rom fetch gets it)"
	if rom.Kind == roms.Builtin { // It has no BASIC.
		note(needsSinclair)
		return nil
	}
	m := spectrum.New(rom, spectrum.Options{})
	l.entered, err = loadUntilEntry(ctx, m, rest)
	mem := memoryOf(m.Snapshot())
	l.contents.noteEngine(mem)
	if !gac.HasSignature(mem) && rom.Kind != roms.Sinclair {
		note(needsSinclair)
	} else if err != nil {
		note("a loader may hide a GAC game, and could not be run: %v", err)
	}
	g := inMemory(Runnable, mem)
	if g == nil || g.Memory == nil {
		return nil
	}
	g.Label, g.Block = program.label(), program.block
	// The deck may stand in the pause that ends the last block.
	l.found, l.reached = g, program.headerBlock+m.Deck().Block+1
	return g
}

// loadUntilEntry stops as the game is about to start, or failing that, soon after the tape does.
func loadUntilEntry(ctx context.Context, m *spectrum.Machine, t *tape.Tape) (entered bool, err error) {
	m.Hook(gac.EntryAddress, func() {
		if entered = gac.HasSignature(m.Memory()); entered {
			m.Stop()
		}
	})
	if err := m.Load(ctx, t); err != nil {
		return false, err
	}
	for frame := 0; frame < unpackFrames && !entered; frame++ {
		m.RunFrame()
	}
	return entered, nil
}

// atRest returns a copy of a snapshot in which the tables can be moved. If the engine is in the middle of
// using them, as when it draws a picture, that is the machine a little later.
func atRest(ctx context.Context, s *snapshot.Snapshot, source load.ROMs) (*snapshot.Snapshot, error) {
	const (
		quietFrames   = 2
		patientFrames = 1000 // after so long without a read, what looks like an address on the stack is not one
		mostFrames    = 30000
	)
	rested := *s
	m, _, err := romswap.Machine(s, source, spectrum.Options{})
	if err != nil {
		return nil, err
	}
	// Away from its menu the editor keeps the address of a record in its own variables.
	if running, err := live.Find(m.Clone()); err == nil && running.Editor() {
		if err := running.Pause(patientFrames); err != nil {
			return nil, err
		}
	}
	read := false
	m.Watch(gac.TablesAddress, max(headerOf(m.Memory()).End, gac.TablesAddress), z80.Read, func(z80.Cycle) { read = true })
	candidate, quiet := &rested, 0
	suspect := stackUsesTables(s.CPU.SP, m.Memory())
	for range mostFrames {
		if m.RunFrame(); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		quiet++
		if now := stackUsesTables(m.Registers().SP, m.Memory()); read || suspect && !now {
			candidate, suspect, quiet, read = romswap.Snapshot(m), now, 0, false
		}
		if quiet >= patientFrames || quiet >= quietFrames && !suspect {
			return candidate, nil
		}
	}
	return nil, fmt.Errorf("the game in this snapshot did not stop to wait for a key in %d frames, so its tables cannot be moved", mostFrames)
}

// isEditor reports whether a machine holds the editor, to which all memory above the tables belongs.
func isEditor(s *snapshot.Snapshot) bool {
	m := spectrum.New(roms.Firmware(), spectrum.Options{})
	m.Restore(s)
	running, err := live.Find(m)
	return err == nil && running.Editor()
}

// stackUsesTables reports whether anything on the engine's stack could be an address inside the tables.
func stackUsesTables(sp uint16, mem *gac.Memory) bool {
	const deepest = 2048
	top, end := engineStackTop(mem), headerOf(mem).End
	for at := int(sp); at < top && top-at < deepest; at += 2 {
		if word := uint16(mem[at]) | uint16(mem[at+1])<<8; word >= gac.TablesAddress && word < end {
			return true
		}
	}
	return false
}
