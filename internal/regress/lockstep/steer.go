package lockstep

import (
	"math/rand/v2"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/randomgame"
)

// Each turn played allows the search to try creditPerTurn more commands, so that it takes a steady share of the time.
const (
	creditPerTurn = 1000
	firstSearch   = 2000
	maxSearch     = 300_000
	maxSearched   = 20_000 // positions kept by one search
)

// steerer chooses what to type. It plans a way to some condition that has not fired, and wanders when it has none.
type steerer struct {
	*commandSet
	random    *rand.Rand
	runner    *interp.Runner
	serial    map[gac.ConditionID]int
	fired     []bool
	left      int // conditions that have not fired
	plan      []string
	onRoute   bool // the game ends with its plan
	waypoints []waypoint
	credit    int
	budget    int // for the next search, doubled by each failure
}

func newSteerer(g *interp.Game, random *rand.Rand) *steerer {
	count := len(g.Conditions())
	s := &steerer{
		commandSet: newCommandSet(g), random: random, runner: g.NewRunner(),
		serial: map[gac.ConditionID]int{}, fired: make([]bool, count), left: count, budget: firstSearch,
	}
	for i, c := range g.Conditions() {
		s.serial[c.ID] = i
	}
	return s
}

// waypoint is a script whose last turn fired a condition for the first time.
type waypoint struct {
	seed   uint16
	script []string
}

// begin returns the seed for another game. Half of them first go back to a waypoint, most often a recent one.
func (s *steerer) begin() (seed uint16) {
	if n := len(s.waypoints); n > 0 && s.left > 0 && s.random.IntN(2) == 0 {
		o := s.waypoints[n-1-s.random.IntN(1+s.random.IntN(n))]
		s.plan = o.script
		return o.seed
	}
	s.plan = nil
	return uint16(s.random.Uint32())
}

// finished reports whether a game that is still running has had enough lines.
func (s *steerer) finished(lines int) bool {
	if s.onRoute {
		return len(s.plan) == 0
	}
	return lines >= maxGameLength
}

// note takes in what the last turn of a script did.
func (s *steerer) note(r *trace.Record, seed uint16, script []string) {
	before := s.left
	for _, id := range r.Fired {
		if i := s.serial[id]; !s.fired[i] {
			s.fired[i] = true
			s.left--
		}
	}
	if s.left < before && r.End == trace.EndPrompt && len(script) < maxGameLength/2 {
		s.waypoints = append(s.waypoints, waypoint{seed, slices.Clone(script)})
	}
}

// next returns a line for a game that is waiting.
func (s *steerer) next(r *trace.Record) string {
	choose := func(lines ...string) string { return lines[s.random.IntN(len(lines))] }
	s.credit = min(s.credit+creditPerTurn, maxSearch)
	switch {
	case len(s.plan) > 0:
	case r.End == trace.EndKey:
		return choose("n", "n", "n", "n", "N", "no", "y", "")
	case r.End == trace.EndName:
		return choose("a", "a", "a", "a", "A", "", "long, long name")
	case s.left > 0 && s.credit >= s.budget:
		s.plan = s.search(&r.State)
		if s.plan == nil {
			s.budget = min(2*s.budget, maxSearch)
		} else {
			s.budget = max(s.budget/2, firstSearch)
		}
	}
	if len(s.plan) > 0 {
		line := s.plan[0]
		s.plan = s.plan[1:]
		return line
	}
	line := s.wander(&r.State)
	if s.random.IntN(4) == 0 {
		return randomgame.Garble(s.random, line, s.anyMove(r.State.Room()).line)
	}
	return line
}

func (s *steerer) anyMove(room uint16) move {
	moves, anywhere := s.in(room)
	if len(moves) == 0 || s.random.IntN(3) > 0 {
		moves = anywhere
	}
	if len(moves) == 0 {
		return move{line: "?"}
	}
	return moves[s.random.IntN(len(moves))]
}

// wander favours a move that changes something and leaves the game running.
func (s *steerer) wander(state *gac.State) string {
	const patience = 30
	anyWillDo := s.random.IntN(50) == 0
	triesForChange := s.random.IntN(patience / 2)
	var after gac.State
	for try := 0; ; try++ {
		m := s.anyMove(state.Room())
		after = *state
		safe := s.runner.Step(&after, m.Command).Waiting()
		if anyWillDo || try == patience || safe && (try >= triesForChange || moved(state, &after)) {
			return m.line
		}
	}
}

func moved(from, to *gac.State) bool {
	return to.Room() != from.Room() || changes(from, to) != nil
}

// changes returns the offsets of the locations and markers that differ.
func changes(a, b *gac.State) (offsets []int) {
	const word = 8
	for _, span := range [][2]int{{0, 2 * gac.ObjectCount}, {regress.MarkerOffset, regress.MarkerOffset + gac.MarkerCount/8}} {
		if string(a[span[0]:span[1]]) == string(b[span[0]:span[1]]) {
			continue
		}
		for at := span[0]; at < span[1]; at += word {
			if [word]byte(a[at:]) == [word]byte(b[at:]) {
				continue
			}
			for i := at; i < at+word; i++ {
				if a[i] != b[i] {
					offsets = append(offsets, i)
				}
			}
		}
	}
	return offsets
}

// fact is a byte of the state having some value while the player is in some room.
type fact struct {
	room   uint16
	offset int16
	value  byte
}

type searched struct {
	state  gac.State
	parent int
	line   string
}

// search goes breadth first, keeping only positions that show a new fact, until a condition fires for the first time.
func (s *steerer) search(start *gac.State) (plan []string) {
	queue := []searched{{state: *start}}
	known := map[fact]bool{{room: start.Room(), offset: -1}: true}
	floor, state := s.credit-s.budget, new(gac.State)
	for at := 0; at < len(queue) && s.credit > floor; at++ {
		from := queue[at].state
		for _, m := range slices.Concat(s.in(from.Room())) {
			s.credit--
			*state = from
			end := s.runner.Step(state, m.Command)
			if slices.ContainsFunc(s.runner.Fired(), func(i int) bool { return !s.fired[i] }) {
				for plan = []string{m.line}; at > 0; at = queue[at].parent {
					plan = append(plan, queue[at].line)
				}
				slices.Reverse(plan)
				return plan
			}
			if end == trace.EndPrompt && moved(&from, state) && len(queue) < maxSearched && isNovel(known, start, state) {
				queue = append(queue, searched{*state, at, m.line})
			}
		}
	}
	return nil
}

func isNovel(known map[fact]bool, start, state *gac.State) bool {
	before, room := len(known), state.Room()
	known[fact{room: room, offset: -1}] = true
	for _, offset := range changes(start, state) {
		f := fact{room, int16(offset), state[offset]}
		if offset < regress.MarkerOffset && !state.Carrying(uint8(offset/2)) {
			f.room, f.value = 0, 0 // where a thing is put down seldom matters
		}
		known[f] = true
	}
	return len(known) > before
}
