package solve

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// exhaustion visits every position that a player can get to, with every command and every answer to a question.
//
// Several commands on a line are just so many turns, and IT only stands for a noun, so neither adds anything. LOAD
// does: it carries on in its own condition with a state from the middle of a turn, so each SAVE is paired with each LOAD.
type exhaustion struct {
	*problem
	*stepper
	reading    *reading
	watched    []relax.Variable
	known      map[uint16][]interp.Command
	knownBytes int
	states     *stateSet
	origins    []origin // of each state
	next       int      // the first state that has not been expanded
	saved      *stateSet
	loads      []*loadPoint
	loadIndex  map[loadKey]bool
	mayLoad    bool   // the player may load what they have saved since the start
	lastTurn   uint16 // if not 0, later turns count as the one after it

	work, memory int // the limits
	spent        int // on classes
	winner       *origin
	doubt        bool // the goal was met in a way that cannot be printed, or something could not be followed
	unsortable   bool // a room has too many classes of command for the memory
}

// origin says how a state was reached.
type origin struct {
	trail  *trail
	seed   uint16
	exotic bool // by a LOAD that found something, or a command that cannot be typed
}

// attempt is one way to play a turn.
type attempt struct {
	from    *gac.State // nil for the opening of a new game
	command interp.Command
	answers []answer
	origin  origin
}

type answer struct {
	key    string
	loaded *gac.State
}

type loadPoint struct {
	attempt
	paired int // how many saved states it has been tried with
}

type loadKey struct {
	cause   gac.ConditionID
	earlier int  // questions of the same condition
	printed bool // the goal's message
}

func (p *problem) newExhaustion(mayLoad bool, work, memory int) *exhaustion {
	e := &exhaustion{
		problem: p, stepper: p.newStepper(p.goal), reading: p.readAll(p.goal), mayLoad: mayLoad, work: work, memory: memory,
		known: map[uint16][]interp.Command{}, loadIndex: map[loadKey]bool{},
	}
	e.record = newRecord(len(p.conditions))
	picked := maskOf(e.reading.variables())
	if picturesMatter(p.game.DB) {
		picked.SetFlags(gac.FlagText)
	}
	e.states = newStateSet(&p.start, newMask(picked))
	picked.SetVerb(0xFF)
	picked.SetAdverb(0xFF)
	picked.SetNoun1(0xFF)
	picked.SetNoun2(0xFF)
	picked.SetFlags(picked.Flags() | gac.FlagMatched)
	e.saved = newStateSet(&p.start, newMask(picked))
	e.watched = slices.DeleteFunc(slices.Clone(p.scope.Relevant), func(v relax.Variable) bool { return !e.reading.read[v] })
	return e
}

// open adds the start of a new game, or what follows the loading of the Solver's position.
func (e *exhaustion) open(seed uint16) {
	a := attempt{origin: origin{seed: seed}}
	if e.loading == nil {
		e.try(a)
		return
	}
	var s gac.State
	e.conclude(&a, &s, e.stepper.start(&s, seed))
}

func (e *exhaustion) add(s *gac.State, o origin) {
	if e.states.add(s) {
		e.origins = append(e.origins, o)
		e.record.note(s, e.watched)
	}
}

// searched counts the positions. A game that stops before its first prompt has just that one.
func (e *exhaustion) searched() int { return max(len(e.origins), 1) }

func (e *exhaustion) full() bool { return e.states.bytes+e.saved.bytes+e.knownBytes > e.memory }

// drain reports whether it has seen all that follows the states so far, without meeting the goal.
func (e *exhaustion) drain(ctx context.Context) bool {
	var from gac.State
	for e.winner == nil && e.steps+e.spent < e.work && !e.full() && ctx.Err() == nil {
		if e.next == len(e.origins) {
			if !e.loadOne() {
				return !e.doubt
			}
			continue
		}
		e.states.get(e.next, &from)
		if !e.expand(ctx, &from, e.origins[e.next]) {
			return false
		}
		e.next++
	}
	return false
}

func (e *exhaustion) expand(ctx context.Context, from *gac.State, o origin) bool {
	commands, ok := e.known[from.Room()]
	if !ok {
		const foldsPerStep = 16
		var work int
		limit := (e.work - e.steps - e.spent) * foldsPerStep
		commands, work, ok = e.classes.get(ctx, e.model, from.Room(), limit)
		e.spent += work / foldsPerStep
		if !ok {
			e.unsortable = work < limit && ctx.Err() == nil
			return false
		}
		e.known[from.Room()] = commands
		e.knownBytes += cap(commands) * commandBytes
	}
	var next gac.State
	for _, c := range commands {
		if e.full() || ctx.Err() != nil {
			return false
		}
		next = *from
		e.steps++
		end := e.runner.Step(&next, c)
		e.listen()
		if end == trace.EndKey || end == trace.EndName {
			e.try(attempt{from: from, command: c, origin: o})
		} else if result := e.judge(&next, end); result == won || result == alive && !e.states.mask.same(&next, from) {
			e.conclude(&attempt{from: from, command: c, origin: o}, &next, result)
		}
	}
	return true
}

