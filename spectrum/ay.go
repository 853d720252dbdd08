package spectrum

import "github.com/zxgac/zxgac/ula"

// The AY-3-8912 of a Melodik runs at half the CPU's clock, and divides that by 8 for its counters.
const ayTick = 16

// Its ports are decoded from three address lines. FFFD and BFFD are the usual ones.
const (
	ayPortMask = 0xc002
	aySelect   = 0xc000
	ayData     = 0x8000
)

// Its registers. Each channel has two for its tone, from 0, and one for its volume.
const (
	ayNoisePeriod    = 6
	ayMixer          = 7
	ayVolume         = 8
	ayEnvelopePeriod = 11
	ayEnvelopeShape  = 13
	ayPortA          = 14

	ayChannels = 3
)

// Bits of the registers.
const (
	toneOff     = 0x01 // in the mixer, shifted by the channel
	noiseOff    = 0x08 // the same
	portAOutput = 0x40
	useEnvelope = 0x10 // in a volume

	shapeHold      = 0x01
	shapeAlternate = 0x02
	shapeAttack    = 0x04
	shapeContinue  = 0x08
)

// ayBits are the bits that each register keeps.
var ayBits = [16]byte{0xff, 0x0f, 0xff, 0x0f, 0xff, 0x0f, 0x1f, 0xff, 0x1f, 0x1f, 0x1f, 0xff, 0xff, 0x0f, 0xff, 0xff}

// ayLevels is a channel's output at each volume, in samples. The data sheet has steps of 3 dB.
var ayLevels = [16]int{0, 28, 40, 57, 80, 113, 159, 225, 318, 450, 636, 900, 1273, 1800, 2546, 3600}

// ay is the sound chip's state. It runs whether or not anyone listens, so listening changes nothing.
type ay struct {
	registers [16]byte
	selected  uint8
	// now is the time that the counters have reached, in ticks from the start of the frame.
	now int

	tones           [ayChannels]counter
	noise, envelope counter
	// high has a bit for each tone's square wave.
	high uint8
	// random is the noise's 17-bit shift register, exclusive-ored with 1 so that the zero value is a seed.
	random uint32
	// step counts the envelope's steps. After the first 16, every shape repeats in 32.
	step int
}

// counter counts ticks up to a period.
type counter int

// left returns the ticks until the counter is next done. One that is past a new, shorter period is done at once.
func (c *counter) left(period int) int { return max(period-int(*c), 1) }

// run counts some ticks, and returns how often the counter was done.
func (c *counter) run(ticks, period int) int {
	over := ticks - c.left(period)
	if over < 0 {
		*c += counter(ticks)
		return 0
	}
	*c = counter(over % period)
	return 1 + over/period
}

// The periods are in ticks. A register that holds 0 acts as 1.

func (a *ay) word(register int) int {
	return max(int(a.registers[register+1])<<8|int(a.registers[register]), 1)
}

func (a *ay) tonePeriod(channel int) int { return a.word(2 * channel) }
func (a *ay) noisePeriod() int           { return 2 * max(int(a.registers[ayNoisePeriod]), 1) }
func (a *ay) envelopePeriod() int        { return 2 * a.word(ayEnvelopePeriod) }

func (a *ay) run(ticks int) {
	a.now += ticks
	for channel := range a.tones {
		a.high ^= uint8(a.tones[channel].run(ticks, a.tonePeriod(channel))&1) << channel
	}
	bits := a.random ^ 1
	for range a.noise.run(ticks, a.noisePeriod()) {
		bits = bits>>1 | (bits^bits>>3)&1<<16
	}
	a.random = bits ^ 1
	a.step += a.envelope.run(ticks, a.envelopePeriod())
	if a.step >= 16 {
		a.step = 16 + (a.step-16)%32
	}
}

func (a *ay) envelopeVolume() int {
	shape := a.registers[ayEnvelopeShape]
	rising, alternates := shape&shapeAttack != 0, shape&shapeAlternate != 0
	ramp, position := a.step/16, a.step%16
	switch {
	case ramp == 0:
	case shape&shapeContinue == 0:
		return 0
	case shape&shapeHold != 0:
		rising = rising != alternates
		position = 15
	case alternates && ramp == 1:
		rising = !rising
	}
	if rising {
		return position
	}
	return 15 - position
}

// output returns the sum of the channels, and the ticks for which it cannot change, up to a limit.
func (a *ay) output(limit int) (level, ticks int) {
	ticks = limit
	for channel := range ayChannels {
		volume := int(a.registers[ayVolume+channel])
		if volume == 0 {
			continue
		}
		if volume&useEnvelope != 0 {
			volume = a.envelopeVolume()
			ticks = min(ticks, a.envelope.left(a.envelopePeriod()))
		}
		mixer, high := a.registers[ayMixer]>>channel, true
		if mixer&toneOff == 0 {
			high = a.high>>channel&1 != 0
			ticks = min(ticks, a.tones[channel].left(a.tonePeriod(channel)))
		}
		if mixer&noiseOff == 0 {
			high = high && a.random&1 == 0
			ticks = min(ticks, a.noise.left(a.noisePeriod()))
		}
		if high {
			level += ayLevels[volume]
		}
	}
	return level, ticks
}

func (a *ay) read() byte {
	// Bit 6 of the input is tied low.
	const pins = 0xbf
	switch {
	case a.selected != ayPortA:
		return a.registers[a.selected]
	case a.registers[ayMixer]&portAOutput != 0:
		return pins & a.registers[ayPortA]
	}
	return pins
}

func (a *ay) write(value byte) {
	a.registers[a.selected] = value & ayBits[a.selected]
	if a.selected == ayEnvelopeShape {
		a.step = 0
		a.envelope = 0
	}
}

// playAY runs the chip up to T-state t, and gives each change of its output to the beeper.
func (m *Machine) playAY(t int) {
	a := &m.ay
	for end := t / ayTick; a.now < end; {
		ticks := end - a.now
		if m.beeper != nil {
			var level int
			level, ticks = a.output(ticks)
			m.beeper.Mix(a.now*ayTick, level)
		}
		a.run(ticks)
	}
}

type ayDevice struct{}

func (ayDevice) attach(*Machine) (remove func()) { return func() {} }

func (ayDevice) in(m *Machine, port uint16, _ int) (value byte, answers bool) {
	return m.ay.read(), port&ayPortMask == aySelect
}

func (ayDevice) out(m *Machine, port uint16, value byte, t int) {
	switch port & ayPortMask {
	case aySelect:
		m.ay.selected = value & 0x0f
	case ayData:
		m.playAY(min(t, ula.FrameLength))
		m.ay.write(value)
	}
}

func (ayDevice) endFrame(m *Machine) {
	m.playAY(ula.FrameLength)
	m.ay.now = 0
}

func (ayDevice) reset(m *Machine) { m.ay = ay{now: min(m.cpu.T, ula.FrameLength) / ayTick} }
