package ula

import (
	"sync"

	"github.com/zxgac/zxgac/z80"
)

// The clock and the frame, in T-states.
const (
	ClockRate   = 3_500_000
	FrameLength = 312 * lineLength

	lineLength = 224
	// The beam crosses the paper in 128 T-states, 4 to a cell of 8 pixels.
	paperLength = 128
	cellLength  = 4
	paperLines  = 192
)

// Timing says when the ULA draws, counted from its interrupt.
type Timing uint8

// Most machines are early when cold; some slip by one T-state as they warm up.
const (
	Early Timing = iota
	Late
)

// InterruptLength is how long INT stays low. On a late machine it falls one T-state sooner and rises as before.
func (tm Timing) InterruptLength() int { return 32 + int(tm) }

// firstPixel is when the beam reaches the top left of the paper.
func (tm Timing) firstPixel() int { return 14336 + int(tm) }

var contention = [...]func() *z80.Contention{
	Early: sync.OnceValue(Early.buildContention),
	Late:  sync.OnceValue(Late.buildContention),
}

// Contention returns the delays at addresses 4000 to 7FFF. The table is shared: do not change it.
func (tm Timing) Contention() *z80.Contention { return contention[tm]() }

// The ULA reads two cells in every 8 T-states, and stops the CPU's clock for the first 6.
func (tm Timing) buildContention() *z80.Contention {
	table := new(z80.Contention)
	for line := range paperLines {
		for x := range paperLength {
			table[tm.firstPixel()-1+line*lineLength+x] = uint8(max(6-x%8, 0))
		}
	}
	return table
}

// PortCycle times an I/O cycle: when a write reaches the port, and when the cycle ends. A read
// samples the bus in the last T-state. The ULA holds the clock for its own port, which is any even one,
// and for any port that looks like a contended address.
func PortCycle(delays *z80.Contention, port uint16, start int) (write, end int) {
	wait := func(t int) int { return t + int(delays[t&(len(delays)-1)]) }
	looksContended := port>>14 == 1
	write = start + 1
	if looksContended {
		write = wait(start) + 1
	}
	switch {
	case port&1 == 0:
		return write, wait(write) + 3
	case looksContended:
		return write, wait(wait(wait(write)+1)+1) + 1
	}
	return write, write + 3
}

// FloatingBus returns what a port that nothing answers reads at time t: the byte that the ULA is
// fetching from the screen, or FF.
func (tm Timing) FloatingBus(screen *Screen, t int) byte {
	t -= tm.firstPixel() + 2
	line, x := t/lineLength, t%lineLength
	if t < 0 || line >= paperLines || x >= paperLength || x&4 != 0 {
		return 0xff
	}
	column := x/8*2 + x>>1&1
	if x&1 == 0 {
		return screen[PixelRow(line)+column]
	}
	return screen[attributeRow(line)+column]
}
