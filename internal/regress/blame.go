package regress

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// maxBranches is how many IFs of one turn are tried the other way.
const maxBranches = 5000

// finding names the condition that made a turn differ from its record.
type finding struct {
	culprit gac.ConditionID // its Index is 0 if there is none
	lines   []string
}

// inquiry looks into one turn on the Go interpreter. The old game is not at hand, so it reasons from the record:
// which IF, taken the other way, brings the record back; or else which instruction made the first difference.
type inquiry struct {
	*Game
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
	changed   []field
}

// branch is one IF.
type branch struct {
	condition      gac.ConditionID
	taken          bool
	passed, failed int // how the tests that led up to it came out
}

// investigate plays a trace up to a turn, and looks into that turn.
func investigate(ctx context.Context, g *Game, path string, turn int) (found finding, err error) {
	engine := g.NewGo()
	err = replay(ctx, path, func(_ *traceFile, at int, want *trace.Record, play turnFunc) (bool, error) {
		if at < turn {
			record, err := play(engine)
			return record.End.Waiting(), err
		}
		q := &inquiry{Game: g, want: want}
		back := engine.Checkpoint()
		if err := q.watch(engine, play); err != nil {
			return false, err
		}
		if matches(want, q.got) {
			found.lines = []string{"the Go interpreter plays this turn as recorded: try zxgac verify"}
			return false, nil
		}
		found = q.conclude(func(n int) bool {
			back()
			return q.matchesIfReversed(engine, play, n)
		})
		return false, nil
	})
	return found, err
}

// watch plays the turn, and notes its actions and IFs.
func (q *inquiry) watch(engine *interp.Engine, play turnFunc) error {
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
			tests.passed, tests.failed = tests.passed+int(top), tests.failed+1-int(top)
		}
		if step = s; s.Op == gac.OpIf {
			q.branches = append(q.branches, branch{s.Condition, top != 0, tests.passed, tests.failed})
		} else if acts(s.Op) {
			doing, before = effect{condition: s.Condition, op: s.Op, operand: top, from: engine.Printed()}, engine.Position().State
		}
	}, func() {
		if acts(step.Op) {
			after := engine.Position().State
			doing.to, doing.changed = engine.Printed(), differing(tracedFields, &before, &after)
			q.effects = append(q.effects, doing)
		}
	})
	got, err := play(engine)
	q.got = &got
	return err
}

func (q *inquiry) matchesIfReversed(engine *interp.Engine, play turnFunc, n int) bool {
	engine.Observe(func(s trace.Step) {
		if s.Op == gac.OpIf && len(s.Stack) > 0 {
			if top := &s.Stack[len(s.Stack)-1]; n == 0 {
				*top = truth(*top == 0)
			}
			n--
		}
	})
	got, err := play(engine)
	return err == nil && matches(q.want, &got)
}

func (q *inquiry) conclude(matchesIfReversed func(n int) bool) finding {
	if broken(q.got) && q.got.Cause.Index != 0 {
		return q.blame(q.got.Cause, "in which the game now stops")
	}
	direct, isDirect := q.byEffect()
	b, reversible := q.byBranch(matchesIfReversed)
	switch {
	case reversible && b.taken:
		return q.blame(b.condition, "whose IF is now true")
	case reversible && (!isDirect || q.wasFired(b.condition) || b.failed == 1 && b.passed > 0):
		return q.blame(b.condition, "whose IF is no longer true")
	case isDirect:
		return direct
	}
	return q.byElimination()
}

func (q *inquiry) wasFired(id gac.ConditionID) bool { return slices.Contains(q.want.Fired, id) }

// byBranch finds the IF that, reversed, gives the recorded turn. Of several, it takes the one that the trace says
// fired, and then the one that came nearest to being true.
func (q *inquiry) byBranch(matchesIfReversed func(n int) bool) (best branch, found bool) {
	rank := func(b branch) []int {
		if b.taken {
			return []int{int(truth(q.wasFired(b.condition))), 0, 0}
		}
		return []int{int(truth(!q.wasFired(b.condition))), b.failed, -b.passed}
	}
	for n, b := range q.branches[:min(len(q.branches), maxBranches)] {
		// Reversing an IF that went the same way before can only hide the change.
		same := q.want.Fired != nil && b.taken && q.wasFired(b.condition) && slices.Equal(q.want.Fired, q.got.Fired)
		if !same && (!found || slices.Compare(rank(b), rank(best)) < 0) && matchesIfReversed(n) {
			best, found = b, true
		}
	}
	return best, found
}

