package gametest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/regress"
)

// maxBranches is how many IFs of one turn are tried the other way.
const maxBranches = 5000

// finding names the condition that made a turn differ from its record.
type finding struct {
	culprit gac.ConditionID // its Index is 0 if there is none
	lines   []string
}

// diagnosis looks into one turn on the Go interpreter. The old game is not at hand, so it reasons from the record:
// which IF, taken the other way, brings the record back; or else which instruction made the first difference.
type diagnosis struct {
	*regress.Game
	want, got *trace.Record
	effects   []effect
	branches  []branch
}

// effect is what one action did.
type effect struct {
	condition gac.ConditionID
	op        gac.Op
	operand   uint16
	from, to  int // what it printed
	changed   []regress.Field
}

// branch is one IF.
type branch struct {
	condition      gac.ConditionID
	taken          bool
	passed, failed int // how the tests that led up to it came out
}

// investigate plays the earlier turns of a trace on the interpreter, and looks into the one that differs.
func investigate(ctx context.Context, g *regress.Game, earlier []turnFunc, want *trace.Record, play turnFunc) (finding, error) {
	engine := g.NewGo()
	for _, playEarlier := range earlier {
		record, err := playEarlier(engine)
		if err != nil || ctx.Err() != nil || !record.End.Waiting() {
			return finding{}, cmp.Or(err, ctx.Err())
		}
	}
	d := &diagnosis{Game: g, want: want}
	back := engine.Checkpoint()
	if err := d.watch(engine, play); err != nil {
		return finding{}, err
	}
	if matches(want, d.got) {
		return finding{lines: []string{"the Go interpreter plays this turn as recorded: try zxgac verify"}}, nil
	}
	return d.conclude(func(n int) bool {
		back()
		return d.matchesIfReversed(engine, play, n)
	}), nil
}

// watch plays the turn, and notes its actions and IFs.
func (d *diagnosis) watch(engine *interp.Engine, play turnFunc) error {
	var step trace.Step
	var doing effect
	var before gac.State
	var tests branch
	engine.ObserveAround(func(s trace.Step) {
		top := uint16(0)
		if len(s.Stack) > 0 {
			top = s.Stack[len(s.Stack)-1]
		}
		if s.Offset == 0 {
			tests = branch{}
		} else if step.Op.Info().Result == gac.RefTruth && s.Op != gac.OpNot {
			tests.passed += int(top)
			tests.failed += 1 - int(top)
		}
		step = s
		if s.Op == gac.OpIf {
			d.branches = append(d.branches, branch{s.Condition, top != 0, tests.passed, tests.failed})
		} else if regress.Acts(s.Op) {
			doing = effect{condition: s.Condition, op: s.Op, operand: top, from: engine.Printed()}
			before = engine.Position().State
		}
	}, func() {
		if regress.Acts(step.Op) {
			after := engine.Position().State
			doing.to = engine.Printed()
			doing.changed = regress.Differing(regress.TracedFields, &before, &after)
			d.effects = append(d.effects, doing)
		}
	})
	got, err := play(engine)
	d.got = &got
	return err
}

func (d *diagnosis) matchesIfReversed(engine *interp.Engine, play turnFunc, n int) bool {
	engine.Observe(func(s trace.Step) {
		if s.Op == gac.OpIf && len(s.Stack) > 0 {
			if top := &s.Stack[len(s.Stack)-1]; n == 0 {
				*top = regress.Truth(*top == 0)
			}
			n--
		}
	})
	got, err := play(engine)
	return err == nil && matches(d.want, &got)
}

func (d *diagnosis) conclude(matchesIfReversed func(n int) bool) finding {
	if broken(d.got) && d.got.Cause.Index != 0 {
		return d.blame(d.got.Cause, "in which the game now stops")
	}
	direct, isDirect := d.byEffect()
	b, reversible := d.byBranch(matchesIfReversed)
	switch {
	case reversible && b.taken:
		return d.blame(b.condition, "whose IF is now true")
	case reversible && (!isDirect || d.wasFired(b.condition) || b.failed == 1 && b.passed > 0):
		return d.blame(b.condition, "whose IF is no longer true")
	case isDirect:
		return direct
	}
	return d.byElimination()
}

func (d *diagnosis) wasFired(id gac.ConditionID) bool { return slices.Contains(d.want.Fired, id) }

