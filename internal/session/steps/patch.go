package steps

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/gac/live"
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
	patched, err := r.Tables.Prepare(r.machine.Memory(), r.Patcher, argument)
	if err != nil {
		return err
	}
	if _, err := r.Tables.Install(r.machine.Memory(), engine, patched.Game); err != nil {
		return err
	}
	r.patched = true
	r.Bar.Clear()
	for _, warning := range patched.Game.Warnings {
		fmt.Fprintf(r.Notes, "zxgac: %v: warning: %s\n", warning.Pos, warning.Message)
	}
	for _, line := range patched.Damage {
		fmt.Fprintf(r.Notes, "zxgac: %s\n", line)
	}
	return nil
}

// Patched reports whether a step has patched the game.
func (r *Runner) Patched() bool { return r.patched }

// pause waits for a moment at which the tables can move.
func (r *Runner) pause(game *live.Game) error {
	defer r.machine.OnFrame(func() {
		if r.yield() != nil {
			r.machine.Stop()
		}
	})()
	if err := game.Pause(r.Limit); err != nil {
		return cmp.Or[error](r.ctx.Err(), Unmet{Err: err})
	}
	return nil
}
