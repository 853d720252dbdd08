package debug

import (
	"errors"
	"io"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/internal/session/symbols"
)

// doStep makes a command of one of the steps of `zxgac run`.
func doStep(name string, effect stepEffect) func(*Debugger, string) error {
	return func(d *Debugger, argument string) error {
		step, err := steps.Parser{Files: d.runner.Files, Symbols: d.symbols}.Parse(name, argument)
		if err != nil {
			return err
		}
		if effect == onlyLooks {
			return d.runner.Do(d.ctx, step)
		}
		if effect == runs {
			d.takeKeyboard()
			defer d.armAll()()
		}
		began := d.now()
		err = d.runner.Do(d.ctx, step)
		if errors.Is(err, steps.ErrPaused) {
			d.history.save(d.target, true)
			return d.report(nil)
		}
		d.edited()
		if d.now() != began {
			d.showText()
		}
		return err
	}
}

type stepEffect uint8

const (
	onlyLooks stepEffect = iota
	changes
	runs
)

// RunSteps lends the commands assert and set to `zxgac run`. It is a steps.Debugger.
type RunSteps struct {
	Symbols *symbols.Table
}

// Check refuses an expression that is badly formed. Its names are looked up later, since a game may bring some.
func (s RunSteps) Check(text string) error {
	_, err := compileOne(anyNames{}, s.Symbols, text)
	return err
}

// Assert is the command assert.
func (s RunSteps) Assert(r *steps.Runner, text string) error {
	return s.obey(r, (*Debugger).assert, text)
}

// Set is the command set.
func (s RunSteps) Set(r *steps.Runner, text string) error { return s.obey(r, (*Debugger).set, text) }

// obey attaches a debugger for one command, so that the other steps run at full speed.
func (s RunSteps) obey(r *steps.Runner, command func(*Debugger, string) error, text string) error {
	d := newDebugger(Options{Out: io.Discard, Symbols: s.Symbols})
	d.started = r.Started()
	d.runner = r
	d.target = newTarget(d.started.Machine)
	defer d.detach()
	return command(d, plainLine(text))
}

// anyNames is a scope in which every name means something.
type anyNames struct{}

func (anyNames) variable(string) (expression, error)   { return constant(0), nil }
func (anyNames) labelValue(string) (expression, error) { return constant(0), nil }
func (anyNames) resolve(gac.Ref, string) (int, error)  { return 0, nil }
