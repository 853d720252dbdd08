package script

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
)

func parsePatch(argument string) (action, error) {
	if argument == "" {
		return nil, errors.New("it needs a file, or the text of a patch")
	}
	return func(r *Runner) error { return r.patch(argument) }, nil
}

// patch changes the GAC game or editor that is running, once that is waiting for a key.
func (r *Runner) patch(argument string) error {
	engine, err := live.Find(r.machine)
	if err != nil {
		return err
	}
	if err := r.pause(engine); err != nil {
		return err
	}
	running := new(game.Game)
	if r.session.Game != nil {
		running = r.session.Game.Clone()
	}
	if running.DB, err = engine.Database(); running.DB == nil {
		return err
	}
	if address, ok := gac.FindFont(r.machine.Memory()); ok {
		running.Font = bytes.Clone(r.machine.Memory()[address:][:gac.FontSize])
	}
	patched, err := engines.Patched(running, argument)
	if err != nil {
		return err
	}
	if _, err := engine.Patch(patched.DB, gac.PatchOptions{Font: patched.Font}); err != nil {
		return err
	}
	// The names that a patch brings in serve the next one.
	r.session.Game = &gamefile.Game{Game: patched}
	r.bar.Clear()
	for _, warning := range patched.Warnings {
		fmt.Fprintf(r.Notes, "zxgac: %v: warning: %s\n", warning.Pos, warning.Message)
	}
	return nil
}

// pause waits for a moment at which the tables can move.
func (r *Runner) pause(game *live.Game) error {
	defer r.machine.OnFrame(func() {
		if r.ctx.Err() != nil {
			r.machine.Stop()
		}
	})()
	if err := game.Pause(r.Limit); err != nil {
		return cmp.Or[error](r.ctx.Err(), Unmet{err})
	}
	return nil
}
