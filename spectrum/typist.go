package spectrum

import (
	"fmt"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/ula"
)

// How long keys are held and left, in frames in which the keyboard was scanned. The ROM follows two keys
// at a time and forgets one five scans after it last saw it. Programs that scan for themselves get longer.
const (
	holdScans, gapScans         = 2, 1
	slowHoldScans, slowGapScans = 4, 4
	forgetScans                 = 5
	// maxPress, in frames, ends a press or a gap that nothing is looking at.
	maxPress = 25
)

// Typist types on a machine as it runs, pressing each key only when the program is asking for one, so
// that none is lost. At Sinclair BASIC it turns spelt-out keywords into their keys.
type Typist struct {
	m        *Machine
	wait     keyWait
	removers []func()
	queue    []stroke

	// scans and frames are counted since a key last went down or up.
	scans, frames int
	hold, gap     int
	// previous is the last two chords, latest first.
	previous [2]ula.Keys
}

// stroke is a character that has yet to be turned into keys, or a chord.
type stroke struct {
	character rune
	keys      ula.Keys
	atOnce    bool
}

// NewTypist attaches a typist to a machine, until [Typist.Close].
func NewTypist(m *Machine) *Typist {
	t := &Typist{m: m, wait: keyWait{m: m}}
	t.removers = append(t.wait.attach(), m.OnFrame(t.endFrame))
	return t
}

// Close lets go of the keys and detaches the typist.
func (t *Typist) Close() {
	t.Cancel()
	for _, remove := range t.removers {
		remove()
	}
}

// Cancel forgets what has not been typed yet.
func (t *Typist) Cancel() { t.queue, t.m.typed = nil, 0 }

// CheckTyping returns an error that names the first character of text that is not on the keyboard.
func CheckTyping(text string) error {
	for _, character := range text {
		if chordsFor(character) == nil {
			return fmt.Errorf("the Spectrum has no key for %q", character)
		}
	}
	return nil
}

// Type queues text, where '\n' is ENTER and '\b' is DELETE. If [CheckTyping] fails, nothing is queued.
func (t *Typist) Type(text string) error {
	if err := CheckTyping(text); err != nil {
		return err
	}
	for _, character := range text {
		t.queue = append(t.queue, stroke{character: character})
	}
	return nil
}

// TypeKeys queues a chord, to be pressed when the program asks for a key.
func (t *Typist) TypeKeys(keys ula.Keys) { t.queue = append(t.queue, stroke{keys: keys}) }

// Press queues a chord, to be pressed whether or not the program is asking.
func (t *Typist) Press(keys ula.Keys) {
	t.queue = append(t.queue, stroke{keys: keys, atOnce: true})
	t.pressNext()
}

// Pending counts the characters and chords still to be typed, including one that is down.
func (t *Typist) Pending() int {
	if t.m.typed != 0 {
		return len(t.queue) + 1
	}
	return len(t.queue)
}

// Asking reports whether the program spent the last frame waiting for a key.
func (t *Typist) Asking() bool { return t.wait.asking() }

// Settled reports whether all is typed and the last key has been up long enough to be pressed again.
func (t *Typist) Settled() bool { return t.Pending() == 0 && t.rested(forgetScans) }

func (t *Typist) rested(scans int) bool {
	return t.previous[0] == 0 || t.scans >= scans || t.frames >= maxPress
}

func (t *Typist) endFrame() {
	t.wait.endFrame()
	t.frames++
	if t.wait.scanned() {
		t.scans++
	}
	switch {
	case t.m.typed == 0:
		t.pressNext()
	case t.rested(t.hold) && (t.wait.polls == 0 || t.wait.sincePoll < t.frames):
		// A program that scans only now and then has already seen the key.
		t.m.typed = 0
		t.scans = 0
		t.frames = 0
	}
}

func (t *Typist) pressNext() {
	if len(t.queue) == 0 || t.m.typed != 0 || !t.queue[0].atOnce && !t.Asking() {
		return
	}
	if t.queue[0].keys == 0 {
		t.spell()
	}
	keys := t.queue[0].keys
	if !t.rested(t.gapBefore(keys)) {
		return
	}
	t.hold, t.gap = slowHoldScans, slowGapScans
	if t.wait.last.flagClear {
		t.hold, t.gap = holdScans, gapScans
	}
	t.queue = t.queue[1:]
	t.previous = [2]ula.Keys{keys, t.previous[0]}
	t.m.typed = keys
	t.scans = 0
	t.frames = 0
}

// gapBefore is longer for a key that the ROM may still remember, which it would take for a repeat.
func (t *Typist) gapBefore(keys ula.Keys) int {
	main := func(keys ula.Keys) ula.Keys { return keys &^ (ula.CapsShift | ula.SymbolShift) }
	switch main(keys) {
	case main(t.previous[0]):
		return forgetScans
	case main(t.previous[1]):
		return t.gap + 1
	}
	return t.gap
}

// spell replaces the character or keyword at the head of the queue by its chords.
func (t *Typist) spell() {
	const maxKeyword = 32
	var text []rune
	for _, s := range t.queue[:min(len(t.queue), maxKeyword)] {
		if s.keys != 0 {
			break
		}
		text = append(text, s.character)
	}
	chords, length := chordsFor(text[0]), 1
	if line, ok := t.editedLine(); ok {
		const letterMode = 0x08
		chords, length = line.next(text, t.m.cpu.Memory[sysvar.Flags]&letterMode == 0)
	}
	rest := t.queue[length:]
	if len(chords) > length {
		rest = append(make([]stroke, len(chords), len(chords)+len(rest)), rest...)
	} else {
		rest = t.queue[length-len(chords):]
	}
	for i, keys := range chords {
		rest[i] = stroke{keys: keys}
	}
	t.queue = rest
}

// editedLine returns the statement, or the reply to an INPUT, that the ROM's line editor is asking for.
// INPUT LINE wants no keywords, and OpenSE reads them letter by letter.
func (t *Typist) editedLine() (line basicLine, ok bool) {
	const (
		inputMode, inputLine = 0x20, 0x80
		// editorError is the handler that is in force for as long as the editor runs.
		editorError = 0x107f
	)
	m := t.m
	memory := m.Memory()
	start := m.Word(sysvar.ELine)
	cursor := m.Word(sysvar.KCur)
	if flags := memory[sysvar.FlagX]; flags&inputMode != 0 {
		if flags&inputLine != 0 {
			return nil, false
		}
		start = m.Word(sysvar.WorkSp)
	}
	editing := t.wait.last.flagClear && m.PC() < memmap.RAM && m.Word(m.Word(sysvar.ErrSP)) == editorError
	if !editing || m.romKind == roms.OpenSE || memory[sysvar.Mode] != 0 || start > cursor {
		return nil, false
	}
	return memory[start:cursor], true
}
