package z80

// copyAhead runs the rounds of an LDIR or LDDR (step is 1 or FFFF) that need no decision: those that
// will repeat, start before the limit, and touch only ordinary memory. It is entered between two
// rounds, with pc on the instruction, and returns the clock.
func (c *CPU) copyAhead(pc, step uint16, t int) int {
	if (c.marks[pc]|c.marks[pc+1])&startMarks != 0 || c.Memory[pc] != 0xed || c.Memory[pc+1] != 0xb0|uint8(step)&8 {
		return t
	}
	from, to, count := c.hl, c.de, c.bc
	for count != 1 && t < c.limit && to-pc > 1 {
		source, target := c.marks[from]&readMarks, c.marks[to]&writeMarks
		if (source|target)&^Contended != 0 {
			break
		}
		t += 8
		if source != 0 {
			t += c.delay(t)
		}
		t += 3
		if target == 0 {
			t += 10
		} else {
			t += c.delay(t) + 3
			for range 7 {
				t += c.delay(t) + 1
			}
		}
		c.Memory[to] = c.Memory[from]
		from, to, count = from+step, to+step, count-1
	}
	// A repeating round's flags and MEMPTR do not depend on the data, so they stand.
	c.fetches += 2 * uint64(c.bc-count)
	c.hl, c.de, c.bc = from, to, count
	return t
}
