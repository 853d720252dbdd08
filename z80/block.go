package z80

// copyAhead runs the rounds of an LDIR or LDDR (step is 1 or FFFF) that need no decision: those that
// will repeat, start before the limit, and touch only memory that is ordinary but for a watch on writes.
// It is entered between two rounds, with pc on the instruction, and returns the clock.
func (c *CPU) copyAhead(pc, step uint16, t int) int {
	if (c.marks[pc]|c.marks[pc+1])&startMarks != 0 || c.Memory[pc] != 0xed || c.Memory[pc+1] != 0xb0|uint8(step)&8 {
		return t
	}
	// A repeating round's flags and MEMPTR do not depend on the data, so they stand.
	for c.bc != 1 && t < c.limit && c.de-pc > 1 {
		from, to := c.hl, c.de
		source, target := c.marks[from]&readMarks, c.marks[to]&(writeMarks|cycleMarks)
		if source&^Contended|target&^(Contended|WatchWrite) != 0 {
			break
		}
		c.hl = from + step
		c.de = to + step
		c.bc--
		c.fetches += 2
		t += 8
		if source != 0 {
			t += c.delay(t)
		}
		t += 3
		// The write and the seven Idle cycles after it are at the same address.
		contended := target&Contended != 0 && (c.delays(t)|c.delays(t+2)) != 0
		if contended {
			t += c.delay(t)
		}
		value := c.Memory[from]
		if target&WatchWrite != 0 && c.Bus != nil {
			c.beforeBus(pc + 2)
			c.Bus.Watch(Cycle{Kind: Write, Address: to, Value: value, T: t})
		}
		c.Memory[to] = value
		if contended {
			t = c.contendedIdle(7, t+3)
		} else {
			t += 10
		}
	}
	return t
}
