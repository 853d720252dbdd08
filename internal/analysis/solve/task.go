package solve

import (
	"math/rand/v2"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// task is one step of a solution in a form that survives reordering: go somewhere, and do something until it works.
type task struct {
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

// picksUp reports whether the task gets an object into the player's hands.
func (e *task) picksUp() bool {
	ref, _ := e.variable.Ref()
	return e.achieves && ref == gac.RefObject && e.value == gac.Carried
}

// putsDown reports whether the task leaves an object where it is done.
func (e *task) putsDown() bool {
	ref, _ := e.variable.Ref()
	return e.achieves && ref == gac.RefObject && e.value == e.room
}

func (e *task) done(s *gac.State) bool {
	if e.place == anywhere && e.putsDown() {
		return e.variable.Read(s) == s.Room()
	}
	return e.achieves && e.variable.Read(s) == e.value
}

func (p *problem) newTask(c interp.Command, before, after *gac.State) task {
	e := task{command: c, room: before.Room(), to: after.Room(), walk: before.Room() != after.Room()}
	for _, v := range p.lasting {
		if value := v.Read(after); value != v.Read(before) {
			if ref, _ := v.Ref(); ref == gac.RefCounter {
				e.walk = false
				continue // its value depends on the order of tasks
			}
			e.achieves, e.variable, e.value = true, v, value
			if e.picksUp() && v.Read(before) == e.room {
				e.place = atObject
			}
			break
		}
	}
	return e
}

// schedule is a list of tasks that has been played.
type schedule struct {
	tasks    []task
	before   []checkpoint // each task
	commands []interp.Command
}

type checkpoint struct {
	state  gac.State
	length int
}

// scheduler plays lists of tasks.
type scheduler struct {
	router
	rng       *rand.Rand
	postponed []postponed
}

// postponed is a task that failed, and is tried again when the player is next in its room.
type postponed struct {
	task
	after int // how many tasks had been done
}

// allowance limits one try at a list of tasks.
type allowance struct {
	commands int
	guessed  int // if not 0, the most that the commands so far and a guess at the rest may come to
	misses   int // tasks that may fail
}

func (p *problem) newScheduler(seed uint64) *scheduler {
	r := router{
		problem: p, stepper: p.newStepper(p.goal), distances: p.newDistances(),
		known: map[[2]uint16][][]interp.Command{}, failures: map[[2]uint16][2]int{},
	}
	return &scheduler{router: r, rng: rand.New(rand.NewPCG(seed, 2))}
}

// schedule makes a task of each command of a solution.
func (t *scheduler) schedule(commands []interp.Command) *schedule {
	it := &schedule{commands: slices.Clone(commands)}
	state := t.problem.start
	for i, c := range commands {
		before := state
		t.play(&state, c)
		t.distances.link(before.Room(), state.Room())
		it.tasks = append(it.tasks, t.newTask(c, &before, &state))
		it.before = append(it.before, checkpoint{before, i})
	}
	return it
}

// Limits of one try at a list of tasks.
const (
	maxMisses  = 3
	maxRepeats = 40
)

// playTasks plays tasks from a checkpoint, adding them to a schedule and leaving out those that fail or are not
// needed. It reports whether they meet the goal within an allowance.
func (t *scheduler) playTasks(it *schedule, state gac.State, tasks []task, most allowance) bool {
	t.postponed = t.postponed[:0]
	for len(tasks) > 0 {
		e, again := t.takePostponed(state.Room(), len(it.tasks))
		if !again {
			e, tasks = tasks[0], tasks[1:]
		}
		if e.done(&state) {
			continue
		}
		result := t.add(it, &state, e)
		if result == dead && !again {
			most.misses--
		}
		if result == won || most.misses < 0 || len(it.commands) > most.commands {
			return result == won && len(it.commands) <= most.commands
		}
		const guessEvery = 4
		if most.guessed != 0 && result == alive && len(tasks)%guessEvery == 0 &&
			len(it.commands)+t.distances.length(state.Room(), tasks) > most.guessed {
			break
		}
	}
	return false
}

func (t *scheduler) takePostponed(room uint16, done int) (e task, ok bool) {
	for i, p := range t.postponed {
		if p.after < done && (p.room == room || p.place == anywhere) {
			t.postponed = slices.Delete(t.postponed, i, i+1)
			return p.task, true
		}
	}
	return e, false
}

// add does a task and adds it to a schedule. If it fails, the state and the schedule are as they were.
func (t *scheduler) add(it *schedule, state *gac.State, e task) outcome {
	count, length := len(it.tasks), len(it.commands)
	it.tasks = append(it.tasks, e)
	it.before = slices.Grow(it.before, 1)[:count+1]
	it.before[count].state, it.before[count].length = *state, length
	result := t.run(it, state, &e)
	if result == dead {
		*state = it.before[count].state
		it.commands, it.tasks, it.before = it.commands[:length], it.tasks[:count], it.before[:count]
		if e.achieves {
			t.postponed = append(t.postponed, postponed{e, count})
		}
	}
	return result
}

// run does one task. It returns dead if that fails.
func (t *scheduler) run(it *schedule, s *gac.State, e *task) outcome {
	room := e.room
	switch e.place {
	case anywhere:
		room = s.Room()
	case atObject:
		room = e.variable.Read(s)
		if t.menus[room] == nil {
			return dead
		}
	}
	const oneFreshRouteIn = 256
	route, result := t.walk(s, room, t.rng.IntN(oneFreshRouteIn) == 0)
	it.commands = append(it.commands, route...)
	if result != alive || e.place == justGo || e.done(s) {
		return result
	}
	for range maxRepeats {
		before := *s
		result = t.play(s, e.command)
		if result == alive && slices.Contains(t.messages, gac.MessageTooHeavy) {
			*s = before
			if !t.lighten(it, s) {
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
func (t *scheduler) lighten(it *schedule, s *gac.State) bool {
	drops := t.menu(s).drops
	for n, first := 0, t.rng.IntN(len(drops)+1); n < len(drops); n++ {
		c := &drops[(first+n)%len(drops)]
		if next := *s; s.Carrying(c.Needs) && t.play(&next, c.Command) == alive && next.Location(c.Needs) == s.Room() {
			// It goes before the task in hand, which then starts from here.
			last := len(it.tasks) - 1
			here := s.Room()
			drop := task{command: c.Command, room: here, to: here, achieves: true, variable: relax.Object(c.Needs), value: here}
			it.commands = append(it.commands, c.Command)
			it.tasks = slices.Insert(it.tasks, last, drop)
			it.before = append(it.before, checkpoint{next, len(it.commands)})
			*s = next
			return true
		}
	}
	return false
}
