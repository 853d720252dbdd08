package tape

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/zxgac/zxgac/internal/base/binread"
)

const (
	wavPCM        = 1
	wavFloat      = 3
	wavExtensible = 0xFFFE
	// maxWAVHeader bounds the chunks before the sound.
	maxWAVHeader = 64 << 20
	lowestRate   = 4000
	highestRate  = 768_000
	maxChannels  = 32
	// maxSlot is the most bytes that one sample may take.
	maxSlot = 8
)

func isWAV(head []byte) bool {
	return len(head) >= 12 && (string(head[:4]) == "RIFF" || string(head[:4]) == "RF64") && string(head[8:12]) == "WAVE"
}

// wavFormat says how a WAV's samples are laid out.
type wavFormat struct {
	rate, channels int
	// width is the size of one channel's sample in bytes.
	width int
	float bool
}

// wavLayout is a format whose samples may each lie in a wider slot, such as 24 bits in 32.
type wavLayout struct {
	wavFormat
	// slot is the room that one channel's sample takes, in bytes.
	slot int
}

// unpad packs the samples together, in place. They belong at the top of their slots, but some recorders
// put them at the bottom, which shows as data in the low bytes and only a sign in the high ones.
func (l wavLayout) unpad(raw []byte) []byte {
	padding := l.slot - l.width
	if padding == 0 {
		return raw
	}
	lowUsed, highUsed := false, false
	for slot := range slices.Chunk(raw, l.slot) {
		lowUsed = lowUsed || slices.Max(slot[:padding]) != 0
		highUsed = highUsed || slices.ContainsFunc(slot[l.width:], func(b byte) bool { return b != 0 && b != 0xFF })
	}
	start := padding
	if lowUsed && !highUsed {
		start = 0
	}
	packed := raw[:0]
	for slot := range slices.Chunk(raw, l.slot) {
		packed = append(packed, slot[start:][:l.width]...)
	}
	return packed
}

func (d *decoder) readWAV(r *bufio.Reader) error {
	d.tape.Format = WAV
	d.offset, _ = r.Discard(12)
	var format wavLayout
	for d.offset < maxWAVHeader {
		var head [8]byte
		if _, err := io.ReadFull(r, head[:]); err != nil {
			return d.wavError(err)
		}
		size := int64(binary.LittleEndian.Uint32(head[4:]))
		switch string(head[:4]) {
		case "fmt ":
			fields, err := r.Peek(int(min(size, 40)))
			if err != nil {
				return d.wavError(err)
			}
			format, err = d.readWAVFormat(binread.NewReader(fields))
			if err != nil {
				return err
			}
		case "data":
			if format.rate == 0 {
				return d.malformed("the WAV's sound comes before its format")
			}
			d.offset += len(head)
			return d.readSound(r, format, size)
		}
		skipped, err := r.Discard(int(min(size+size&1, maxWAVHeader)))
		if err != nil {
			return d.wavError(err)
		}
		d.offset += len(head) + skipped
	}
	return d.unsupported("the WAV has no sound in its first %d MB", maxWAVHeader>>20)
}

func isEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func (d *decoder) wavError(err error) error {
	if isEnd(err) {
		return d.malformed("the WAV is truncated")
	}
	return err
}

func (d *decoder) readWAVFormat(r *binread.Reader) (wavLayout, error) {
	encoding := r.Word()
	f := wavLayout{wavFormat: wavFormat{channels: r.Int(2), rate: r.Int(4)}}
	bytesPerSecond := r.Int(4)
	frameSize := r.Int(2)
	bits := r.Int(2)
	if encoding == wavExtensible {
		r.Bytes(8)
		encoding = r.Word()
	}
	f.width, f.float = (bits+7)/8, encoding == wavFloat
	switch {
	case r.Short:
		return f, d.malformed("the WAV's format is truncated")
	case encoding != wavPCM && encoding != wavFloat:
		return f, d.unsupported("WAV encoding 0x%04X is compressed; save the sound as PCM", encoding)
	case f.float && bits != 32 && bits != 64, !f.float && (bits < 1 || bits > 32):
		return f, d.unsupported("the WAV has samples of %d bits", bits)
	case f.channels < 1 || f.channels > maxChannels:
		return f, d.unsupported("the WAV has %d channels (1 to %d are read)", f.channels, maxChannels)
	case f.rate < lowestRate || f.rate > highestRate:
		return f, d.unsupported("the WAV has %d samples a second (%d to %d are read)", f.rate, lowestRate, highestRate)
	}
	// Some programs write any frame size at all, so it counts only if the rest of the format bears it out.
	f.slot = f.width
	if frameSize%f.channels == 0 && frameSize <= maxSlot*f.channels && bytesPerSecond == frameSize*f.rate {
		f.slot = max(f.width, frameSize/f.channels)
	}
	return f, nil
}

// readSound streams the samples through an edge detector.
func (d *decoder) readSound(r io.Reader, f wavLayout, size int64) error {
	// A program that writes to a pipe cannot go back to fill in the size.
	const unknownSize = 0x7FFF0000
	sized := size > 0 && size < unknownSize
	if sized {
		r = io.LimitReader(r, size)
	}
	start, frameSize := d.offset, f.slot*f.channels
	raw := make([]byte, frameSize*(f.rate/channelChoices))
	mix := newChannelPicker(f.wavFormat)
	edges := newEdgeDetector(d, f.rate)
	for {
		n, err := io.ReadFull(r, raw)
		if err != nil && !isEnd(err) {
			return err
		}
		if err := edges.feed(mix.pick(f.unpad(raw[:n-n%frameSize]))); err != nil {
			return err
		}
		d.offset += n
		if (d.offset-start)/frameSize/f.rate >= maxHours*3600 {
			return d.tooLong()
		}
		if n < len(raw) {
			break
		}
	}
	if got := int64(d.offset - start); sized && got < size {
		return d.malformed("the WAV is truncated: it has %d of %d bytes of sound", got, size)
	}
	return edges.finish()
}

// decode fills out with one channel's samples, from -1 to 1.
func (f wavFormat) decode(out []float32, raw []byte, channel int) {
	stride, at := f.width*f.channels, f.width*channel
	switch {
	case f.float:
		for i := range out {
			out[i] = floatSample(raw[at+i*stride:], f.width)
		}
	case f.width == 1:
		for i := range out {
			out[i] = float32(int(raw[at+i*stride])-128) / (1 << 7)
		}
	case f.width == 2:
		for i := range out {
			out[i] = float32(int16(binary.LittleEndian.Uint16(raw[at+i*stride:]))) / (1 << 15)
		}
	default:
		for i := range out {
			top := raw[at+i*stride+f.width-3:]
			out[i] = float32(int32(top[0])|int32(top[1])<<8|int32(int8(top[2]))<<16) / (1 << 23)
		}
	}
}

func floatSample(raw []byte, width int) float32 {
	var v float32
	if width == 4 {
		v = math.Float32frombits(binary.LittleEndian.Uint32(raw))
	} else {
		v = float32(math.Float64frombits(binary.LittleEndian.Uint64(raw)))
	}
	// Anything wilder than this, or not a number, would stay in the filters for good.
	const loudest = 1 << 16
	if v > -loudest && v < loudest {
		return v
	}
	return 0
}
