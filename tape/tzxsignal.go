package tape

import (
	"fmt"
	"math/bits"

	"github.com/zxgac/zxgac/internal/base/binread"
)

// readDirect reads a direct recording, in which each bit is the level of one sample.
func (d *decoder) readDirect(r *binread.Reader) (Block, error) {
	sampleTime := uint64(r.Word())
	b := Block{kind: kindRecording, pause: readPause(r), sampleTime: uint32(sampleTime)}
	used, samples := r.Byte(), r.Bytes(r.Int(3))
	count := countBits(samples, used)
	if count == 0 {
		return b, nil
	}
	if countEdges(samples) > maxSignalBytes/2 {
		return b, d.tooLong()
	}
	same := -(samples[0] >> 7) // a byte of samples at the present level
	b.signal.set(levelOf(same != 0))
	start := 0
	for i := 0; i < count; {
		differing := (samples[i/8] ^ same) << (i % 8)
		if differing == 0 {
			i = i&^7 + 8
			continue
		}
		i += bits.LeadingZeros8(differing)
		if i >= count {
			break
		}
		b.signal.add(uint64(i-start)*sampleTime, 1)
		if err := d.checkLimits(&b.signal); err != nil {
			return b, err
		}
		start, same = i, ^same
	}
	b.signal.add(uint64(count-start)*sampleTime, 1)
	b.signal.set(levelSame)
	return b, nil
}

// countEdges is far quicker than finding them, so that too many are refused at once.
func countEdges(samples []byte) (edges int) {
	previous := byte(0)
	for _, eight := range samples {
		edges += bits.OnesCount8(eight ^ (eight>>1 | previous<<7))
		previous = eight
	}
	return edges
}

// readCSWBlock reads a recording in CSW's packing, which starts at the tape's present level.
func (d *decoder) readCSWBlock(r *binread.Reader) (Block, error) {
	b := Block{kind: kindRecording, pause: readPause(r)}
	rate, packing := r.Int(3), r.Byte()
	r.Int(4) // the number of pulses, which the data gives too
	if r.Short {
		return b, d.truncated()
	}
	if rate == 0 {
		return b, d.malformed("TZX block %d has no sample rate", d.number())
	}
	timer := sampleTimer{rate: uint64(rate)}
	err := d.readRLE(r.Rest(), packing, func(samples uint64) error {
		b.signal.add(timer.elapse(samples), 1)
		return d.checkLimits(&b.signal)
	})
	b.signal.set(levelSame)
	return b, err
}

// symbol is a letter of a generalized block's alphabet.
type symbol struct {
	first   level
	lengths []uint16
}

// alphabet is the shape of the pilot or the data of a generalized block.
type alphabet struct {
	total, longest, size int
	symbols              []symbol
}

func readAlphabet(r *binread.Reader) alphabet {
	// A size of 0 stands for 256.
	return alphabet{total: r.Int(4), longest: r.Int(1), size: int(r.Byte()-1) + 1}
}

func (a *alphabet) readSymbols(r *binread.Reader) {
	if a.total == 0 {
		return
	}
	for range a.size {
		s := symbol{first: level(r.Byte() & 3)}
		for lengths := r.Sub(2 * a.longest); lengths.Len() > 0; {
			length := lengths.Word()
			if length == 0 {
				break
			}
			s.lengths = append(s.lengths, length)
		}
		a.symbols = append(a.symbols, s)
	}
}

func (d *decoder) readGeneralized(r *binread.Reader) (Block, error) {
	b := Block{kind: kindGeneralized, pause: readPause(r)}
	pilot := readAlphabet(r)
	data := readAlphabet(r)
	pilot.readSymbols(r)
	repeats := r.Sub(3 * pilot.total)
	data.readSymbols(r)
	width := bits.Len(uint(data.size - 1))
	stream := r.Bytes((width*data.total + 7) / 8)
	if r.Short {
		return b, d.truncated()
	}
	if data.total > maxPulses {
		return b, d.tooLong()
	}
	b.text = fmt.Sprintf("Generalized data, %d symbols of %d bits", data.total, width)
	for repeats.Len() > 0 {
		if err := d.addSymbol(&b.signal, &pilot, repeats.Int(1), repeats.Int(2)); err != nil {
			return b, err
		}
	}
	for i := range data.total {
		index := 0
		for bit := i * width; bit < (i+1)*width; bit++ {
			index = index<<1 | int(stream[bit/8]>>(7-bit%8)&1)
		}
		if err := d.addSymbol(&b.signal, &data, index, 1); err != nil {
			return b, err
		}
	}
	return b, nil
}

func (d *decoder) addSymbol(s *signal, a *alphabet, index, times int) error {
	if index >= len(a.symbols) {
		return d.malformed("TZX block %d uses symbol %d, and its alphabet has %d", d.number(), index, len(a.symbols))
	}
	letter := &a.symbols[index]
	if len(letter.lengths) == 0 {
		s.set(letter.first)
		s.pulses++ // even nothing takes time to read
		return d.checkLimits(s)
	}
	for range times {
		s.set(letter.first)
		for _, length := range letter.lengths {
			s.add(uint64(length), 1)
		}
		if err := d.checkLimits(s); err != nil {
			return err
		}
	}
	return nil
}
