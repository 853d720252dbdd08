package bytecode_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// parse makes an expression of opcodes and constants, given in the order in which they run.
func parse(items ...any) *bytecode.Expr {
	var code gac.Code
	for _, item := range items {
		switch item := item.(type) {
		case gac.Op:
			code = code.Op(item)
		case int:
			code = code.Push(uint16(item))
		}
	}
	return bytecode.Parse(code)[0]
}

func TestArithmetic(t *testing.T) {
	for _, c := range []struct {
		op         gac.Op
		a, b, want uint16
	}{
		{gac.OpAnd, 1, 2, 0},
		{gac.OpOr, 5, 3, 7},
		{gac.OpXor, 5, 3, 6},
		{gac.OpAdd, 0xFFFF, 2, 1},
		{gac.OpSub, 1, 2, 0xFFFF},
		{gac.OpLess, 1, 2, 1},
		{gac.OpLess, 2, 2, 0},
		{gac.OpLess, 0xFFFF, 0, 1},
		{gac.OpLess, 0, 0x8001, 0},
		{gac.OpGreater, 2, 1, 1},
		{gac.OpGreater, 0x8000, 0, 1},
		{gac.OpGreater, 0x8001, 0, 0},
		{gac.OpEqual, 256, 0, 0},
		{gac.OpEqual, 7, 7, 1},
		{gac.OpNot, 2, 2, 0},
		{gac.OpNot, 0, 2, 1},
	} {
		assert.Equal(t, c.want, bytecode.Calculate(c.op, c.a, c.b), "%d %v %d", c.a, c.op, c.b)
	}
	assert.EqualValues(t, 255, bytecode.Increment(255))
	assert.EqualValues(t, 0, bytecode.Decrement(0))
	assert.EqualValues(t, 9, bytecode.MaxRandom(256+10))
}

// The numbers up to few name the rooms, objects and messages that the game of these tests defines.
const few = 3

var (
	small   = rapid.Uint16Range(0, few)
	operand = rapid.OneOf(small, small, small, rapid.SampledFrom([]uint16{126, 127, 128, 255, 256, 257, gac.MaxConstant}))
	place   = rapid.SampledFrom([]uint16{gac.Nowhere, 1, 2, few, gac.Carried})
)

// parts gives, for each part of a state, a function that copies it.
var parts = map[bytecode.Parts]func(to, from *gac.State){
	bytecode.Room:     func(to, from *gac.State) { to.SetRoom(from.Room()) },
	bytecode.Verb:     func(to, from *gac.State) { to.SetVerb(from.Verb()) },
	bytecode.Adverb:   func(to, from *gac.State) { to.SetAdverb(from.Adverb()) },
	bytecode.Seed:     func(to, from *gac.State) { to.SetSeed(from.Seed()) },
	bytecode.Weight:   func(to, from *gac.State) { to.SetWeight(from.Weight()) },
	bytecode.Strength: func(to, from *gac.State) { to.SetStrength(from.Strength()) },
	bytecode.TextMode: func(to, from *gac.State) { to.SetFlags(to.Flags()&^gac.FlagText | from.Flags()&gac.FlagText) },
	bytecode.Described: func(to, from *gac.State) {
		to.SetMarker(gac.MarkerDescribed, to.Marker(gac.MarkerDescribed) || from.Marker(gac.MarkerDescribed))
	},
	bytecode.Nouns: func(to, from *gac.State) {
		to.SetNoun1(from.Noun1())
		to.SetNoun2(from.Noun2())
	},
	bytecode.Objects: func(to, from *gac.State) {
		for n := range gac.ObjectCount {
			to.SetLocation(uint8(n), from.Location(uint8(n)))
		}
	},
	bytecode.Markers: func(to, from *gac.State) {
		for n := range gac.MarkerCount {
			to.SetMarker(uint8(n), from.Marker(uint8(n)))
		}
	},
	bytecode.Counters: func(to, from *gac.State) {
		for n := range gac.CounterCount {
			to.SetCounter(uint8(n), from.Counter(uint8(n)))
		}
	},
}

// mix returns a state with some of its parts taken from another.
func mix(s, other gac.State, taken bytecode.Parts) gac.State {
	for part, copyPart := range parts {
		if taken.Has(part) {
			copyPart(&s, &other)
		}
	}
	return s
}

