// Package tape reads, writes and plays ZX Spectrum tapes: TAP, TZX, PZX, CSW and WAV.
//
// Every format becomes the same list of blocks. A Cursor plays the list as pulses, and can hand over
// at once the bytes of a block that the ROM would load. Times are in T-states of a 3.5 MHz clock.
//
// Not modelled: a TZX select block plays on to the next block, as there is nobody to ask, and the
// withdrawn Commodore 64 blocks are refused.
package tape

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/zxgac/zxgac/internal/base/files"
)

const (
	clock       = 3_500_000
	millisecond = clock / 1000
)

// Limits, all far above any cassette.
const (
	maxBlocks      = 100_000
	maxHours       = 12
	maxTime        = maxHours * 3600 * clock
	maxPulses      = 1 << 25
	maxSignalBytes = 40 << 20
	// A WAV may have this many times as many pulses. Hiss adds pulses, and a small WAV cannot hold many.
	wavAllowance = 3
	// maxSteps is how many blocks a play may pass through, counting loops and calls.
	maxSteps = 1 << 20
)

// Format names a tape file format.
type Format string

// The formats that Decode reads.
const (
	TAP Format = "TAP"
	TZX Format = "TZX"
	PZX Format = "PZX"
	CSW Format = "CSW"
	WAV Format = "WAV"
)

// Tape is a list of blocks. Machines share it, so it must not change once a Cursor plays it.
// To edit a tape, make another from a copy of Blocks.
type Tape struct {
	Blocks []Block
	// Format is what Decode found, and empty for a tape that was made in memory.
	Format Format
}

// ErrFormat says that the input is in no tape format at all.
var ErrFormat = errors.New("not a tape")

// FormatError reports a malformed tape.
type FormatError struct {
	Offset int64
	Reason string
}

func (e *FormatError) Error() string { return fmt.Sprintf("byte %d: %s", e.Offset, e.Reason) }

// UnsupportedError reports a well-formed tape that uses a feature, or passes a limit, that this package does not have.
type UnsupportedError struct {
	Offset int64
	Reason string
}

func (e *UnsupportedError) Error() string { return fmt.Sprintf("byte %d: %s", e.Offset, e.Reason) }

// Decode reads a tape in any format, known by its content. A WAV is read as a stream.
func Decode(r io.Reader) (*Tape, error) {
	d := &decoder{}
	err := d.read(r)
	if err == nil {
		err = d.checkPlay()
	}
	if err != nil {
		return nil, err
	}
	return &d.tape, nil
}

// decoder collects blocks and keeps them within the limits.
type decoder struct {
	tape Tape
	// offset is where the current block starts in the file, and offsets where each earlier one does.
	offset  int
	offsets []int
	// pulses and signalBytes count what the blocks so far hold.
	pulses      uint64
	signalBytes int
}

func (d *decoder) read(r io.Reader) error {
	if contents, ok := r.(files.Contents); ok && !isWAV(contents.Data) {
		return d.readWhole(contents.Data)
	}
	stream := bufio.NewReader(r)
	if head, _ := stream.Peek(12); isWAV(head) {
		return d.readWAV(stream)
	}
	data, err := files.ReadAll(stream)
	if err != nil {
		return err
	}
	return d.readWhole(data)
}

func (d *decoder) readWhole(data []byte) error {
	var read func([]byte) error
	switch {
	case bytes.HasPrefix(data, []byte(tzxMagic[:7])):
		d.tape.Format, read = TZX, d.readTZX
	case bytes.HasPrefix(data, []byte(pzxMagic)):
		d.tape.Format, read = PZX, d.readPZX
	case bytes.HasPrefix(data, []byte(cswMagic)):
		d.tape.Format, read = CSW, d.readCSW
	case isTAP(data):
		d.tape.Format, read = TAP, d.readTAP
	default:
		return ErrFormat
	}
	return read(data)
}

func (d *decoder) malformed(format string, args ...any) error {
	return &FormatError{int64(d.offset), fmt.Sprintf(format, args...)}
}

func (d *decoder) unsupported(format string, args ...any) error {
	return &UnsupportedError{int64(d.offset), fmt.Sprintf(format, args...)}
}

// number is the number that users see for the block being read.
func (d *decoder) number() int { return len(d.tape.Blocks) + 1 }

func (d *decoder) truncated() error {
	return d.malformed("%s block %d is truncated", d.tape.Format, d.number())
}

func (d *decoder) add(b Block) error {
	if len(d.tape.Blocks) == maxBlocks {
		return d.unsupported("the tape has more than the limit of %d blocks", maxBlocks)
	}
	if err := d.checkLimits(&b.signal); err != nil {
		return err
	}
	b.measure()
	d.pulses += b.signal.pulses
	d.signalBytes += len(b.signal.codes)
	d.tape.Blocks = append(d.tape.Blocks, b)
	d.offsets = append(d.offsets, d.offset)
	return nil
}

// checkLimits refuses a signal, finished or not, that takes the tape past a limit.
func (d *decoder) checkLimits(s *signal) error {
	n := d.allowance()
	if d.pulses+s.pulses > n*maxPulses || uint64(d.signalBytes+len(s.codes)) > n*maxSignalBytes || s.time > maxTime {
		return d.tooLong()
	}
	return nil
}

func (d *decoder) allowance() uint64 {
	if d.tape.Format == WAV {
		return wavAllowance
	}
	return 1
}

func (d *decoder) tooLong() error {
	return d.unsupported("the tape plays for longer than the limit (%d hours, %d million pulses or %d MB of them)",
		maxHours, d.allowance()*maxPulses/1_000_000, d.allowance()*maxSignalBytes>>20)
}

// checkPlay follows the loops, jumps and calls, which no data can change.
func (d *decoder) checkPlay() error {
	blocks := d.tape.Blocks
	for i := range blocks {
		for _, jump := range blocks[i].jumps {
			if to := i + int(jump); to < 0 || to > len(blocks) {
				d.offset = d.offsets[i]
				return d.malformed("block %d leads to block %d, and the tape has %d", i+1, to+1, len(blocks))
			}
		}
	}
	var elapsed, pulses uint64
	for c := d.tape.Cursor(0); c.block != nil; c.advance() {
		d.offset = d.offsets[c.flow.index]
		elapsed += c.block.time()
		pulses += c.block.pulses
		if elapsed > maxTime || pulses > d.allowance()*maxPulses {
			return d.tooLong()
		}
		if c.steps == maxSteps {
			return d.unsupported("the tape's loops pass through more than the limit of %d blocks", maxSteps)
		}
	}
	return nil
}

// Duration returns how long the tape takes to play, following its loops, jumps and calls.
func (t *Tape) Duration() time.Duration {
	var elapsed uint64
	for c := t.Cursor(0); c.block != nil; c.advance() {
		elapsed += c.block.time()
	}
	return duration(elapsed)
}

func duration(tstates uint64) time.Duration {
	return time.Duration(tstates/clock)*time.Second + time.Duration(tstates%clock)*time.Second/clock
}
