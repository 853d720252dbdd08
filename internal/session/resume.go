package session

import (
	"errors"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// The methods in this file start the engine again, so they work whatever the game is doing, and need no stored machine.
// They are for the project's player: the original engine cannot be started again from every place.

// StoredTurn is a turn as it is kept from one run to the next. Only one with a position can be gone back to.
type StoredTurn struct {
	TurnSummary
	Note     string `json:",omitempty"`
	Position []byte `json:",omitempty"`
}

// Stored returns the story up to its last prompt, for CarryOn. The newest prompts, up to a number, have positions.
func (l *Live) Stored(positions int) []StoredTurn {
	var turns []StoredTurn
	for turn := range l.story.backwards() {
		stored := StoredTurn{TurnSummary: turn.TurnSummary, Note: turn.note}
		if state := turn.stateAtPrompt(); state != nil && positions > 0 {
			stored.Position = slices.Clone(state[:])
			positions--
		}
		if len(turns) > 0 || stored.Position != nil {
			turns = append(turns, stored)
		}
	}
	slices.Reverse(turns)

	// A turn that is too old to have text is kept only for what it adds to the map.
	var explored Explored
	return slices.DeleteFunc(turns, func(turn StoredTurn) bool {
		before := explored.Size()
		explored.Walk(turn.From, turn.Rooms...)
		return explored.Size() == before && turn.Input+turn.Text+turn.Note == "" && turn.Position == nil
	})
}

func (t *Turn) stateAtPrompt() *gac.State {
	if t.endsWith(trace.EndPrompt) {
		return &t.Record.State
	}
	return t.position
}

// CarryOn takes up a story from an earlier run, at its last prompt. On an error nothing has changed.
func (l *Live) CarryOn(turns []StoredTurn) error {
	summaries := make([]TurnSummary, len(turns))
	for i, turn := range turns {
		summaries[i] = turn.TurnSummary
	}
	story := StoryOf(summaries)
	i := len(turns)
	for turn := range story.backwards() {
		i--
		turn.note = plaintext.Printable(turns[i].Note)
		if len(turns[i].Position) == gac.StateSize {
			turn.position = new(gac.State(turns[i].Position))
		}
	}
	if story == nil || story.position == nil {
		return errors.New("the story does not end with a position")
	}
	return l.returnTo(story)
}

// returnTo goes to the prompt of a turn from an earlier run.
func (l *Live) returnTo(turn *Turn) error {
	if err := l.startAt("", *turn.position); err != nil {
		return err
	}
	turn.Record = l.story.Record
	l.story = turn
	l.rememberPrompt()
	return nil
}

// Restart begins a new game, which prints nothing until the machine runs on. The story goes on after a note,
// so this can be undone.
func (l *Live) Restart(note string) {
	const maxSetUpFrames = 50
	registers := l.machine.Registers()
	registers.PC = gac.EntryAddress
	registers.Halted = false
	l.machine.SetRegisters(registers)
	story := l.story
	if note != "" {
		story = &Turn{note: note, previous: story}
	}
	l.GoTo(story)
	l.runUntil(live.Events{NewGame: l.machine.Stop}, maxSetUpFrames)
}

// runUntil runs the machine until one of some events stops it.
func (l *Live) runUntil(events live.Events, maxFrames int) {
	watcher := l.Engine().Observe(events)
	defer watcher.Close()
	l.machine.RunFrames(maxFrames)
}

// Resume goes to a saved position, and has the engine describe the room. The story goes on after a note, so this
// can be undone. On an error nothing has changed.
func (l *Live) Resume(note string, saved gac.State) error {
	if err := l.startAt(note, saved); err != nil {
		return err
	}
	l.rememberPrompt()
	return nil
}

// startAt begins a new game in a saved position, and runs it to its prompt without any condition.
func (l *Live) startAt(note string, saved gac.State) error {
	l.ReadTables()
	state, err := ToRestore(l.Game().DB, saved)
	if err != nil {
		return err
	}
	storyBefore := l.story
	machineBefore := l.rewinder.Save(l.machine)

	l.Restart(note)
	mem := l.machine.Memory()
	state.Write(mem)
	// A zero ends a table. The high conditions had their turn before the position was saved.
	high := &mem[gac.ReadHeader(mem[gac.HeaderAddress:]).Tables[gac.TableHigh]]
	first := *high
	*high = 0
	l.runUntil(live.Events{Turn: func(trace.Record) { l.machine.Stop() }}, maxTurnFrames)
	*high = first

	// Describing the room and counting a turn have changed the state.
	if !l.AtPrompt() || l.editState(func(s *gac.State) { *s = state }) != nil {
		l.rewinder.Restore(l.machine, machineBefore)
		l.GoTo(storyBefore)
		return errors.New("the game cannot describe the position's room")
	}
	l.story.Record.State = l.state
	return nil
}
