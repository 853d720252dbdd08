package spectrum

import (
	"slices"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/z80"
)

// PortAccess is one read or write of a port, at a T-state within the frame.
type PortAccess struct {
	Port  uint16
	Value byte
	Write bool
	T     int
}

// attachments are the callbacks on a machine. Each list is replaced, never changed in place,
// so a callback may attach and detach while the list is being walked.
type attachments struct {
	hooks      map[uint16][]*callback[func()]
	watches    []*watch
	portCalls  []*callback[func(PortAccess)]
	outCalls   []*callback[func(PortAccess)]
	frameCalls []*callback[func()]
	saveCalls  []*callback[func([]byte)]
	mic        mic
	// recorder is set while a recording is being made.
	recorder *recorder
	// removeTraps takes the tape traps off the ROM.
	removeTraps []func()
	// deviceHooks remove the hooks that the devices have set.
	deviceHooks []func()
}

// callback gives a function an identity, by which it is removed.
type callback[F any] struct{ call F }

type watch struct {
	first, last uint16
	kind        z80.CycleKind
	call        func(z80.Cycle)
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
}

func attach[T comparable](list *[]T, item T) (remove func()) {
	*list = append(slices.Clip(*list), item)
	return func() { *list = without(*list, item) }
}

// Hook calls a function whenever the instruction at an address is about to run. The function may
// change registers and memory, and call [Machine.Stop]. If it moves PC, later hooks there are skipped.
func (m *Machine) Hook(address uint16, call func()) (remove func()) {
	if m.hooks == nil {
		m.hooks = map[uint16][]*callback[func()]{}
	}
	hook := &callback[func()]{call}
	m.hooks[address] = append(slices.Clip(m.hooks[address]), hook)
	m.cpu.Mark(address, address, z80.Break)
	return func() {
		m.hooks[address] = without(m.hooks[address], hook)
		if len(m.hooks[address]) == 0 {
			delete(m.hooks, address)
			m.cpu.Unmark(address, address, z80.Break)
		}
	}
}

func (m *Machine) runHooks() {
	m.hooksDone = true
	for _, hook := range m.hooks[m.cpu.PC()] {
		hook.call()
		if !m.hooksDone {
			return
		}
	}
}

var watchMarks = [...]z80.Mark{
	z80.Fetch:   z80.WatchOther,
	z80.Read:    z80.WatchRead,
	z80.Write:   z80.WatchWrite,
	z80.Idle:    z80.WatchOther,
	z80.Refresh: z80.WatchRefresh,
}

// Watch calls a function for each cycle of one kind at the addresses from first to last, in the middle
// of the instruction and before a write takes effect. The function may look, and call [Machine.Stop].
func (m *Machine) Watch(first, last uint16, kind z80.CycleKind, call func(z80.Cycle)) (remove func()) {
	w := &watch{first, last, kind, call}
	detach := attach(&m.watches, w)
	m.cpu.Mark(w.firstMarked(), last, watchMarks[kind])
	return func() {
		detach()
		m.remark(w.firstMarked(), last)
	}
}

// firstMarked allows for the CPU's looking for a refresh mark at the start of a page.
func (w *watch) firstMarked() uint16 {
	if w.kind == z80.Refresh {
		return w.first &^ 0xff
	}
	return w.first
}

// remark sets the watch marks of some addresses to what is still needed.
func (m *Machine) remark(first, last uint16) {
	m.cpu.Unmark(first, last, z80.WatchRead|z80.WatchWrite|z80.WatchOther|z80.WatchRefresh)
	for _, w := range m.watches {
		m.cpu.Mark(max(w.firstMarked(), first), min(w.last, last), watchMarks[w.kind])
	}
	if m.video != nil {
		m.cpu.Mark(max(memmap.RAM, first), min(memmap.ScreenEnd-1, last), z80.WatchWrite)
	}
	if m.snows() {
		m.cpu.Mark(max(memmap.RAM, first), min(memmap.UpperRAM-1, last), z80.WatchRefresh)
	}
}

// WatchPorts calls a function for each IN and OUT, in the middle of the instruction.
func (m *Machine) WatchPorts(call func(PortAccess)) (remove func()) {
	return attach(&m.portCalls, &callback[func(PortAccess)]{call})
}

// WatchOuts is [Machine.WatchPorts] for OUT alone, and so does not slow a program that waits for a key.
func (m *Machine) WatchOuts(call func(PortAccess)) (remove func()) {
	return attach(&m.outCalls, &callback[func(PortAccess)]{call})
}

// OnFrame calls a function after each frame, before the next one's interrupt.
func (m *Machine) OnFrame(call func()) (remove func()) {
	return attach(&m.frameCalls, &callback[func()]{call})
}

// OnSave calls a function with each block that is saved, from its flag to its checksum. A block that
// a program sounds out itself counts if it has the ROM's timings, and comes within two frames of its end.
func (m *Machine) OnSave(call func(block []byte)) (remove func()) {
	return attach(&m.saveCalls, &callback[func([]byte)]{call})
}
