package interp

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

func (m *machine) push(value uint16) {
	m.needStackSpace()
	m.stack[m.depth] = value
	m.depth++
}

// needStackSpace fails if the stack is full. Some of the original's handlers push a value of their own for a moment.
func (m *machine) needStackSpace() {
	if m.depth >= gac.StackDepth {
		m.fail(trace.StackFull)
	}
}

func (m *machine) pushByte(value uint8) { m.push(uint16(value)) }

func (m *machine) pushTruth(holds bool) { m.push(bytecode.Truth(holds)) }

func (m *machine) pop() uint16 {
	if m.depth == 0 {
		m.fail(trace.StackEmpty)
	}
	m.depth--
	return m.stack[m.depth]
}

func (m *machine) popBelow(limit uint16, otherwise trace.Reason) uint8 {
	value := m.pop()
	if value >= limit {
		m.fail(otherwise)
	}
	return uint8(value)
}

func (m *machine) popByte() uint8    { return m.popBelow(256, trace.IllegalValue) }
func (m *machine) popCounter() uint8 { return m.popBelow(gac.CounterCount, trace.IllegalValue) }
func (m *machine) popObject() uint8  { return m.popBelow(gac.ObjectCount, trace.ObjectNotFound) }
