package solve

import (
	"math/rand/v2"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// An expansion finds what can be done next from one state. It walks to every room within reach, by really playing the
// moves, and tries each command there. So a route, a wait, or putting things down to make room is one step of a search.
type expansion struct {
	*problem
	*stepper
	plan   *relax.Estimator // holds the plan for the first waypoint
	random *rand.Rand       // so that routes of one length are taken in any order
	// halted reports whether the time or the memory has run out. The expansion then ends with what it has.
	halted func() bool

	waypoints  []*waypoint
	spare      []*waypoint
	visited    map[uint16]*waypoint
	done       map[uint64]bool // the effects found so far
	successors []successor
	winner     *trail
	deaths     []int // if set, counts them by condition
	order      []*relax.Choice

	idledAt     *waypoint
	idled, next gac.State // the first follows a turn of waiting at idledAt
}

// waypoint is a state that a walk has reached, with the commands that lead to it.
type waypoint struct {
	state  gac.State
	trail  *trail
	waited bool
}

// successor is a way on from the start of an expansion.
type successor struct {
	trail  *trail
	effect uint64 // the same for successors that do the same
	rank   rank
}

type rank uint8

const (
	rankHelpful rank = iota // it does something that the model's plan asks for
	rankPlain
	rankIdle // it only moves the player or an object, or passes the time
)

// Limits of one expansion.
const (
	maxWait         = 300 // turns, where the expansion starts
	maxShortWait    = 40  // elsewhere
	maxDrops        = 4   // objects put down for one to be picked up
	maxDropSets     = 24  // ways to do that
	helpfulDropSets = 2
	maxTriedAfar    = 400 // commands in a room where it does not start; see belongsHere
)

// workingBytes returns the memory that the last run took.
func (t *expansion) workingBytes() int {
	const effectBytes = 100 // with a successor and the end of its trail
	return len(t.done)*effectBytes + (len(t.waypoints)+len(t.spare))*nodeBytes
}

// run fills successors, or sets winner.
func (t *expansion) run(state *gac.State, from *trail) {
	t.spare = append(t.spare, t.waypoints...)
	t.waypoints = t.waypoints[:0]
	t.successors = t.successors[:0]
	if t.visited == nil {
		t.visited, t.done = map[uint16]*waypoint{}, map[uint64]bool{}
	}
	clear(t.visited)
	clear(t.done)
	t.visited[state.Room()] = t.addWaypoint(state, from)
	for i := 0; i < len(t.waypoints) && t.winner == nil && !t.halted(); i++ {
		t.visit(t.waypoints[i])
	}
}

func (t *expansion) addWaypoint(state *gac.State, trail *trail) *waypoint {
	if len(t.spare) == 0 {
		t.spare = append(t.spare, new(waypoint))
	}
	s := t.spare[len(t.spare)-1]
	s.state, s.trail, s.waited = *state, trail, false
	t.spare = t.spare[:len(t.spare)-1]
	t.waypoints = append(t.waypoints, s)
	return s
}

// step plays a command, and reports whether the game goes on.
func (t *expansion) step(state *gac.State, before *trail, c interp.Command) bool {
	result := t.play(state, c)
	if result == won && t.winner == nil {
		t.winner = before.then(c)
	}
	return result == alive
}

func (t *expansion) visit(at *waypoint) {
	m, here := t.menu(&at.state), at.state.Room()
	t.survey(at)
	t.idled, t.idledAt = at.state, at
	calm := t.step(&t.idled, at.trail, m.idle)
	if calm {
		t.follow(at, m.idle, &t.idled)
	} else {
		t.countDeath()
	}
	// Where an exit does not lead where it says, it may matter what is carried.
	tricky := at == t.waypoints[0]
	choices := t.arrange(m, &at.state)
	if len(choices) > maxTriedAfar && at != t.waypoints[0] {
		choices = slices.DeleteFunc(choices, func(c *relax.Choice) bool { return !belongsHere(c, &at.state) })
	}
	for _, c := range choices {
		if t.halted() {
			return
		}
		t.next = at.state
		lives := t.step(&t.next, at.trail, c.Command)
		tricky = tricky || c.Exit != 0 && (!lives || t.next.Room() != c.Exit) || c.Moves && c.Needs == 0 && !lives
		switch {
		case !lives && c.Moves && c.Command.Noun1 == 0:
			t.countDeath()
		case !lives:
		case slices.Contains(t.messages, gac.MessageTooHeavy):
			t.findDrops(at, m, c.Command)
		case t.next.Room() == here && (calm && t.whole.same(&t.next, &t.idled) || t.whole.same(&t.next, &at.state)):
		case t.next.Room() == here && t.putDown(at, c, tricky):
		default:
			t.follow(at, c.Command, &t.next)
		}
	}
	if at != t.waypoints[0] {
		t.offer(at.trail, mix(uint64(here), 1), rankIdle)
	}
}

// belongsHere reports whether a choice has to do with the room, or with something in it. The others can wait until
// an expansion starts there.
func belongsHere(c *relax.Choice, s *gac.State) bool {
	first, second := c.Command.Noun1, c.Command.Noun2
	switch {
	case c.Local || c.Meets(s):
		return true
	case second != 0:
		return s.Location(second) == s.Room()
	}
	return c.Exit != 0 || c.Moves && first == 0 || first != 0 && s.Location(first) == s.Room()
}

// survey tries every command at the first visit to a room, so that the record also shows what the irrelevant ones do.
func (t *expansion) survey(at *waypoint) {
	room := at.state.Room()
	if _, known := slices.BinarySearch(t.record.values[relax.Room], room); known && at.trail != nil {
		return
	}
	t.record.add(relax.Room, room)
	if m := t.Solver.menus[room]; m != nil {
		for i := 0; i < len(m.choices) && !t.halted(); i++ {
			t.next = at.state
			t.step(&t.next, at.trail, m.choices[i].Command)
		}
	}
}

// arrange returns the choices that apply in a state, in the order in which to try them: moves first.
func (t *expansion) arrange(m *menu, s *gac.State) []*relax.Choice {
	t.order = t.order[:0]
	moves := 0
	for i := range m.choices {
		c := &m.choices[i]
		if !c.Applies(s) {
			continue
		}
		t.order = append(t.order, c)
		if last := len(t.order) - 1; c.Moves {
			copy(t.order[moves+1:], t.order[moves:last])
			t.order[moves] = c
			moves++
		}
		if c.AnySecond {
			t.order = t.appendSeconds(t.order, c, s)
		}
	}
	t.random.Shuffle(moves, func(i, j int) { t.order[i], t.order[j] = t.order[j], t.order[i] })
	return t.order
}

// appendSeconds adds a choice with each object at hand for its second noun.
func (t *expansion) appendSeconds(choices []*relax.Choice, c *relax.Choice, s *gac.State) []*relax.Choice {
	for _, n := range t.seconds {
		if s.Carrying(n) || s.Location(n) == s.Room() {
			pair := relax.Choice{Command: c.Command, Needs: c.Needs, Moves: c.Moves, Changes: c.Changes}
			pair.Command.Noun2 = n
			choices = append(choices, &pair)
		}
	}
	return choices
}

// offer adds a successor, unless a shorter one has the same effect.
func (t *expansion) offer(trail *trail, effect uint64, r rank) {
	if t.first(effect) {
		t.successors = append(t.successors, successor{trail, effect, r})
	}
}

func (t *expansion) first(effect uint64) bool {
	if t.done[effect] {
		return false
	}
	t.done[effect] = true
	return true
}

// changes sums up how some variables differ between two states, and says whether the plan wants a new value.
func (t *expansion) changes(variables []relax.Variable, before, after *gac.State) (effect uint64, r rank) {
	r = rankPlain
	for _, v := range variables {
		if value := v.Read(after); value != v.Read(before) {
			effect = mix(effect, uint64(v)<<16|uint64(value))
			if t.plan.Uses(v, value) {
				r = rankHelpful
			}
		}
	}
	return effect, r
}

// follow adds the waypoint or the successor that a command leads to.
func (t *expansion) follow(at *waypoint, c interp.Command, after *gac.State) {
	room := after.Room()
	changed := !t.settled.same(&at.state, after)
	if room == at.state.Room() {
		if changed {
			effect, r := t.changes(t.lasting, &at.state, after)
			if moved := t.clocksMoved(at, after); moved != 0 {
				effect, r = mix(effect, moved), rankHelpful
			}
			t.offer(at.trail.then(c), effect, r)
		} else if !t.whole.same(&at.state, after) {
			t.repeat(at, c, *after)
		}
		return
	}
	earlier := t.visited[room]
	if earlier == nil {
		t.visited[room] = t.addWaypoint(after, at.trail.then(c))
	}
	switch {
	case changed:
		effect, r := t.changes(t.lasting, &at.state, after)
		t.offer(at.trail.then(c), effect, r)
	case earlier != nil && !t.settled.same(&earlier.state, after):
		t.offer(at.trail.then(c), mix(t.settled.hash(after), uint64(room)), rankIdle)
	}
}

// clocksMoved sums up the clocks that a command has moved as the plan wants, and otherwise than waiting would have.
// So a shot that kills a monster is not taken for one that only wastes the bullet.
func (t *expansion) clocksMoved(at *waypoint, after *gac.State) (moved uint64) {
	if at != t.idledAt {
		return 0
	}
	for _, v := range t.clocks {
		if value := v.Read(after); value != v.Read(&at.state) && value != v.Read(&t.idled) && t.plan.Uses(v, value) {
			moved = mix(moved, uint64(v)<<16|uint64(value))
		}
	}
	return moved
}

// putDown handles a command if all that it does is to leave an object here. There are many of those, and few matter.
func (t *expansion) putDown(at *waypoint, c *relax.Choice, tricky bool) bool {
	here, object := at.state.Room(), relax.Object(c.Needs)
	if !at.state.Carrying(c.Needs) || t.next.Location(c.Needs) != here {
		return false
	}
	effect, r := uint64(object), rankPlain
	for _, v := range t.lasting {
		if value := v.Read(&t.next); value != v.Read(&at.state) {
			if v != object {
				effect = mix(effect, uint64(v)<<16|uint64(value))
			}
			if t.plan.Uses(v, value) {
				r = rankHelpful
			}
		}
	}
	switch nearest := t.first(effect); {
	case r == rankHelpful && (nearest || t.plan.Uses(object, here)), nearest && effect != uint64(object):
	case tricky:
		r = rankIdle
	default:
		return true
	}
	t.offer(at.trail.then(c.Command), mix(effect, uint64(here)), r)
	return true
}

// repeat goes on with a command that has only moved clocks or dice, until something lasting comes of it.
func (t *expansion) repeat(at *waypoint, c interp.Command, state gac.State) {
	here := state.Room()
	path := at.trail.then(c)
	moved := uint64(0)
	for _, v := range t.clocks {
		if v.Read(&state) != v.Read(&at.state) {
			moved = mix(moved, uint64(v))
		}
	}
	idle := c == t.menu(&state).idle
	if !idle {
		moved = mix(moved, uint64(c.Verb)<<16|uint64(c.Noun1)<<8|uint64(c.Noun2))
	}
	_, r := t.changes(t.clocks, &at.state, &state)
	fresh, limit := t.first(mix(moved, 2)), maxShortWait
	if at.waited || !fresh && (!idle || !t.plan.Uses(relax.Room, here)) {
		return
	}
	if at == t.waypoints[0] && idle {
		limit = maxWait
	}
	if fresh {
		t.offer(path, moved, max(r, rankPlain))
	}
	for wanted := r == rankHelpful; limit > 0 && !t.halted(); limit-- {
		before, pathBefore := state, path
		lives := t.step(&state, path, c)
		path = path.then(c)
		if _, r := t.changes(t.clocks, &before, &state); wanted && (r != rankHelpful || !lives) {
			// This is the moment that the plan was waiting for.
			wanted = false
			t.addWaypoint(&before, pathBefore).waited = true
			t.offer(pathBefore, mix(moved, 3), rankHelpful)
		}
		if !lives || t.whole.same(&before, &state) {
			return
		}
		if state.Room() != here || !t.settled.same(&before, &state) {
			t.follow(&waypoint{state: before, trail: pathBefore}, c, &state)
			return
		}
	}
}
