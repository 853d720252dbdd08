package regress

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

// Disagreement says how two engines first differed in a turn.
type Disagreement struct {
	// What names the value that differs, and Z80 and Go are what each engine had for it.
	What, Z80, Go string
	// After is the last instruction that both ran alike. Its Condition.Index is 0 if there was none.
	After trace.Step
}

func (d *Disagreement) Error() string {
	return d.Lines()[0]
}

// Lines puts the disagreement into words.
func (d *Disagreement) Lines() []string {
	head := "the engines disagree on " + d.What
	if d.After.Condition.Index != 0 {
		head += fmt.Sprintf(", after %v", d.After)
	}
	return []string{head, "z80: " + d.Z80, "go:  " + d.Go}
}

// lockstep plays two engines on the same input, and fails with a *Disagreement unless they run the same
// instructions on the same stacks, have the same state after each action, and give the same record.
type lockstep struct {
	z80, goEngine trace.Engine
	a, b          tape
	steps         int64
	opcodes       [gac.OpCount]bool // those that have been compared
}

// tape is one engine's way through a turn.
type tape struct {
	steps  []tapedStep
	stacks []uint16
	states []gac.State
}

type tapedStep struct {
	trace.Step
	state int // in tape.states, or -1 if the instruction before cannot have changed it
}

func (t *tape) play(e trace.Engine, turn func(trace.Engine) (trace.Record, error)) (trace.Record, error) {
	t.steps, t.stacks, t.states = t.steps[:0], t.stacks[:0], t.states[:0]
	changed := true
	e.Observe(func(s trace.Step) {
		t.stacks = append(t.stacks, s.Stack...)
		s.Stack = t.stacks[len(t.stacks)-len(s.Stack):]
		step := tapedStep{s, -1}
		if changed {
			step.state, t.states = len(t.states), append(t.states, e.Position().State)
		}
		t.steps, changed = append(t.steps, step), acts(s.Op)
	})
	defer e.Observe(nil)
	return turn(e)
}

// acts reports whether an opcode is meant to change the state or print.
func acts(op gac.Op) bool {
	return op == gac.OpRand || op.Info().Result == gac.RefNone && op != gac.OpIf && op != gac.OpEnd
}

func (l *lockstep) Restart(seed uint16) (trace.Record, error) {
	return l.play(func(e trace.Engine) (trace.Record, error) { return e.Restart(seed) })
}

func (l *lockstep) Input(line string) (trace.Record, error) {
	return l.play(func(e trace.Engine) (trace.Record, error) { return e.Input(line) })
}

func (l *lockstep) Position() trace.Position { return l.z80.Position() }

func (l *lockstep) SetPosition(p trace.Position) error {
	if err := l.z80.SetPosition(p); err != nil {
		return err
	}
	return l.goEngine.SetPosition(p)
}

func (l *lockstep) SetStore(s trace.Store) {
	l.z80.SetStore(s)
	l.goEngine.SetStore(s)
}

// play returns the Z80 engine's record. The Go engine plays each turn twice, since an observer turns its short cuts off.
func (l *lockstep) play(turn func(trace.Engine) (trace.Record, error)) (trace.Record, error) {
	want, err := l.a.play(l.z80, turn)
	if err != nil {
		return want, err
	}
	back := l.goEngine.Checkpoint()
	got, err := l.b.play(l.goEngine, turn)
	if err != nil {
		return want, err
	}
	if d := l.compare(&want, &got); d != nil {
		return want, d
	}
	back()
	if got, err = turn(l.goEngine); err != nil {
		return want, err
	}
	if d := compareRecords(&want, &got); d != nil {
		d.What += ", when the interpreter takes its short cuts"
		return want, d
	}
	return want, nil
}

func (l *lockstep) compare(want, got *trace.Record) *Disagreement {
	if want.End == trace.EndHang {
		return compareRecords(want, got)
	}
	var after trace.Step
	var d *Disagreement
	for i := 0; d == nil && i < max(len(l.a.steps), len(l.b.steps)); i++ {
		if d = l.compareStep(i, want, got); d == nil {
			after = l.a.steps[i].Step
			l.steps++
			if after.Op != gac.OpPush {
				l.opcodes[after.Op] = true
			}
		}
	}
	if d == nil {
		// The last instruction may have had nothing to do with a difference in the whole turn.
		return compareRecords(want, got)
	}
	d.After, d.After.Stack = after, slices.Clone(after.Stack)
	return d
}

func (l *lockstep) compareStep(i int, want, got *trace.Record) *Disagreement {
	if i < len(l.a.steps) && i < len(l.b.steps) {
		a, b := &l.a.steps[i], &l.b.steps[i]
		if a.Condition == b.Condition && a.Instruction == b.Instruction && slices.Equal(a.Stack, b.Stack) {
			if a.state < 0 {
				return nil
			}
			return compareStates(&l.a.states[a.state], &l.b.states[b.state])
		}
	}
	spell := func(t *tape, r *trace.Record) string {
		if i < len(t.steps) {
			return t.steps[i].String()
		}
		return "none, but end " + spellEnd(r)
	}
	return &Disagreement{What: "the next instruction and its stack", Z80: spell(&l.a, want), Go: spell(&l.b, got)}
}

func compareStates(a, b *gac.State) *Disagreement {
	if differ := differing(allFields, a, b); differ != nil {
		return &Disagreement{What: differ[0].name, Z80: differ[0].spell(a), Go: differ[0].spell(b)}
	}
	return nil
}

func compareRecords(a, b *trace.Record) *Disagreement {
	differs := func(what string, z80, goEngine any) *Disagreement {
		return &Disagreement{What: what, Z80: fmt.Sprint(z80), Go: fmt.Sprint(goEngine)}
	}
	switch {
	case a.End == trace.EndHang && b.End == trace.EndHang:
		return nil
	case a.End != b.End || a.Reason != b.Reason:
		return differs("the end of the turn", spellEnd(a), spellEnd(b))
	case a.Text != b.Text:
		return differs("the text", fmt.Sprintf("%q", a.Text), fmt.Sprintf("%q", b.Text))
	case !slices.Equal(a.Fired, b.Fired):
		return differs("the conditions that fired", a.Fired, b.Fired)
	case !slices.Equal(a.Messages, b.Messages):
		return differs("the messages printed", a.Messages, b.Messages)
	case !slices.Equal(a.Rooms, b.Rooms):
		return differs("the rooms described", a.Rooms, b.Rooms)
	case !slices.Equal(a.Holds, b.Holds):
		return differs("the HOLDs", a.Holds, b.Holds)
	case a.Picture != b.Picture:
		return differs("the picture", a.Picture, b.Picture)
	case a.Cause != b.Cause:
		return differs("the condition that was running", a.Cause, b.Cause)
	}
	return compareStates(&a.State, &b.State)
}
