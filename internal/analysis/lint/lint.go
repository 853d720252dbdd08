// Package lint finds faults in a game without playing it.
//
// An error is something that stops the engine if the player gets there. A warning is something that works,
// but probably not as its author meant.
package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/flow"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/source"
)

// Check returns a game's faults in the order of their lines. Damage is what the decoder found, if anything.
func Check(g *game.Game, damage gac.Damage) Findings {
	c := &checker{
		game:      g,
		places:    source.Locate(g),
		db:        g.DB,
		flow:      flow.FromStart(g.DB),
		seen:      map[Finding]bool{},
		explained: map[gac.ConditionID]bool{},
	}
	c.index()
	for _, fault := range damage {
		c.report(place{pos: game.Pos{File: g.Name}}, Error, Damaged, "%v", fault)
	}
	for _, warning := range g.Warnings {
		c.report(place{pos: warning.Pos}, Warning, Compiler, "%s", warning.Message)
	}
	c.checkDuplicates()
	c.checkRooms()
	c.checkObjects()
	c.checkMessages()
	c.checkSystemMessages()
	c.checkVocabulary()
	c.checkGlyphs()
	c.checkPictures()
	c.checkStack()
	for _, condition := range c.flow.Conditions {
		if c.places.Generated[condition.ID] {
			continue
		}
		c.checkTraps(condition)
		c.checkOperands(condition)
		c.checkWeight(condition)
		c.checkCanFire(condition)
	}
	c.checkShadowed()
	c.checkNesting()
	c.checkScrolling()
	slices.SortStableFunc(c.findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line))
	})
	if len(damage) > 0 {
		return c.findings.Without(needWholeGame)
	}
	return c.findings
}

// needWholeGame holds the checks that would blame a damaged game for each record that it has lost.
var needWholeGame = []Kind{
	UndefinedRoom, UndefinedObject, UndefinedMessage, UndefinedWord, UndefinedPicture, SystemMessage,
	UnreachableRoom, UnreachableObject, UnusedMessage, UnusedPicture, NeverFires, ShadowedWord, ReversedIn,
}

type checker struct {
	game     *game.Game
	places   *game.Places
	db       *gac.Database
	flow     *flow.Analysis
	findings Findings
	seen     map[Finding]bool
	// explained holds the conditions with a finding that may be why they never fire.
	explained  map[gac.ConditionID]bool
	defined    map[thing]bool
	conditions map[gac.ConditionID]gac.Condition
	// pictured holds the rooms that have a picture.
	pictured map[uint16]bool
	// used holds what each opcode can be given, and unknownOperand the opcodes that could be given anything.
	used           map[usage]bool
	unknownOperand map[gac.Op]bool
	// running holds the first condition in which each action can run.
	running map[gac.Op]gac.ConditionID
	// answered holds each verb and noun that some condition names and then ends the turn.
	answered map[[2]uint16]bool
	// takeable holds, once it is asked for, the objects that can add to the weight carried or take their place.
	takeable map[uint16]bool
	// openingState is nil until it is asked for.
	openingState *gac.State
	// quoted is the condition that was quoted last.
	quoted   game.Quotation
	quotedID gac.ConditionID
}

// thing is anything that has a number.
type thing struct {
	ref    gac.Ref
	number uint16
}

type usage struct {
	op gac.Op
	thing
}

// place is where a finding is.
type place struct {
	pos     game.Pos
	name    string
	subject Subject
}

// records lists everything that is defined, in stored order.
func (c *checker) records() (all []thing) {
	for _, r := range c.db.Rooms {
		all = append(all, thing{gac.RefRoom, r.Number})
	}
	for _, o := range c.db.Objects {
		all = append(all, thing{gac.RefObject, uint16(o.Number)})
	}
	for _, m := range c.db.Messages {
		all = append(all, thing{gac.RefMessage, uint16(m.Number)})
	}
	for _, p := range c.db.Pictures {
		all = append(all, thing{gac.RefPicture, p.Number})
	}
	return all
}

