package tape

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/base/binread"
)

const tzxMagic = "ZXTape!\x1a"

// Block IDs of TZX 1.20, and those that it has withdrawn.
const (
	idStandard    = 0x10
	idTurbo       = 0x11
	idTone        = 0x12
	idPulses      = 0x13
	idPureData    = 0x14
	idDirect      = 0x15
	idC64ROM      = 0x16
	idC64Turbo    = 0x17
	idCSW         = 0x18
	idGeneralized = 0x19
	idPause       = 0x20
	idGroup       = 0x21
	idGroupEnd    = 0x22
	idJump        = 0x23
	idLoop        = 0x24
	idLoopEnd     = 0x25
	idCall        = 0x26
	idReturn      = 0x27
	idSelect      = 0x28
	idStop48K     = 0x2A
	idLevel       = 0x2B
	idText        = 0x30
	idMessage     = 0x31
	idArchive     = 0x32
	idHardware    = 0x33
	idEmulation   = 0x34
	idCustom      = 0x35
	idSnapshot    = 0x40
	idKansasCity  = 0x4B
	idGlue        = 0x5A
)

func (d *decoder) readTZX(data []byte) error {
	r := binread.NewReader(data)
	magic := r.Bytes(len(tzxMagic))
	major := r.Byte()
	minor := r.Byte()
	switch {
	case r.Short || string(magic) != tzxMagic:
		return d.malformed("the TZX header is truncated or damaged")
	case major > 1 && minor != 1: // some real tapes have the two numbers the wrong way round
		return d.unsupported("TZX version %d.%d is newer than version 1", major, minor)
	}
	for r.Len() > 0 {
		d.offset = r.Offset
		b, err := d.readTZXBlock(r)
		if r.Short {
			return d.malformed("TZX block %d (ID 0x%02X) is truncated", d.number(), data[d.offset])
		} else if err != nil {
			return err
		}
		b.tzx = data[d.offset : r.Offset-len(b.data)]
		if err := d.add(b); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) readTZXBlock(r *binread.Reader) (Block, error) {
	switch id := r.Byte(); id {
	case idStandard:
		pause := readPause(r)
		return standardBlock(r.Bytes(r.Int(2)), pause), nil
	case idTurbo:
		var pilot, sync1, sync2, zero, one, pilots uint16
		r.Words(&pilot, &sync1, &sync2, &zero, &one, &pilots)
		b := readBits(r, kindTurbo, zero, one)
		b.signal.add(uint64(pilot), uint64(pilots))
		b.signal.add(uint64(sync1), 1)
		b.signal.add(uint64(sync2), 1)
		return b, nil
	case idTone:
		length, count := r.Word(), r.Word()
		b := Block{kind: kindTone, text: fmt.Sprintf("Tone of %d pulses of %d T-states", count, length)}
		b.signal.add(uint64(length), uint64(count))
		return b, nil
	case idPulses:
		b := Block{kind: kindPulses}
		for range r.Byte() {
			b.signal.add(uint64(r.Word()), 1)
		}
		return b, nil
	case idPureData:
		zero, one := r.Word(), r.Word()
		return readBits(r, kindPureData, zero, one), nil
	case idDirect:
		return d.readDirect(r)
	case idCSW:
		return d.readCSWBlock(r.Sub(r.Int(4)))
	case idGeneralized:
		return d.readGeneralized(r.Sub(r.Int(4)))
	case idC64ROM, idC64Turbo:
		return Block{}, d.unsupported("TZX block %d (ID 0x%02X) is for the Commodore 64", d.number(), id)
	case idKansasCity:
		return Block{}, d.unsupported("TZX block %d (ID 0x%02X) is for the MSX", d.number(), id)
	case idPause, idJump, idLoop, idLoopEnd, idCall, idReturn, idStop48K, idLevel:
		return readControl(r, id), nil
	default:
		return Block{text: readInfo(r, id)}, nil
	}
}

func readPause(r *binread.Reader) uint32 { return uint32(r.Word()) * millisecond }

// readBits reads the fields with which turbo and pure data blocks end.
func readBits(r *binread.Reader, k kind, zero, one uint16) Block {
	used := r.Byte()
	b := Block{kind: k, symbols: [2][]uint16{{zero, zero}, {one, one}}, pause: readPause(r), data: r.Bytes(r.Int(3))}
	b.bitCount = countBits(b.data, used)
	return b
}

// countBits returns the number of bits in data whose last byte is only partly used.
func countBits(data []byte, used byte) int { return max(0, 8*len(data)-8+int(min(used, 8))) }

// usedBits is the inverse of countBits.
func usedBits(data []byte, bitCount int) byte { return byte(bitCount - 8*len(data) + 8) }

func readControl(r *binread.Reader, id byte) Block {
	switch id {
	case idPause:
		if pause := readPause(r); pause > 0 {
			return Block{kind: kindPause, pause: pause}
		}
		return stopBlock(false)
	case idStop48K:
		r.Bytes(r.Int(4))
		return stopBlock(true)
	case idJump:
		to := int16(r.Word())
		return Block{kind: kindJump, jumps: []int16{to}, text: fmt.Sprintf("Jump by %+d blocks", to)}
	case idLoop:
		loops := r.Word()
		return Block{kind: kindLoop, loops: loops, text: fmt.Sprintf("Loop %d times", loops)}
	case idLoopEnd:
		return Block{kind: kindLoopEnd, text: "End of loop"}
	case idCall:
		b := Block{kind: kindCall}
		for targets := r.Sub(2 * r.Int(2)); targets.Len() > 0; {
			b.jumps = append(b.jumps, int16(targets.Word()))
		}
		b.text = fmt.Sprintf("Call %d sequences", len(b.jumps))
		return b
	case idReturn:
		return Block{kind: kindReturn, text: "Return from sequence"}
	}
	high := r.Sub(r.Int(4)).Byte() != 0
	b := Block{kind: kindLevel, text: "Set the level low"}
	if high {
		b.text = "Set the level high"
	}
	b.signal.set(levelOf(high))
	return b
}

func stopBlock(only48K bool) Block {
	if only48K {
		return Block{kind: kindStop, text: "Stop the tape on a 48K", tzx: []byte{idStop48K, 0, 0, 0, 0}}
	}
	return Block{kind: kindStop, text: "Stop the tape", tzx: []byte{idPause, 0, 0}}
}

func readText(r *binread.Reader) string { return binread.Latin1(r.Bytes(r.Int(1))) }

// readInfo reads a block that has no bearing on the signal, and describes it.
func readInfo(r *binread.Reader, id byte) string {
	switch id {
	case idGroup:
		return "Group: " + readText(r)
	case idGroupEnd:
		return "End of group"
	case idText:
		return "Text: " + readText(r)
	case idMessage:
		r.Byte()
		return "Message: " + readText(r)
	case idSelect:
		return "Choice: " + readList(r, func(r *binread.Reader) string { return fmt.Sprintf("(%+d blocks) ", int16(r.Word())) })
	case idArchive:
		return readList(r, func(r *binread.Reader) string { return archiveLabel(r.Byte()) + ": " })
	case idHardware:
		r.Bytes(3 * r.Int(1))
		return "List of hardware"
	case idEmulation:
		r.Bytes(8)
		return "Emulator settings"
	case idCustom:
		name := binread.Latin1(r.Bytes(16))
		r.Bytes(r.Int(4))
		return "Custom information: " + name
	case idSnapshot:
		r.Byte()
		r.Bytes(r.Int(3))
		return "Snapshot (not loaded)"
	case idGlue:
		r.Bytes(9)
		return "Start of a joined tape"
	}
	// Every block that is newer than TZX 1.10 starts with its length.
	r.Bytes(r.Int(4))
	return fmt.Sprintf("Unknown block 0x%02X (skipped)", id)
}

// readList reads a counted list of texts, each after a field that label reads.
func readList(r *binread.Reader, label func(*binread.Reader) string) string {
	r = r.Sub(r.Int(2))
	var items []string
	for n := r.Int(1); n > 0 && r.Len() > 0; n-- {
		items = append(items, label(r)+readText(r))
	}
	return strings.Join(items, "; ")
}

func archiveLabel(id byte) string {
	labels := []string{"Title", "Publisher", "Author", "Year", "Language", "Type", "Price", "Protection", "Origin"}
	if int(id) < len(labels) {
		return labels[id]
	}
	return "Comment"
}
