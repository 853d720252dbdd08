//go:build !nowindow

package window

import (
	"image"
	"io/fs"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/view"
	"github.com/zxgac/zxgac/spectrum"
)

// input gathers what the user does.
type input struct {
	source   eventSource
	gamepads []ebiten.GamepadID
}

// eventSource gives the events since it was last asked. It is told the mouse as Ebitengine has it now.
type eventSource interface {
	take(polled view.Pointer, density float64) []event
}

// event is a key, unless it has a pointer.
type event struct {
	key     keyboard.Event
	pointer *view.Pointer
}

// openEvents returns the best source that works. The window must be open.
func openEvents() eventSource {
	stream := new(eventStream)
	if stream.attach() {
		return stream
	}
	return new(polledEvents)
}

// events is what the user has done since the last look.
type events struct {
	inOrder  []event
	joystick spectrum.Joystick
	dropped  []string
}

func (in *input) gather(density float64) events {
	polled := view.Pointer{
		At:           image.Pt(ebiten.CursorPosition()),
		Clicked:      inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Down:         ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		RightClicked: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight),
		RightDown:    ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight),
	}
	_, polled.Wheel = ebiten.Wheel()
	e := events{inOrder: in.source.take(polled, density), dropped: droppedPaths()}
	for i := range e.inOrder {
		if key := &e.inOrder[i].key; key.Modifiers&^keyboard.Shift != 0 {
			key.Label = labelOf(key.Key)
		}
	}
	in.gamepads = ebiten.AppendGamepadIDs(in.gamepads[:0])
	for _, id := range in.gamepads {
		e.joystick |= joystickOf(id)
	}
	return e
}

// deliver calls paint before each click, since the events before it may have changed what is under the mouse.
func (e events) deliver(c *controller.Controller, v *view.View, paint func()) {
	for _, next := range e.inOrder {
		if next.pointer == nil {
			c.Key(next.key)
			continue
		}
		if next.pointer.Clicked {
			paint()
		}
		v.Point(*next.pointer)
	}
	c.SetGamepad(e.joystick)
	if len(e.dropped) > 0 {
		c.Drop(e.dropped)
	}
}

func droppedPaths() (paths []string) {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return nil
	}
	entries, _ := fs.ReadDir(dropped, ".")
	for _, entry := range entries {
		if file, ok := entry.(ebiten.AbsPather); ok {
			paths = append(paths, file.AbsPath())
		}
	}
	return paths
}

// punctuationKeys hold letters in some layouts.
var punctuationKeys = map[keyboard.Key]ebiten.Key{
	';':  ebiten.KeySemicolon,
	',':  ebiten.KeyComma,
	'.':  ebiten.KeyPeriod,
	'/':  ebiten.KeySlash,
	'\'': ebiten.KeyQuote,
	'[':  ebiten.KeyBracketLeft,
}

// labelOf returns the Latin letter or the digit on a key in the user's layout, or 0.
func labelOf(key keyboard.Key) rune {
	physical, known := punctuationKeys[key]
	isLetter := key >= 'A' && key <= 'Z'
	switch {
	case key >= '0' && key <= '9':
		return rune(key)
	case isLetter:
		physical = ebiten.KeyA + ebiten.Key(key-'A')
	case !known:
		return 0
	}
	name := []rune(ebiten.KeyName(physical))
	switch {
	case len(name) == 1 && name[0] >= 'a' && name[0] <= 'z':
		return name[0]
	case isLetter && (len(name) != 1 || unicode.IsLetter(name[0])):
		// In another alphabet, shortcuts go by the key's place.
		return unicode.ToLower(rune(key))
	}
	return 0
}

var padButtons = map[ebiten.StandardGamepadButton]spectrum.Joystick{
	ebiten.StandardGamepadButtonLeftLeft:    spectrum.JoystickLeft,
	ebiten.StandardGamepadButtonLeftRight:   spectrum.JoystickRight,
	ebiten.StandardGamepadButtonLeftTop:     spectrum.JoystickUp,
	ebiten.StandardGamepadButtonLeftBottom:  spectrum.JoystickDown,
	ebiten.StandardGamepadButtonRightBottom: spectrum.JoystickFire,
	ebiten.StandardGamepadButtonRightRight:  spectrum.JoystickFire,
	ebiten.StandardGamepadButtonRightLeft:   spectrum.JoystickFire,
	ebiten.StandardGamepadButtonRightTop:    spectrum.JoystickFire,
}

func joystickOf(id ebiten.GamepadID) spectrum.Joystick {
	if !ebiten.IsStandardGamepadLayoutAvailable(id) {
		fire := ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton0) ||
			ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton1)
		return keyboard.Stick(ebiten.GamepadAxisValue(id, 0), ebiten.GamepadAxisValue(id, 1), fire)
	}
	state := keyboard.Stick(
		ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal),
		ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical), false)
	for button, switches := range padButtons {
		if ebiten.IsStandardGamepadButtonPressed(id, button) {
			state |= switches
		}
	}
	return state
}
