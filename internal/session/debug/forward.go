package debug

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/z80"
)

const (
	maxSteps = 1_000_000_000
	// idleFrames is how long a GAC engine is left to ask for a key when there is none to give it.
	idleFrames = 50
)

var errIdle = errors.New("the game is waiting for a key, and nothing has been typed")

// count reads how many times to do something, which is once unless it is given.
func count(argument string, most int) (int, error) {
	return plaintext.AssemblerNumber(cmp.Or(argument, "1"), 1, most)
}

// armAll sets the user's points, the one that catches a run-time error, and some that are a command's goals.
func (d *Debugger) armAll(goals ...*point) (disarm func()) {
	return d.arm(slices.Concat(d.points, goals, []*point{turnPoint(failed)})...)
}

// runFrame runs to the end of the frame or to a point, and reports whether one was hit.
func (d *Debugger) runFrame() (bool, error) {
	d.yield()
	if err := cmp.Or(d.ctx.Err(), d.out.err); err != nil {
		return false, err
	}
	if d.m.RunFrame() {
		return false, nil
	}
	if err := d.started.Fault(); err != nil {
		return false, steps.Unmet{Err: err}
	}
	return d.confirm(), nil
}

// run runs until a point or a goal is hit, which is then in d.hits. It fails if none ever will be, or past the limit.
func (d *Debugger) run(goals ...*point) error {
	defer d.armAll(goals...)()
	// In a front end, a person may press a key at any time, and may play for as long as they like.
	endless := d.attached != nil
	first := d.m.Frames()
	for busy := first; endless || d.m.Frames()-first < uint64(d.options.Limit); {
		if stopped, err := d.runFrame(); stopped || err != nil {
			return err
		}
		typist := d.runner.Keyboard()
		if endless || d.Engine == nil || !typist.Asking() || typist.Pending() > 0 || len(d.history.future) > 0 {
			busy = d.m.Frames()
		}
		if d.m.Frames()-busy >= idleFrames {
			return steps.Unmet{Err: errIdle}
		}
		d.showProgress()
	}
	return steps.Unmet{Err: fmt.Errorf("nothing stopped the machine in %d frames", d.options.Limit)}
}

// interrupted reports whether something other than a goal was hit.
func (d *Debugger) interrupted(goal *point) bool {
	return slices.ContainsFunc(d.hits, func(h hit) bool { return h.point != goal })
}

func (d *Debugger) resume(string) error {
	if d.attached != nil {
		return d.attached.runFreely()
	}
	return d.reportRest(d.run(d.restPoint()))
}

// reportRest is report for a run that may as well end at any wait for a key.
func (d *Debugger) reportRest(err error) error {
	if errors.Is(err, errIdle) {
		d.showText()
		d.printf("%s\n", d.waiting())
		return nil
	}
	return d.report(err)
}

// restPoint is hit when the game ends, or asks for something that has not been typed ahead.
func (d *Debugger) restPoint() *point {
	return turnPoint(func(end trace.End) bool {
		// One key that is pending may be the ENTER that is still down.
		return end == trace.EndOver || end.Waiting() && len(d.lines) == 0 && d.runner.Keyboard().Pending() <= 1
	})
}

func (d *Debugger) runTo(argument string) error {
	address, err := d.address(argument)
	if err != nil {
		return err
	}
	return d.report(d.run(addressPoint(address)))
}

func (d *Debugger) frames(argument string) error {
	frames, err := count(argument, steps.MaxFrames)
	if err != nil {
		return err
	}
	defer d.armAll()()
	first := d.m.Frames()
	for stopped := false; !stopped && err == nil && d.m.Frames()-first < uint64(frames); {
		stopped, err = d.runFrame()
		d.showProgress()
	}
	return d.report(err)
}

func (d *Debugger) step(argument string) error {
	instructions, err := count(argument, maxSteps)
	if err != nil {
		return err
	}
	return d.report(d.stepEach(instructions, d.m.Step))
}

