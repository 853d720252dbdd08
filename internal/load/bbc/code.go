package bbc

import (
	"iter"

	"github.com/zxgac/zxgac/gac"
)

// assembler builds bytecode.
type assembler struct {
	code gac.Code
	last gac.Instruction
}

func (a *assembler) op(ops ...gac.Op) *assembler {
	for _, op := range ops {
		a.last = gac.Instruction{Offset: len(a.code), Op: op}
		a.code = a.code.Op(op)
	}
	return a
}

func (a *assembler) push(values ...uint16) *assembler {
	for _, value := range values {
		a.last = gac.Instruction{Offset: len(a.code), Op: gac.OpPush, Value: value}
		a.code = a.code.Push(value)
	}
	return a
}

func (a *assembler) instruction(in gac.Instruction) *assembler {
	if in.Op == gac.OpPush {
		return a.push(in.Value)
	}
	return a.op(in.Op)
}

func (a *assembler) append(code gac.Code) *assembler {
	for in := range code.Instructions() {
		a.instruction(in)
	}
	return a
}

// counter pushes the value of a counter.
func (a *assembler) counter(n uint16) *assembler { return a.push(n).op(gac.OpCtr) }

// store pops a value into a counter.
func (a *assembler) store(n uint16) *assembler { return a.push(n).op(gac.OpCset) }

// lastConstant returns the last operand of the opcode that comes next, if that is a constant.
func (a *assembler) lastConstant() (uint16, bool) { return a.last.Value, a.last.Op == gac.OpPush }

func (a *assembler) replaceConstant(value uint16) *assembler {
	a.code = a.code[:a.last.Offset]
	return a.push(value)
}

// tables yields each table of conditions, so that it can be replaced.
func tables(db *gac.Database) iter.Seq[*gac.Code] {
	return func(yield func(*gac.Code) bool) {
		for i := range db.Local {
			if !yield(&db.Local[i].Code) {
				return
			}
		}
		_ = yield(&db.High) && yield(&db.Low)
	}
}

// rewrite copies every table, leaving it to emit to write each opcode or what stands for it.
func rewrite(db *gac.Database, emit func(out *assembler, op gac.Op)) {
	for code := range tables(db) {
		var out assembler
		for in := range code.Instructions() {
			if in.Op == gac.OpPush {
				out.push(in.Value)
			} else {
				emit(&out, in.Op)
			}
		}
		*code = out.code
	}
}

// operands yields the instruction before each use of an opcode, which makes its last operand.
func operands(db *gac.Database, op gac.Op) iter.Seq[gac.Instruction] {
	return func(yield func(gac.Instruction) bool) {
		for code := range tables(db) {
			var before gac.Instruction
			for in := range code.Instructions() {
				if in.Op == op && !yield(before) {
					return
				}
				before = in
			}
		}
	}
}

func uses(db *gac.Database, op gac.Op) bool {
	for range operands(db, op) {
		return true
	}
	return false
}
