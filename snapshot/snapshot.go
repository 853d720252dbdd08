// Package snapshot reads and writes the state of a 16K or 48K ZX Spectrum as .sna, .z80 and .szx files.
//
// A .szx holds all but z80.State.AfterLoadIR. A .z80 has no place for MEMPTR, Q, the EI delay, the sound outputs or late
// timings, nor, before version 3, for the position in the frame. A .sna holds the registers, the border
// and memory, and keeps PC on the stack. Neither can say that the CPU is halted, so a halted one is saved
// about to run its HALT again, which comes to the same thing.
package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/z80"
)

const (
	pageSize = 0x4000

	frameLength = 69888
	// interruptLength is how long the ULA holds INT at the start of a frame.
	interruptLength = 32
	// unknownTState is the position given to a file that has none: a line before the interrupt, as in Fuse.
	unknownTState = frameLength - 224

	opcodeHALT = 0x76
)

// Model is a machine that this package has the state of.
type Model uint8

// The models. The zero value is the 48K.
const (
	Spectrum48K Model = iota
	Spectrum16K
)

func (m Model) String() string {
	if m == Spectrum16K {
		return "ZX Spectrum 16K"
	}
	return "ZX Spectrum 48K"
}

// Snapshot is a Spectrum between two instructions.
type Snapshot struct {
	CPU z80.State
	// RAM is the memory from address 0x4000. Where a 16K has none, and the file says nothing, it is 0xFF.
	RAM [memmap.RAMSize]byte
	// TState is the position in the frame, counted from the start of the interrupt.
	TState uint32
	Model  Model
	// Border is the border's colour, 0 to 7.
	Border uint8
	// PortFE is the last value written to the ULA. Its low three bits are not used: Border has them.
	PortFE uint8
	// Issue2 is the early board, on which the MIC output shows in the EAR input.
	Issue2      bool
	LateTimings bool
	// Kempston says that the file asks for that joystick. False may mean that the file does not say.
	Kempston bool
	// KeyJoystick and Printer, which is a ZX Printer, are the same kind of request. Only a .szx holds them.
	KeyJoystick KeyJoystick
	Printer     bool
	// AY is held by a .szx, and by a .z80 from version 2.
	AY AY
	// DeviceState is what no format has a place for, such as the AY's counters and the place of the printer's stylus.
	// Only package spectrum reads it. A .szx keeps it with the creator's name, where other emulators pass over it.
	DeviceState string
	// ROM is the ROM or Interface 2 cartridge that came in the file, or nil. It is shared, and must not be changed.
	// Only a .szx is written with it. The other formats refuse any but Sinclair's, which they take for granted.
	ROM *[memmap.ROMSize]byte
	// LeftOut names, for people, any add-ons that the file has plugged in but idle, and that are not emulated.
	// It is not written. A file in which such an add-on is at work gives an [UnsupportedError].
	LeftOut string
}

// Format names a snapshot file format.
type Format string

// The formats.
const (
	SNA Format = "SNA"
	Z80 Format = "Z80"
	SZX Format = "SZX"
)

// ErrFormat says that the input is in no snapshot format at all.
var ErrFormat = errors.New("not a snapshot")

// FormatError reports a malformed snapshot.
type FormatError struct {
	Offset int64
	Reason string
}

func (e *FormatError) Error() string { return fmt.Sprintf("byte %d: %s", e.Offset, e.Reason) }

func malformed(offset int, format string, args ...any) error {
	return &FormatError{int64(offset), fmt.Sprintf(format, args...)}
}

// UnsupportedError reports a well-formed snapshot that a 48K cannot run.
type UnsupportedError struct {
	Offset int64
	Reason string
	// Machine names the computer that the snapshot is of, if that is the reason.
	Machine string
	// Paged is what the CPU of a 128K machine, or of one with an add-on, could see, for tools that only read memory.
	// It is nil for any other.
	Paged *Snapshot
}

func (e *UnsupportedError) Error() string { return fmt.Sprintf("byte %d: %s", e.Offset, e.Reason) }

// Detect returns the format and version of a file's contents, or "" if it is not a snapshot.
// A .sna has no version.
func Detect(data []byte) (format Format, version string) {
	switch v := z80Version(data); {
	case bytes.HasPrefix(data, []byte(szxMagic)):
		if len(data) > 5 {
			version = fmt.Sprintf("%d.%d", data[4], data[5])
		}
		return SZX, version
	case isSNA(data) && (v == 0 || !decodes(data)):
		return SNA, ""
	case v > 0:
		return Z80, fmt.Sprint(v)
	}
	return "", ""
}

// decodes reports whether a file really is a .z80. It is for one that also has the size of a .sna.
func decodes(data []byte) bool {
	if z80Version(data) == 1 {
		return bytes.Contains(data, []byte(z80End))
	}
	_, err := decodeZ80(data)
	if refusal, ok := errors.AsType[*UnsupportedError](err); ok {
		return refusal.Paged != nil || hasZ80Pages(data)
	}
	return err == nil
}

// Decode reads a snapshot in any format, known by its content. That of a 128K machine is accepted
// only if it is locked in 48K mode.
func Decode(r io.Reader) (*Snapshot, error) {
	data, err := files.ReadAll(r)
	if err != nil {
		return nil, err
	}
	var s *Snapshot
	switch format, _ := Detect(data); format {
	case SNA:
		s, err = decodeSNA(data)
	case Z80:
		s, err = decodeZ80(data)
	case SZX:
		s, err = decodeSZX(data)
	default:
		err = ErrFormat
	}
	if err != nil {
		return nil, err
	}
	s.PortFE = s.portFE()
	return s, nil
}

// Encoder holds the choices in writing a snapshot. The zero value makes the best file of each format.
type Encoder struct {
	// Z80Version is 1, 2 or 3, or 0 for the latest.
	Z80Version int
	// Unpacked leaves the memory of a .z80 or .szx as it is.
	Unpacked bool
}

// Encode writes a snapshot with the zero Encoder.
func Encode(w io.Writer, s *Snapshot, format Format) error { return Encoder{}.Encode(w, s, format) }

// Encode writes a snapshot. It writes nothing if the format cannot hold a machine that would run on.
func (e Encoder) Encode(w io.Writer, s *Snapshot, format Format) error {
	err := checkROM(s, format)
	if err != nil {
		return err
	}
	var data []byte
	switch format {
	case SNA:
		data, err = encodeSNA(s)
	case Z80:
		data, err = e.encodeZ80(s)
	case SZX:
		data = e.encodeSZX(s)
	default:
		err = fmt.Errorf("%q is not a snapshot format", format)
	}
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

func (s *Snapshot) portFE() uint8 { return s.PortFE&^7 | s.Border&7 }

// page returns the first, second or third 16K of RAM.
func (s *Snapshot) page(n int) []byte { return s.RAM[n*pageSize : (n+1)*pageSize] }

// resumePC returns the PC for a format that cannot say that the CPU is halted.
func (s *Snapshot) resumePC(keepsTState bool) uint16 {
	// An interrupt that is due at once must find the HALT already done, or the program would wait a frame more.
	if !s.CPU.Halted || keepsTState && s.CPU.IFF1 && s.TState%frameLength < interruptLength {
		return s.CPU.PC
	}
	return s.CPU.PC - 1
}

func bit(set bool, mask byte) byte {
	if set {
		return mask
	}
	return 0
}
