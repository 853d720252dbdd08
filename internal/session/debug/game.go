package debug

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/internal/session/symbols"
)

// valueOf returns a marker, a counter, an object's place, or for RefRoom the player's.
func valueOf(s *gac.State, ref gac.Ref, n int) int {
	switch ref {
	case gac.RefMarker:
		return int(truth(s.Marker(uint8(n))))
	case gac.RefCounter:
		return int(s.Counter(uint8(n)))
	case gac.RefObject:
		if s.Carrying(uint8(n)) {
			return gac.Carried
		}
		return int(s.Location(uint8(n)))
	}
	return int(s.Room())
}

// valueText words what valueOf returns.
func valueText(ref gac.Ref, value int, name namer) string {
	switch {
	case ref == gac.RefMarker:
		return [...]string{"reset", "set"}[value]
	case ref == gac.RefCounter:
		return fmt.Sprint(value)
	case value == gac.Carried:
		return "carried"
	case value == gac.Nowhere:
		return "nowhere"
	}
	return "in " + name(gac.RefRoom, value)
}

func describeValue(s *gac.State, ref gac.Ref, n int, name namer) string {
	subject := "the player"
	if ref != gac.RefRoom {
		subject = name(ref, n)
	}
	return subject + " is " + valueText(ref, valueOf(s, ref, n), name)
}

// describeWords lists the slots of a command that are filled.
func (t *tables) describeWords(s *gac.State) string {
	var words []string
	kinds := [...]gac.Ref{gac.RefVerb, gac.RefAdverb, gac.RefNoun, gac.RefNoun}
	for i, n := range [...]uint8{s.Verb(), s.Adverb(), s.Noun1(), s.Noun2()} {
		if n != 0 {
			words = append(words, t.name(kinds[i], int(n)))
		}
	}
	return strings.Join(words, ", ")
}

func (d *Debugger) showState(argument string) error {
	if err := d.needGame(); err != nil {
		return err
	}
	if argument != "" {
		return d.showValue(argument)
	}
	t, s := d.game(), d.gameState()
	d.printf("%s", session.Describe(t.Game, s))
	if words := t.describeWords(s); words != "" {
		d.printf("the command is %s\n", words)
	}
	if s.It() != 0 {
		d.printf("IT stands for %s\n", t.name(gac.RefNoun, int(s.It())))
	}
	return nil
}

// showValue obeys `state KIND ID`.
func (d *Debugger) showValue(argument string) (err error) {
	word, id := cutWord(argument)
	ref, ok := stateKinds[word]
	if !ok || (id == "") != (ref == gac.RefRoom) {
		return errors.New("only room, marker ID, counter ID or object ID may follow it")
	}
	n := 0
	if id != "" {
		if n, err = d.resolve(ref, id); err != nil {
			return err
		}
	}
	d.printf("%s\n", describeValue(d.gameState(), ref, n, d.name))
	return nil
}

// setState obeys `set marker ID VALUE` and the like.
func (d *Debugger) setState(text string) error {
	if err := d.needGame(); err != nil {
		return err
	}
	edit, err := session.ParseEdit(text)
	if err != nil {
		return err
	}
	change, err := edit.Resolve(d.game().Game, d.evaluateForGame)
	if err != nil {
		return err
	}
	// Any object may go anywhere, but the engine fails if the player is in a room that it lacks.
	if err := change.Undefined(); err != nil && change.Ref == gac.RefRoom {
		return err
	}
	change.Apply(d.gameState())
	d.edited()
	if change.Ref != gac.RefNone {
		d.printf("%s\n", describeValue(d.gameState(), change.Ref, change.Number, d.name))
	}
	return nil
}

// evaluateForGame lets one of the game's constants, such as mode or start, come before a standard name.
func (d *Debugger) evaluateForGame(text string) (int64, error) {
	_, isStandard := symbols.Standard()[strings.ToUpper(text)]
	_, isOwn := d.ownLabels[strings.ToLower(text)]
	_, isVariable := variables[strings.ToLower(text)]
	if n, ok := d.game().Lookup(gac.RefNumber, text); ok && isStandard && !isOwn && !isVariable {
		return int64(n), nil
	}
	return d.evaluate(text)
}

// codes gives a line as the game's own character codes.
func (d *Debugger) codes(line string) (string, error) {
	codes, err := d.game().Charmap.Typed(line)
	if err != nil {
		return "", err
	}
	return trace.Keys(trace.EndPrompt, codes)
}

func (d *Debugger) enter(line string) error { return d.play(line) }

func (d *Debugger) into(line string) error {
	first := opcodePoint()
	first.when = plain(func(*target) int64 { return truth(len(d.lines) == 0) })
	return d.play(line, first)
}

// play types a line when the game asks for one, and runs until it asks again.
func (d *Debugger) play(line string, goals ...*point) error {
	if err := d.needEngine(); err != nil {
		return err
	}
	codes, err := d.codes(line)
	if err != nil {
		return err
	}
	d.takeKeyboard()
	d.lines = append(d.lines, codes)
	err = d.run(append(goals, d.restPoint())...)
	if errors.Is(err, errIdle) && len(d.lines) > 0 {
		err = steps.Unmet{Err: errors.New("the program wants a key, and not a line: give it one with key or type")}
	}
	if err != nil || len(d.lines) > 0 && len(d.hits) > 0 && d.hits[0].point.number == 0 {
		// The game ended or failed first, and the next one must not be given the line.
		d.lines = nil
	}
	return d.reportRest(err)
}

// typeLine hands the typist the next line, if the game is asking for one.
func (d *Debugger) typeLine() {
	typist := d.runner.Keyboard()
	if len(d.lines) == 0 || d.Engine == nil || typist.Pending() > 0 || !typist.Asking() {
		return
	}
	end := d.Engine.Waiting()
	keys, err := trace.Keys(end, d.lines[0])
	if err != nil {
		return
	}
	keys = strings.ReplaceAll(keys, string(plaintext.PoundCode), "£")
	if end != trace.EndKey {
		halfTyped, _, _ := bytes.Cut(d.m.Memory()[trace.LineAddress:][:trace.LineSize], []byte{0})
		keys = strings.Repeat("\b", len(halfTyped)) + keys + "\n"
	} else if keys == "" {
		keys = "\n"
	}
	d.lines = d.lines[1:]
	_ = typist.Type(keys) // trace.Keys lets through only what is on the keyboard
}
