// Package relax models a game as if nothing were ever undone: once a marker has been set and reset it counts as
// both, and the player is in every room that they have reached.
//
// That is cheap to work out, and errs only one way. What the model cannot reach, no player can, which gives proofs.
// What it takes to reach a goal in the model is a good guess at what is left to do, which guides the search.
//
// The model is a graph of AND and OR nodes, made by running the bytecode on symbols for each room and for each
// class of command. It knows that an earlier condition can block a later one, and that the high table can kill or
// move a player who arrives. It knows nothing of weight, and takes any result of RAND to be possible.
package relax

import (
	"context"
	"maps"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Model is the graph of one game. It never changes, and any number of goroutines may share it.
type Model struct {
	game                  *interp.Game
	db                    *gac.Database
	rooms                 map[uint16]*gac.Room
	roomNumbers           []uint16
	hasMessage, hasObject [256]bool
	conditions            []*condition
	high, low             []*condition
	local                 map[uint16][]*condition
	loads                 []load
	words                 vocabulary
	places                []uint16
	placeIndex            []uint16

	graph
	users   lists
	facts   [Variables][]Node
	events  map[event]Node
	loading Node // true if the player may load a position
	// unlikely is true for proofs, and false for the Likely part of a Reach.
	unlikely    Node
	indexLimits [gac.CounterCount]uint16           // see findIndexLimits
	takers      [gac.ObjectCount][][]bytecode.Fact // see findTakers
	scratch     [Variables]bool
	ticks       [Variables][]Node // the ways in which each runs whatever the player types
	// sumsWeight marks the counters in which a game keeps the load itself.
	sumsWeight  [gac.CounterCount]bool
	choices     map[uint16][]Choice
	drops       []drop
	commonplace []Node // see findCommonplace
	complete    bool
	// anywhere is what an incomplete model offers in every room.
	anywhere []Choice

	memory                    int // for the model and for all that is done with it
	patternCount, choiceCount int
	outOfMemory               bool
}

type condition struct {
	gac.Condition
	serial int

	// What the model runs; see inlineScratch.
	statements []*bytecode.Expr
	code       []gac.Instruction

	trigger  int // the offset of the IF that makes it fire, or -1
	patterns []pattern
	lump     *pattern // see lumpPatterns
	anyVerb  bool     // see changesForMostVerbs
	shields  bool     // see Model.shields

	facts []bytecode.Fact // that its first IF needs
	// What it may change before later conditions run: some variables, and any of some kinds.
	writes   []Variable
	computed bytecode.Parts
}

// drop is a command that only puts an object down.
type drop struct {
	typed  Node
	object Variable
	room   uint16
}

// load is what runs after a LOAD.
type load struct {
	condition *condition
	next      int // in its code
	rest      []*condition
}

// event is something that happens, as opposed to a fact about the state.
type event struct {
	kind   eventKind
	number int
}

type eventKind uint8

const (
	eventFired eventKind = iota // by the condition's serial number, like the next two
	eventExit
	eventFault
	eventMessage
	eventEntered // by room, like the next
	eventSaved
)

// New builds the model of a game. It is the noun that IT may stand for, whether or not the vocabulary has it.
// If the context ends first, or the model would take most of some bytes of memory, it is not Complete.
func New(ctx context.Context, game *interp.Game, it uint8, memory int) *Model {
	m := &Model{
		game: game, db: game.Database(), rooms: map[uint16]*gac.Room{}, local: map[uint16][]*condition{},
		graph: newGraph(), events: map[event]Node{}, choices: map[uint16][]Choice{}, memory: memory,
	}
	for i := range slices.Backward(m.db.Rooms) {
		m.rooms[m.db.Rooms[i].Number] = &m.db.Rooms[i]
	}
	m.roomNumbers = slices.Sorted(maps.Keys(m.rooms))
	for _, message := range m.db.Messages {
		m.hasMessage[message.Number] = true
	}
	for _, object := range m.db.Objects {
		m.hasObject[object.Number] = true
	}
	m.readConditions()
	m.inlineScratch()
	m.findLoads()
	m.findWeightSums()
	m.findIndexLimits()
	m.findTakers()
	m.readVocabulary(it)
	m.numberPlaces()
	m.build(func() bool { return ctx.Err() != nil })
	m.shared = nil
	if !m.complete {
		m.dropGraph()
		m.listAnywhere()
	}
	m.users = invert(m.needs)
	return m
}

func (m *Model) findWeightSums() {
	for _, c := range m.conditions {
		for _, e := range bytecode.Parse(c.Code) {
			if e.Op != gac.OpCset || !e.Args[0].Contains(gac.OpWeig) || !e.Args[0].Contains(gac.OpCtr) {
				continue
			}
			if n, ok := e.Args[1].Constant(); ok && n < gac.CounterCount {
				m.sumsWeight[n] = true
			}
		}
	}
}

// SumsWeight reports whether a variable is a counter in which the game keeps the load. The model lets it have any value.
func (m *Model) SumsWeight(v Variable) bool {
	ref, n := v.Ref()
	return ref == gac.RefCounter && m.sumsWeight[n]
}

// dropGraph frees a graph that is of no use, since it is unfinished. Only the facts that Score lists are left.
func (m *Model) dropGraph() {
	m.graph, m.facts = newGraph(), [Variables][]Node{}
	m.events, m.choices, m.drops, m.commonplace = nil, nil, nil, nil
	m.loading, m.unlikely = m.gate(), m.gate()
	m.factsOf(Counter(gac.CounterScore))
}

// Complete reports whether the game was small enough to model. If not, everything counts as possible.
func (m *Model) Complete() bool { return m.complete }

// IsClock reports whether a counter can run whatever the player types.
func (m *Model) IsClock(v Variable) bool { return m.ticks[v] != nil }

func (m *Model) readConditions() {
	for serial, source := range m.game.Conditions() {
		c := &condition{Condition: source, serial: serial, trigger: -1}
		if offset, guarded := trace.Trigger(source.Code); guarded {
			c.trigger = offset
		}
		c.readStatements()
		m.conditions = append(m.conditions, c)
		switch c.ID.Table {
		case gac.TableHigh:
			m.high = append(m.high, c)
		case gac.TableLow:
			m.low = append(m.low, c)
		default:
			m.local[c.ID.Room] = append(m.local[c.ID.Room], c)
		}
	}
}

// written returns a condition's instructions as the game has them, from an offset on.
func (c *condition) written(from int) []gac.Instruction {
	return slices.DeleteFunc(slices.Collect(c.Code.Instructions()), func(in gac.Instruction) bool { return in.Offset < from })
}

func (m *Model) findLoads() {
	for _, c := range m.conditions {
		for i, in := range c.code {
			if in.Op == gac.OpLoad {
				m.loads = append(m.loads, load{c, i + 1, m.after(c)})
			}
		}
	}
}

// after returns the conditions that follow one, up to the next turn or the high table.
func (m *Model) after(c *condition) []*condition {
	switch c.ID.Table {
	case gac.TableHigh:
		return m.high[c.ID.Index:]
	case gac.TableLow:
		return m.low[c.ID.Index:]
	}
	return slices.Concat(m.local[c.ID.Room][c.ID.Index:], m.low)
}

// eachConstant visits each opcode whose last operand is a constant.
func (m *Model) eachConstant(visit func(op gac.Op, value uint16)) {
	for _, c := range m.conditions {
		code := c.written(0)
		for i := 1; i < len(code); i++ {
			if code[i-1].Op == gac.OpPush {
				visit(code[i].Op, code[i-1].Value)
			}
		}
	}
}

func (m *Model) numberPlaces() {
	places := append([]uint16{gac.Nowhere, gac.Carried, m.db.Start}, m.roomNumbers...)
	for _, object := range m.db.Objects {
		places = append(places, object.Room)
	}
	for _, room := range m.db.Rooms {
		for _, exit := range room.Exits {
			places = append(places, exit.Room)
		}
	}
	m.eachConstant(func(op gac.Op, value uint16) {
		if op == gac.OpTo || op == gac.OpGoto {
			places = append(places, value)
		}
	})
	slices.Sort(places)
	m.places = append([]uint16{0}, slices.Compact(places)...)
	m.placeIndex = make([]uint16, 1<<16)
	for i := 1; i < len(m.places); i++ {
		m.placeIndex[m.places[i]] = uint16(i)
	}
}

// Blockers returns the earlier conditions of a table that may stop it for a command that a condition looks for.
func (m *Model) Blockers(serial int) (serials []int) {
	target := m.conditions[serial]
	if len(target.patterns) == 0 {
		return nil
	}
	var f constantFolder
	for _, c := range m.conditions[serial-target.ID.Index+1 : serial] {
		if f.fold(c.code, target.patterns[0].typed).stops {
			serials = append(serials, c.serial)
		}
	}
	return serials
}
