package tape

import (
	"strings"

	"github.com/zxgac/zxgac/internal/base/binread"
)

const (
	pzxMagic = "PZXT"
	// pzxHigh is the bit of a count or a duration that gives the first level.
	pzxHigh = 1 << 31
)

// pzxReader joins the PULS, DATA and PAUS chunks of one saved block into one Block.
type pzxReader struct {
	*decoder
	pending    Block
	hasPending bool
	start      int
}

func (d *decoder) readPZX(data []byte) error {
	p := pzxReader{decoder: d}
	for r := binread.NewReader(data); r.Len() > 0; {
		d.offset = r.Offset
		tag := string(r.Bytes(4))
		chunk := r.Sub(r.Int(4))
		if !r.Short {
			if err := p.readChunk(tag, chunk); err != nil {
				return err
			}
		}
		if chunk.Short {
			return d.malformed("the PZX block %q is truncated", tag)
		}
	}
	return p.flush()
}

func (p *pzxReader) flush() error {
	if !p.hasPending {
		return nil
	}
	offset, b := p.offset, p.pending
	p.offset = p.start
	p.pending = Block{}
	p.hasPending = false
	err := p.add(b)
	p.offset = offset
	return err
}

func (p *pzxReader) readChunk(tag string, r *binread.Reader) error {
	joins := p.hasPending && p.pending.pause == 0 &&
		(tag == "DATA" && p.pending.kind == kindPulses || tag == "PAUS" && p.pending.kind == kindTurbo)
	if !joins {
		if err := p.flush(); err != nil {
			return err
		}
		p.start, p.hasPending = p.offset, true
	}
	b := &p.pending
	switch tag {
	case pzxMagic:
		if major, minor := r.Byte(), r.Byte(); major > 1 {
			return p.unsupported("PZX version %d.%d is newer than version 1", major, minor)
		}
		b.text = describePZX(r.Rest())
	case "PULS":
		return p.readPulses(r)
	case "DATA":
		p.readData(r)
	case "PAUS":
		length := uint32(r.Int(4))
		b.pause = length &^ pzxHigh
		b.pauseLevel = levelOf(length&pzxHigh != 0)
		if !joins {
			b.kind = kindPause
		}
	case "BRWS":
		b.text = "Text: " + string(r.Rest())
	case "STOP":
		*b = stopBlock(r.Word() == 1)
	default:
		b.text = "Unknown block " + tag + " (skipped)"
	}
	return nil
}

func describePZX(info []byte) string {
	const maxFields = 64
	fields := strings.SplitN(strings.TrimRight(string(info), "\x00"), "\x00", maxFields)
	if len(fields) == 1 && fields[0] == "" {
		return "Start of tape"
	}
	text := "Title: " + fields[0]
	for i := 1; i+1 < len(fields); i += 2 {
		text += "; " + fields[i] + ": " + fields[i+1]
	}
	return text
}

func (p *pzxReader) readPulses(r *binread.Reader) error {
	const more = 0x8000
	p.pending.kind = kindPulses
	s := &p.pending.signal
	s.set(levelLow)
	for r.Len() > 0 {
		count, length := 1, r.Int(2)
		if length > more {
			count, length = length-more, r.Int(2)
		}
		if length >= more {
			length = (length-more)<<16 | r.Int(2)
		}
		s.add(uint64(length), uint64(count))
		if err := p.checkLimits(s); err != nil {
			return err
		}
	}
	return nil
}

func (p *pzxReader) readData(r *binread.Reader) {
	b := &p.pending
	if b.kind == kindPulses {
		b.kind = kindTurbo
	} else {
		b.kind = kindPureData
	}
	count := uint32(r.Int(4))
	b.signal.set(levelOf(count&pzxHigh != 0))
	b.tail = r.Word()
	for bit, pulses := range []int{r.Int(1), r.Int(1)} {
		for range pulses {
			b.symbols[bit] = append(b.symbols[bit], r.Word())
		}
	}
	b.bitCount = int(count &^ pzxHigh)
	b.data = r.Bytes((b.bitCount + 7) / 8)
}
