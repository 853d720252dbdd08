package spectrum

import (
	"bytes"

	"github.com/zxgac/zxgac/tape"
)

// What a saver's signal looks like, in T-states from one edge to the next.
const (
	shortestPilotPulse, longestPilotPulse = 1800, 2600
	longestSyncPulse                      = 1000
	// micSilence ends a block.
	micSilence = 35_000
	// fewestPilotPulses is a third of what the ROM saves, and longer than most notes of a tune.
	fewestPilotPulses = 1024
	// mostMICPulses holds the longest block twice over.
	mostMICPulses = 1 << 21
)

// mic follows the MIC output, to record a program that saves with code of its own.
// It only counts edges until it has heard a pilot tone and a sync pulse.
type mic struct {
	lastEdge  uint64
	pilots    int
	pilotTime uint64
	// pulses is the block being saved, and stop detaches the wait for its end.
	pulses []uint32
	stop   func()
}

func (m *Machine) micEdge(now uint64) {
	// The trap has already handed over what the ROM sounds out, and a replay does not keep time.
	if m.options.NoTraps && m.PC() < ramStart || m.replay.active() {
		return
	}
	c := &m.mic
	length := now - c.lastEdge
	if c.pulses != nil && (length > micSilence || len(c.pulses) >= mostMICPulses) {
		m.endMICBlock()
	}
	c.lastEdge = now
	switch {
	case c.pulses != nil:
		c.pulses = append(c.pulses, uint32(length))
	case length >= shortestPilotPulse && length <= longestPilotPulse:
		c.pilots, c.pilotTime = c.pilots+1, c.pilotTime+length
	case length <= longestSyncPulse && c.pilots >= fewestPilotPulses:
		m.beginMICBlock(uint32(length))
	default:
		c.pilots, c.pilotTime = 0, 0
	}
}

func (m *Machine) beginMICBlock(sync uint32) {
	c := &m.mic
	for range fewestPilotPulses {
		c.pulses = append(c.pulses, uint32(c.pilotTime/uint64(c.pilots)))
	}
	c.pulses = append(c.pulses, sync)
	c.stop = m.OnFrame(func() {
		if m.Clock()-c.lastEdge > micSilence {
			m.endMICBlock()
		}
	})
}

func (m *Machine) endMICBlock() {
	heard := tape.Tape{Blocks: []tape.Block{tape.PulseBlock(m.mic.pulses)}}
	m.mic.stop()
	m.mic = mic{}
	for _, block := range heard.Recover().Blocks {
		if data := block.Data(); block.Standard() && !isOneNote(data) {
			m.saved(data)
		}
	}
}

// isOneNote reports bits that are all the same, as when a tune goes from the pilot's pitch to a bit's.
func isOneNote(data []byte) bool {
	return bytes.Count(data, []byte{0}) == len(data) || bytes.Count(data, []byte{0xff}) == len(data)
}

func (m *Machine) saved(block []byte) {
	for _, a := range m.saveCalls {
		a.call(block)
	}
}
