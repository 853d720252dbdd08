package solve

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// findDrops finds the least that can be put down for a command not to be refused as too heavy.
func (t *expansion) findDrops(at *waypoint, m *menu, c interp.Command) {
	var drops []*relax.Choice
	for i := range m.drops {
		drop := &m.drops[i]
		sameObject := func(d *relax.Choice) bool { return d.Needs == drop.Needs }
		if !at.state.Carrying(drop.Needs) || slices.ContainsFunc(drops, sameObject) {
			continue
		}
		state := at.state
		lives := t.step(&state, at.trail, drop.Command)
		if lives && state.Weight() != at.state.Weight() && state.Location(drop.Needs) == at.state.Room() {
			drops = append(drops, drop)
		}
	}
	wanted := func(c *relax.Choice) int {
		if t.plan.Uses(relax.Object(c.Needs), gac.Carried) {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(drops, func(a, b *relax.Choice) int { return wanted(a) - wanted(b) })
	s := dropSearch{expansion: t, at: at, command: c, drops: drops}
	if !s.lightEnough() {
		return
	}
	s.try(at.state, at.trail, 0, 0)
}

type dropSearch struct {
	*expansion
	at      *waypoint
	command interp.Command
	drops   []*relax.Choice
	found   int
}

// lightEnough reports whether putting everything down would help, if that can be done.
func (s *dropSearch) lightEnough() bool {
	state := s.at.state
	// A game may count the load itself, so each drop is played.
	for _, drop := range s.drops {
		if lighter := state; s.play(&lighter, drop.Command) == alive {
			state = lighter
		}
	}
	state.SetWeight(0)
	s.play(&state, s.command)
	return !slices.Contains(s.messages, gac.MessageTooHeavy)
}

func (s *dropSearch) try(state gac.State, path *trail, from, depth int) {
	for i := from; i < len(s.drops) && s.found < maxDropSets; i++ {
		lighter, drop := state, s.drops[i].Command
		if !s.step(&lighter, path, drop) {
			continue
		}
		after, longer := lighter, path.then(drop)
		switch {
		case !s.step(&after, longer, s.command):
		case !slices.Contains(s.messages, gac.MessageTooHeavy):
			effect, _ := s.changes(s.lasting, &s.at.state, &after)
			_, r := s.changes(s.lasting, &lighter, &after)
			s.found++
			if s.found > helpfulDropSets {
				r++
			}
			s.offer(longer.then(s.command), mix(effect, uint64(after.Weight())), r)
		case depth+1 < maxDrops:
			s.try(lighter, longer, i+1, depth+1)
		}
	}
}