// stepEach calls a function that steps the machine, some number of times or until a point is hit.
func (d *Debugger) stepEach(instructions int, step func()) error {
	defer d.armAll()()
	d.stepping = true
	defer func() { d.stepping = false }()
	for done := range instructions {
		const stepsBetweenChecks = 1 << 12
		d.yield()
		if done%stepsBetweenChecks == 0 || d.attached != nil {
			if err := cmp.Or(d.ctx.Err(), d.out.err, d.started.Fault()); err != nil {
				return err
			}
			d.showProgress()
		}
		step()
		for _, p := range d.armed {
			if p.address != nil && *p.address == d.m.PC() && !d.m.Registers().Halted && p.holds(d.target) {
				d.stop(hit{point: p})
			}
		}
		if d.confirm() {
			break
		}
	}
	return nil
}

func (d *Debugger) next(argument string) error {
	instructions, err := count(argument, maxSteps)
	for d.hits = nil; instructions > 0 && err == nil && len(d.hits) == 0; instructions-- {
		err = d.stepOver()
	}
	return d.report(err)
}

// stepOver runs one instruction, with any routine that it calls, all its repeats, and any interrupt that comes first.
// It leaves hits only if something stopped it on the way.
func (d *Debugger) stepOver() error {
	before := d.m.Registers()
	in := z80.Disassemble(d.m.Memory(), before.PC)
	if err := d.stepEach(1, d.m.Step); err != nil || len(d.hits) > 0 {
		return err
	}
	after, following := d.m.Registers(), before.PC+uint16(in.Length)
	name, _ := cutWord(in.Text)
	switch {
	case after.Halted:
		return d.finish(addressPoint(after.PC))
	case d.tookInterrupt(before):
		if err := d.finish(returnPoint(after.SP)); err != nil || len(d.hits) > 0 || before.Halted {
			return err
		}
		return d.stepOver()
	case (name == "call" || name == "rst") && after.SP == before.SP-2:
		// A routine may take its return address and jump to it, or return past some data.
		resumed := addressPoint(following)
		resumed.when = func(r *target) (int64, error) { return truth(r.m.Registers().SP == before.SP), nil }
		return d.finish(returnPoint(after.SP), resumed)
	case after.PC == before.PC && in.Length == 2 && d.m.Memory()[before.PC] == 0xED:
		return d.finish(addressPoint(following))
	}
	return nil
}

func (d *Debugger) tookInterrupt(before z80.State) bool {
	after := d.m.Registers()
	return before.IFF1 && !after.IFF1 && after.SP == before.SP-2 && d.m.Word(after.SP) == before.PC
}

// finish is run for goals that are not worth reporting.
func (d *Debugger) finish(goals ...*point) error {
	err := d.run(goals...)
	d.hits = slices.DeleteFunc(d.hits, func(h hit) bool { return slices.Contains(goals, h.point) })
	return err
}

func (d *Debugger) stepOut(string) error {
	return d.report(d.finish(returnPoint(d.m.Registers().SP)))
}

// stepBy makes a command that runs to the next opcode, or the like, some number of times.
func stepBy(goal func() *point) func(*Debugger, string) error {
	return func(d *Debugger, argument string) error {
		times, err := count(argument, math.MaxUint16)
		err = cmp.Or(err, d.needEngine())
		if err != nil {
			return err
		}
		for p := goal(); times > 0; times-- {
			if err := d.report(d.run(p, d.restPoint())); err != nil || d.interrupted(p) {
				return err
			}
		}
		return nil
	}
}

// nmi counts as one step in the history.
func (d *Debugger) nmi(string) error {
	d.history.save(d.target, true)
	d.m.NMI()
	d.edited()
	d.history.latest().afterNMI = true
	d.showInstruction()
	return nil
}

// frameEnded does what is due between two frames of the machine that the user sees.
func (d *Debugger) frameEnded() {
	d.history.pressAgain(d.target)
	d.history.saveIfDue(d.target)
	d.typeLine()
}

// takeKeyboard forgets the keys that were to be pressed again, since the user has something else to type.
func (d *Debugger) takeKeyboard() {
	d.history.future = nil
	d.m.SetKeys(0)
	d.history.save(d.target, true)
}
