package session

import (
	"errors"

	"github.com/zxgac/zxgac/gac/trace"
)

var errNoUndo = errors.New("there is no turn to undo")

// rememberPrompt keeps the machine, for undo, the first time that it is seen at a turn's prompt.
func (l *Live) rememberPrompt() {
	if l.story != nil && l.story.prompt != nil || !l.AtPrompt() {
		return
	}
	state := l.Engine().State()
	if l.story == nil {
		// A snapshot was taken at its prompt.
		l.story = &Turn{TurnSummary: TurnSummary{Rooms: []uint16{state.Room()}}}
	}
	if l.story.Record == nil {
		l.story.Record = &trace.Record{End: trace.EndPrompt, State: state}
	}
	l.story.prompt = l.rewinder.Save(l.machine)
	l.changed()
}

// undoTarget returns the turn whose prompt an undo goes back to, or nil.
func (l *Live) undoTarget() *Turn {
	// In the editor's own screens, going back would lose what is being typed.
	if !l.Present() || l.Editor() && !l.Playing() {
		return nil
	}
	if l.story != nil && l.Engine().Waiting() == trace.EndPrompt {
		return l.story.previous.lastPrompt()
	}
	return l.story.lastPrompt()
}

// lastPrompt returns the latest turn of a story whose prompt can be gone back to, or nil.
func (t *Turn) lastPrompt() *Turn {
	for turn := range t.backwards() {
		if turn.prompt != nil || turn.position != nil {
			return turn
		}
	}
	return nil
}

// CanUndo reports whether there is a turn to take back.
func (l *Live) CanUndo() bool { return l.undoTarget() != nil }

// Undo takes back the last command. The tables stay as they are now, patches and all.
func (l *Live) Undo() error {
	target := l.undoTarget()
	if target == nil {
		return errNoUndo
	}
	return l.undoTo(target)
}

func (l *Live) undoTo(target *Turn) error {
	if target.prompt == nil {
		return l.returnTo(target)
	}
	l.ReadTables()
	gameNow := l.Game()
	storyNow := l.story
	machineNow := l.rewinder.Save(l.machine)

	l.rewinder.Restore(l.machine, target.prompt)
	l.GoTo(target)
	if l.Game() == gameNow {
		return nil
	}
	if _, err := l.Install(gameNow); err != nil {
		l.rewinder.Restore(l.machine, machineNow)
		l.GoTo(storyNow)
		return err
	}
	return nil
}
