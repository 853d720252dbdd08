package spectrum

import (
	"context"
	"errors"

	"github.com/zxgac/zxgac/tape"
)

// Limits of loading, in frames.
const (
	// bootFrames is ample for a ROM to test its memory and for LOAD "" to be typed.
	bootFrames = 600
	// quietFrames outlasts the second for which a loader may wait without listening.
	quietFrames = 60
	// betweenBlocks is how long a program may work, without asking for a key, before it reads its next block.
	betweenBlocks = 1500
	// maxLoad is two hours, which is both sides of the longest cassette.
	maxLoad = 2 * 60 * 60 * 50
)

// Errors of loading a tape.
var (
	// ErrNoBASIC says that the ROM never offered a prompt at which to type LOAD.
	ErrNoBASIC = errors.New("the ROM has no BASIC prompt to load a tape from")
	// ErrEndlessTape says that a tape was still playing after two hours.
	ErrEndlessTape = errors.New("the tape is still playing after two hours")
)

// StartLoad resets the machine, types LOAD "" as a person would, and inserts the tape. For a tape with
// code and no program it types LOAD "" CODE. The tape loads as the machine runs on.
func (m *Machine) StartLoad(t *tape.Tape) error {
	m.Insert(nil)
	m.Reset()
	typist := NewTypist(m)
	defer typist.Close()
	if err := typist.Type(loadCommand(t)); err != nil {
		return err
	}
	for range bootFrames {
		m.RunFrame()
		if typist.Pending() == 0 {
			m.Insert(t)
			return nil
		}
	}
	return ErrNoBASIC
}

func loadCommand(t *tape.Tape) string {
	if !t.HasFile(tape.Program) && t.HasFile(tape.Code) {
		return `LOAD "" CODE` + "\n"
	}
	return `LOAD ""` + "\n"
}

// FinishLoad runs until the deck has stopped and nothing listens to it, or until the tape has run out
// under a loader that is still waiting, or something attached calls [Machine.Stop].
func (m *Machine) FinishLoad(ctx context.Context) error {
	typist := NewTypist(m)
	defer typist.Close()
	quiet, enough := 0, quietFrames
	for range maxLoad {
		if err := ctx.Err(); err != nil || !m.RunFrame() {
			return err
		}
		quiet++
		if m.loading() {
			quiet, enough = 0, quietFrames
		}
		if quiet == quietFrames && !typist.Asking() && m.willLoadMore() {
			enough += betweenBlocks
		}
		if quiet >= enough {
			return nil
		}
	}
	return ErrEndlessTape
}

func (m *Machine) loading() bool { return m.deck.playing || m.listening() && !m.deck.ended }

// willLoadMore looks ahead, to tell a loader that is unscrambling itself from a program that has started.
func (m *Machine) willLoadMore() bool {
	if !m.deck.moreToCome() {
		return false
	}
	ahead := m.Clone()
	typist := NewTypist(ahead)
	for range betweenBlocks {
		ahead.RunFrame()
		if ahead.loading() || typist.Asking() {
			break
		}
	}
	return ahead.loading()
}

// Load is [Machine.StartLoad] and then [Machine.FinishLoad].
func (m *Machine) Load(ctx context.Context, t *tape.Tape) error {
	if err := m.StartLoad(t); err != nil {
		return err
	}
	return m.FinishLoad(ctx)
}

// moreToCome reports whether any signal lies between here and the next stop or the end.
func (d *deck) moreToCome() bool {
	if d.tape == nil || d.ended || d.atStop {
		return false
	}
	ahead := d.cursor
	for range maxGaps {
		if pulse, ok := ahead.Next(); !ok || pulse.Stop {
			return false
		}
	}
	return true
}
