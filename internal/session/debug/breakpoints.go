package debug

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

const maxPoints = 1000

var conditionClause = regexp.MustCompile(`(?i)(^| )if\b`)

// addPoint makes a command that reads `WHAT [if EXPRESSION]`.
func addPoint(verb string, read func(*Debugger, string) (*point, error)) func(*Debugger, string) error {
	return func(d *Debugger, argument string) error {
		if len(d.points) == maxPoints {
			return fmt.Errorf("there may be no more than %d points", maxPoints)
		}
		parts := d.splitCondition(argument)
		what := strings.TrimSpace(parts[0])
		if what == "" {
			return fmt.Errorf("it needs something to stop at: see help %s", verb)
		}
		p, err := read(d, what)
		if err != nil {
			return err
		}
		p.text = verb + " " + p.text
		if len(parts) == 2 {
			p.when, err = d.compile(parts[1])
			if err != nil {
				return err
			}
			p.text += " if " + strings.TrimSpace(parts[1])
		}
		d.lastPoint++
		p.number = d.lastPoint
		d.points = append(d.points, p)
		d.printf("%d: %s\n", p.number, p.text)
		return nil
	}
}

// splitCondition divides WHAT from any `if EXPRESSION`. A label may be called if.
func (d *Debugger) splitCondition(argument string) []string {
	label := longestLabel(argument, d.symbols)
	if !d.symbols.Spells(label) {
		label = ""
	}
	parts := conditionClause.Split(argument[len(label):], 2)
	parts[0] = label + parts[0]
	return parts
}

// cutKeyword is cutWord, but a symbol that stands alone is no keyword.
func (d *Debugger) cutKeyword(text string) (word, rest string) {
	if d.symbols.Spells(text) {
		return "", text
	}
	return cutWord(text)
}

func (p *point) called(text string) *point {
	p.text = text
	return p
}

var shownKinds = map[string]gac.Ref{"message": gac.RefMessage, "room": gac.RefRoom, "picture": gac.RefPicture}

func (d *Debugger) readBreakpoint(text string) (*point, error) {
	word, rest := d.cutKeyword(text)
	ref, shown := shownKinds[word]
	switch {
	case word == "condition" && rest == "":
		return firedPoint().called("when any condition fires"), nil
	case word == "condition":
		return d.readConditionPoint(rest, firedPoint(), "fires")
	case word == "reach":
		return d.readConditionPoint(rest, conditionPoint(), "is reached")
	case namesCondition(text):
		return d.readConditionPoint(text, firedPoint(), "fires")
	case shown && rest == "":
		return showingPoint(ref, anyNumber, d.name).called("at any " + word), nil
	case shown:
		number, err := d.resolveDefined(ref, rest)
		return showingPoint(ref, number, d.name).called("at " + d.name(ref, number)), err
	}
	address, err := d.address(text)
	return addressPoint(address).called("at " + d.labelled(address)), err
}

func (d *Debugger) readConditionPoint(text string, p *point, verb string) (*point, error) {
	c, err := d.readCondition(text)
	if err != nil {
		return nil, err
	}
	return p.only(c.ID).called(fmt.Sprintf("when %s %s", d.tables.cite(c.ID), verb)), nil
}

var stateKinds = map[string]gac.Ref{"marker": gac.RefMarker, "counter": gac.RefCounter, "object": gac.RefObject, "room": gac.RefRoom}

func (d *Debugger) readWatchpoint(text string) (*point, error) {
	word, rest := d.cutKeyword(text)
	if ref, ok := stateKinds[word]; ok {
		return d.readChangePoint(ref, word, rest)
	}
	if mode, ok := map[string]watchMode{"in": watchReads, "out": watchWrites, "port": watchReads | watchWrites}[word]; ok {
		return d.readPortPoint(mode, word, rest)
	}
	modes := map[string]watchMode{
		"read": watchReads, "write": watchWrites, "access": watchReads | watchWrites, "change": watchChanges,
	}
	mode, ok := modes[word]
	if !ok {
		mode = watchWrites
		word = "write"
		rest = text
	}
	firstText, lastText, isRange := strings.Cut(rest, "..")
	if d.symbols.Has(rest) {
		firstText, isRange = rest, false
	}
	first, err := d.address(firstText)
	if err != nil || !isRange {
		return memoryPoint(first, first, mode).called(word + " " + d.labelled(first)), err
	}
	last, err := d.address(lastText)
	if err == nil && last < first {
		err = fmt.Errorf("the range ends at 0x%04X, before it starts", last)
	}
	return memoryPoint(first, last, mode).called(fmt.Sprintf("%s 0x%04X..0x%04X", word, first, last)), err
}

func (d *Debugger) readChangePoint(ref gac.Ref, word, id string) (*point, error) {
	switch {
	case ref == gac.RefRoom && id != "":
		return nil, errors.New("nothing may follow room: for one room, use break room")
	case ref == gac.RefRoom:
		return changePoint(ref, anyNumber, d.name).called("the player's room"), nil
	case id == "":
		return changePoint(ref, anyNumber, d.name).called("every " + word), nil
	}
	number, err := d.resolve(ref, id)
	return changePoint(ref, number, d.name).called(d.name(ref, number)), err
}

func (d *Debugger) readPortPoint(mode watchMode, word, text string) (*point, error) {
	if text == "" {
		return portPoint(0, 0, mode).called(word + ", any port"), nil
	}
	port, err := d.address(text)
	if port <= 0xFF {
		return portPoint(port, 0xFF, mode).called(fmt.Sprintf("%s 0x..%02X", word, port)), err
	}
	return portPoint(port, 0xFFFF, mode).called(fmt.Sprintf("%s 0x%04X", word, port)), err
}

func (d *Debugger) listPoints(string) error {
	if len(d.points) == 0 {
		d.printf("There are no breakpoints or watchpoints.\n")
	}
	for _, p := range d.Points() {
		d.printf("%v\n", p)
	}
	return nil
}

// chosenPoints reads a list of points' numbers. An empty list means all of them.
func (d *Debugger) chosenPoints(argument string) ([]*point, error) {
	if argument == "" {
		return slices.Clone(d.points), nil
	}
	var chosen []*point
	for word := range strings.FieldsSeq(strings.ReplaceAll(argument, ",", " ")) {
		number, err := plaintext.Number(word, 1, maxSteps)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(d.points, func(p *point) bool { return p.number == number })
		if i < 0 {
			return nil, fmt.Errorf("there is no point %d", number)
		}
		chosen = append(chosen, d.points[i])
	}
	return chosen, nil
}

func (d *Debugger) deletePoints(argument string) error {
	chosen, err := d.chosenPoints(argument)
	d.points = slices.DeleteFunc(d.points, func(p *point) bool { return slices.Contains(chosen, p) })
	return err
}

func disablePoints(disabled bool) func(*Debugger, string) error {
	return func(d *Debugger, argument string) error {
		chosen, err := d.chosenPoints(argument)
		for _, p := range chosen {
			p.disabled = disabled
		}
		return err
	}
}
