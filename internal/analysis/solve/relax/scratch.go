package relax

import (
	"maps"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Games pass results from condition to condition in markers and counters:
//
//	RESE 8 IF ( VERB HIT AND CARR 3 ) SET 8 END
//	IF ( SET? 8 AND NOUN ROPE ) ...
//
// The model undoes nothing, so it would take marker 8 to stay set for later commands. So each test of such a scratch
// variable is replaced by the tests that decide it. That is sound although the state may change between the two places,
// since whatever held at the first still counts at the second. Only the room and the words must be the same.

// The most nodes that a test may have in order to be followed, that may replace one test, and that may replace all.
const (
	maxGuardSize    = 120 // so that bytecode.Expr.IsTruth takes nothing on trust
	maxReplacedSize = 400
	maxInlinedSize  = 20_000
)

// definition is the value of a variable at some point of a table, in terms of what the table has tested.
type definition struct {
	guard, value *bytecode.Expr
	otherwise    *definition // nil if the guard is always true
	readsRoom    bool
	size         int // of a test of it
}

// inliner follows the definitions through one table.
type inliner struct {
	known map[Variable]*definition
	guard *bytecode.Expr // under which the statement in hand runs, or nil if that is not known
	// Whether some test of each variable was replaced, and whether some was kept.
	replaced, kept [Variables]bool
	inlined        int // nodes so far
}

// inlineScratch gives each condition the statements that the model runs, and finds the markers that none then tests.
func (m *Model) inlineScratch() {
	var in inliner
	for _, c := range m.conditions {
		if c.ID.Index == 1 {
			in.known = map[Variable]*definition{}
		}
		c.statements = in.condition(bytecode.Parse(c.Code))
	}
	for v := firstMarker; v < firstCounter; v++ {
		m.scratch[v] = in.replaced[v] && !in.kept[v]
	}
	for _, c := range m.conditions {
		c.code = m.assemble(c.statements)
	}
}

// IsScratch reports whether a variable is a marker that only passes a result on within a table. The model lets it have
// either value.
func (m *Model) IsScratch(v Variable) bool { return m.scratch[v] }

func (in *inliner) condition(statements []*bytecode.Expr) []*bytecode.Expr {
	in.guard = bytecode.NewConstant(1)
	var onward map[Variable]*definition // for later conditions, once this one is sure to end the table
	for i, e := range statements {
		if onward == nil && (i == 0 || statements[i-1].Op == gac.OpIf) && endsTable(statements[i:]) {
			onward = maps.Clone(in.known)
		}
		statements[i] = in.replace(e)
		in.run(statements[i])
	}
	if onward != nil {
		in.known = onward
	}
	return statements
}

// endsTable reports whether some statements end their table before they test anything.
func endsTable(statements []*bytecode.Expr) bool {
	i := slices.IndexFunc(statements, func(e *bytecode.Expr) bool { return e.Op == gac.OpIf || bytecode.EndsTable(e.Op) })
	return i >= 0 && statements[i].Op != gac.OpIf
}

// replace returns an expression in which the tests of defined variables are replaced.
func (in *inliner) replace(e *bytecode.Expr) *bytecode.Expr {
	for i, arg := range e.Args {
		e.Args[i] = in.replace(arg)
	}
	if e.Op != gac.OpIsSet && e.Op != gac.OpIsReset && e.Op != gac.OpIsEqu {
		return e
	}
	v, named := variableOf(e)
	if !named {
		return e
	}
	wanted := bytecode.NewConstant(bytecode.Truth(e.Op == gac.OpIsSet))
	if e.Op == gac.OpIsEqu {
		wanted = e.Args[0]
	}
	d := in.known[v]
	if d == nil || wanted.Op != gac.OpPush || in.inlined > maxInlinedSize {
		in.kept[v] = true
		return e
	}
	in.replaced[v] = true
	in.inlined += d.size
	return copyOf(d.equals(wanted.Value & 0xFF))
}

// copyOf returns an expression whose offsets are all negative; see isCopy.
func copyOf(e *bytecode.Expr) *bytecode.Expr {
	c := &bytecode.Expr{Op: e.Op, Value: e.Value, Offset: -1}
	for _, arg := range e.Args {
		c.Args = append(c.Args, copyOf(arg))
	}
	return c
}

// isCopy reports whether an instruction only repeats an earlier test. It cannot fail, and changes nothing.
func isCopy(in gac.Instruction) bool { return in.Offset < 0 }

// variableOf returns the marker or counter that an opcode's last operand names, if it is a valid constant.
func variableOf(e *bytecode.Expr) (v Variable, named bool) {
	last := len(e.Args) - 1
	ref, operand := e.Op.Info().Operands[last], e.Args[last]
	return Subject(ref, operand.Value), operand.Op == gac.OpPush && operand.Value <= bytecode.MaxOperand(ref)
}

// run takes account of one statement.
func (in *inliner) run(e *bytecode.Expr) {
	switch e.Op {
	case gac.OpIf:
		if test := e.Args[0]; in.guard == nil || !canFollow(test) {
			in.guard = nil
		} else if test.IsTruth() {
			in.guard = conjoin(in.guard, test)
		} else {
			in.guard = conjoin(in.guard, apply(gac.OpNot, apply(gac.OpNot, test)))
		}
	case gac.OpSet, gac.OpReset:
		in.assign(e, bytecode.NewConstant(bytecode.Truth(e.Op == gac.OpSet)))
	case gac.OpCset:
		in.assign(e, e.Args[0])
	case gac.OpIncr, gac.OpDecr:
		in.assign(e, nil)
	case gac.OpGoto, gac.OpFind:
		maps.DeleteFunc(in.known, func(_ Variable, d *definition) bool { return d.readsRoom })
		if in.guard != nil && in.guard.Reads().Has(bytecode.Room) {
			in.guard = nil
		}
	case gac.OpLoad:
		clear(in.known)
		in.guard = nil
	}
	if in.guard != nil && size(in.guard) > maxReplacedSize {
		in.guard = nil
	}
}

func canFollow(e *bytecode.Expr) bool {
	return size(e) <= maxGuardSize && !e.Contains(bytecode.OpStack)
}

// assign notes the value that an action gives to a marker or a counter. It is nil if it is not known.
func (in *inliner) assign(action, value *bytecode.Expr) {
	v, named := variableOf(action)
	if !named {
		last := len(action.Args) - 1
		low, high := bounds(action.Args[last])
		maps.DeleteFunc(in.known, func(v Variable, _ *definition) bool {
			ref, n := v.Ref()
			return ref == action.Op.Info().Operands[last] && low <= int(n) && int(n) <= high
		})
		return
	}
	earlier := in.known[v]
	delete(in.known, v)
	usedByEngine := v >= firstMarker && v <= Marker(gac.MarkerNoFinalScore)
	if usedByEngine || in.guard == nil || value == nil || !canFollow(value) {
		return
	}
	d := &definition{guard: in.guard, value: value, size: 2*size(in.guard) + size(value)}
	d.readsRoom = (in.guard.Reads() | value.Reads()).Has(bytecode.Room)
	if !in.guard.Is(1) {
		if earlier == nil {
			return
		}
		d.otherwise, d.size, d.readsRoom = earlier, d.size+earlier.size, d.readsRoom || earlier.readsRoom
	}
	if d.size <= maxReplacedSize {
		in.known[v] = d
	}
}

// bounds returns the least and the most that an expression can yield.
func bounds(e *bytecode.Expr) (low, high int) {
	switch e.Op {
	case gac.OpPush:
		return int(e.Value), int(e.Value)
	case bytecode.OpStack:
		return 0, 0xFFFF
	case gac.OpAdd:
		leftLow, leftHigh := bounds(e.Args[0])
		rightLow, rightHigh := bounds(e.Args[1])
		if leftHigh+rightHigh <= 0xFFFF {
			return leftLow + rightLow, leftHigh + rightHigh
		}
	}
	return 0, int(bytecode.MaxResult(e.Op))
}

// equals returns a test of whether the variable holds a number.
func (d *definition) equals(n uint16) *bytecode.Expr {
	value := d.value
	if _, high := bounds(value); high > 0xFF {
		value = apply(gac.OpAnd, value, bytecode.NewConstant(0xFF))
	}
	test := apply(gac.OpEqual, value, bytecode.NewConstant(n))
	if d.value.Op == gac.OpPush {
		test = bytecode.NewConstant(bytecode.Truth(d.value.Value&0xFF == n))
	}
	switch {
	case d.otherwise == nil:
		return test
	case test.Is(1):
		return disjoin(d.guard, d.otherwise.equals(n))
	}
	return disjoin(conjoin(d.guard, test), conjoin(apply(gac.OpNot, d.guard), d.otherwise.equals(n)))
}

func apply(op gac.Op, args ...*bytecode.Expr) *bytecode.Expr {
	return &bytecode.Expr{Op: op, Args: args}
}

// conjoin and disjoin take tests that yield 0 or 1.
func conjoin(a, b *bytecode.Expr) *bytecode.Expr { return combine(gac.OpAnd, 0, a, b) }
func disjoin(a, b *bytecode.Expr) *bytecode.Expr { return combine(gac.OpOr, 1, a, b) }

func combine(op gac.Op, absorbing uint16, a, b *bytecode.Expr) *bytecode.Expr {
	switch {
	case a.Is(absorbing) || b.Is(1-absorbing):
		return a
	case b.Is(absorbing) || a.Is(1-absorbing):
		return b
	}
	return apply(op, a, b)
}

func size(e *bytecode.Expr) (nodes int) {
	for range e.Walk() {
		nodes++
	}
	return nodes
}

func (m *Model) changesScratch(statement *bytecode.Expr) bool {
	if statement.Op != gac.OpSet && statement.Op != gac.OpReset {
		return false
	}
	v, named := variableOf(statement)
	return named && m.scratch[v]
}

// assemble turns statements back into instructions, and leaves out the changes to scratch markers.
func (m *Model) assemble(statements []*bytecode.Expr) (code []gac.Instruction) {
	for _, statement := range statements {
		if m.changesScratch(statement) {
			code = append(code, gac.Instruction{Offset: statement.Offset, Op: gac.OpNop})
			continue
		}
		for e := range statement.Walk() {
			in := gac.Instruction{Offset: e.Offset, Op: e.Op, Value: e.Value}
			if e.Op == bytecode.OpStack {
				continue
			}
			if isCopy(in) {
				in.Offset = -1 - len(code) // so that no two have the same
			}
			code = append(code, in)
		}
	}
	return code
}
