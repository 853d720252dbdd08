// Package keyboard turns the host's key events into the Spectrum's keys and joystick.
//
// A program that waits for keys through the ROM gets them from a queue, each when it asks, so that fast
// typing loses nothing. A program that scans the keyboard itself gets the keys that are held.
package keyboard

import "github.com/zxgac/zxgac/ula"

// Key is a key of the host, by its position. The numbers are GLFW's: a key that prints has the ASCII
// code of its capital on a US keyboard.
type Key int

// The keys that do not print.
const (
	Unknown    Key = -1
	Escape     Key = 256
	Enter      Key = 257
	Tab        Key = 258
	Backspace  Key = 259
	Insert     Key = 260
	Delete     Key = 261
	Right      Key = 262
	Left       Key = 263
	Down       Key = 264
	Up         Key = 265
	PageUp     Key = 266
	PageDown   Key = 267
	Home       Key = 268
	End        Key = 269
	PadEnter   Key = 335
	LeftShift  Key = 340
	LeftAlt    Key = 342
	RightShift Key = 344
	RightAlt   Key = 346
)

// Clicked stands for a key of the Spectrum that the mouse has pressed.
const Clicked Key = -2

// The function keys.
const (
	F1 Key = 290 + iota
	F2
	F3
	F4
	F5
	F6
	F7
	F8
	F9
	F10
	F11
	F12
)

// Action is what happened to a key.
type Action int

// The actions, numbered as in GLFW.
const (
	Release Action = iota
	Press
	Repeat
)

// Modifiers is the set of modifier keys that are down.
type Modifiers int

// The modifiers, numbered as in GLFW. Super is the Command key of a Mac.
const (
	Shift Modifiers = 1 << iota
	Control
	Alt
	Super
)

// Event is one press, repeat or release.
type Event struct {
	Key       Key
	Action    Action
	Modifiers Modifiers
	// Character is what the press typed in the user's layout, or 0.
	Character rune
	// Label is the small letter or the digit on the key in that layout, or 0.
	Label rune
	// Chord is the Spectrum's keys, if the Key is Clicked.
	Chord ula.Keys
}

// IsModifier reports whether a key is Shift, Control, Alt or the like, which come last in GLFW's numbers.
func (k Key) IsModifier() bool { return k >= LeftShift }

// IsEnter reports whether a key is either Enter.
func (k Key) IsEnter() bool { return k == Enter || k == PadEnter }

// Prints reports whether a key is one that may type a character: not Enter, a modifier or the like.
func (k Key) Prints() bool {
	const padZero, padEquals = 320, 336
	return k < Escape || k >= padZero && k <= padEquals && k != PadEnter
}
