package spectrum

import (
	"image"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/ula"
)

// output is the picture and the sound, each nil while nobody wants it.
type output struct {
	video   *ula.Video
	beeper  *ula.Beeper
	samples []int16
}

// SetVideo turns the drawing of each frame on or off.
func (m *Machine) SetVideo(on bool) {
	m.video = nil
	if on {
		m.video = ula.NewVideo(m.options.Timing)
		m.redraw()
	}
	m.remark(memmap.RAM, memmap.UpperRAM-1)
}

// snows reports whether snow is drawn when I calls for it.
func (m *Machine) snows() bool { return m.video != nil && !m.options.NoSnow }

// redraw shows memory as it is now, for a machine that has jumped to another state.
func (m *Machine) redraw() {
	if m.video != nil {
		m.video.StartFrame(m.frames)
		m.video.CatchUp(ula.FrameLength, m.Screen(), m.Border())
		m.video.StartFrame(m.frames)
	}
}

// SetSound turns the making of each frame's sound on or off.
func (m *Machine) SetSound(on bool) {
	m.beeper, m.samples = nil, nil
	if on {
		m.beeper = new(ula.Beeper)
	}
}

func (m *Machine) finishOutput() {
	if m.video != nil {
		m.video.CatchUp(ula.FrameLength, m.Screen(), m.Border())
	}
	if m.beeper != nil {
		m.samples = m.beeper.EndFrame()
	}
}

// Image returns the last frame as the beam drew it, or nil if video is off. The next frame draws over it.
func (m *Machine) Image() *image.Paletted {
	if m.video == nil {
		return nil
	}
	return m.video.Image()
}

// Sound returns the last frame's mono samples at [ula.SampleRate], or nil if sound is off.
// The next frame reuses the slice.
func (m *Machine) Sound() []int16 { return m.samples }

// Screenshot returns the frame that the beam is about to draw, whether or not video is on.
// The machine does not move.
func (m *Machine) Screenshot() *image.Paletted {
	ahead := m.Clone()
	ahead.SetVideo(true)
	ahead.RunFrame()
	return ahead.Image()
}

// Screen returns the display file and attributes, in place.
func (m *Machine) Screen() *ula.Screen {
	return (*ula.Screen)(m.cpu.Memory[memmap.RAM:memmap.ScreenEnd])
}
