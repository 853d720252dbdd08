//go:build !nowindow

package window

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/view"
)

// polledEvents reads the keyboard through Ebitengine's public API. It serves when an eventStream cannot be attached.
type polledEvents struct{ poller keyboard.Poller }

func (p *polledEvents) take(polled view.Pointer, _ float64) []event {
	tick := keyboard.Tick{
		Time:       time.Now(),
		Down:       hostKeys(inpututil.AppendPressedKeys(nil)),
		Pressed:    hostKeys(inpututil.AppendJustPressedKeys(nil)),
		Characters: ebiten.AppendInputChars(nil),
	}
	for key, modifier := range modifierKeys {
		if ebiten.IsKeyPressed(key) {
			tick.Modifiers |= modifier
		}
	}
	events := []event{{pointer: &polled}}
	for _, key := range p.poller.Events(tick) {
		events = append(events, event{key: key})
	}
	return events
}

var modifierKeys = map[ebiten.Key]keyboard.Modifiers{
	ebiten.KeyShift:   keyboard.Shift,
	ebiten.KeyControl: keyboard.Control,
	ebiten.KeyAlt:     keyboard.Alt,
	ebiten.KeyMeta:    keyboard.Super,
}

// hostKeys leaves out the keys that it has no number for. What those type still arrives as characters.
func hostKeys(keys []ebiten.Key) (known []keyboard.Key) {
	for _, key := range keys {
		switch {
		case key >= ebiten.KeyA && key <= ebiten.KeyZ:
			known = append(known, 'A'+keyboard.Key(key-ebiten.KeyA))
		case key >= ebiten.KeyDigit0 && key <= ebiten.KeyDigit9:
			known = append(known, '0'+keyboard.Key(key-ebiten.KeyDigit0))
		case key >= ebiten.KeyF1 && key <= ebiten.KeyF12:
			known = append(known, keyboard.F1+keyboard.Key(key-ebiten.KeyF1))
		case otherKeys[key] != 0:
			known = append(known, otherKeys[key])
		}
	}
	return known
}

var otherKeys = map[ebiten.Key]keyboard.Key{
	ebiten.KeySpace:        ' ',
	ebiten.KeyQuote:        '\'',
	ebiten.KeyComma:        ',',
	ebiten.KeyMinus:        '-',
	ebiten.KeyPeriod:       '.',
	ebiten.KeySlash:        '/',
	ebiten.KeySemicolon:    ';',
	ebiten.KeyEqual:        '=',
	ebiten.KeyBracketLeft:  '[',
	ebiten.KeyBackslash:    '\\',
	ebiten.KeyBracketRight: ']',
	ebiten.KeyBackquote:    '`',
	ebiten.KeyEscape:       keyboard.Escape,
	ebiten.KeyEnter:        keyboard.Enter,
	ebiten.KeyTab:          keyboard.Tab,
	ebiten.KeyBackspace:    keyboard.Backspace,
	ebiten.KeyInsert:       keyboard.Insert,
	ebiten.KeyDelete:       keyboard.Delete,
	ebiten.KeyArrowRight:   keyboard.Right,
	ebiten.KeyArrowLeft:    keyboard.Left,
	ebiten.KeyArrowDown:    keyboard.Down,
	ebiten.KeyArrowUp:      keyboard.Up,
	ebiten.KeyPageUp:       keyboard.PageUp,
	ebiten.KeyPageDown:     keyboard.PageDown,
	ebiten.KeyHome:         keyboard.Home,
	ebiten.KeyEnd:          keyboard.End,
	ebiten.KeyNumpadEnter:  keyboard.PadEnter,
	ebiten.KeyShiftLeft:    keyboard.LeftShift,
	ebiten.KeyShiftRight:   keyboard.RightShift,
	ebiten.KeyAltLeft:      keyboard.LeftAlt,
	ebiten.KeyAltRight:     keyboard.RightAlt,
}
