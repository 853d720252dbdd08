package romswap

import (
	"encoding/binary"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
)

// A ROM copies its table of channels to RAM as it starts. No game uses channel R, so the address of that channel's
// routine is a stamp that tells which ROM a snapshot was taken on. The firmware's games have Sinclair's.
const (
	sinclairStamp = 0x0F81
	channelSize   = 5 // two addresses and a letter
	stampOffset   = 2 * channelSize
)

// isChannelTable reports whether some bytes begin with the four standard channels.
func isChannelTable(data []byte) bool {
	for i, letter := range []byte("KSRP") {
		if at := (i+1)*channelSize - 1; at >= len(data) || data[at] != letter {
			return false
		}
	}
	return true
}

func stampOf(rom roms.ROM) uint16 {
	if rom.Kind != roms.Sinclair && rom.Kind != roms.Builtin {
		for at := range rom.Data {
			if isChannelTable(rom.Data[at:]) {
				return binary.LittleEndian.Uint16(rom.Data[at+stampOffset:])
			}
		}
	}
	return sinclairStamp
}

func stampOn(m *spectrum.Machine) uint16 {
	if table := m.Word(sysvar.Chans); isChannelTable(m.Memory()[table:]) && m.Word(table+stampOffset) < memmap.RAM {
		return m.Word(table + stampOffset)
	}
	return sinclairStamp
}

// stamp keeps the stamp true when a game moves to another ROM.
func stamp(m *spectrum.Machine, rom roms.ROM) {
	if table := m.Word(sysvar.Chans); table >= memmap.RAM && isChannelTable(m.Memory()[table:]) && stampOn(m) != stampOf(rom) {
		m.SetWord(table+stampOffset, stampOf(rom))
	}
}
