package roms

import (
	"bytes"
	_ "embed"
)

//go:generate pasmo --alocal --bin -I asm asm/firmware.asm firmware.rom

//go:embed firmware.rom
var firmware []byte

const fontAddress = 0x3D00

// Firmware returns the project's own firmware, which runs GAC games and has no BASIC. It reads no file.
func Firmware() ROM { return builtin("it is built in") }

func builtin(reason string) ROM {
	return ROM{Data: (*[Size]byte)(firmware), Kind: Builtin, Reason: reason}
}

// Font returns a copy of the built-in firmware's font: eight bytes for each code from 0x20 to 0x7F.
func Font() []byte { return bytes.Clone(firmware[fontAddress:]) }
