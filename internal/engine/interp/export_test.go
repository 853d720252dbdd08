package interp

import "github.com/zxgac/zxgac/gac"

// Sabotage gives an engine a slightly wrong version of one opcode. A value comes out one bit off; an action is
// skipped once its operands are popped; and an opcode that should do nothing leaves a value on the stack.
func Sabotage(e *Engine, op gac.Op) {
	table := opcodes
	switch {
	case op.Info().Result != gac.RefNone:
		table[op] = func(m *machine) {
			opcodes[op](m)
			m.stack[m.depth-1] ^= 1
		}
	case op == gac.OpNop || op == gac.Op28 || op == gac.Op29 || op == gac.OpEnd:
		table[op] = func(m *machine) { m.push(0) }
	default:
		table[op] = func(m *machine) {
			for range op.Pops() {
				m.pop()
			}
		}
	}
	e.m.opcodes = &table
}
