package bbc

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// The BBC lets GET bring the load up to the strength, and refuses a total above 255. The Spectrum wants the total to
// be less than the strength, and lets it wrap. One more strength is often all that is needed. That is not so if the
// total can wrap, or if the game uses both RAND and STRE, which on the Spectrum restarts RAND. Such a game keeps its
// load and its strength in spare counters, and checks each GET itself.

const (
	startStrength = 250 // on both computers
	maxByte       = 255
)

// weightRule is how the games of one disc keep the BBC's rule. They share it, since one may load another's position.
type weightRule struct {
	// counted says that the games check each GET themselves.
	counted bool
	// hasSpares says that the numbers below are used by none of the games.
	hasSpares bool

	// Counters. refused says which GET of a condition was too heavy. scratch holds a value for a moment.
	load, strength, refused, scratch uint16
	// started is the marker that is set once a new game has been set up.
	started uint16
}

func chooseWeightRule(databases []*gac.Database) weightRule {
	var rule weightRule
	counters, markers := spare(databases, gac.RefCounter), spare(databases, gac.RefMarker)
	if len(counters) < 4 || len(markers) < 1 {
		return rule
	}
	rule.hasSpares = true
	rule.load, rule.strength, rule.refused, rule.scratch = counters[0], counters[1], counters[2], counters[3]
	rule.started = markers[0]
	rule.counted = slices.ContainsFunc(databases, needsCounting)
	return rule
}

// spare lists the counters or the markers that no game names, highest first, where a computed number is least likely.
func spare(databases []*gac.Database, ref gac.Ref) []uint16 {
	named := map[int]bool{}
	for _, db := range databases {
		for code := range tables(db) {
			for _, mention := range bytecode.Mentions(*code) {
				named[mention.Number] = named[mention.Number] || mention.Ref == ref
			}
		}
	}
	var free []uint16
	for n := game.Kinds[ref].LastFree; n >= game.Kinds[ref].FirstFree; n-- {
		if !named[n] {
			free = append(free, uint16(n))
		}
	}
	return free
}

// limits is the most that a game's weights can come to.
type limits struct {
	strength, heaviest, total int
	// keepsStart says that the game comes to its first prompt without having set the strength.
	keepsStart bool
}

func limitsOf(db *gac.Database) limits {
	l := limits{keepsStart: keepsStartStrength(db)}
	for _, o := range db.Objects {
		l.heaviest = max(l.heaviest, int(o.Weight))
		l.total += int(o.Weight)
	}
	if l.keepsStart {
		l.strength = startStrength
	}
	for operand := range operands(db, gac.OpStre) {
		if operand.Op != gac.OpPush {
			operand.Value = maxByte
		}
		l.strength = max(l.strength, int(operand.Value))
	}
	return l
}

func keepsStartStrength(db *gac.Database) bool {
	first, err := interp.NewEngine(interp.Compile(db, interp.Strings{}), trace.Buffers{}).Restart(0)
	return err != nil || first.State.Strength() == startStrength
}

func needsCounting(db *gac.Database) bool {
	l := limitsOf(db)
	wraps := min(l.total, l.strength+l.heaviest) > maxByte
	return wraps || l.strength >= maxByte || uses(db, gac.OpRand) && uses(db, gac.OpStre)
}

// restore gives a saved position the strength and the load that it had on the BBC.
func (r weightRule) restore(state *gac.State, strength, load uint8) {
	state.SetWeight(load)
	state.SetStrength(bytecode.Increment(strength))
	if r.counted {
		state.SetStrength(maxByte)
		state.SetCounter(uint8(r.load), load)
		state.SetCounter(uint8(r.strength), strength)
		state.SetCounter(uint8(r.refused), 0)
	}
	if r.hasSpares {
		state.SetMarker(uint8(r.started), true)
	}
}

func (t translator) weight(rule weightRule) {
	l := limitsOf(t.DB)
	// The engine's own limit is in the way only of a load of 250 or more.
	raise := min(l.strength, l.total) >= startStrength && (rule.counted || l.keepsStart)
	switch {
	case rule.counted:
		for code := range tables(t.DB) {
			*code = rule.countLoad(*code)
		}
		t.translated("GET may bring the load up to the strength on the BBC, and never past 255. Conditions now check that: "+
			"counter %d is the load, %d the strength, and %d and %d are for their own use.", rule.load, rule.strength, rule.refused, rule.scratch)
	case !rule.hasSpares && (raise || needsCounting(t.DB)):
		t.differs("Too few counters and markers are spare to keep the BBC's rule for weight in full: " +
			"a load can wrap past 255, the first strength is one less, and STRE restarts RAND.")
		fallthrough
	default:
		t.raiseStrengths()
	}
	if rule.hasSpares && (rule.counted || raise) {
		t.DB.High = slices.Concat(rule.setUp(raise, uses(t.DB, gac.OpRand)), t.DB.High)
		t.translated("The first high conditions are new. They set the strength of a new game, and then marker %d.", rule.started)
	}
	if min(l.strength, l.total) >= maxByte {
		t.differs("A load of exactly 255 is too heavy, whatever the strength.")
	}
}

