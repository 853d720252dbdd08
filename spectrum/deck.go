package spectrum

import (
	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

// maxUnheard is how long the deck plays on when nothing listens. It is well short of a pilot tone,
// so the next part of a multi-load is still there when the program wants it.
const maxUnheard = 10 * ula.FrameLength

// deck plays a tape. It moves only when its signal is looked at, and at the end of a frame.
type deck struct {
	tape   *tape.Tape
	cursor tape.Cursor
	// edge is when the present pulse ends; while the deck is stopped, left is how much of it remains.
	edge, left           uint64
	playing, high, ended bool
	// byHand is set while a person's Play or Stop overrules the automatic control.
	byHand bool
	// atStop is set when a stop-the-tape block stopped the deck.
	atStop   bool
	listener listener
	// saveBegan and saveWaited are the start and the latest moment of a save's wait for SPACE to come up.
	saveBegan, saveWaited uint64
}

// DeckStatus says what the tape deck is doing.
type DeckStatus struct {
	// Tape is nil if the deck is empty.
	Tape *tape.Tape
	// Block indexes the tape's blocks, and Progress is how far through that block it is, from 0 to 1.
	Block    int
	Progress float64
	// Listening is set while a loader is reading the EAR socket. With Playing, it is the time to run at full speed.
	Playing, Listening, Ended bool
}

// Deck returns what the tape deck is doing.
func (m *Machine) Deck() DeckStatus {
	d := &m.deck
	if d.tape == nil {
		return DeckStatus{}
	}
	return DeckStatus{
		Tape: d.tape, Block: d.cursor.Block(), Progress: d.cursor.Progress(),
		Playing: d.playing, Ended: d.ended, Listening: m.listening(),
	}
}

func (m *Machine) listening() bool { return m.deck.listener.heardSince(m.Clock(), maxUnheard) }

// Insert puts a tape in the deck, wound to the start, or with nil empties it.
// The deck starts when a loader listens, and stops when none does.
func (m *Machine) Insert(t *tape.Tape) {
	m.deck = deck{tape: t}
	m.Seek(0)
}

// Seek winds the tape to the start of a block, counting from 0, and leaves the deck to start by itself.
func (m *Machine) Seek(block int) {
	if t := m.deck.tape; t != nil {
		m.deck = deck{tape: t, cursor: t.Cursor(min(max(block, 0), len(t.Blocks)))}
	}
}

// PlayTape plays up to a stop-the-tape block or the end, whether or not anything listens.
func (m *Machine) PlayTape() {
	m.deck.byHand = true
	m.deck.start(m.Clock())
}

// StopTape stops the deck until [Machine.PlayTape], [Machine.Seek] or [Machine.Insert].
func (m *Machine) StopTape() {
	m.deck.halt(m.Clock())
	m.deck.byHand = true
}

func (d *deck) start(now uint64) {
	if d.tape != nil && !d.playing && !d.ended {
		d.playing = true
		d.atStop = false
		d.edge = now + d.left
	}
}

func (d *deck) halt(now uint64) {
	d.catchUp(now)
	if d.playing {
		d.playing, d.left = false, d.edge-now
	}
	d.listener = listener{}
}

func (d *deck) catchUp(now uint64) {
	for d.playing && now >= d.edge {
		pulse, ok := d.cursor.Next()
		d.high = pulse.High
		d.edge += uint64(pulse.Length)
		if !ok || pulse.Stop {
			d.playing = false
			d.byHand = false
			d.left = 0
			d.ended, d.atStop = !ok, ok
		}
	}
}

// sample returns the signal for a read of port FE, and starts the deck if the reader is a loader.
func (d *deck) sample(cpu *z80.CPU, port uint16, now uint64) (high bool) {
	// The ROM's first wait for an edge soon comes round to the trap, which starts the deck if it must.
	if d.listener.hears(cpu, port, now, d.playing) && !d.byHand && !d.playing && !d.ended && !waitingAtTrap(cpu) {
		d.start(now)
	}
	d.catchUp(now)
	return d.playing && d.high
}

// endFrame stops a deck that nothing has listened to for a while. The ROM's loader counts as
// listening all through the second that it spends waiting for the motor to settle.
func (d *deck) endFrame(now uint64, inROMLoader bool) {
	if !d.playing {
		return
	}
	if inROMLoader {
		d.listener.heard = now
	}
	d.catchUp(now)
	if !d.byHand && !d.listener.heardSince(now, maxUnheard) {
		d.halt(now)
		d.ended = d.cursor.Block() == len(d.tape.Blocks)
	}
}
