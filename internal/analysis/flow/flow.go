// Package flow works out what a game's conditions can do, without playing it.
//
// It keeps, for the room and for each marker, counter and object, the set of values that it can ever have, and narrows
// those sets by the tests within each condition. It errs only one way: what it calls impossible cannot happen in a game
// begun afresh, while what it calls possible may not be. The map, the cross-references and the checks rest on it.
package flow

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Analysis is the result for one game. It is not safe for use by several goroutines at once.
type Analysis struct {
	Conditions []*Condition

	db      *gac.Database
	rooms   map[uint16]*gac.Room
	values  map[variable]Values
	changes map[variable]int
	open    bool // markers, counters and objects can have any value
	grown   bool
	work    int
}

// maxWork bounds the search for what a game can reach, and as much again bounds the questions asked afterwards.
const maxWork = 20_000_000

func newAnalysis(db *gac.Database) *Analysis {
	a := &Analysis{db: db, rooms: map[uint16]*gac.Room{}, values: map[variable]Values{}, changes: map[variable]int{}, work: maxWork}
	for i := range db.Rooms {
		if room := &db.Rooms[i]; a.rooms[room.Number] == nil {
			a.rooms[room.Number] = room
		}
	}
	for _, c := range db.AllConditions() {
		a.Conditions = append(a.Conditions, parse(c))
	}
	a.values[verbVariable] = typeable(db.Verbs)
	a.values[adverbVariable] = typeable(db.Adverbs)
	// The parser replaces IT before any condition sees it.
	nouns := typeable(db.Nouns).equalTo(gac.NounIt, false)
	a.values[noun1Variable] = nouns
	a.values[noun2Variable] = nouns
	return a
}

func typeable(words []gac.Word) Values {
	numbers := []uint16{0}
	for _, w := range words {
		numbers = append(numbers, uint16(w.Number))
	}
	return only(numbers...)
}

// Anywhere analyses each condition by itself, as if the player could be in any room with the game in any state.
func Anywhere(db *gac.Database) *Analysis {
	a := newAnalysis(db)
	a.open = true
	rooms := make([]uint16, 0, len(a.rooms))
	for number := range a.rooms {
		rooms = append(rooms, number)
	}
	a.values[roomVariable] = only(rooms...)
	a.pass()
	return a
}

// FromStart analyses what can be reached from a new game. If that is too much work, it returns Anywhere's result.
func FromStart(db *gac.Database) *Analysis {
	a := newAnalysis(db)
	for i := len(db.Objects) - 1; i >= 0; i-- {
		object := variable{gac.RefObject, uint16(db.Objects[i].Number)}
		a.values[object] = a.values[object].union(only(db.Objects[i].Room))
	}
	a.values[variable{gac.RefMarker, gac.MarkerDescribed}] = either
	a.values[variable{gac.RefMarker, gac.MarkerLitPlace}] = always
	a.values[variable{gac.RefCounter, gac.CounterTurnsLow}] = anyByte
	a.values[variable{gac.RefCounter, gac.CounterTurnsHigh}] = anyByte
	a.values[roomVariable] = Values{}
	a.enter(only(db.Start))
	for a.grown = true; a.grown; {
		a.grown = false
		a.pass()
		if a.work < 0 {
			return Anywhere(db)
		}
	}
	return a
}

// Rooms returns the rooms that the player can be in.
func (a *Analysis) Rooms() Values { return a.possible(roomVariable) }

// Possible returns the values that a marker or a counter can have, or the places where an object can be.
func (a *Analysis) Possible(kind gac.Ref, number uint16) Values {
	return a.possible(variable{kind, number})
}

func (a *Analysis) possible(v variable) Values {
	if values, ok := a.values[v]; ok {
		return values
	}
	switch {
	case !a.open:
		return never
	case v.kind == gac.RefMarker:
		return either
	case v.kind == gac.RefCounter:
		return anyByte
	}
	return anything
}

// allow adds to the values that a variable can ever have.
func (a *Analysis) allow(v variable, values Values) {
	// A counter that keeps growing is being added to, and would otherwise take a pass for each value.
	const maxCounterChanges = 16
	old := a.possible(v)
	a.work -= len(values.list)
	if a.open || old.covers(values) {
		return
	}
	a.changes[v]++
	if v.kind == gac.RefCounter && a.changes[v] > maxCounterChanges {
		values = anyByte
	}
	a.work -= len(old.list)
	a.values[v] = old.union(values)
	a.grown = true
}

// enter lets the player into some rooms, and all that their exits lead to.
func (a *Analysis) enter(rooms Values) {
	known := a.Rooms()
	if a.open || known.covers(rooms) {
		return
	}
	queue := append([]uint16(nil), rooms.list...)
	if rooms.unknown {
		for number := range a.rooms {
			queue = append(queue, number)
		}
	}
	var found []uint16
	seen := map[uint16]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		// In the dark, the engine lets the player stand in a room that is not defined.
		if number := queue[0]; !seen[number] && !known.Has(number) {
			seen[number] = true
			found = append(found, number)
			for _, exit := range a.exits(number) {
				if a.possible(verbVariable).Has(uint16(exit.Verb)) {
					queue = append(queue, exit.Room)
				}
			}
		}
		a.work--
	}
	a.allow(roomVariable, only(found...))
}

func (a *Analysis) exits(room uint16) []gac.Exit {
	if r := a.rooms[room]; r != nil {
		return r.Exits
	}
	return nil
}

// destinations returns what CONN can yield.
func (a *Analysis) destinations(rooms, verbs Values) Values {
	if rooms.unknown {
		return anything
	}
	found := []uint16{gac.Nowhere}
	for _, room := range rooms.list {
		exits := a.exits(room)
		a.work -= 1 + len(exits)
		for _, exit := range exits {
			if verbs.Has(uint16(exit.Verb)) {
				found = append(found, exit.Room)
			}
		}
	}
	return only(found...)
}

// pass runs every condition once.
func (a *Analysis) pass() {
	// A local table goes on after a GOTO, so its later conditions may find the player elsewhere.
	var here Values
	for _, c := range a.Conditions {
		state := State{game: a}
		live := true
		if c.ID.Table == gac.TableLocal {
			if c.ID.Index == 1 {
				here = only(c.ID.Room)
			}
			live = a.open || a.Rooms().Has(c.ID.Room)
			state = state.with(roomVariable, here)
		}
		for i := range c.Steps {
			step := &c.Steps[i]
			step.Live = live
			step.State = state
			if a.work < 0 {
				// With no time left to look, nothing more is known and anything may run.
				state = State{game: a}
				live = live && !bytecode.EndsTable(step.Op)
			} else if live {
				state, live = state.run(step.Expr)
				if (step.Op == gac.OpGoto || step.Op == gac.OpFind) && !step.StopFollows {
					here = here.union(state.get(roomVariable))
				}
			}
			step.Passes = live
		}
	}
}
