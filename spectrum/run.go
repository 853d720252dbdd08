package spectrum

import "github.com/zxgac/zxgac/ula"

// idleBus is what the data bus holds when nothing drives it, as during an interrupt's acknowledgement.
const idleBus = 0xff

// RunFrame runs to the end of the frame. It reports false if something attached called [Machine.Stop];
// the next call carries on from there.
func (m *Machine) RunFrame() (finished bool) {
	m.stopping = false
	for !m.frameOver() {
		m.advance(m.nextEvent())
		if m.stopping {
			return false
		}
	}
	m.endFrame()
	return !m.stopping
}

// RunFrames runs some frames, and reports false if it was stopped.
func (m *Machine) RunFrames(count int) (finished bool) {
	for range count {
		if !m.RunFrame() {
			return false
		}
	}
	return true
}

// Step runs one instruction, after any hooks at its address, or takes an interrupt.
func (m *Machine) Step() {
	if m.frameOver() {
		m.endFrame()
	}
	for start := m.cpu.T; m.cpu.T == start; {
		m.advance(start + 1)
	}
	if m.frameOver() {
		m.endFrame()
	}
}

// Stop ends the run. From a hook it leaves the instruction still to run; from a watch, done.
func (m *Machine) Stop() {
	m.stopping = true
	m.cpu.Stop()
}

func (m *Machine) frameOver() bool {
	if m.replay.active() {
		return m.replay.fetchesLeft(m) <= 0
	}
	return m.cpu.T >= ula.FrameLength
}

// nextEvent returns how long the CPU can run unattended.
func (m *Machine) nextEvent() int {
	switch {
	case m.replay.active():
		return m.replay.nextEvent(m)
	case m.cpu.T < m.options.Timing.InterruptLength():
		return m.cpu.T + 1
	}
	return ula.FrameLength
}

// advance does one thing: an instruction whose hooks have run, an interrupt, or a run up to a time or a hook.
func (m *Machine) advance(until int) {
	switch {
	case m.hooksDone:
		m.hooksDone = false
		m.cpu.Step()
	case m.interrupt():
	case m.cpu.Run(until):
		m.runHooks()
	}
}

func (m *Machine) interrupt() (taken bool) {
	if m.replay.active() {
		return m.replay.interrupt(m)
	}
	return m.offerInterrupt(m.cpu.T < m.options.Timing.InterruptLength())
}

// offerInterrupt offers the CPU an interrupt, if one is due.
func (m *Machine) offerInterrupt(due bool) (taken bool) {
	if m.recorder != nil {
		m.recorder.beforeInterrupt(m, due)
	}
	return due && m.cpu.Interrupt(idleBus)
}

func (m *Machine) endFrame() {
	for _, d := range m.devices {
		d.endFrame(m)
	}
	m.finishOutput()
	if m.replay.active() {
		m.replay.nextFrame(m)
	} else {
		m.cpu.T -= ula.FrameLength
	}
	m.frames++
	m.deck.endFrame(m.Clock(), m.inROMLoader())
	if m.video != nil {
		m.video.StartFrame(m.frames)
	}
	for _, a := range m.frameCalls {
		a.call()
	}
}
