// Package profiler counts the T-states that each instruction takes, and writes them in pprof's format.
package profiler

import (
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/z80"
)

// Limits on what is kept of the calls. Past them every T-state still counts at its address, with fewer callers.
const (
	maxDepth   = 64
	maxPaths   = 20_000
	maxSamples = 200_000
)

const memorySize = 1 << 16

// path stands for a chain of calls. It indexes Profiler.calls, and 0 is the chain with none.
type path int32

// place is an address, and the chain of calls that led there.
type place struct {
	path    path
	address uint16
}

type cost struct{ instructions, tStates int64 }

// frame is a routine that has not returned.
type frame struct {
	path path
	// sp points at its return address.
	sp uint16
}

// Profiler follows one machine.
type Profiler struct {
	machine *spectrum.Machine
	costs   map[place]*cost
	// calls has the last call of each path, and paths is its index.
	calls []place
	paths map[place]path
	stack []frame
	// entries marks the addresses at which routines began.
	entries [memorySize]bool

	// running is the instruction that has begun, with its opcode, the registers that it found, and when it began.
	running *cost
	opcode  byte
	before  z80.State
	began   uint64
}

// Attach counts from now on. It hooks every address, so the machine runs more slowly, but in just the same way.
func Attach(m *spectrum.Machine) *Profiler {
	p := &Profiler{machine: m, costs: map[place]*cost{}, calls: []place{{}}, paths: map[place]path{}, began: m.Clock()}
	p.before = m.Registers()
	address := p.before.PC
	if p.before.Halted {
		address--
	}
	p.entries[address] = true
	p.running = p.costAt(address)
	begin := p.begin
	for address := range memorySize {
		m.Hook(uint16(address), begin)
	}
	return p
}

// begin is called before each instruction. The one before it has ended, and an interrupt may have come between them.
func (p *Profiler) begin() {
	now := p.machine.Registers()
	elapsed := p.elapsed()
	acknowledgement := int64(0)
	if p.before.IFF1 && !now.IFF1 && p.opcode != opcodeDI {
		acknowledgement = min(acknowledgementLength(now.IM), elapsed)
		p.followStack(p.machine.Word(now.SP), now.SP+2)
		// The handler is not the work of whatever it interrupted, so it has no callers.
		p.enter(0, now.PC, now.SP)
	} else {
		p.followStack(now.PC, now.SP)
	}
	p.running.tStates += elapsed - acknowledgement

	p.running = p.costAt(now.PC)
	p.running.instructions++
	p.running.tStates += acknowledgement
	p.opcode = p.machine.Memory()[now.PC]
	p.before = now
}

// elapsed returns the T-states since it was last called. A recording may set the clock back.
func (p *Profiler) elapsed() int64 {
	last := p.began
	p.began = p.machine.Clock()
	return max(int64(p.began-last), 0)
}

const (
	opcodeDI   = 0xF3
	opcodeCall = 0xCD
	// A conditional CALL and an RST have their condition or target in the other three bits.
	groupMask, groupCall, groupRST = 0xC7, 0xC4, 0xC7
)

func acknowledgementLength(mode uint8) int64 {
	if mode == 2 {
		return 19
	}
	return 13
}

// followStack notes a call or a return by the last instruction, given the PC and SP that it left.
// A routine has returned once its return address is off the stack, however that came about.
func (p *Profiler) followStack(pc, sp uint16) {
	group := p.opcode & groupMask
	if sp == p.before.SP-2 && (p.opcode == opcodeCall || group == groupCall || group == groupRST) {
		p.enter(p.extend(p.before.PC), pc, sp)
		return
	}
	// Taking 1 puts an SP of 0, which is an empty stack at the top of memory, above all others.
	for len(p.stack) > 0 && sp-1 > p.stack[len(p.stack)-1].sp-1 {
		p.stack = p.stack[:len(p.stack)-1]
	}
}

func (p *Profiler) enter(by path, address, sp uint16) {
	p.entries[address] = true
	if len(p.stack) < maxDepth {
		p.stack = append(p.stack, frame{path: by, sp: sp})
	}
}

func (p *Profiler) currentPath() path {
	if len(p.stack) == 0 {
		return 0
	}
	return p.stack[len(p.stack)-1].path
}

// extend returns the present path with one more call.
func (p *Profiler) extend(from uint16) path {
	call := place{path: p.currentPath(), address: from}
	if known, ok := p.paths[call]; ok {
		return known
	}
	if len(p.calls) == maxPaths || len(p.stack) == maxDepth {
		return call.path
	}
	p.paths[call] = path(len(p.calls))
	p.calls = append(p.calls, call)
	return p.paths[call]
}

func (p *Profiler) costAt(address uint16) *cost {
	at := place{path: p.currentPath(), address: address}
	c := p.costs[at]
	if c == nil && len(p.costs) >= maxSamples {
		at.path = 0
		c = p.costs[at]
	}
	if c == nil {
		c = new(cost)
		p.costs[at] = c
	}
	return c
}
