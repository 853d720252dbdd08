package solve

import (
	"math/rand/v2"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// errand is one step of a solution in a form that survives reordering: go somewhere, and do something until it works.
type errand struct {
	command interp.Command
	place   place
	room    uint16
	walk    bool // the command only led to another room
	to      uint16

	// What it achieved, if anything lasting.
	achieves bool
	variable relax.Variable
	value    uint16
}

type place uint8

const (
	inRoom   place = iota
	anywhere       // wherever the player is
	atObject       // wherever the object that it picks up is lying
	justGo         // there is no command: it is done on getting to the room
)

// picksUp reports whether the errand gets an object into the player's hands.
func (e *errand) picksUp() bool {
	ref, _ := e.variable.Ref()
	return e.achieves && ref == gac.RefObject && e.value == gac.Carried
}

// putsDown reports whether the errand leaves an object where it is done.
func (e *errand) putsDown() bool {
	ref, _ := e.variable.Ref()
	return e.achieves && ref == gac.RefObject && e.value == e.room
}

func (e *errand) done(s *gac.State) bool {
	if e.place == anywhere && e.putsDown() {
		return e.variable.Read(s) == s.Room()
	}
	return e.achieves && e.variable.Read(s) == e.value
}

func (p *problem) newErrand(c interp.Command, before, after *gac.State) errand {
	e := errand{command: c, room: before.Room(), to: after.Room(), walk: before.Room() != after.Room()}
	for _, v := range p.lasting {
		if value := v.Read(after); value != v.Read(before) {
			if ref, _ := v.Ref(); ref == gac.RefCounter {
				e.walk = false
				continue // its value depends on the order of errands
			}
			if e.achieves, e.variable, e.value = true, v, value; e.picksUp() && v.Read(before) == e.room {
				e.place = atObject
			}
			break
		}
	}
	return e
}

// itinerary is a list of errands that has been played.
type itinerary struct {
	errands  []errand
	before   []checkpoint // each errand
	commands []interp.Command
}

type checkpoint struct {
	state  gac.State
	length int
}

// traveller plays lists of errands.
type traveller struct {
	router
	dice *rand.Rand
}

func (p *problem) newTraveller(seed uint64) *traveller {
	r := router{problem: p, player: p.newPlayer(p.goal), known: map[[2]uint16][][]interp.Command{}, failures: map[[2]uint16][2]int{}}
	return &traveller{r, rand.New(rand.NewPCG(seed, 2))}
}

// itinerary makes an errand of each command of a solution.
func (t *traveller) itinerary(commands []interp.Command) *itinerary {
	it, state := &itinerary{commands: slices.Clone(commands)}, t.problem.start
	for i, c := range commands {
		before := state
		t.play(&state, c)
		it.errands, it.before = append(it.errands, t.newErrand(c, &before, &state)), append(it.before, checkpoint{before, i})
	}
	return it
}

// Limits of one try at a list of errands.
const (
	maxMisses  = 3
	maxRepeats = 40
)

// travel plays errands from a checkpoint, adding them to an itinerary and leaving out those that fail or are not
// needed. It reports whether they meet the goal within a number of commands.
func (t *traveller) travel(it *itinerary, state gac.State, errands []errand, limit, misses int) bool {
	for _, e := range errands {
		if e.done(&state) {
			continue
		}
		mark, count := checkpoint{state, len(it.commands)}, len(it.errands)
		it.errands, it.before = append(it.errands, e), append(it.before, mark)
		result := t.run(it, &state, &e)
		if result == dead {
			state, it.commands, it.errands, it.before = mark.state, it.commands[:mark.length], it.errands[:count], it.before[:count]
			misses--
		}
		if result == won || misses < 0 || len(it.commands) > limit {
			return result == won && len(it.commands) <= limit
		}
	}
	return false
}

// run does one errand. It returns dead if that fails.
func (t *traveller) run(it *itinerary, s *gac.State, e *errand) outcome {
	room := e.room
	switch e.place {
	case anywhere:
		room = s.Room()
	case atObject:
		if room = e.variable.Read(s); t.menus[room] == nil {
			return dead
		}
	}
	const oneFreshRouteIn = 256
	route, result := t.walk(s, room, t.dice.IntN(oneFreshRouteIn) == 0)
	if it.commands = append(it.commands, route...); result != alive || e.place == justGo || e.done(s) {
		return result
	}
	for range maxRepeats {
		before := *s
		result = t.play(s, e.command)
		if result == alive && slices.Contains(t.messages, messageTooHeavy) {
			if *s = before; !t.lighten(it, s) {
				return dead
			}
			continue
		}
		it.commands = append(it.commands, e.command)
		if result != alive || !e.achieves || e.done(s) {
			return result
		}
		if s.Room() != room || t.whole.same(&before, s) || e.picksUp() && len(t.fired) == 0 {
			break
		}
	}
	return dead
}

// lighten puts something down, chosen at random.
func (t *traveller) lighten(it *itinerary, s *gac.State) bool {
	drops := t.menu(s).drops
	for n, first := 0, t.dice.IntN(len(drops)+1); n < len(drops); n++ {
		c := &drops[(first+n)%len(drops)]
		if next := *s; s.Carrying(c.Needs) && t.play(&next, c.Command) == alive && next.Location(c.Needs) == s.Room() {
			// It goes before the errand in hand, which then starts from here.
			last := len(it.errands) - 1
			drop := errand{command: c.Command, room: s.Room(), achieves: true, variable: relax.Object(c.Needs), value: s.Room()}
			it.commands = append(it.commands, c.Command)
			it.errands, it.before = slices.Insert(it.errands, last, drop), append(it.before, checkpoint{next, len(it.commands)})
			*s = next
			return true
		}
	}
	return false
}
