package z80

import "bytes"

// A loop is idle if one lap leaves every register but R, and all of memory, as it found them, and
// neither reads R nor calls the Bus. Every later lap must then run the same instructions, and wherever
// the contention table repeats itself they take the same time, so they need only be counted.
const (
	// shortestIdleRun is the least run, in T-states, that repays the search.
	shortestIdleRun = 20_000
	// settleTime lets the interrupt routine that usually begins a run get back to the loop.
	settleTime = 2_000
	// A lap may pass its starting address several times, as when that is in a subroutine.
	longestLap, mostPasses = 2_000, 8
	// busyRuns is how many runs go by without a search after one has failed.
	busyRuns = 15
)

// idleSearch follows the laps of a loop, by a temporary Break at its anchor.
type idleSearch struct {
	*CPU
	until int
	// atBreak is set if the run has met somebody else's Break.
	atBreak bool
	// lapFetches is the length of the last lap.
	lapFetches uint64
}

// runIdle runs the first part of a long run, and as much more as it can skip.
func (c *CPU) runIdle(until int) (atBreak bool) {
	if c.searchIn > 0 {
		c.searchIn--
		return false
	}
	c.limit = c.T + settleTime
	if atBreak = c.execute(); atBreak || c.halted || c.stopped || c.marks[c.pc]&Break != 0 {
		return atBreak
	}
	s := idleSearch{CPU: c, until: until}
	c.anchor, c.anchored = c.pc, true
	c.marks[c.anchor] |= Break
	if s.lap() && s.lapKeepsMemory() {
		s.skipLaps()
	} else {
		c.searchIn = busyRuns
	}
	c.dropAnchor()
	return s.atBreak
}

// dropAnchor ends any search. It is called when the loop uses R or the Bus, and so is not idle.
func (c *CPU) dropAnchor() {
	if c.anchored {
		c.marks[c.anchor] &^= Break
		c.anchored = false
	}
}

// lap runs until the registers are as they were, and reports whether that came soon with nothing else involved.
func (s *idleSearch) lap() bool {
	start, end := s.withoutR(), min(s.T+longestLap, s.until)
	firstFetch := s.fetches
	for range mostPasses {
		if !s.toAnchor(end) {
			return false
		}
		if s.withoutR() == start {
			s.lapFetches = s.fetches - firstFetch
			return true
		}
	}
	return false
}

// nextLap runs a lap of a loop that is known to be idle, and reports whether there was time for it.
func (s *idleSearch) nextLap() bool {
	for last := s.fetches + s.lapFetches; s.fetches < last; {
		if !s.toAnchor(s.until) {
			return false
		}
	}
	return true
}

func (s *idleSearch) withoutR() State {
	state := s.State()
	state.R = 0
	return state
}

func (s *idleSearch) toAnchor(end int) bool {
	if s.T >= end {
		return false
	}
	s.limit, s.stepping = s.T+1, true
	s.execute()
	s.stepping = false
	if s.halted || !s.anchored {
		return false
	}
	s.limit = end
	if !s.execute() {
		return false
	}
	s.atBreak = !s.anchored || s.pc != s.anchor
	return !s.atBreak
}

func (s *idleSearch) lapKeepsMemory() bool {
	before := s.Memory
	return s.lap() && before == s.Memory
}

// skipLaps looks for a number of laps whose timing repeats, by Brent's method, and skips while it does.
func (s *idleSearch) skipLaps() {
	for laps := 1; ; laps *= 2 {
		t, fetches := s.T, s.fetches
		for range laps {
			if !s.nextLap() {
				return
			}
			if s.skip(s.T-t, s.fetches-fetches) {
				laps = 1
				break
			}
		}
	}
}

// skip counts off further stretches like the one just run, and reports whether there were any.
func (s *idleSearch) skip(period int, fetches uint64) bool {
	count := 0
	for t := s.T; t+period <= s.until && s.contentionRepeats(t, period); t += period {
		count++
	}
	if count == 0 {
		return false
	}
	state := s.State()
	s.T += count * period
	s.fetches += uint64(count) * fetches
	state.R = s.r()
	s.SetState(state)
	return true
}

// contentionRepeats reports whether the period after t is contended as the one before it was.
func (c *CPU) contentionRepeats(t, period int) bool {
	if c.contention == nil {
		return true
	}
	return t >= period && t+period <= len(c.contention) && bytes.Equal(c.contention[t-period:t], c.contention[t:t+period])
}
