package tape

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"errors"
	"io"

	"github.com/zxgac/zxgac/internal/base/binread"
)

const (
	cswMagic = "Compressed Square Wave\x1a"
	cswRLE   = 1
	cswZRLE  = 2
)

func (d *decoder) readCSW(data []byte) error {
	r := binread.NewReader(data)
	r.Bytes(len(cswMagic))
	major, minor := r.Byte(), r.Byte()
	var rate int
	var packing, flags byte
	switch major {
	case 0, 1:
		rate = r.Int(2)
		packing = r.Byte()
		flags = r.Byte()
		r.Bytes(3)
	case 2:
		rate = r.Int(4)
		r.Int(4) // the number of pulses, which the data gives too
		packing, flags = r.Byte(), r.Byte()
		r.Bytes(r.Int(1) + 16) // the writer's name, and an extension
	default:
		return d.unsupported("CSW version %d.%d is newer than version 2", major, minor)
	}
	if r.Short {
		return d.malformed("the CSW header is truncated")
	}
	if rate <= 0 {
		return d.malformed("the CSW has no sample rate")
	}
	d.offset = r.Offset
	rec := newRecorder(d, rate, flags&1 != 0)
	if err := d.readRLE(r.Rest(), packing, rec.pulse); err != nil {
		return err
	}
	return rec.flush()
}

// readRLE passes on each pulse's length in samples: a byte, or else 0 and four bytes.
func (d *decoder) readRLE(data []byte, packing byte, pulse func(samples uint64) error) error {
	var source io.Reader = bytes.NewReader(data)
	var err error
	if packing == cswZRLE {
		source, err = zlib.NewReader(source)
	} else if packing != cswRLE {
		return d.unsupported("CSW packing %d is unknown", packing)
	}
	r := bufio.NewReader(source)
	var long [4]byte
	for unpacked := 0; err == nil; unpacked++ {
		var short byte
		short, err = r.ReadByte()
		if errors.Is(err, io.EOF) {
			return nil
		}
		samples := uint64(short)
		if err == nil && short == 0 {
			_, err = io.ReadFull(r, long[:])
			samples = uint64(uint32(binread.NewReader(long[:]).Int(4)))
			unpacked += len(long)
		}
		if unpacked > maxPulses {
			return d.tooLong()
		}
		if err == nil {
			if err := pulse(samples); err != nil {
				return err
			}
		}
	}
	return d.malformed("the CSW recording is truncated or damaged")
}
