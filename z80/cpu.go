package z80

// CPU is a Z80 with its memory and clock. It is a flat value: a copy is an independent processor
// that shares only the Bus and the contention table. The zero value is ready to run from address 0.
type CPU struct {
	a, f, q                    uint8
	bc, de, hl, sp, pc, wz     uint16
	ix, iy                     uint16
	altAF, altBC, altDE, altHL uint16
	rOffset, rBit7, im         uint8
	iff1, iff2, halted         bool
	stepping, stopped          bool
	showsRefresh               bool
	fetches                    uint64
	afterEI, afterLoadIR       latch
	limit                      int
	// refreshPage is I as the high byte of an address.
	refreshPage uint16
	// keptPC holds the pc of the running instruction during a call.
	keptPC uint16
	// anchor holds the idle search's Break while anchored is set. searchIn counts down to the next search.
	anchor     uint16
	anchored   bool
	searchIn   uint8
	contention *Contention

	// T is the clock, in T-states. The owner may set it between runs, as at the end of a frame.
	T int
	// Bus takes port accesses and watched cycles. With none, ports read FF.
	Bus Bus
	// Memory is the address space. Writing it here takes no time and ignores marks.
	Memory [1 << 16]byte

	marks [1 << 16]Mark
}

// Reset does what the RESET pin does. AF and SP read FFFF afterwards; the other pairs keep their values.
func (c *CPU) Reset() {
	s := c.State()
	c.SetState(State{
		AF: 0xffff, SP: 0xffff, BC: s.BC, DE: s.DE, HL: s.HL, IX: s.IX, IY: s.IY,
		AltAF: s.AltAF, AltBC: s.AltBC, AltDE: s.AltDE, AltHL: s.AltHL,
	})
}

// PC returns the program counter. During a call to the Bus it points past the bytes of the
// instruction that have been read so far.
func (c *CPU) PC() uint16 { return c.pc }

// Fetches counts opcode fetches, as the R register does but without wrapping.
func (c *CPU) Fetches() uint64 { return c.fetches }

// Run executes whole instructions until the clock reaches until, or the Bus calls [CPU.Stop].
// It reports true if it ended instead at an address marked [Break], with that instruction still to run.
func (c *CPU) Run(until int) (atBreak bool) {
	c.stopped = false
	if c.showsRefresh != c.refreshWatched() {
		c.toggleRefresh()
	}
	if !c.halted && until-c.T >= shortestIdleRun && c.runIdle(until) {
		return true
	}
	if c.limit = until; !c.halted && !c.stopped && c.execute() {
		return true
	}
	if c.halted && !c.stopped {
		c.limit = until
		c.sleep()
	}
	return false
}

// Step executes one instruction, even at an address marked [Break], or one cycle of a HALT.
func (c *CPU) Step() {
	c.stepping = true
	c.Run(c.T + 1)
	c.stepping = false
}

// Stop makes [CPU.Run] return after the current instruction. It is for the Bus to call.
func (c *CPU) Stop() { c.limit, c.stopped = 0, true }

// ignorePrefix follows a DD or FD that does not change the opcode at pc. Before another prefix it stands alone,
// and no interrupt can follow it. Any other opcode runs at once, as part of the same instruction.
func (c *CPU) ignorePrefix(pc uint16, t int) (next uint16, end int) {
	if op := c.Memory[pc]; op == 0xdd || op == 0xed || op == 0xfd {
		c.q = 0
		c.afterEI.set(c)
		return pc, t
	}
	limit, stepping := c.limit, c.stepping
	c.pc, c.T = pc, t
	c.limit, c.stepping = t+1, true
	c.execute()
	c.stepping = stepping
	if !c.stopped && !c.halted {
		c.limit = limit
	}
	return c.pc, c.T
}

// sleep runs the opcode fetches of a halted CPU, which are from the address after the HALT.
func (c *CPU) sleep() {
	if c.marks[c.pc]&cycleMarks == 0 && c.T < c.limit {
		cycles := (c.limit - c.T + 3) / 4
		c.T += 4 * cycles
		c.fetches += uint64(cycles)
	}
	for c.T < c.limit {
		c.T = c.markedFetch(c.pc, c.T) + 4
		c.fetches++
	}
}