var anyState = rapid.Custom(func(t *rapid.T) (s gac.State) {
	word := func(label string) uint8 { return uint8(small.Draw(t, label)) }
	for n := range uint8(few + 1) {
		s.SetLocation(n, place.Draw(t, "place"))
		s.SetMarker(n, rapid.Bool().Draw(t, "marker"))
		s.SetCounter(n, uint8(operand.Draw(t, "counter")))
	}
	s.SetLocation(0, gac.Nowhere) // it is not defined, so it cannot be listed
	s.SetRoom(rapid.Uint16Range(1, few).Draw(t, "room"))
	s.SetVerb(word("verb"))
	s.SetAdverb(word("adverb"))
	s.SetNoun1(word("noun"))
	s.SetNoun2(word("second noun"))
	s.SetTurns(operand.Draw(t, "turns"))
	s.SetSeed(rapid.Uint16().Draw(t, "seed"))
	s.SetWeight(rapid.Byte().Draw(t, "weight"))
	s.SetStrength(rapid.Byte().Draw(t, "strength"))
	return s
})

// outcome is what one opcode did in the interpreter.
type outcome struct {
	after  gac.State
	value  uint16 // that it yielded
	failed bool
	ended  bool // the table
}

// run has the interpreter run one statement in a state.
func run(t *rapid.T, code gac.Code, op gac.Op, before gac.State) outcome {
	// A turn clears the words of the command, so the condition begins by loading the state.
	db := &gac.Database{Start: 1, Low: slices.Concat(gac.Code{}.Op(gac.OpLoad), code).Op(gac.OpEnd)}
	for n := range uint8(few) {
		exits := []gac.Exit{{Verb: 100 + n, Room: 1}}
		db.Rooms = append(db.Rooms, gac.Room{Number: uint16(n + 1), Text: "Room.", Exits: exits})
		db.Objects = append(db.Objects, gac.Object{Number: n + 1, Weight: 10 * n, Text: "thing"})
		db.Messages = append(db.Messages, gac.Message{Number: n + 1, Text: "Text."})
	}
	for n := gac.MessagePrompt; n <= gac.MessageTurns; n++ {
		db.Messages = append(db.Messages, gac.Message{Number: uint8(n), Text: "Text."})
	}
	store := &trace.MemoryStore{}
	require.NoError(t, store.Save("s", before))
	engine := interp.NewEngine(interp.Compile(db, interp.Strings{}), trace.Buffers{})
	engine.SetStore(store)
	_, err := engine.Restart(1)
	require.NoError(t, err)
	_, err = engine.Input("x")
	require.NoError(t, err)

	result := outcome{failed: true}
	offset := len(code) // of the opcode, after the byte of LOAD
	var last trace.Step
	engine.ObserveAround(func(step trace.Step) {
		last = step
		if step.Offset == offset+1 && len(step.Stack) > 0 {
			result.value = step.Stack[len(step.Stack)-1]
		}
	}, func() {
		if last.Offset == offset && result.failed {
			require.Equal(t, op, last.Op)
			result.failed = false
			result.after = engine.Position().State
			result.ended = result.after.Flags()&(gac.FlagWait|gac.FlagOver) != 0
			// These are the engine's own, and no part of the game's state.
			result.after.SetLinePointer(0)
			result.after.SetFlags(result.after.Flags() & gac.FlagText)
		}
	})
	_, err = engine.Input("s")
	require.NoError(t, err)
	return result
}

// valueOf reads a marker, a counter, an object's place, the room or a word.
func valueOf(s *gac.State, ref gac.Ref, number uint16) uint16 {
	switch ref {
	case gac.RefMarker:
		return bytecode.Truth(s.Marker(uint8(number)))
	case gac.RefCounter:
		return uint16(s.Counter(uint8(number)))
	case gac.RefObject:
		return s.Location(uint8(number))
	case gac.RefVerb:
		return uint16(s.Verb())
	case gac.RefAdverb:
		return uint16(s.Adverb())
	}
	return s.Room()
}

func TestEachOpcodeAgreesWithTheInterpreter(t *testing.T) {
	for op := range gac.Op(gac.OpCount) {
		t.Run(op.String(), rapid.MakeCheck(func(t *rapid.T) { checkOpcode(t, op) }))
	}
}

