package console

import (
	"bufio"
	"encoding/json"
	"errors"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

// history is what can be undone: a journal of all that was done to the engine, and a few checkpoints to replay it from.
// So undo has no limit, and yet memory does not grow with the game.
type history struct {
	journal spillBuffer
	// actions counts the entries that have an Action.
	actions int
	marks   []mark
}

// mark is the engine as it was before an action.
type mark struct {
	actions int
	offset  int64
	restore func()
}

const (
	// markEvery is how many actions lie between the newest marks.
	markEvery = 16
	// marksPerGap is how many marks are kept at one spacing, before that doubles.
	marksPerGap = 4
)

// entry is one thing done to the engine: a restart if it has a Seed, a jump if it has a State, and otherwise typing.
type entry struct {
	// Action names the entry for undo. One that has none is undone with the entry before it.
	Action string    `json:",omitempty"`
	Before undoPoint `json:",omitzero"`

	Keys  string  `json:",omitempty"`
	Seed  *uint16 `json:",omitempty"`
	State []byte  `json:",omitempty"`
	// Version, unless it is 0, is patched in before the jump.
	Version int      `json:",omitempty"`
	Tape    transfer `json:",omitzero"`
}

// undoPoint is the session's part of what undo puts back.
type undoPoint struct {
	status
	Patches   int   `json:",omitempty"`
	TraceSize int64 `json:",omitempty"`
}

// transfer is what came of a SAVE or a LOAD. As a store it does the same again, and touches no file.
type transfer struct {
	Loaded []byte `json:",omitempty"`
	Failed bool   `json:",omitempty"`
}

func (t transfer) Save(string, gac.State) error {
	_, err := t.Load("")
	return err
}

func (t transfer) Load(string) (state gac.State, err error) {
	copy(state[:], t.Loaded)
	if t.Failed {
		err = errors.New("tape error")
	}
	return state, err
}

// mark takes a checkpoint if one is due, and thins out the older ones.
func (h *history) mark(engine trace.Engine, offset int64) {
	if h.actions%markEvery != 0 || len(h.marks) > 0 && h.marks[len(h.marks)-1].actions == h.actions {
		return
	}
	h.marks = slices.DeleteFunc(h.marks, func(m mark) bool {
		gap := m.actions & -m.actions
		return gap != 0 && h.actions-m.actions > 2*marksPerGap*gap
	})
	h.marks = append(h.marks, mark{h.actions, offset, engine.Checkpoint()})
}

// do carries out an entry and, unless it fails, enters it in the journal.
func (s *textSession) do(d entry) (trace.Record, error) {
	h := &s.history
	if d.Action != "" {
		h.mark(s.engine, h.journal.size())
		d.Before = undoPoint{s.status, s.patches, s.recording.size()}
	}
	s.saves.last = transfer{}
	r, err := s.apply(d)
	if err != nil {
		return r, err
	}
	d.Tape = s.saves.last
	if d.Action != "" {
		h.actions++
	}
	return r, json.NewEncoder(&h.journal).Encode(d)
}

func (s *textSession) apply(d entry) (trace.Record, error) {
	switch {
	case d.Seed != nil:
		return s.engine.Restart(*d.Seed)
	case d.State == nil:
		return s.engine.Input(d.Keys)
	case d.Version != 0:
		if err := s.engine.SetDatabase(s.versions[d.Version].game.DB); err != nil {
			return trace.Record{}, err
		}
	}
	position := s.engine.Position()
	position.State = gac.State(d.State)
	return trace.Record{}, s.engine.SetPosition(position)
}

// goBack undoes some actions, and returns the name of the earliest.
func (s *textSession) goBack(actions int) (string, error) {
	h := &s.history
	wanted := h.actions - actions
	h.marks = slices.DeleteFunc(h.marks, func(m mark) bool { return m.actions > wanted })
	from := h.marks[len(h.marks)-1]
	from.restore()
	h.actions = from.actions
	s.engine.Observe(nil)
	defer s.attach(s.engine)

	journal := bufio.NewReader(h.journal.from(from.offset))
	for offset := from.offset; s.ctx.Err() == nil; {
		var d entry
		line, err := journal.ReadBytes('\n')
		if err == nil {
			err = json.Unmarshal(line, &d)
		}
		if err != nil {
			return "", err
		}
		if d.Action != "" && h.actions == wanted {
			h.journal.truncate(offset)
			s.returnTo(d.Before)
			return d.Action, nil
		}
		if d.Action != "" {
			h.mark(s.engine, offset)
			h.actions++
		}
		s.engine.SetStore(d.Tape)
		if _, err := s.apply(d); err != nil {
			return "", err
		}
		offset += int64(len(line))
	}
	return "", s.ctx.Err()
}

func (s *textSession) returnTo(m undoPoint) {
	s.recording.truncate(m.TraceSize)
	s.status = m.status
	s.version = s.versions[m.Patches]
}
