package keyboard

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// MaxTyping is the most characters that may wait to be typed, which is more than memory holds.
const MaxTyping = 64 << 10

// Times, in frames.
const (
	// busyAfter is how long a program must go without asking for a key before Escape jumps the queue.
	busyAfter = 25
	// unknownAfter is how long it must do so before it gets the keys that are held.
	unknownAfter = 100
	// staleAfter is how long keys wait for a program, other than GAC, that does not ask for them.
	staleAfter = 250
)

// Keyboard works the keys and the joystick of one machine.
type Keyboard struct {
	// TypeAhead keeps every key until the program asks for it, however long that takes. GAC needs this,
	// since it drops keys while it prints.
	TypeAhead bool
	// Spell, if set, gives the Spectrum's characters for the host's, as a translated game needs.
	Spell func(string) (string, error)
	// Gamepad is the state of the host's gamepads.
	Gamepad spectrum.Joystick

	machine   *spectrum.Machine
	typist    *spectrum.Typist
	usage     usage
	held      heldKeys
	skip      pauseSkipper
	sustained sustained
	// keysDown and joystick are what the machine was last given.
	keysDown ula.Keys
	joystick spectrum.Joystick
	// symbolKeys holds the host's keys that are down and act as Symbol Shift.
	symbolKeys map[Key]bool
	pasting    bool
	// sinceEnter counts the keys queued after the last Enter.
	sinceEnter int
	// unasked counts the frames since the program asked for a key, and untouched those since one was pressed.
	unasked, untouched int
}

// New attaches a keyboard to a machine for good.
func New(m *spectrum.Machine) *Keyboard {
	k := &Keyboard{machine: m, typist: spectrum.NewTypist(m), symbolKeys: map[Key]bool{}}
	k.usage.attach(m)
	m.OnFrame(k.endFrame)
	return k
}

// Handle takes one event. It fails for a character that the Spectrum has no key for.
func (k *Keyboard) Handle(e Event) error {
	if k.sustained.delay(e) {
		k.untouched = 0
		return nil
	}
	if e.Action == Release {
		delete(k.symbolKeys, e.Key)
		k.held.release(e.Key)
		k.apply()
		return nil
	}
	if shiftFor[e.Key] == ula.SymbolShift {
		k.symbolKeys[e.Key] = true
	}
	if k.Spell != nil && e.Character != 0 {
		e.Character = k.oneKeyFor(e.Character)
	}
	k.untouched = 0
	if e.Key == Escape && k.pasting {
		k.Cancel()
		return nil
	}
	if !k.hold(e) {
		return k.queue(e)
	}
	k.apply()
	return nil
}

// isDirect reports whether keys are held, and not queued. A program that has not asked for a key for a while may be
// reading them in some way that was not recognised.
func (k *Keyboard) isDirect() bool {
	unknown := k.unasked > unknownAfter && k.typist.Pending() == 0 && !k.machine.Deck().Playing
	return !k.TypeAhead && (k.usage.scansKeys() || unknown)
}

// hold takes a key that is to stay down until it is released, and reports whether it was one.
func (k *Keyboard) hold(e Event) bool {
	h := hold{key: e.Key}
	switch {
	case joystickFor[e.Key] != 0 && k.ArrowsAreJoystick():
		h.joystick = joystickFor[e.Key]
	case shiftFor[e.Key] != 0:
		h.keys, h.isShift = shiftFor[e.Key], true
	case k.isDirect() && k.chord(e) != 0:
		h.keys = k.chord(e)
		if isLetter(e.Character) {
			h.keys &^= ula.CapsShift
		} else {
			h.usesShift = e.Character != 0 && e.Character != ' '
		}
	default:
		return false
	}
	if e.Action == Press {
		k.held.press(h)
		if e.Key == Unknown {
			k.held.release(Unknown)
		}
	}
	return true
}

func (k *Keyboard) queue(e Event) error {
	// A repeat that had to wait would go on after the key was let go.
	if e.Action == Repeat && k.typist.Pending() > 0 || k.typist.Pending() >= MaxTyping {
		return nil
	}
	chord := k.chord(e)
	if chord == 0 && e.Character == 0 && e.Key != Delete {
		return nil
	}
	if k.usage.inPause() {
		k.skip.wanted = true
		if k.typist.Pending() == 0 && (chord == ula.Space || chord == ula.Enter || e.Key == Escape) {
			return nil
		}
	}
	before := k.typist.Pending()
	err := k.press(e, chord)
	if e.Action == Press && e.Key != Unknown {
		k.sustained.key = e.Key
		k.sustained.keys = chord
	}
	k.sinceEnter = max(k.sinceEnter+k.typist.Pending()-before, 0)
	if chord == ula.Enter {
		k.sinceEnter = 0
	}
	return err
}

func (k *Keyboard) press(e Event, chord ula.Keys) error {
	switch {
	// GAC does not look for BREAK while it draws, so then Escape waits its turn.
	case chord == chordFor[Escape] && k.unasked > busyAfter && (!k.TypeAhead || k.usage.testsBreak()):
		k.Cancel()
		k.typist.Press(chord)
	case e.Key == Delete:
		k.typist.TypeKeys(chordFor[Right])
		k.typist.TypeKeys(chordFor[Backspace])
	case chord != 0:
		k.typist.TypeKeys(chord)
	default:
		return k.typeText(string(e.Character))
	}
	return nil
}

// chord returns the Spectrum's keys for an event, or 0 if one press cannot give it.
func (k *Keyboard) chord(e Event) ula.Keys {
	switch {
	case e.Key == Clicked:
		return e.Chord
	case chordFor[e.Key] != 0:
		return chordFor[e.Key]
	case len(k.symbolKeys) > 0 && e.Label != 0 && !typesOwnSymbol(e):
		return ula.SymbolShift | ula.KeysFor(e.Label)
	}
	return ula.KeysFor(e.Character)
}