func (e *exhaustion) conclude(a *attempt, s *gac.State, result outcome) {
	if e.lastTurn != 0 && s.Turns() > e.lastTurn {
		s.SetTurns(e.lastTurn + 1)
	}
	if result == dead || result == alive && !e.states.add(s) {
		return
	}
	o := a.origin
	if a.from != nil {
		_, typeable := e.compiled.Spell(a.command)
		o.trail = o.trail.then(a.command)
		o.exotic = o.exotic || !typeable
	}
	switch {
	case result == alive:
		e.origins = append(e.origins, o)
		e.record.note(s, e.watched)
	case o.exotic:
		e.doubt = true
	case e.winner == nil:
		e.winner = &o
	}
}

// try plays a turn with some answers, and then with each answer to its next question.
func (e *exhaustion) try(a attempt) {
	var s gac.State
	end, earlier := e.rerun(&a, &s)
	then := func(next answer) attempt {
		b := a
		b.answers = append(slices.Clone(a.answers), next)
		return b
	}
	switch end {
	case trace.EndKey:
		quit := then(answer{key: e.compiled.Consent()})
		quit.origin.exotic = true
		e.try(then(answer{key: e.compiled.Refusal()}))
		e.try(quit)
	case trace.EndName:
		e.noteTape(a, &s, earlier)
		e.try(then(answer{}))
	default:
		// A LOAD keeps the depth of the stack, which another way to it might have left lower.
		loaded := slices.ContainsFunc(a.answers, func(a answer) bool { return a.loaded != nil })
		e.doubt = e.doubt || loaded && e.runner.Reason() == trace.StackFull
		e.conclude(&a, &s, e.judge(&s, end))
	}
}

// rerun also returns how many questions the condition that is now asking has asked before.
func (e *exhaustion) rerun(a *attempt, s *gac.State) (end trace.End, earlier int) {
	r := e.runner
	e.steps++
	if a.from == nil {
		end = r.Start(s, a.origin.seed)
	} else {
		*s = *a.from
		end = r.Step(s, a.command)
	}
	e.listen()
	for _, next := range a.answers {
		asker := r.Cause()
		if next.loaded != nil {
			*s = *next.loaded
		}
		end = e.answer(next.key)
		earlier++
		if r.Cause() != asker {
			earlier = 0
		}
	}
	return end, earlier
}

// noteTape remembers a SAVE or a LOAD that is asking for a name.
func (e *exhaustion) noteTape(a attempt, s *gac.State, earlier int) {
	if !e.mayLoad {
		return
	}
	cause := e.runner.Cause()
	if e.question(cause, earlier) == gac.OpSave {
		e.saved.add(s)
		return
	}
	e.doubt = e.doubt || e.reading.untidy // the saved stack would matter
	printed := slices.ContainsFunc(e.problem.goal.members(), func(g *Goal) bool { return slices.Contains(e.messages, g.Message) })
	if key := (loadKey{cause, earlier, printed}); !e.loadIndex[key] {
		a.origin.exotic = true
		if a.from != nil {
			from := *a.from
			a.from = &from
		}
		e.loadIndex[key] = true
		e.loads = append(e.loads, &loadPoint{attempt: a})
	}
}

// loadOne loads some saved state at some LOAD, and reports whether there was a pair left to try.
func (e *exhaustion) loadOne() bool {
	for _, l := range e.loads {
		if l.paired < len(e.saved.packed) {
			var loaded gac.State
			e.saved.get(l.paired, &loaded)
			l.paired++
			a := l.attempt
			a.answers = append(slices.Clone(a.answers), answer{loaded: &loaded})
			e.try(a)
			return true
		}
	}
	return false
}

// classCache keeps the classes of commands for each room. Its answers do not depend on what it was asked before.
type classCache struct {
	rooms sync.Map
	free  atomic.Int64 // bytes; once they are used up, classes are worked out each time
}

const commandBytes = 4

type roomClasses struct {
	sync.Mutex
	commands []interp.Command
	work     int
	complete bool
}

func (c *classCache) get(ctx context.Context, m *relax.Model, room uint16, limit int) (commands []interp.Command, work int, ok bool) {
	entry, _ := c.rooms.LoadOrStore(room, &roomClasses{})
	r, _ := entry.(*roomClasses)
	r.Lock()
	defer r.Unlock()
	if r.complete || r.work >= limit {
		return r.commands, min(r.work, limit), r.complete && r.work <= limit
	}
	commands, work, ok = m.Classes(ctx, room, limit)
	switch {
	case ok && c.free.Add(-int64(cap(commands)*commandBytes)) >= 0:
		r.commands, r.work, r.complete = commands, work, true
	case !ok && work > limit:
		r.work = work
	}
	return commands, min(work, limit), ok && work <= limit
}
