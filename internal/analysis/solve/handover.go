package solve

import (
	"context"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// gift is a value that an earlier part could have left a variable with, and did not.
type gift struct {
	variable relax.Variable
	value    uint16
}

// askEarlier finds what a part lacks in the position that it loads, and adds that to the goal of the part before.
// It wins the part from a position with every gift, and then takes away those that the solution can do without.
func (c *chain) askEarlier(ctx context.Context, i int) (asked bool) {
	p := c.parts[i]
	if i == 0 || p.Solver == p.fresh {
		return false
	}
	earlier := c.parts[i-1]
	goal, _ := Win(p.Endings)
	goal = goal.handingOver(p.handover)
	all := c.gifts(i)
	options := c.options
	options.jobs = 2 * roundSize
	// A marker may as well do harm, so those come second.
	tries := [][]gift{slices.DeleteFunc(slices.Clone(all), func(g gift) bool { return g.kind() == gac.RefMarker }), all}
	for _, gifts := range slices.CompactFunc(tries, slices.Equal) {
		if len(gifts) == 0 {
			continue
		}
		r, err := p.Solver.withGifts(gifts).solve(ctx, goal, options)
		if err != nil || !r.Solved {
			continue
		}
		for _, g := range p.Solver.leastGifts(gifts, &goal, r) {
			n := g.need(earlier.Solver)
			if !slices.ContainsFunc(earlier.handover, func(old need) bool { return old.text == n.text }) {
				earlier.handover, asked = append(earlier.handover, n), true
			}
		}
		return asked
	}
	return false
}

// leastGifts returns as little of some gifts as still lets a solution meet its goal.
func (s *Solver) leastGifts(gifts []gift, goal *Goal, r *Result) []gift {
	wins := func(gifts []gift) bool {
		var state gac.State
		p := s.withGifts(gifts).newStepper(goal)
		return p.start(&state, r.Seed) == won || p.replay(state, r.commands) > 0
	}
	for n := len(gifts) - 1; n >= 0; n-- {
		if fewer := slices.Delete(slices.Clone(gifts), n, n+1); wins(fewer) {
			gifts = fewer
		}
	}
	for n := range gifts {
		if g := &gifts[n]; g.kind() == gac.RefCounter {
			most := g.value
			for g.value = g.variable.Read(&s.loading.State); g.value < most && !wins(gifts); {
				g.value++
			}
		}
	}
	return gifts
}

// gifts lists what might help a part, as far as the earlier ones can give it.
func (c *chain) gifts(i int) (gifts []gift) {
	var reaches []*relax.Reach
	for _, earlier := range c.parts[:i] {
		var start gac.State
		earlier.Solver.newStepper(nil).start(&start, c.options.Seed)
		reaches = append(reaches, earlier.Solver.model.From(false, &start))
	}
	for _, wish := range c.parts[i].Solver.wishes() {
		had := wish.variable.Read(&c.parts[i-1].Saved.State)
		best := had
		for _, reach := range reaches {
			values, _ := reach.Values(wish.variable)
			for _, value := range values {
				if value == wish.value || wish.kind() == gac.RefCounter {
					best = max(best, value)
				}
			}
		}
		if best != had {
			gifts = append(gifts, gift{wish.variable, best})
		}
	}
	return gifts
}

// wishes lists the objects that the game wants at hand, the counters that it runs down or compares, and the markers
// that it tests but never sets.
func (s *Solver) wishes() (wishes []gift) {
	var set []gift
	for _, statements := range s.statements {
		for _, m := range bytecode.MentionsIn(statements) {
			g := gift{relax.Subject(m.Ref, uint16(m.Number)), 1}
			switch m.Op {
			case gac.OpCarr, gac.OpAvai:
				g.value = gac.Carried
			case gac.OpDecr, gac.OpCtr:
				g.value = 0xFF
			case gac.OpIsSet, gac.OpIsReset:
			case gac.OpSet:
				set = append(set, g)
				continue
			default:
				continue
			}
			if g.variable != relax.TurnsLow && g.variable != relax.TurnsHigh && !s.model.SumsWeight(g.variable) && !slices.Contains(wishes, g) {
				wishes = append(wishes, g)
			}
		}
	}
	return slices.DeleteFunc(wishes, func(g gift) bool { return slices.Contains(set, g) })
}

func (g gift) kind() gac.Ref {
	ref, _ := g.variable.Ref()
	return ref
}

// withGifts returns a Solver whose position has some gifts as well.
func (s *Solver) withGifts(gifts []gift) *Solver {
	state := s.loading.State
	for _, g := range gifts {
		switch ref, n := g.variable.Ref(); ref {
		case gac.RefObject:
			state.SetLocation(n, g.value)
		case gac.RefMarker:
			state.SetMarker(n, true)
		default:
			state.SetCounter(n, uint8(g.value))
		}
	}
	return s.withState(state)
}

func (g gift) need(s *Solver) need {
	text := s.describeFact(g.variable, g.value)
	if g.kind() == gac.RefCounter {
		text += " or more"
	}
	return need{text, g.variable, func(value uint16) bool { return value >= g.value }}
}