// typesOwnSymbol reports whether a key gave a symbol that the Spectrum has, as one may with AltGr or a Mac's Option.
func typesOwnSymbol(e Event) bool {
	return e.Character != e.Label && e.Character != 0 && spectrum.CheckTyping(string(e.Character)) == nil
}

// plainText replaces what a word processor puts in place of the Spectrum's characters.
var plainText = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", " ", "\u00a0", " ", "\ufeff", "",
	"‘", "'", "’", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "…", "...")

// Paste types a text, with keywords spelt out at BASIC. If it fails, nothing is typed.
func (k *Keyboard) Paste(text string) error {
	if len(text)+k.typist.Pending() > MaxTyping {
		return fmt.Errorf("the text is longer than %d characters", MaxTyping)
	}
	if err := k.typeText(plainText.Replace(text)); err != nil {
		return err
	}
	k.pasting = true
	return nil
}

func (k *Keyboard) typeText(text string) error {
	// GAC has no extended mode, and would drop its symbols without a word.
	if i := strings.IndexAny(text, `[]{}\|~©`); i >= 0 && k.TypeAhead {
		character, _ := utf8.DecodeRuneInString(text[i:])
		return fmt.Errorf("GAC has no key for %q", character)
	}
	if k.Spell != nil {
		var err error
		if text, err = k.Spell(text); err != nil {
			return err
		}
	}
	return k.typist.Type(text)
}

// oneKeyFor spells a character, if one press gives it. Any other is left for typeText.
func (k *Keyboard) oneKeyFor(character rune) rune {
	text, _ := k.Spell(string(character))
	if spelt := []rune(text); len(spelt) == 1 && ula.KeysFor(spelt[0]) != 0 {
		return spelt[0]
	}
	return character
}

// Cancel forgets what has not been typed yet.
func (k *Keyboard) Cancel() {
	k.typist.Cancel()
	k.pasting = false
	k.sinceEnter = 0
	k.skip = pauseSkipper{}
	k.sustained = sustained{}
}

// Typist returns what types the queued keys.
func (k *Keyboard) Typist() *spectrum.Typist { return k.typist }

// Pending counts the keys that have yet to be typed.
func (k *Keyboard) Pending() int { return k.typist.Pending() }

// Asking reports whether the program is waiting for a key.
func (k *Keyboard) Asking() bool { return k.typist.Asking() }

// Behind reports whether the program is taking keys more slowly than they come, so that it should hurry.
func (k *Keyboard) Behind() bool { return k.typist.Pending() > 2 && k.unasked < busyAfter }

// ArrowsAreJoystick reports whether the cursor keys now act as a joystick.
func (k *Keyboard) ArrowsAreJoystick() bool {
	options := k.machine.Options()
	return options.Kempston && k.usage.readsJoystick() || options.KeyJoystick != spectrum.NoKeyJoystick && k.usage.scansKeys()
}

func (k *Keyboard) endFrame() {
	k.usage.endFrame()
	k.held.endFrame()
	// Whoever has typed a whole command ahead does not want to wait.
	k.skip.wanted = k.skip.wanted || k.pasting || k.typist.Pending() > k.sinceEnter+1
	k.skip.endFrame(k.machine, k.usage.inPause())
	k.untouched++
	k.unasked++
	if k.typist.Asking() {
		k.unasked = 0
	}
	k.pasting = k.pasting && k.typist.Pending() > 0
	if !k.TypeAhead && !k.pasting && min(k.unasked, k.untouched) == staleAfter {
		k.Cancel()
	}
	k.sustain()
	k.apply()
}

func (k *Keyboard) apply() {
	keys, joystick := k.held.state()
	// The typist presses its own shifts, which a shift held for a later key would change.
	if k.typist.Pending() > 0 || !k.isDirect() {
		keys &^= k.held.shifts()
	}
	keys |= k.skip.keys() | k.sustained.down()
	joystick |= k.Gamepad
	// While the user holds nothing, what a debugger's command holds stays held.
	if keys != 0 || k.keysDown != 0 {
		k.machine.SetKeys(keys)
	}
	if joystick != 0 || k.joystick != 0 {
		k.machine.SetJoystick(joystick)
	}
	k.keysDown = keys
	k.joystick = joystick
}

func isLetter(character rune) bool { return character|0x20 >= 'a' && character|0x20 <= 'z' }

var (
	chordFor = map[Key]ula.Keys{
		Enter: ula.Enter, PadEnter: ula.Enter, Backspace: ula.KeysFor('\b'),
		Escape: ula.CapsShift | ula.Space, Tab: ula.CapsShift | ula.SymbolShift,
		Left: ula.CapsShift | ula.KeysFor('5'), Down: ula.CapsShift | ula.KeysFor('6'),
		Up: ula.CapsShift | ula.KeysFor('7'), Right: ula.CapsShift | ula.KeysFor('8'),
		Insert: ula.CapsShift | ula.KeysFor('1'),
	}
	shiftFor = map[Key]ula.Keys{
		LeftShift: ula.CapsShift, RightShift: ula.CapsShift, LeftAlt: ula.SymbolShift, RightAlt: ula.SymbolShift,
	}
	joystickFor = map[Key]spectrum.Joystick{
		Left: spectrum.JoystickLeft, Right: spectrum.JoystickRight, Up: spectrum.JoystickUp, Down: spectrum.JoystickDown,
		Tab: spectrum.JoystickFire,
	}
)
