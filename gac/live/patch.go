package live

import (
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

// ErrBusy says that the engine is not at a moment when its tables can move. It may be asked again later.
var ErrBusy = errors.New("the engine is busy")

// pauseFrames is enough for an engine that is already waiting to come round its loop.
const pauseFrames = 2

// Pause runs the machine for at most some frames, until its tables can move: a game is at its prompt, at QUIT's
// question, in a HOLD or over, or the editor is at its main menu. Otherwise it fails with [ErrBusy].
// It passes over the editor's title page.
func (g *Game) Pause(frames int) error {
	l := &g.layout
	places := []uint16{l.KeyPoll, l.Prompt, l.Quit}
	if g.Editor() && !g.inGame() {
		// The editor empties its tables after the title page, which is a HOLD.
		unhook := g.machine.Hook(l.HoldPoll, g.endHold)
		defer unhook()
	} else {
		places = append(places, l.HoldPoll)
	}
	if !g.runTo(frames, places...) {
		return fmt.Errorf("%w: it is not waiting for a key", ErrBusy)
	}
	switch end, _ := g.question(); {
	case g.machine.PC() == l.HoldPoll, end != "" && end != trace.EndName, g.atMenu():
		return nil
	case g.Editor() && !g.inGame():
		return fmt.Errorf("%w: the editor must be at its main menu", ErrBusy)
	}
	return fmt.Errorf("%w: it wants a file name or a key first", ErrBusy)
}

// endHold is a hook for HoldPoll.
func (g *Game) endHold() {
	r := g.machine.Registers()
	r.HL = 0
	g.machine.SetRegisters(r)
}

func (g *Game) atMenu() bool { return g.Editor() && g.inside(g.layout.menuKey) }

// Patch replaces the tables as [gac.Patch] does, so that a game in progress carries on, even from the middle of a
// condition. It waits two frames for a safe moment; to wait longer, call [Game.Pause] first. On an error, no table
// and no part of the game has been changed.
func (g *Game) Patch(db *gac.Database, options gac.PatchOptions) (gac.PatchReport, error) {
	mem := g.machine.Memory()
	// The editor counts all memory above its tables as free, whatever lies there.
	options.Overwrite = options.Overwrite || g.Editor()
	trial := *mem
	if report, err := gac.Patch(&trial, db, options); err != nil {
		return report, err
	}
	if err := g.Pause(pauseFrames); err != nil {
		return gac.PatchReport{}, err
	}
	report, err := gac.Patch(mem, db, options)
	if err == nil && g.atMenu() {
		// The menu shows how much memory is free.
		g.redo(g.layout.menuKey, g.layout.menu)
	}
	return report, err
}

// PlantSeed makes a new game repeatable, as [Engine.Restart] does: it sets the random word, and IT stands for nothing.
// It is for [Events.NewGame] to call.
func (g *Game) PlantSeed(seed uint16) {
	state := g.State()
	state.SetSeed(seed)
	state.SetIt(0)
	state.Write(g.machine.Memory())
}

// EditState changes the game in progress at a safe moment, for which it waits as [Game.Patch] does.
// The engine keeps its own place in the conditions and in the typed line, so edit may put a saved position in.
func (g *Game) EditState(edit func(*gac.State)) error {
	if err := g.Pause(pauseFrames); err != nil {
		return err
	}
	if !g.inGame() {
		return errors.New("no game is in progress")
	}
	old := g.State()
	state := old
	edit(&state)
	state.SetCodePointer(old.CodePointer())
	state.SetLinePointer(old.LinePointer())
	for n := range uint8(gac.StackDepth) {
		state.SetStack(n, old.Stack(n))
	}
	state.Write(g.machine.Memory())
	return nil
}
