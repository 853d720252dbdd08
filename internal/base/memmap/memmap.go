// Package memmap names the parts of a 48K Spectrum's memory. It imports nothing, so any package may use it.
//
//	0x0000  ROM
//	0x4000  the screen's pixels
//	0x5800  the screen's attributes
//	0x5B00  the printer buffer
//	0x5C00  the system variables, which package sysvar names, and then BASIC's channels and program
//	0x8000  RAM that the ULA does not contend, and a 16K lacks
package memmap

// Addresses.
const (
	RAM           = ROMSize
	Screen        = RAM
	Attributes    = Screen + BitmapSize
	ScreenEnd     = Screen + ScreenSize // the first byte after the screen
	PrinterBuffer = ScreenEnd
	UpperRAM      = 0x8000
)

// Sizes, in bytes.
const (
	ROMSize        = 0x4000
	RAMSize        = 1<<16 - RAM
	BitmapSize     = 6144
	AttributesSize = 768
	ScreenSize     = BitmapSize + AttributesSize // also the size of a .scr file
)

// SinclairSHA1 is the hash of the ROM that the 16K and 48K Spectrum were sold with.
const SinclairSHA1 = "5ea7c2b824672e914525d1d5c419d71b84a426a2"
