//go:build !nowindow

package window

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/zxgac/zxgac/ula"
)

const (
	bytesPerSample = 2
	// Small buffers keep the sound close to the picture, and the frames evenly spaced.
	deviceBuffer = 20 * time.Millisecond
	playerBuffer = ula.SampleRate * bytesPerSample * 40 / 1000
	// pauseAfter is how long it takes to be sure that the next frame is not just late.
	pauseAfter = 100 * time.Millisecond
)

// speaker is a queue of samples that the sound device drains.
type speaker struct {
	lock    sync.Mutex
	samples []int16
	fed     time.Time
	// player stops if it is collected.
	player *oto.Player
}

// openSpeaker waits for the sound device.
func openSpeaker() (*speaker, error) {
	if runtime.GOOS == "linux" && !mayHaveSound() {
		return nil, errors.New("there is no sound card and no sound server")
	}
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:      ula.SampleRate,
		ChannelCount:    1,
		Format:          oto.FormatSignedInt16LE,
		BufferSize:      deviceBuffer,
		ApplicationName: "zxgac",
	})
	if err != nil {
		return nil, err
	}
	<-ready
	if err := device.Err(); err != nil {
		return nil, err
	}
	s := new(speaker)
	s.player = device.NewPlayer(s)
	s.player.SetBufferSize(playerBuffer)
	s.player.Play()
	return s, nil
}

// mayHaveSound is false on a Linux with no sign of sound, where ALSA's search would fill the terminal with complaints.
func mayHaveSound() bool {
	home, _ := os.UserHomeDir()
	for _, path := range []string{
		"/dev/snd", filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "pulse"), filepath.Join(home, ".asoundrc"), "/etc/asound.conf",
	} {
		if _, err := os.Stat(path); err == nil {
			return true
		}
	}
	return os.Getenv("PULSE_SERVER") != "" || os.Getenv("ALSA_CONFIG_PATH") != ""
}

func (s *speaker) Queued() int {
	s.lock.Lock()
	defer s.lock.Unlock()
	return len(s.samples)
}

func (s *speaker) Play(samples []int16) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.samples = append(s.samples, samples...)
	s.fed = time.Now()
}

// Read gives the device a few milliseconds at a time, so that frames are asked for at an even pace.
// In a pause it gives silence, or the device would ask again and again.
func (s *speaker) Read(buffer []byte) (int, error) {
	const portion = ula.SampleRate * 5 / 1000
	s.lock.Lock()
	defer s.lock.Unlock()
	count := min(len(buffer)/bytesPerSample, portion)
	if len(s.samples) == 0 && time.Since(s.fed) > pauseAfter {
		clear(buffer[:count*bytesPerSample])
		return count * bytesPerSample, nil
	}
	count = min(count, len(s.samples))
	for i, sample := range s.samples[:count] {
		binary.LittleEndian.PutUint16(buffer[i*bytesPerSample:], uint16(sample))
	}
	s.samples = s.samples[:copy(s.samples, s.samples[count:])]
	return count * bytesPerSample, nil
}
