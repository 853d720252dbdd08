package solve

import (
	"context"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// spreader looks around from each position that fires a condition, sets a marker or has an object in hand for the first time.
// It needs no estimate, so it costs far less than a search for each condition where the model is large.
type spreader struct {
	*explorer
	queue []waypoint
	held  [gac.ObjectCount]bool
	set   [gac.MarkerCount]bool
}

// maxSpread limits the positions that wait for their turn.
const maxSpread = 1000

func (x *explorer) spread(ctx context.Context) {
	s := spreader{explorer: x, queue: slices.Clone(x.pool)}
	s.wait(waypoint{state: x.start})
	for len(s.queue) > 0 && len(x.wanted()) > 0 && !x.tired() && ctx.Err() == nil {
		from := s.queue[len(s.queue)-1]
		s.queue = s.queue[:len(s.queue)-1]
		if key := x.known.hash(&from.state); !x.pooled[key] && len(x.pool) < maxPool {
			x.pooled[key], x.pool = true, append(x.pool, from)
		}
		x.roam(ctx, &from, func(at *waypoint, c interp.Command, after *gac.State) bool {
			s.consider(at, c, after)
			return true
		})
		s.tryPairs(&from)
	}
}

// wait lets the clocks run.
func (s *spreader) wait(at waypoint) {
	for m := s.menus[at.state.Room()]; m != nil && at.trail.len() < maxWait; m = s.menus[at.state.Room()] {
		next := at.state
		result := s.play(&next, m.idle)
		if s.consider(&at, m.idle, &next); result != alive {
			return
		}
		at = waypoint{state: next, trail: at.trail.then(m.idle)}
	}
}

// tryPairs gives each object that is carried to the commands that take any second noun.
func (s *spreader) tryPairs(at *waypoint) {
	m := s.menus[at.state.Room()]
	if m == nil {
		return
	}
	carried := slices.DeleteFunc(slices.Clone(s.seconds), func(n uint8) bool { return !at.state.Carrying(n) })
	for _, choice := range m.choices {
		c := choice.Command
		if !choice.AnySecond || !at.state.Carrying(c.Noun1) && at.state.Location(c.Noun1) != at.state.Room() {
			continue
		}
		for _, c.Noun2 = range carried {
			next := at.state
			s.play(&next, c)
			s.consider(at, c, &next)
		}
	}
}

// consider takes note of the turn just played, and keeps its position if that is new.
func (s *spreader) consider(at *waypoint, c interp.Command, after *gac.State) {
	fresh := slices.ContainsFunc(s.fired, func(serial int) bool { return s.witnesses[serial] == nil })
	s.observe(func() *trail { return at.trail.then(c) }, after)
	if s.end != trace.EndPrompt {
		return
	}
	if n := c.Noun1; after.Carrying(n) && !at.state.Carrying(n) && !s.held[n] {
		s.held[n], fresh = true, true
	}
	if !s.known.same(&at.state, after) {
		for n := range s.set {
			if after.Marker(uint8(n)) && !s.set[n] {
				s.set[n], fresh = true, true
			}
		}
	}
	if fresh && len(s.queue) < maxSpread {
		s.queue = append(s.queue, waypoint{state: *after, trail: at.trail.then(c)})
	}
}
