package debug

import (
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/z80"
)

// point is a reason to stop: a breakpoint, a watchpoint, or the goal of one command.
type point struct {
	// number is 0 for a goal.
	number   int
	text     string
	when     expression
	disabled bool

	// A point on the Z80 attaches itself to a machine, and one on the GAC engine matches its events.
	attach func(*target, *point) (removers []func())
	match  func(*target, event) (what string, ok bool)
	// address is set for a breakpoint on an instruction.
	address *uint16
}

// hit is one stop at a point.
type hit struct {
	point *point
	what  string
	// access is set for a watchpoint on memory or a port, and by for one on the game's state.
	access *access
	by     *trace.Step
}

// access is a read or a write of memory or a port.
type access struct {
	address    uint16
	value, old byte
}

// holds reports whether the point's condition is true. One that cannot be worked out stops the machine too.
func (p *point) holds(r *target) bool {
	if p.when == nil {
		return true
	}
	value, err := p.when(r)
	return value != 0 || err != nil
}

func addressPoint(address uint16) *point {
	return &point{address: &address, attach: func(r *target, p *point) []func() {
		return []func(){r.m.Hook(address, func() {
			if !r.stepping && r.now() != r.began && p.holds(r) {
				r.stop(hit{point: p})
			}
		})}
	}}
}

// returnPoint is hit after a return by an address that lies on the stack at sp or a little above.
func returnPoint(sp uint16) *point {
	const deepestFrame = 256
	p := memoryPoint(sp, uint16(min(int(sp)+deepestFrame, 0xFFFF)), watchReads)
	p.when = func(r *target) (int64, error) {
		now := r.m.Registers()
		return truth(now.SP == r.access.address+2 && now.PC == r.m.Word(r.access.address)), nil
	}
	return p
}

type watchMode uint8

const (
	watchReads watchMode = 1 << iota
	watchWrites
	// watchChanges leaves out a write of the value that is already there.
	watchChanges
)

func memoryPoint(first, last uint16, mode watchMode) *point {
	return &point{attach: func(r *target, p *point) (removers []func()) {
		seen := func(c z80.Cycle) {
			a := &access{c.Address, c.Value, r.m.Memory()[c.Address]}
			switch {
			case c.Kind == z80.Read:
				r.stop(hit{point: p, access: a, what: fmt.Sprintf("0x%02X read from 0x%04X", a.value, a.address)})
			case mode&watchWrites != 0 || a.value != a.old:
				r.stop(hit{point: p, access: a, what: fmt.Sprintf("0x%02X written over 0x%02X at 0x%04X", a.value, a.old, a.address)})
			}
		}
		if mode&watchReads != 0 {
			removers = append(removers, r.m.Watch(first, last, z80.Read, seen))
		}
		if mode&^watchReads != 0 {
			removers = append(removers, r.m.Watch(first, last, z80.Write, seen))
		}
		return removers
	}}
}

func portPoint(port, mask uint16, mode watchMode) *point {
	return &point{attach: func(r *target, p *point) []func() {
		return []func(){r.m.WatchPorts(func(a spectrum.PortAccess) {
			wanted, how := watchReads, "read from"
			if a.Write {
				wanted, how = watchWrites, "written to"
			}
			if a.Port&mask == port && mode&wanted != 0 {
				what := fmt.Sprintf("0x%02X %s port 0x%04X at T %d", a.Value, how, a.Port, a.T)
				r.stop(hit{point: p, access: &access{address: a.Port, value: a.Value}, what: what})
			}
		})}
	}}
}

func opcodePoint() *point {
	return &point{match: func(_ *target, e event) (string, bool) { return "", e.kind == eventOpcode }}
}

// conditionPoint is hit at the start of each condition.
func conditionPoint() *point {
	return &point{match: func(r *target, e event) (string, bool) { return "", e.kind == eventOpcode && r.opcode.Offset == 0 }}
}

func firedPoint() *point {
	return &point{match: func(r *target, e event) (string, bool) {
		if e.kind != eventFired {
			return "", false
		}
		return r.opcode.Condition.String() + " fires", true
	}}
}

// only narrows a point to one condition.
func (p *point) only(id gac.ConditionID) *point {
	match := p.match
	p.match = func(r *target, e event) (string, bool) {
		if r.opcode.Condition != id {
			return "", false
		}
		return match(r, e)
	}
	return p
}

// anyNumber stands for every message, room, marker or the like.
const anyNumber = -1

// namer puts a number into words, such as: room 2 cellar.
type namer func(gac.Ref, int) string

// showingPoint is hit when a message, a room or a picture is about to be shown.
func showingPoint(ref gac.Ref, number int, name namer) *point {
	kind := map[gac.Ref]eventKind{gac.RefMessage: eventMessage, gac.RefRoom: eventRoom, gac.RefPicture: eventPicture}[ref]
	return &point{match: func(_ *target, e event) (string, bool) {
		if e.kind != kind || number != anyNumber && number != e.number {
			return "", false
		}
		return "about to show " + name(ref, e.number), true
	}}
}

// changePoint is hit when a marker, a counter, an object's place or the player's has changed.
func changePoint(ref gac.Ref, number int, name namer) *point {
	first, last := number, number
	if number == anyNumber {
		// The turn counters change all the time.
		counts := map[gac.Ref]int{
			gac.RefMarker: gac.MarkerCount, gac.RefCounter: gac.CounterTurnsLow, gac.RefObject: gac.ObjectCount,
			gac.RefRoom: 1, // the player's
		}
		first = 0
		last = counts[ref] - 1
	}
	return &point{match: func(r *target, e event) (what string, ok bool) {
		if e.kind != eventChange {
			return "", false
		}
		now := gac.ReadState(r.m.Memory())
		for n := first; n <= last; n++ {
			if old := valueOf(&r.state, ref, n); old != valueOf(&now, ref, n) {
				if ok {
					what += "; "
				}
				what += describeValue(&now, ref, n, name) + ", and was " + valueText(ref, old, name)
				ok = true
			}
		}
		return what, ok
	}}
}

func failed(end trace.End) bool { return end == trace.EndError || end == trace.EndHang }

// turnPoint is hit when the engine comes to rest in a way that is wanted.
func turnPoint(wanted func(trace.End) bool) *point {
	return &point{match: func(_ *target, e event) (string, bool) {
		if e.kind != eventTurn || !wanted(e.record.End) {
			return "", false
		}
		return describeEnd(e.record.End, e.record.Reason), true
	}}
}

func describeEnd(end trace.End, reason trace.Reason) string {
	switch end {
	case trace.EndPrompt:
		return "The game is waiting for a line."
	case trace.EndKey:
		return "The game is waiting for the answer to QUIT."
	case trace.EndName:
		return "The game is waiting for a file name."
	case trace.EndOver:
		return "The game is over."
	case trace.EndError:
		return "The game has failed: " + string(reason) + "."
	case trace.EndHang:
		return "The game has crashed."
	}
	return "The program is waiting for a key."
}
