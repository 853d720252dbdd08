package interp

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

type instruction struct {
	op     gac.Op
	value  uint16
	offset uint16
}

type condition struct {
	guard
	id      gac.ConditionID
	serial  int // its place in Game.conditions
	code    []instruction
	end     int // where a false IF skips to
	trigger int // the IF that makes it fire, or unguarded
}

const unguarded = -1

func newCondition(source gac.Condition, serial int) *condition {
	c := &condition{id: source.ID, serial: serial, trigger: unguarded}
	triggerOffset, guarded := trace.Trigger(source.Code)
	for in := range source.Code.Instructions() {
		if guarded && in.Offset == triggerOffset {
			c.trigger = len(c.code)
		}
		c.code = append(c.code, instruction{in.Op, in.Value, uint16(in.Offset)})
	}
	c.end = len(c.code)
	if last := c.code[c.end-1]; source.Code[last.offset] == byte(gac.OpEnd) {
		c.end--
	}
	c.guard = newGuard(c.code)
	return c
}

// table is the high table, the low table, or the conditions of one room.
type table struct {
	conditions []*condition
	// byVerb[list[verb]] holds the conditions that may act on a verb. List 0 serves every verb that none names.
	byVerb [][]*condition
	list   [256]uint16
	// spare is how many values may lie on the stack while every skipped guard still has room.
	spare int
}

func (t *table) index() {
	t.spare = gac.StackDepth
	var named []uint8
	for _, c := range t.conditions {
		t.spare = min(t.spare, gac.StackDepth-c.depth)
		named = append(named, c.verbs...)
	}
	where := func(keep func(*condition) bool) []*condition {
		return slices.DeleteFunc(slices.Clone(t.conditions), func(c *condition) bool { return !keep(c) })
	}
	t.byVerb = [][]*condition{where(func(c *condition) bool { return c.verbs == nil })}
	for _, verb := range named {
		if t.list[verb] == 0 {
			t.list[verb] = uint16(len(t.byVerb))
			t.byVerb = append(t.byVerb, where(func(c *condition) bool { return c.verbs == nil || slices.Contains(c.verbs, verb) }))
		}
	}
}

// runTable runs a table until it ends, is abandoned, or waits for input.
func (m *machine) runTable(t *table) {
	m.clearFlags(gac.FlagOver | gac.FlagWait)
	m.table = t
	m.depth = 0
	if m.observer != nil {
		m.runFrom(0)
		return
	}
	state := m.state
	for _, c := range t.byVerb[t.list[state.Verb()]] {
		if !c.passes(state) {
			continue
		}
		m.condition, m.next = c, 0
		if c.exact { // as the IF would
			m.next = c.next
			m.setFlags(gac.FlagMatched)
		}
		if c.trigger == unguarded || c.trigger == m.next-1 {
			m.fired = append(m.fired, c.serial)
		}
		if !m.finish() {
			return
		}
		if m.depth > t.spare {
			m.runFrom(c.id.Index)
			return
		}
	}
}

// runFrom runs every condition of the present table but the first n.
func (m *machine) runFrom(n int) {
	for _, c := range m.table.conditions[n:] {
		if !m.enter(c) {
			return
		}
	}
}

// resumeTable carries on after a question. It skips nothing, because LOAD can change the verb.
func (m *machine) resumeTable() {
	if c := m.condition; m.finish() {
		m.runFrom(c.id.Index)
	}
}

// enter runs a condition, and reports whether its table goes on.
func (m *machine) enter(c *condition) bool {
	m.condition = c
	m.next = 0
	if c.trigger == unguarded {
		m.fired = append(m.fired, c.serial)
	}
	return m.finish()
}

// finish runs the rest of the present condition, and reports whether its table goes on.
func (m *machine) finish() bool {
	code := m.condition.code
	stopped := m.stopped()
	for !stopped && m.next < len(code) {
		in := code[m.next]
		m.next++
		switch {
		case m.observer != nil:
			m.runObserved(in)
		case in.op == gac.OpPush:
			m.push(in.value)
			continue
		default:
			m.opcodes[in.op%gac.OpCount](m)
		}
		stopped = m.stopped()
	}
	if m.end == "" {
		m.condition = nil
	}
	return !stopped
}

func (m *machine) stopped() bool { return m.end != "" || m.flag(gac.FlagOver|gac.FlagWait) }

func (m *machine) runObserved(in instruction) {
	m.observer(trace.Step{
		Condition:   m.condition.id,
		Instruction: gac.Instruction{Offset: int(in.offset), Op: in.op, Value: in.value},
		Stack:       m.stack[:m.depth:m.depth],
	})
	if in.op == gac.OpPush {
		m.push(in.value)
	} else {
		m.opcodes[in.op](m)
	}
	if m.afterStep != nil {
		m.afterStep()
	}
}
