package snapshot

import (
	"bytes"

	"github.com/zxgac/zxgac/internal/base/binread"
)

// AY is the sound chip of a Melodik, or of a 128K machine that is locked in 48K mode.
type AY struct {
	Present bool
	// Selected is the register that the next read or write is for, 0 to 15.
	Selected  uint8
	Registers [16]byte
}

// KeyJoystick is a joystick interface that a program reads as keys.
type KeyJoystick uint8

// The interfaces.
const (
	NoKeyJoystick KeyJoystick = iota
	Sinclair1
	Sinclair2
	Cursor
)

const (
	szxFullerBox = 0x01 // of AY
	szxMelodik   = 0x02
	szxPrinterOn = 0x01 // of ZXPR

	z80Melodik   = 0x04 // of byte 37
	z80FullerBox = 0x40 // the same, with z80Melodik

	// szxCreatorSize is a CRTR block's name and version. What follows is the creator's own.
	szxCreatorSize = 36
	szxCreator     = "zxgac"

	fullerBox = "a Fuller Box"
)

// szxKeyJoysticks has the format's number for each interface.
var szxKeyJoysticks = map[KeyJoystick]byte{Cursor: 2, Sinclair1: 3, Sinclair2: 4}

// readAY reads the chip's registers, which both formats lay out alike.
func readAY(r *binread.Reader) AY {
	ay := AY{Present: true, Selected: r.Byte() & 0x0F}
	copy(ay.Registers[:], r.Bytes(len(ay.Registers)))
	return ay
}

func (a AY) bytes() []byte { return append([]byte{a.Selected}, a.Registers[:]...) }

// plugAY gives a snapshot the chip that its file holds, if the machine has one at the 128K's ports.
func (b *banked) plugAY(s *Snapshot, ay AY, melodik, fuller bool, offset int) {
	switch {
	case b.memory >= memory128K || melodik && !fuller:
		s.AY = ay
	case fuller:
		b.addOns.add(fullerBox, false, offset)
	}
}

// szxCreatorBlock names zxgac, and has a string for other programs to show, which is empty, before any DeviceState.
func szxCreatorBlock(s *Snapshot) []byte {
	block := make([]byte, szxCreatorSize+1)
	copy(block, szxCreator)
	return append(block, s.DeviceState...)
}

// szxDeviceState returns what [szxCreatorBlock] put in a block, or "" for another creator's.
func szxDeviceState(block []byte) string {
	if len(block) <= szxCreatorSize || !bytes.HasPrefix(block, []byte(szxCreator+"\x00")) {
		return ""
	}
	return string(block[szxCreatorSize+1:])
}
