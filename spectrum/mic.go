package spectrum

import (
	"bytes"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/tape"
)

// What a saver's signal looks like, in T-states from one edge to the next.
const (
	minPilotPulse, maxPilotPulse = 1800, 2600
	maxSyncPulse                 = 1000
	// micSilence ends a block.
	micSilence = 35_000
	// minPilotPulses is a third of what the ROM saves, and longer than most notes of a tune.
	minPilotPulses = 1024
	// maxMICPulses holds the longest block twice over.
	maxMICPulses = 1 << 21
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
	if m.options.NoTraps && m.PC() < memmap.RAM || m.replay.active() {
		return
	}
	c := &m.mic
	length := now - c.lastEdge
	if c.pulses != nil && (length > micSilence || len(c.pulses) >= maxMICPulses) {
		m.endMICBlock()
	}
	c.lastEdge = now
	switch {
	case c.pulses != nil:
		c.pulses = append(c.pulses, uint32(length))
	case length >= minPilotPulse && length <= maxPilotPulse:
		c.pilots, c.pilotTime = c.pilots+1, c.pilotTime+length
	case length <= maxSyncPulse && c.pilots >= minPilotPulses:
		m.beginMICBlock(uint32(length))
	default:
		c.pilots, c.pilotTime = 0, 0
	}
}

func (m *Machine) beginMICBlock(sync uint32) {
	c := &m.mic
	for range minPilotPulses {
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
