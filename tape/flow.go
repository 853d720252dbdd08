package tape

// flow is all that decides which block comes next. TZX nests neither loops nor calls,
// though one may hold the other.
type flow struct {
	index int
	// loopsLeft more passes start at loopStart.
	loopStart, loopsLeft int
	// caller is the call block that is waiting for a return, and calls counts its calls so far, or is 0.
	caller, calls int
}

// enter starts a block, or ends the tape if there is no such block.
func (c *Cursor) enter(index int) {
	c.phase = phaseSignal
	c.played = 0
	c.code = 0
	c.bit = 0
	c.pulse = 0
	if blocks := c.tape.Blocks; index >= 0 && index < len(blocks) && c.steps <= maxSteps {
		c.flow.index, c.block = index, &blocks[index]
	} else {
		c.flow.index, c.block = len(blocks), nil
	}
}

// advance moves to the block that plays after this one.
func (c *Cursor) advance() {
	f, b := &c.flow, c.block
	next := f.index + 1
	switch b.kind {
	case kindJump:
		next = f.index + int(b.jumps[0])
		if next <= f.index && c.isLooping() {
			next = -1
		}
	case kindLoop:
		f.loopStart = next
		f.loopsLeft = int(b.loops) - 1
	case kindLoopEnd:
		if f.loopsLeft > 0 {
			f.loopsLeft--
			next = f.loopStart
		}
	case kindCall:
		f.caller, f.calls = f.index, 0
		next = c.nextCall()
		if c.isLooping() {
			next = -1
		}
	case kindReturn:
		if f.calls > 0 {
			next = c.nextCall()
		}
	}
	c.steps++
	c.enter(next)
}

func (c *Cursor) nextCall() int {
	f := &c.flow
	targets := c.tape.Blocks[f.caller].jumps
	if f.calls == len(targets) {
		f.calls = 0
		return f.caller + 1
	}
	f.calls++
	return f.caller + int(targets[f.calls-1])
}

// isLooping reports that the tape has been in this very state before, by Brent's method.
func (c *Cursor) isLooping() bool {
	if c.jumps > 0 && c.flow == c.seen {
		return true
	}
	c.jumps++
	if c.jumps&(c.jumps-1) == 0 {
		c.seen = c.flow
	}
	return false
}