// byBranch finds the IF that, reversed, gives the recorded turn. Of several, it takes the one that the trace says
// fired, and then the one that came nearest to being true.
func (d *diagnosis) byBranch(matchesIfReversed func(n int) bool) (best branch, found bool) {
	rank := func(b branch) []int {
		if b.taken {
			return []int{int(regress.Truth(d.wasFired(b.condition))), 0, 0}
		}
		return []int{int(regress.Truth(!d.wasFired(b.condition))), b.failed, -b.passed}
	}
	for n, b := range d.branches[:min(len(d.branches), maxBranches)] {
		// Reversing an IF that went the same way before can only hide the change.
		same := d.want.Fired != nil && b.taken && d.wasFired(b.condition) && slices.Equal(d.want.Fired, d.got.Fired)
		if !same && (!found || slices.Compare(rank(b), rank(best)) < 0) && matchesIfReversed(n) {
			best, found = b, true
		}
	}
	return best, found
}

// byEffect finds the action that printed the first new words, or else the last to change a field that differs.
func (d *diagnosis) byEffect() (finding, bool) {
	if diff := diffWords(d.want.Text, d.got.Text); diff.added && squeeze(d.want.Text) != squeeze(d.got.Text) {
		for _, e := range d.effects {
			if e.from <= diff.at && diff.at < e.to {
				return d.blame(e.condition, "which printed the new words with "+e.spell()), true
			}
		}
	}
	for _, f := range regress.Differing(regress.TracedFields, &d.want.State, &d.got.State) {
		for _, e := range slices.Backward(d.effects) {
			if slices.ContainsFunc(e.changed, func(c regress.Field) bool { return c.Name == f.Name }) {
				return d.blame(e.condition, fmt.Sprintf("which changed %s with %s", f.Name, e.spell())), true
			}
		}
	}
	return finding{}, false
}

func (e *effect) spell() string {
	if e.op.Info().Form == gac.Prefix {
		return fmt.Sprint(e.op, " ", e.operand)
	}
	return e.op.String()
}

// byElimination deals with something that no longer happens, or that the engine did by itself.
func (d *diagnosis) byElimination() finding {
	for _, id := range d.want.Fired {
		if len(d.got.Fired) < len(d.want.Fired) && !slices.Contains(d.got.Fired, id) {
			return finding{id, []string{fmt.Sprintf("responsible: what was %v, which fired when the trace was recorded", id)}}
		}
	}
	diff := diffWords(d.want.Text, d.got.Text)
	byEngine := diff.added || d.want.State.Room() != d.got.State.Room() && !slices.ContainsFunc(d.got.Fired, answersCommand)
	if len(d.got.Fired) == 0 || byEngine {
		return finding{lines: []string{"responsible: no condition that fired; the engine itself " + d.engineOutput()}}
	}
	suspect := slices.MaxFunc(d.got.Fired, func(a, b gac.ConditionID) int { return d.suspicion(a, diff) - d.suspicion(b, diff) })
	if len(d.got.Fired) == 1 {
		return d.blame(suspect, "the only one that fired")
	}
	return d.blame(suspect, "most likely, of those that fired ("+listConditions(d.Game, d.got.Fired)+")")
}

func answersCommand(id gac.ConditionID) bool { return id.Table != gac.TableHigh }

// suspicion is higher for a condition that mentions what differs, or that printed next to the missing words.
func (d *diagnosis) suspicion(id gac.ConditionID, diff wordDiff) int {
	score := int(regress.Truth(answersCommand(id)))
	c, _ := d.DB.Condition(id)
	for _, f := range regress.Differing(regress.TracedFields, &d.want.State, &d.got.State) {
		namesField := func(m bytecode.Mention) bool { return m.Ref == f.Ref && m.Number == int(f.Number) }
		if slices.ContainsFunc(bytecode.Mentions(c.Code), namesField) {
			score += 2
		}
	}
	if slices.ContainsFunc(d.effects, func(e effect) bool { return e.condition == id && e.from < diff.at && diff.at <= e.to }) {
		score += 2
	}
	return score
}

// engineOutput says what the engine printed in the turn, other than its prompt.
func (d *diagnosis) engineOutput() string {
	var work []string
	for _, room := range d.got.Rooms {
		work = append(work, "described "+d.Label(gac.RefRoom, int(room), game.BracketAlways))
	}
	for _, n := range d.got.Messages {
		if n > gac.MessagePrompt || n == gac.MessagePrompt && work == nil {
			work = append(work, fmt.Sprint("printed message ", n))
		}
	}
	if work == nil {
		return "stopped"
	}
	return strings.Join(work, " and ")
}

func (d *diagnosis) blame(id gac.ConditionID, reason string) finding {
	return finding{id, append([]string{fmt.Sprintf("responsible: %s, %s", d.ConditionName(id), reason)}, quoteCondition(d.Game, id)...)}
}

func listConditions(g *regress.Game, ids []gac.ConditionID) string {
	const maxListed = 10
	var names []string
	for _, id := range ids[:min(len(ids), maxListed)] {
		names = append(names, g.ConditionName(id))
	}
	if len(ids) > maxListed {
		names = append(names, fmt.Sprintf("and %d more", len(ids)-maxListed))
	}
	return strings.Join(names, ", ")
}