func (c *checker) index() {
	c.defined = map[thing]bool{}
	c.conditions = map[gac.ConditionID]gac.Condition{}
	c.used = map[usage]bool{}
	c.unknownOperand = map[gac.Op]bool{}
	c.running = map[gac.Op]gac.ConditionID{}
	c.answered = map[[2]uint16]bool{}
	for _, record := range c.records() {
		c.defined[record] = true
	}
	c.pictured = map[uint16]bool{}
	for _, room := range slices.Backward(c.db.Rooms) {
		c.pictured[room.Number] = c.has(gac.RefPicture, room.Picture)
	}
	for _, v := range c.vocabularies() {
		for _, w := range v.words {
			c.defined[thing{v.ref, uint16(w.Number)}] = true
		}
	}
	for _, condition := range c.flow.Conditions {
		for _, step := range condition.Steps {
			if step.Live && !c.runs(step.Op) {
				c.running[step.Op] = condition.ID
			}
		}
		c.conditions[condition.ID] = condition.Condition
		c.noteAnswers(condition)
		for use := range condition.Uses() {
			values := use.Values()
			c.unknownOperand[use.By.Op] = c.unknownOperand[use.By.Op] || values.Unknown()
			for _, n := range values.List() {
				c.used[usage{use.By.Op, thing{use.Ref, n}}] = true
			}
		}
	}
}

// opening returns the state in which a new game first waits for the player.
func (c *checker) opening() *gac.State {
	if c.openingState == nil {
		record, _ := interp.NewEngine(interp.CompileGame(c.game), trace.Buffers{}).Restart(0) // the interpreter cannot fail
		c.openingState = &record.State
	}
	return c.openingState
}

func (c *checker) runs(op gac.Op) bool { return c.running[op].Index > 0 }

func (c *checker) has(ref gac.Ref, number uint16) bool { return c.defined[thing{ref, number}] }

// given reports whether an opcode anywhere in the game might be given a number.
func (c *checker) given(op gac.Op, ref gac.Ref, number uint16) bool {
	return c.unknownOperand[op] || c.used[usage{op, thing{ref, number}}]
}

func (c *checker) report(at place, severity Severity, kind Kind, format string, args ...any) {
	f := Finding{at.pos, at.name, severity, kind, fmt.Sprintf(format, args...), at.subject}
	if !c.seen[f] {
		c.seen[f] = true
		c.findings = append(c.findings, f)
	}
}

// errorIf makes a fault an error only where the engine can get to it.
func errorIf(reachable bool) Severity {
	if reachable {
		return Error
	}
	return Warning
}

func (c *checker) record(ref gac.Ref, number uint16) place {
	return place{c.places.Where(ref, int(number)), c.name(ref, number), about(ref, number)}
}

func about(ref gac.Ref, number uint16) Subject {
	return Subject{Ref: ref, First: int(number), Last: int(number)}
}

func (c *checker) condition(id gac.ConditionID) place {
	return place{c.places.WhereCondition(id), c.game.ConditionName(id), Subject{Condition: id}}
}

func (c *checker) name(ref gac.Ref, number uint16) string { return c.game.Numbered(ref, int(number)) }

// quotation gives a condition in its author's words.
func (c *checker) quotation(id gac.ConditionID) game.Quotation {
	if c.quotedID != id {
		c.quoted = c.game.Quote(c.conditions[id])
		c.quotedID = id
	}
	return c.quoted
}

// quote gives part of a condition, unless it is too long to help.
func (c *checker) quote(id gac.ConditionID, e *bytecode.Expr) string {
	const maxNodes = 16
	nodes := 0
	for range e.Walk() {
		nodes++
		if nodes > maxNodes {
			return "`" + e.Op.String() + "`"
		}
	}
	text := c.quotation(id).Part(e)
	if e.Op == gac.OpMess {
		text = game.Shorten(text)
	}
	return "`" + text + "`"
}
