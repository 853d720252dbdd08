package script

import (
	"encoding/binary"
	"fmt"
	"io"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

const (
	maxSoundMinutes = 30
	maxSoundFrames  = maxSoundMinutes * 60 * ula.ClockRate / ula.FrameLength
)

var errSoundTooLong = fmt.Errorf("the sound is longer than the limit of %d minutes", maxSoundMinutes)

// soundtrack collects what a machine plays, for a .wav file.
type soundtrack struct {
	frames  [][]byte
	size    int
	tooLong bool
}

// collectSound turns a machine's sound on and keeps it, except while a tape loads.
func collectSound(m *spectrum.Machine) *soundtrack {
	s := new(soundtrack)
	m.SetSound(true)
	m.OnFrame(func() {
		if deck := m.Deck(); !deck.Playing || !deck.Listening {
			s.add(m.Sound())
		}
	})
	return s
}

func (s *soundtrack) add(samples []int16) {
	s.tooLong = len(s.frames) == maxSoundFrames
	if s.tooLong {
		return
	}
	frame := make([]byte, 0, 2*len(samples))
	for _, sample := range samples {
		frame = binary.LittleEndian.AppendUint16(frame, uint16(sample))
	}
	s.frames = append(s.frames, frame)
	s.size += len(frame)
}

// waveHeader opens a RIFF file of 16-bit mono PCM.
type waveHeader struct {
	Riff                  [4]byte
	RiffSize              uint32
	Format                [8]byte
	FormatSize            uint32
	Encoding, Channels    uint16
	Rate, BytesPerSecond  uint32
	BlockSize, SampleBits uint16
	Data                  [4]byte
	DataSize              uint32
}

func (s *soundtrack) write(path string) error {
	if s.tooLong {
		return files.Named(path, errSoundTooLong)
	}
	return disk.WriteFunc(path, func(w io.Writer) error {
		err := binary.Write(w, binary.LittleEndian, waveHeader{
			Riff: [4]byte([]byte("RIFF")), RiffSize: uint32(36 + s.size), Format: [8]byte([]byte("WAVEfmt ")), FormatSize: 16,
			Encoding: 1, Channels: 1, Rate: ula.SampleRate, BytesPerSecond: 2 * ula.SampleRate, BlockSize: 2, SampleBits: 16,
			Data: [4]byte([]byte("data")), DataSize: uint32(s.size),
		})
		for _, frame := range s.frames {
			if err == nil {
				_, err = w.Write(frame)
			}
		}
		return err
	})
}
