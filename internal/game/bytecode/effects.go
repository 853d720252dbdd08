package bytecode

import "github.com/zxgac/zxgac/gac"

// Parts is a set of the parts of a game's state.
type Parts uint16

// The parts of a state.
const (
	Room      Parts = 1 << iota
	Objects         // where they are
	Markers         // as SET and RESE change them
	Described       // gac.MarkerDescribed, as a description sets it
	Counters        // the turn count too
	Verb
	Adverb
	Nouns
	Seed
	Weight // the total carried
	Strength
	TextMode

	Words    = Verb | Adverb | Nouns
	AllParts = TextMode<<1 - 1
)

// Has reports whether the set has any of some parts.
func (p Parts) Has(anyOf Parts) bool { return p&anyOf != 0 }

// Reads returns the parts on which the value that an opcode yields depends. It is empty for an action.
func Reads(op gac.Op) Parts {
	switch op {
	case gac.OpAt, gac.OpRoom, gac.OpConn:
		return Room
	case gac.OpCarr, gac.OpIn:
		return Objects
	case gac.OpHere, gac.OpAvai:
		return Objects | Room
	case gac.OpIsSet, gac.OpIsReset:
		return Markers | Described
	case gac.OpCtr, gac.OpIsEqu, gac.OpTurn:
		return Counters
	case gac.OpVerb, gac.OpVbno:
		return Verb
	case gac.OpAdve:
		return Adverb
	case gac.OpNoun, gac.OpNo1, gac.OpNo2:
		return Nouns
	case gac.OpRand:
		return Seed
	}
	return 0
}

// Reads returns the parts on which an expression's value depends.
func (e *Expr) Reads() (parts Parts) {
	for inner := range e.Walk() {
		parts |= Reads(inner.Op)
	}
	return parts
}

// Writes returns the parts that an opcode may change.
func Writes(op gac.Op) Parts {
	switch op {
	case gac.OpGoto, gac.OpFind:
		return Room | Described
	case gac.OpLook, gac.OpDesc:
		return Described
	case gac.OpGet, gac.OpDrop:
		return Objects | Weight
	case gac.OpTo, gac.OpSwap, gac.OpBrin:
		return Objects
	case gac.OpSet, gac.OpReset:
		return Markers
	case gac.OpCset, gac.OpIncr, gac.OpDecr:
		return Counters
	case gac.OpRand:
		return Seed
	case gac.OpStre:
		return Strength | Seed
	case gac.OpPict, gac.OpText:
		return TextMode
	case gac.OpLoad:
		return AllParts
	}
	return 0
}

// EndsTable reports whether an opcode always ends its table.
func EndsTable(op gac.Op) bool { return op == gac.OpWait || op == gac.OpOkay || op == gac.OpExit }

// MayRefuse reports whether an opcode acts on an object only if it can, and otherwise says why and ends its table.
func MayRefuse(op gac.Op) bool {
	return op == gac.OpGet || op == gac.OpDrop || op == gac.OpBrin || op == gac.OpFind
}

// NeedsRecord reports whether an opcode stops the engine if the game does not define its operand.
func NeedsRecord(op gac.Op) bool {
	return op == gac.OpMess || op == gac.OpGoto || op == gac.OpDesc || op == gac.OpObj || op == gac.OpWeig
}

// MaxOperand returns the highest number of a kind that the engine accepts. A room or a message can only be undefined.
func MaxOperand(ref gac.Ref) uint16 {
	switch ref {
	case gac.RefCounter:
		return gac.CounterCount - 1
	case gac.RefObject, gac.RefMarker, gac.RefVerb, gac.RefNoun, gac.RefAdverb:
		return 0xFF
	}
	return 0xFFFF
}

// MaxResult returns the most that an opcode can yield, whatever its operands.
func MaxResult(op gac.Op) uint16 {
	switch op {
	case gac.OpVbno, gac.OpNo1, gac.OpNo2, gac.OpCtr, gac.OpRand, gac.OpWeig:
		return 0xFF
	}
	if op.Info().Result == gac.RefTruth {
		return 1
	}
	return 0xFFFF
}

// Harmless reports whether an opcode yields a value, changes nothing and cannot fail, given the most that each of
// its operands can be. The stack is the caller's concern.
func Harmless(op gac.Op, maxOperands [2]uint16) bool {
	info := op.Info()
	if info.Result == gac.RefNone || Writes(op) != 0 || needsDatabase(op) {
		return false
	}
	for i, ref := range info.Operands {
		if maxOperands[i] > MaxOperand(ref) {
			return false
		}
	}
	return true
}

// needsDatabase reports whether an opcode takes its value from a record, which may be missing.
func needsDatabase(op gac.Op) bool { return op == gac.OpConn || op == gac.OpWeig }

// Assignment is a change that an action makes, unless it refuses.
type Assignment struct {
	Ref    gac.Ref // a marker, a counter, an object's place, or gac.RefRoom for the player's
	Number uint16  // of the marker, counter or object
	Value  uint16
	Known  bool // the code alone gives the value
}

// Assignments returns what a statement does to the markers, counters and objects that it names by a constant.
// For GOTO and FIND it returns the move of the player.
func (e *Expr) Assignments() []Assignment {
	switch e.Op {
	case gac.OpSet:
		return e.assign(0, 1, true)
	case gac.OpReset:
		return e.assign(0, 0, true)
	case gac.OpCset:
		value, known := e.Args[0].Constant()
		return e.assign(1, value&0xFF, known)
	case gac.OpTo:
		place, known := e.Args[1].Constant()
		return e.assign(0, place, known)
	case gac.OpGet:
		return e.assign(0, gac.Carried, true)
	case gac.OpIncr, gac.OpDecr, gac.OpDrop, gac.OpBrin:
		return e.assign(0, 0, false)
	case gac.OpSwap:
		return append(e.assign(0, 0, false), e.assign(1, 0, false)...)
	case gac.OpGoto:
		room, known := e.Args[0].Constant()
		return []Assignment{{Ref: gac.RefRoom, Value: uint16(room), Known: known}}
	case gac.OpFind:
		return []Assignment{{Ref: gac.RefRoom}}
	}
	return nil
}

// assign returns an assignment to what an operand names, or nothing if the operand is computed.
func (e *Expr) assign(operand, value int, known bool) []Assignment {
	number, constant := e.Args[operand].Constant()
	if !constant {
		return nil
	}
	return []Assignment{{e.Op.Info().Operands[operand], uint16(number), uint16(value), known}}
}