func checkOpcode(t *rapid.T, op gac.Op) {
	var code gac.Code
	var operands [2]uint16
	inRange, defined := true, true
	for i, ref := range op.Info().Operands {
		operands[i] = operand.Draw(t, "operand")
		code = code.Push(operands[i])
		inRange = inRange && operands[i] <= bytecode.MaxOperand(ref)
		defined = defined && operands[i] >= 1 && operands[i] <= few
	}
	code = code.Op(op)
	e := bytecode.Parse(code)[0]
	before := anyState.Draw(t, "state")
	before.SetMarker(gac.MarkerLitPlace, true) // in the dark, nobody looks for the room
	got := run(t, code, op, before)

	require.True(t, got.failed || inRange, "it takes an operand that is out of range")
	if bytecode.NeedsRecord(op) && operands[0] != gac.MessageTurns {
		require.Equal(t, !defined, got.failed, "it fails just if the record is missing")
	}
	if bytecode.Harmless(op, operands) {
		require.False(t, got.failed, "it is harmless")
		require.Equal(t, before, got.after, "it is harmless")
	}
	if got.failed {
		return
	}
	require.Equal(t, got.after, mix(before, got.after, bytecode.Writes(op)), "it writes more")
	if !bytecode.MayRefuse(op) {
		require.Equal(t, bytecode.EndsTable(op), got.ended)
	} else if got.ended {
		require.Equal(t, before, got.after, "it refused")
		return
	}
	for _, a := range e.Assignments() {
		if a.Known {
			require.Equal(t, a.Value, valueOf(&got.after, a.Ref, a.Number))
		}
	}
	if !e.Yields() {
		return
	}

	require.LessOrEqual(t, got.value, bytecode.MaxResult(op))
	other := mix(anyState.Draw(t, "other state"), before, bytecode.Reads(op))
	require.Equal(t, got.value, run(t, code, op, other).value, "it reads more")
	value, known := e.Evaluate(&other, bytecode.Reads(op))
	require.Equal(t, bytecode.Harmless(op, operands), known)
	if known {
		require.Equal(t, got.value, value)
	}
	if fact, ok := e.Fact(); ok {
		require.Equal(t, got.value == 0, bytecode.AllHold([]bytecode.Fact{fact.Not()}, &before))
		if op != gac.OpNoun { // it has two subjects
			isHere := func(room uint16) bool { return room == before.Room() }
			require.Equal(t, got.value == 1, fact.HoldsFor(valueOf(&before, fact.Subject(), fact.Number), isHere))
		}
	}
}

func TestWhyATestIsFalse(t *testing.T) {
	var s gac.State
	s.SetVerb(7)
	s.SetMarker(5, true)
	s.SetCounter(1, 9)
	// VERB 7 AND RES? 5 AND ( CARR 2 OR NOT ( CTR 1 > 3 ) ) AND ( AT 4 OR SET? 5 )
	test := parse(7, gac.OpVerb, 5, gac.OpIsReset, gac.OpAnd,
		2, gac.OpCarr, 1, gac.OpCtr, 3, gac.OpGreater, gac.OpNot, gac.OpOr, gac.OpAnd,
		4, gac.OpAt, 5, gac.OpIsSet, gac.OpOr, gac.OpAnd)
	falseParts := func(given bytecode.Parts) []*bytecode.Expr {
		return test.FalseParts(func(part *bytecode.Expr) (uint16, bool) { return part.Evaluate(&s, given) })
	}
	assert.Equal(t, test.Conjuncts()[1:3], falseParts(bytecode.AllParts))
	assert.Empty(t, falseParts(bytecode.Words))

	holds := func(f bytecode.Fact) bool { return bytecode.AllHold([]bytecode.Fact{f}, &s) }
	assert.Equal(t, []bytecode.Fact{
		{Op: gac.OpIsSet, Negated: true, Number: 5},
		{Op: gac.OpCarr, Number: 2},
		{Op: gac.OpGreater, Negated: true, Number: 1, Value: 3},
	}, test.Unmet(true, holds))
	assert.Empty(t, test.Unmet(false, holds))
}