// raiseStrengths adds one to the operand of each STRE.
func (t translator) raiseStrengths() {
	rewrite(t.DB, func(out *assembler, op gac.Op) {
		if strength, constant := out.lastConstant(); op == gac.OpStre && constant && strength < maxByte {
			out.replaceConstant(strength + 1)
		}
		out.op(op)
	})
	if uses(t.DB, gac.OpStre) {
		t.translated("GET may bring the load up to the strength on the BBC, so each STRE is one higher.")
	}
}

// setUp returns the conditions that begin a new game. raise says that they must lift the engine's own limit.
func (r weightRule) setUp(raise, usesRand bool) gac.Code {
	const luckBits = 6
	var out assembler
	ifNew := func() *assembler { return out.push(r.started).op(gac.OpIsReset, gac.OpIf) }
	limit := uint16(startStrength + 1)
	if r.counted {
		limit = maxByte
	}
	if raise && usesRand {
		// STRE restarts RAND. So draw a number first, and afterwards skip that many, a bit of it at a time.
		ifNew().push(1<<luckBits).op(gac.OpRand).store(r.scratch).push(limit).op(gac.OpStre, gac.OpEnd)
		for bit := range luckBits {
			out.counter(r.scratch).push(1 << bit).op(gac.OpAnd).push(0).op(gac.OpGreater)
			out.push(r.started).op(gac.OpIsReset, gac.OpAnd, gac.OpIf)
			out.push(0).op(slices.Repeat([]gac.Op{gac.OpRand}, 1<<bit)...).store(r.refused).op(gac.OpEnd)
		}
	}
	ifNew()
	if raise && usesRand {
		out.push(0).store(r.scratch)
	} else if raise {
		out.push(limit).op(gac.OpStre)
	}
	if r.counted {
		out.push(startStrength).store(r.strength)
	}
	return out.push(r.started).op(gac.OpSet, gac.OpEnd).code
}

// countLoad rewrites the GETs, DROPs and STREs of a table. The engine still does each GET, so it still refuses an
// object that is not here. If the load is then too great, the rest of the condition is skipped, and a new one that
// follows it puts the object back and refuses.
func (r weightRule) countLoad(table gac.Code) gac.Code {
	var out assembler
	for _, condition := range table.Split() {
		objects := repeatableOperands(condition)
		var taken []gac.Code
		for in := range condition.Instructions() {
			switch in.Op {
			case gac.OpStre:
				out.store(r.strength)
			case gac.OpDrop:
				object := r.keepOperand(&out, objects[in.Offset])
				out.op(gac.OpDrop).counter(r.load).append(object).op(gac.OpWeig, gac.OpSub).store(r.load)
			case gac.OpGet:
				object := r.keepOperand(&out, objects[in.Offset])
				taken = append(taken, object)
				out.op(gac.OpGet).push(uint16(len(taken))).store(r.refused)
				out.counter(r.load).append(object).op(gac.OpWeig, gac.OpAdd).counter(r.strength).op(gac.OpGreater, gac.OpNot, gac.OpIf)
				out.push(0).store(r.refused)
				out.counter(r.load).append(object).op(gac.OpWeig, gac.OpAdd).store(r.load)
			default:
				out.instruction(in)
			}
		}
		if taken != nil && out.last.Op != gac.OpEnd {
			out.op(gac.OpEnd)
		}
		for i, object := range taken {
			out.push(uint16(i+1), r.refused).op(gac.OpIsEqu, gac.OpIf).push(0).store(r.refused)
			out.append(object).op(gac.OpDrop).push(gac.MessageTooHeavy).op(gac.OpMess, gac.OpLF, gac.OpWait, gac.OpEnd)
		}
	}
	return out.code
}

// keepOperand returns code that gives the value on top of the stack again: the operand's own code if that is repeatable,
// and otherwise a read of the scratch counter, in which it stores the value.
func (r weightRule) keepOperand(out *assembler, repeatable gac.Code) gac.Code {
	if repeatable != nil {
		return repeatable
	}
	out.store(r.scratch).counter(r.scratch)
	return new(assembler).counter(r.scratch).code
}

// repeatableOperands returns, by the offset of each GET and DROP, the code of its operand, if that gives the same
// value after the object has moved.
func repeatableOperands(condition gac.Code) map[int]gac.Code {
	found := map[int]gac.Code{}
	for _, statement := range bytecode.Parse(condition) {
		if statement.Op != gac.OpGet && statement.Op != gac.OpDrop ||
			statement.Contains(bytecode.OpStack, gac.OpRand, gac.OpHere, gac.OpCarr, gac.OpAvai, gac.OpIn) {
			continue
		}
		for first := range statement.Walk() {
			found[statement.Offset] = condition[first.Offset:statement.Offset]
			break
		}
	}
	return found
}
