package solve

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// The model cannot see that a clock will run out, so it plans no precaution against one: it would leave the armour
// behind at a point of no return. When a search stalls, its most frequent cause of death shows which precaution to add.

// oneState is the facts of one position.
type oneState struct{ *gac.State }

func (s oneState) Values(v relax.Variable) ([]uint16, bool) { return []uint16{v.Read(s.State)}, true }

// countDeath counts the conditions of a turn in which the player died of no more than moving or waiting.
func (t *expansion) countDeath() {
	for _, serial := range t.fired {
		if t.deaths != nil {
			t.deaths[serial]++
		}
	}
}

// precaution returns something that would have stopped a frequent cause of death near the best position.
func (s *search) precaution() (best need, found bool) {
	most := 0
	for serial, deaths := range s.frontier {
		if deaths == 0 || !s.harms(serial) {
			continue
		}
		needs := s.preventions(serial)
		for _, writer := range s.counterWriters(serial) {
			if s.record.fired[writer] {
				needs = append(needs, s.preventions(writer)...)
			}
		}
		for _, n := range needs {
			if weight := deaths + s.rng.IntN(deaths); weight > most {
				best, most = n, weight
			}
		}
	}
	return best, most > 0
}

// preventions returns the markers and objects that would keep a condition from firing, and that the best position lacks.
func (s *search) preventions(serial int) (needs []need) {
	here := examiner{s.Solver, oneState{&s.best.state}}
	possible := examiner{s.Solver, s.reach}
	for _, statement := range s.statements[serial] {
		if statement.Op == gac.OpIf {
			needs = append(needs, here.escapes(statement.Args[0], s.conditions[serial].ID)...)
		}
	}
	return slices.DeleteFunc(needs, func(n need) bool {
		ref, _ := n.variable.Ref()
		known := slices.ContainsFunc(s.problem.goal.precautions, func(old need) bool { return old.variable == n.variable })
		return n.holds == nil || ref != gac.RefMarker && ref != gac.RefObject || known || s.model.IsScratch(n.variable) ||
			!possible.ever(n.variable, n.holds)
	})
}

// counterWriters returns the conditions that run the counters which a condition tests.
func (s *Solver) counterWriters(serial int) (serials []int) {
	for _, m := range bytecode.Mentions(s.conditions[serial].Code) {
		if m.Op == gac.OpIsEqu || m.Op == gac.OpCtr {
			changed := need{variable: relax.Counter(uint8(m.Number)), holds: func(uint16) bool { return false }}
			serials = append(serials, (&examiner{Solver: s}).providers(changed)...)
		}
	}
	return serials
}

// harms reports whether a condition can end the game or run a counter.
func (s *Solver) harms(serial int) bool {
	for in := range s.conditions[serial].Code.Instructions() {
		if in.Op == gac.OpExit || in.Op == gac.OpIncr || in.Op == gac.OpDecr || in.Op == gac.OpCset {
			return true
		}
	}
	return false
}

// withPrecaution returns the same problem, with plans that also see to a need.
func (p *problem) withPrecaution(n need) *problem {
	goal := *p.goal
	goal.precautions = append(slices.Clone(goal.precautions), n)
	within := p.reach
	if p.guesses {
		within = within.LikelyFor(goal.target(p.model))
	}
	next := p.newProblemWithin(&goal, &p.start, p.reach, within)
	next.caution = within.Scope((&Goal{precautions: goal.precautions}).target(p.model))
	return next
}

// unprepared returns what the precautions add to an estimate. They count several times over, so that they come first.
func (s *search) unprepared(state *gac.State) (left relax.Estimate) {
	if !slices.ContainsFunc(s.problem.goal.precautions, func(n need) bool { return !n.holds(n.variable.Read(state)) }) {
		return left
	}
	const urgency = 6
	left, _ = s.cautious.Estimate(state)
	s.plan.Work, s.cautious.Work = s.plan.Work+s.cautious.Work, 0
	return relax.Estimate{Moves: urgency * left.Moves, Acts: urgency * (left.Acts + left.Moves/8)}
}
