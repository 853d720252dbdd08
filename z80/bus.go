package z80

import "encoding/binary"

// Bus is what lies outside the CPU and its memory.
type Bus interface {
	// In and Out run an I/O cycle that starts at T-state start, and return when it ends:
	// four T-states later, plus any that the hardware adds.
	In(port uint16, start int) (value byte, end int)
	Out(port uint16, value byte, start int) (end int)
	// Watch is told of each cycle at a watched address, before a write takes effect.
	Watch(Cycle)
}

// CycleKind says what a machine cycle does.
type CycleKind uint8

// The kinds of memory cycle.
const (
	// Fetch reads an opcode or a prefix, in 4 T-states.
	Fetch CycleKind = iota
	// Read reads an operand or data, in 3 T-states.
	Read
	// Write takes 3 T-states.
	Write
	// Idle is one T-state of inner work, with an address left on the bus.
	Idle
	// Refresh is the second half of a Fetch. Its address is I and R, as R was before the fetch, and its T is the fetch's.
	Refresh
)

// Cycle is one watched machine cycle.
type Cycle struct {
	Kind    CycleKind
	Value   byte
	Address uint16
	// T is when the cycle starts, after any contention.
	T int
}

// Mark is a set of things that are special about an address.
type Mark uint8

// The marks.
const (
	// Contended delays each cycle by the contention table.
	Contended Mark = 1 << iota
	// ReadOnly makes writes take their time and change nothing.
	ReadOnly
	// Break ends a run before an instruction that starts here.
	Break
	// WatchRead shows Read cycles to the Bus.
	WatchRead
	// WatchWrite shows Write cycles to the Bus.
	WatchWrite
	// WatchOther shows Fetch and Idle cycles to the Bus.
	WatchOther
	// WatchRefresh, on the first address of a page of 256, shows that page's Refresh cycles to the Bus.
	WatchRefresh
	refreshing
)

// The marks that each kind of cycle has to look at.
const (
	cycleMarks = Contended | WatchOther | refreshing
	startMarks = cycleMarks | Break
	readMarks  = Contended | WatchRead
	writeMarks = Contended | ReadOnly | WatchWrite
)

// Mark adds marks to the addresses from first to last.
func (c *CPU) Mark(first, last uint16, marks Mark) {
	if marks&Contended != 0 && c.contention == nil {
		c.contention = new(Contention)
	}
	for address := int(first); address <= int(last); address++ {
		c.marks[address] |= marks
	}
}

// Unmark takes marks off the addresses from first to last.
func (c *CPU) Unmark(first, last uint16, marks Mark) {
	for address := int(first); address <= int(last); address++ {
		c.marks[address] &^= marks
	}
}

// Contention gives, for each T-state, how long a cycle at a [Contended] address must wait to start.
// The clock indexes it modulo its length.
type Contention [1 << 17]uint8

// SetContention sets the table, which is only read and so may be shared.
func (c *CPU) SetContention(table *Contention) { c.contention = table }

func (c *CPU) delay(t int) int { return int(c.contention[t&(len(c.contention)-1)]) }

// delays returns those of the eight T-states from t, which covers any run of Idle cycles, as one number.
func (c *CPU) delays(t int) uint64 {
	return binary.LittleEndian.Uint64(c.contention[min(t&(len(c.contention)-1), len(c.contention)-8):])
}

// contendedIdle returns when count Idle cycles at a contended address end.
func (c *CPU) contendedIdle(count, t int) int {
	for range count {
		t += c.delay(t) + 1
	}
	return t
}

// The functions below are the whole rule for each kind of cycle. The instructions hold inline copies
// of the two common cases, an unmarked address and one that is only contended.

// begin returns when a cycle that is due at t starts, and shows it to the Bus if it is watched.
func (c *CPU) begin(kind CycleKind, watch Mark, pc, address uint16, value uint8, t int) int {
	marks := c.marks[address]
	if marks&Contended != 0 {
		t += c.delay(t)
	}
	if marks&watch != 0 && c.Bus != nil {
		c.beforeBus(pc)
		c.Bus.Watch(Cycle{Kind: kind, Address: address, Value: value, T: t})
	}
	return t
}

func (c *CPU) beforeBus(pc uint16) {
	c.pc = pc
	c.dropAnchor()
}

// markedFetch returns when the fetch starts.
func (c *CPU) markedFetch(pc uint16, t int) int {
	t = c.begin(Fetch, WatchOther, pc, pc, c.Memory[pc], t)
	if c.showsRefresh {
		c.showRefresh(pc, t)
	}
	return t
}

// markedRead returns when the read starts.
func (c *CPU) markedRead(pc, address uint16, t int) int {
	return c.begin(Read, WatchRead, pc, address, c.Memory[address], t)
}

// markedWrite does the write and returns when it ends.
func (c *CPU) markedWrite(pc, address uint16, value uint8, t int) int {
	// This is begin, spelt out because every write to a screen that is being drawn comes here.
	marks := c.marks[address]
	if marks&Contended != 0 {
		t += c.delay(t)
	}
	if marks&WatchWrite != 0 && c.Bus != nil {
		c.beforeBus(pc)
		c.Bus.Watch(Cycle{Kind: Write, Address: address, Value: value, T: t})
	}
	if c.marks[address]&ReadOnly == 0 {
		c.Memory[address] = value
	}
	return t + 3
}

// markedIdle runs count Idle cycles and returns when they end.
func (c *CPU) markedIdle(pc, address uint16, count, t int) int {
	if c.marks[address]&cycleMarks == Contended {
		if c.delays(t) == 0 {
			return t + count
		}
		return c.contendedIdle(count, t)
	}
	for range count {
		t = c.begin(Idle, WatchOther, pc, address, 0, t) + 1
	}
	return t
}

func (c *CPU) markedIdleAfterFetch(pc uint16, count, t int) int {
	return c.markedIdle(pc, c.refreshAddress(), count, t)
}

// refreshAddress is what a fetch leaves on the bus. Only I matters to contention.
func (c *CPU) refreshAddress() uint16 { return c.refreshPage | uint16(c.r()) }

func (c *CPU) read(pc, address uint16, t int) (value uint8, end int) {
	t = c.markedRead(pc, address, t)
	return c.Memory[address], t + 3
}

func (c *CPU) in(pc, port uint16, t int) (value uint8, end int) {
	if c.Bus == nil {
		return 0xff, t + 4
	}
	c.beforeBus(pc)
	return c.Bus.In(port, t)
}

func (c *CPU) out(pc, port uint16, value uint8, t int) (end int) {
	if c.Bus == nil {
		return t + 4
	}
	c.beforeBus(pc)
	return c.Bus.Out(port, value, t)
}
