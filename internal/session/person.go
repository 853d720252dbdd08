package session

import (
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/ula"
)

// Person is whoever types on the machine of a Live.
type Person interface {
	// IsTyping is false while the keys may be a script's.
	IsTyping() bool
	// Refuse says why UNDO or AGAIN did nothing.
	Refuse(err error)
}

// readCommand changes a line that the engine has just read. In place of UNDO the engine gets an empty one.
func (l *Live) readCommand(line string) {
	person := l.options.Person
	if replaying, _ := l.machine.Replaying(); replaying || person == nil || !person.IsTyping() {
		return
	}
	meant, undo, err := l.typing.Read(l.Game(), trace.EndPrompt, line)
	if err != nil {
		person.Refuse(err)
	}
	if undo {
		l.undoFrom = l.story
	}
	if meant != line {
		copy(l.machine.Memory()[trace.LineAddress:][:trace.LineSize], meant+"\x00")
	}
}

// undoIfTyped waits for ENTER to go up, since the machine that is put back would take it for another press.
func (l *Live) undoIfTyped() {
	if keys, _ := l.machine.Controls(); l.undoFrom == nil || keys&ula.Enter != 0 {
		return
	}
	target := l.undoFrom.previous.lastPrompt()
	l.undoFrom = nil
	err := errNoUndo
	if target != nil {
		err = l.undoTo(target)
	}
	if err != nil {
		l.options.Person.Refuse(err)
	}
}
