package tabpage

import (
	"slices"
	"unicode"

	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

// MaxCharacters is the longest text that a Line holds.
const MaxCharacters = 64 << 10

// Line is the text being typed in a Field. It may hold line ends, from a paste or a Fill.
type Line struct {
	Text   []rune
	Cursor int

	history  []string
	recalled int
}

// Set replaces the text and puts the cursor at its end.
func (l *Line) Set(text string) {
	l.Text, l.Cursor = nil, 0
	l.Insert(text)
}

// Insert adds text at the cursor, leaving out control codes.
func (l *Line) Insert(text string) {
	var added []rune
	for _, character := range text {
		if character == '\t' {
			character = ' '
		}
		if (character == '\n' || unicode.IsGraphic(character)) && len(l.Text)+len(added) < MaxCharacters {
			added = append(added, character)
		}
	}
	l.Text = slices.Insert(l.Text, l.Cursor, added...)
	l.Cursor += len(added)
}

// Accept empties the line, and remembers it for the Up key.
func (l *Line) Accept() {
	if len(l.Text) > 0 {
		l.history = append(l.history, string(l.Text))
	}
	l.recalled = len(l.history)
	l.Set("")
}

// Edit acts on a key.
func (l *Line) Edit(e keyboard.Event) {
	switch e.Key {
	case keyboard.Left:
		l.Cursor = max(l.Cursor-1, 0)
	case keyboard.Right:
		l.Cursor = min(l.Cursor+1, len(l.Text))
	case keyboard.Home:
		l.Cursor = 0
	case keyboard.End:
		l.Cursor = len(l.Text)
	case keyboard.Backspace:
		if l.Cursor > 0 {
			l.Cursor--
			l.deleteForward()
		}
	case keyboard.Delete:
		l.deleteForward()
	case keyboard.Up:
		l.recall(l.recalled - 1)
	case keyboard.Down:
		l.recall(l.recalled + 1)
	default:
		l.Insert(string(e.Character))
	}
}

func (l *Line) deleteForward() {
	l.Text = slices.Delete(l.Text, l.Cursor, min(l.Cursor+1, len(l.Text)))
}

func (l *Line) recall(index int) {
	if index < 0 || index > len(l.history) {
		return
	}
	l.recalled = index
	l.Set("")
	if index < len(l.history) {
		l.Set(l.history[index])
	}
}
