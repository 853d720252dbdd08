package snapshot

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/zxgac/zxgac/internal/base/memmap"
)

// memory is the way in which a machine arranges its RAM.
type memory uint8

const (
	memoryOther memory = iota
	memory16K
	memory48K
	memory128K
	memoryPlus3
)

type machine struct {
	name   string
	memory memory
}

var (
	spectrum16K  = machine{"ZX Spectrum 16K", memory16K}
	spectrum48K  = machine{"ZX Spectrum 48K", memory48K}
	spectrum128K = machine{"ZX Spectrum 128K", memory128K}
	plus2        = machine{"ZX Spectrum +2", memory128K}
	plus2A       = machine{"ZX Spectrum +2A", memoryPlus3}
	plus3        = machine{"ZX Spectrum +3", memoryPlus3}
	pentagon     = machine{"Pentagon 128", memory128K}
	scorpion     = machine{"Scorpion ZS 256", memory128K}
	tc2048       = machine{name: "Timex TC2048"}
	tc2068       = machine{name: "Timex TC2068"}
	ts2068       = machine{name: "Timex TS2068"}
)

func unknownMachine(id byte) machine {
	return machine{name: fmt.Sprintf("machine of unknown type %d", id)}
}

// Bits of the paging ports.
const (
	pageBank     = 0x07 // of 0x7FFD
	pageShadow   = 0x08
	pageBasicROM = 0x10
	pageLocked   = 0x20
	plus3AllRAM  = 0x01 // of 0x1FFD
	plus3HighROM = 0x04
)

// banks48K are the banks of a 128K that stand for the three pages of a 48K.
var banks48K = [3]int{5, 2, 0}

// banked is the memory of any machine, numbered as on a 128K.
type banked struct {
	machine
	// offset is where the file names the machine.
	offset             int
	banks              [8][]byte
	port7FFD, port1FFD byte
	addOns             addOns
}

func (b *banked) refusal(why string) *UnsupportedError {
	return &UnsupportedError{
		Offset: int64(b.offset), Machine: b.name,
		Reason: fmt.Sprintf("this is a snapshot of a %s%s; only the 16K and 48K Spectrum are emulated", b.name, why),
	}
}

// fill gives a snapshot its RAM, or says why a 48K cannot run it. The file ends at end.
func (b *banked) fill(s *Snapshot, end int) error {
	if b.memory == memoryOther {
		return b.refusal("")
	}
	if b.memory == memory16K {
		s.Model = Spectrum16K
	}
	err := b.copyPages(s, end)
	if b.memory < memory128K || b.locked() {
		return cmp.Or(err, b.addOns.check(s))
	}
	refusal := b.refusal(" that is not locked in 48K mode")
	if err == nil {
		refusal.Paged = s
	}
	return refusal
}

func (b *banked) copyPages(s *Snapshot, end int) error {
	for page, bank := range b.paged() {
		data := b.banks[bank]
		if data == nil && (b.memory != memory16K || page == 0) {
			return malformed(end, "the snapshot is truncated: it has no memory for address 0x%04X", memmap.RAM+page*pageSize)
		} else if data == nil {
			data = bytes.Repeat([]byte{0xFF}, pageSize)
		}
		copy(s.page(page), data)
	}
	return nil
}

// paged returns the banks from address 0x4000 up.
func (b *banked) paged() [3]int {
	switch {
	case b.memory == memoryPlus3 && b.port1FFD&plus3AllRAM != 0:
		allRAMLayouts := [4][3]int{{1, 2, 3}, {5, 6, 7}, {5, 6, 3}, {7, 6, 3}}
		return allRAMLayouts[b.port1FFD>>1&3]
	case b.memory >= memory128K:
		return [3]int{5, 2, int(b.port7FFD & pageBank)}
	}
	return banks48K
}

// locked reports a machine that can no longer page, with 48K BASIC, the usual screen and three distinct banks.
func (b *banked) locked() bool {
	if b.memory == memoryPlus3 && b.port1FFD&(plus3AllRAM|plus3HighROM) != plus3HighROM {
		return false
	}
	top := b.port7FFD & pageBank
	return b.port7FFD&(pageLocked|pageBasicROM|pageShadow) == pageLocked|pageBasicROM && top != 5 && top != 2
}