// byEffect finds the action that printed the first new words, or else the last to change a field that differs.
func (q *inquiry) byEffect() (finding, bool) {
	if d := diffWords(q.want.Text, q.got.Text); d.added && squeeze(q.want.Text) != squeeze(q.got.Text) {
		for _, e := range q.effects {
			if e.from <= d.at && d.at < e.to {
				return q.blame(e.condition, "which printed the new words with "+e.spell()), true
			}
		}
	}
	for _, f := range differing(tracedFields, &q.want.State, &q.got.State) {
		for _, e := range slices.Backward(q.effects) {
			if slices.ContainsFunc(e.changed, func(c field) bool { return c.name == f.name }) {
				return q.blame(e.condition, fmt.Sprintf("which changed %s with %s", f.name, e.spell())), true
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
func (q *inquiry) byElimination() finding {
	for _, id := range q.want.Fired {
		if len(q.got.Fired) < len(q.want.Fired) && !slices.Contains(q.got.Fired, id) {
			return finding{id, []string{fmt.Sprintf("responsible: what was %v, which fired when the trace was recorded", id)}}
		}
	}
	d := diffWords(q.want.Text, q.got.Text)
	byEngine := d.added || q.want.State.Room() != q.got.State.Room() && !slices.ContainsFunc(q.got.Fired, answersCommand)
	if len(q.got.Fired) == 0 || byEngine {
		return finding{lines: []string{"responsible: no condition that fired; the engine itself " + q.ownWork()}}
	}
	suspect := slices.MaxFunc(q.got.Fired, func(a, b gac.ConditionID) int { return q.suspicion(a, d) - q.suspicion(b, d) })
	if len(q.got.Fired) == 1 {
		return q.blame(suspect, "the only one that fired")
	}
	return q.blame(suspect, "most likely, of those that fired ("+listConditions(q.got.Fired)+")")
}

func answersCommand(id gac.ConditionID) bool { return id.Table != gac.TableHigh }

// suspicion is higher for a condition that mentions what differs, or that printed next to the missing words.
func (q *inquiry) suspicion(id gac.ConditionID, d wordDiff) int {
	score := int(truth(answersCommand(id)))
	c, _ := q.DB.Condition(id)
	for _, f := range differing(tracedFields, &q.want.State, &q.got.State) {
		if slices.ContainsFunc(bytecode.Mentions(c.Code), func(m bytecode.Mention) bool { return m.Ref == f.ref && m.Number == int(f.number) }) {
			score += 2
		}
	}
	if slices.ContainsFunc(q.effects, func(e effect) bool { return e.condition == id && e.from < d.at && d.at <= e.to }) {
		score += 2
	}
	return score
}

// ownWork says what the engine printed in the turn, other than its prompt.
func (q *inquiry) ownWork() string {
	var work []string
	for _, room := range q.got.Rooms {
		work = append(work, "described "+q.label(gac.RefRoom, int(room)))
	}
	for _, n := range q.got.Messages {
		if n > messagePrompt || n == messagePrompt && work == nil {
			work = append(work, fmt.Sprint("printed message ", n))
		}
	}
	if work == nil {
		return "stopped"
	}
	return strings.Join(work, " and ")
}

func (q *inquiry) blame(id gac.ConditionID, reason string) finding {
	return finding{id, append([]string{fmt.Sprintf("responsible: %v, %s", id, reason)}, q.quoteCondition(id)...)}
}

func listConditions(ids []gac.ConditionID) string {
	const most = 10
	var names []string
	for _, id := range ids[:min(len(ids), most)] {
		names = append(names, id.String())
	}
	if len(ids) > most {
		names = append(names, fmt.Sprintf("and %d more", len(ids)-most))
	}
	return strings.Join(names, ", ")
}
