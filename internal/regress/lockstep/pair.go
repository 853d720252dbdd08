package lockstep

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/internal/regress"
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

// Pair plays two engines on the same input, and fails with a *Disagreement unless they run the same
// instructions on the same stacks, have the same state after each action, and give the same record.
type Pair struct {
	supplied      []position.Position
	z80, goEngine trace.Engine
	z80Log, goLog turnLog
	steps         int64
	opcodes       [gac.OpCount]bool // those that have been compared
}

// turnLog holds the instructions that one engine ran in a turn, with their stacks and states.
type turnLog struct {
	steps  []loggedStep
	stacks []uint16
	states []gac.State
}

type loggedStep struct {
	trace.Step
	state int // in turnLog.states, or -1 if the instruction before cannot have changed it
}

func (t *turnLog) play(e trace.Engine, turn func(trace.Engine) (trace.Record, error)) (trace.Record, error) {
	t.steps = t.steps[:0]
	t.stacks = t.stacks[:0]
	t.states = t.states[:0]
	changed := true
	e.Observe(func(s trace.Step) {
		t.stacks = append(t.stacks, s.Stack...)
		s.Stack = t.stacks[len(t.stacks)-len(s.Stack):]
		step := loggedStep{s, -1}
		if changed {
			step.state = len(t.states)
			t.states = append(t.states, e.Position().State)
		}
		t.steps = append(t.steps, step)
		changed = regress.Acts(s.Op)
	})
	defer e.Observe(nil)
	return turn(e)
}

// NewPair puts two engines of one game in lockstep.
func NewPair(z80, goEngine trace.Engine) *Pair { return &Pair{z80: z80, goEngine: goEngine} }

// Steps calls visit with each instruction that the Z80 engine ran in the last turn.
func (p *Pair) Steps(visit func(trace.Step)) {
	for _, step := range p.z80Log.steps {
		visit(step.Step)
	}
}

// Restart begins a new game on both engines.
func (p *Pair) Restart(seed uint16) (trace.Record, error) {
	return p.play(func(e trace.Engine) (trace.Record, error) { return e.Restart(seed) })
}

// Input types a line into both engines.
func (p *Pair) Input(line string) (trace.Record, error) {
	return p.play(func(e trace.Engine) (trace.Record, error) { return e.Input(line) })
}

// Position returns the Z80 engine's position.
func (p *Pair) Position() trace.Position { return p.z80.Position() }

// SetPosition moves both engines.
func (p *Pair) SetPosition(position trace.Position) error {
	if err := p.z80.SetPosition(position); err != nil {
		return err
	}
	return p.goEngine.SetPosition(position)
}

// SetStore gives both engines one store.
func (p *Pair) SetStore(s trace.Store) {
	p.z80.SetStore(s)
	p.goEngine.SetStore(s)
}

// play returns the Z80 engine's record. The Go engine plays each turn twice, since an observer turns its short cuts off.
func (p *Pair) play(turn func(trace.Engine) (trace.Record, error)) (trace.Record, error) {
	want, err := p.z80Log.play(p.z80, turn)
	if err != nil {
		return want, err
	}
	back := p.goEngine.Checkpoint()
	got, err := p.goLog.play(p.goEngine, turn)
	if err != nil {
		return want, err
	}
	if d := p.compare(&want, &got); d != nil {
		return want, d
	}
	back()
	if got, err = turn(p.goEngine); err != nil {
		return want, err
	}
	if d := compareRecords(&want, &got); d != nil {
		d.What += ", when the interpreter takes its short cuts"
		return want, d
	}
	return want, nil
}

func (p *Pair) compare(want, got *trace.Record) *Disagreement {
	if want.End == trace.EndHang {
		return compareRecords(want, got)
	}
	var after trace.Step
	var d *Disagreement
	for i := 0; d == nil && i < max(len(p.z80Log.steps), len(p.goLog.steps)); i++ {
		d = p.compareStep(i, want, got)
		if d == nil {
			after = p.z80Log.steps[i].Step
			p.steps++
			if after.Op != gac.OpPush {
				p.opcodes[after.Op] = true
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

func (p *Pair) compareStep(i int, want, got *trace.Record) *Disagreement {
	if i < len(p.z80Log.steps) && i < len(p.goLog.steps) {
		a, b := &p.z80Log.steps[i], &p.goLog.steps[i]
		if a.Condition == b.Condition && a.Instruction == b.Instruction && slices.Equal(a.Stack, b.Stack) {
			if a.state < 0 {
				return nil
			}
			return compareStates(&p.z80Log.states[a.state], &p.goLog.states[b.state])
		}
	}
	spell := func(t *turnLog, r *trace.Record) string {
		if i < len(t.steps) {
			return t.steps[i].String()
		}
		return "none, but end " + regress.SpellEnd(r)
	}
	return &Disagreement{What: "the next instruction and its stack", Z80: spell(&p.z80Log, want), Go: spell(&p.goLog, got)}
}

func compareStates(a, b *gac.State) *Disagreement {
	if differ := regress.Differing(regress.AllFields, a, b); differ != nil {
		return &Disagreement{What: differ[0].Name, Z80: differ[0].Spell(a), Go: differ[0].Spell(b)}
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
		return differs("the end of the turn", regress.SpellEnd(a), regress.SpellEnd(b))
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
