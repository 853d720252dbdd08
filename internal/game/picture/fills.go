package picture

import (
	"cmp"
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// Mistake is a fill that probably does not do what its author meant.
type Mistake struct {
	Picture uint16
	Index   int // of the command, from 0
	Kind    MistakeKind
	Reason  string
}

// MistakeKind says how much a mistake matters.
type MistakeKind int

// The kinds of mistake.
const (
	// Redundant is a fill whose cells already have the colours that were chosen for it. It only wastes bytes.
	Redundant MistakeKind = iota + 1
	// Idle is any other fill that paints nothing.
	Idle
	// Leak is a fill that escapes from its outline.
	Leak
)

// mostChecked is how many commands FillMistakes goes through, counting those of a CALL each time.
// A fill with a very ragged edge counts as several.
const mostChecked = 100_000

// FillMistakes draws some pictures, and returns the fills that leak or paint nothing every time that they are drawn.
func (s *Set) FillMistakes(numbers []uint16) (mistakes []Mistake) {
	check := fillCheck{set: s, verdicts: map[fillPlace]Mistake{}}
	for _, number := range numbers {
		if s.Fault(number) == nil {
			check.picture(number)
		}
	}
	for _, m := range check.verdicts {
		if m.Reason != "" {
			mistakes = append(mistakes, m)
		}
	}
	slices.SortFunc(mistakes, func(a, b Mistake) int {
		return cmp.Or(cmp.Compare(a.Picture, b.Picture), a.Index-b.Index)
	})
	return mistakes
}

var colourOps = []gac.DrawOp{gac.DrawInk, gac.DrawPaper, gac.DrawBright, gac.DrawFlash}

type fillCheck struct {
	canvas
	set     *Set
	checked int
	// verdicts has no reason for a fill that has once done well.
	verdicts map[fillPlace]Mistake
	// coloured is whether the picture in hand has chosen any colour yet.
	coloured bool
	// fills has those of the picture in hand.
	fills []drawnFill
}

type fillPlace struct {
	picture uint16
	index   int
}

// drawnFill is what must be known of a fill to judge it, once its picture is finished.
type drawnFill struct {
	place fillPlace
	op    gac.DrawOp
	// coloured is whether a colour had been chosen, onInk whether its point was ink, and idle whether it changed nothing.
	coloured, onInk, idle bool
	escapes               []escape
}

func (c *fillCheck) picture(number uint16) {
	c.canvas = canvas{screen: new(Screen)}
	c.clear()
	c.fills = c.fills[:0]
	c.coloured = false
	if !c.run(number) {
		return
	}
	for i := range c.fills {
		f := &c.fills[i]
		if old, seen := c.verdicts[f.place]; !seen || old.Reason != "" {
			kind, reason := c.judge(f)
			c.verdicts[f.place] = Mistake{f.place.picture, f.place.index, kind, reason}
		}
	}
}

func (c *fillCheck) run(number uint16) bool {
	for i, command := range c.set.commands[number] {
		c.checked++
		switch {
		case c.checked > mostChecked:
			return false
		case command.Op == gac.DrawCall:
			if !c.run(command.Target()) {
				return false
			}
		case IsFill(command.Op) && command.Args[1] >= Bottom:
			c.drawFill(fillPlace{number, i}, command)
		default:
			c.coloured = c.coloured || slices.Contains(colourOps, command.Op)
			c.do(command)
		}
	}
	return true
}

func (c *fillCheck) drawFill(place fillPlace, command gac.Command) {
	runs := c.runsThrough(int(command.Args[0]), int(command.Args[1]))
	before := *c.screen
	c.do(command)
	f := drawnFill{place: place, op: command.Op, coloured: c.coloured, onInk: runs == nil, idle: before == *c.screen}
	if !f.idle {
		const stretchesToACommand = 64
		escapes, tried := leakSearch{&c.canvas, placedFill{command, runs}}.escapes()
		f.escapes = escapes
		c.checked += len(escapes) + tried/stretchesToACommand
	}
	c.fills = append(c.fills, f)
}

func (c *fillCheck) judge(f *drawnFill) (kind MistakeKind, reason string) {
	switch {
	case f.onInk:
		return Idle, "paints nothing: its point is already ink"
	case f.idle && f.op == gac.DrawBGFill && f.coloured:
		return Redundant, "paints nothing: the cells already have these colours"
	case f.idle && f.op == gac.DrawBGFill:
		return Idle, "paints nothing: no colour has been chosen, as with PAPER"
	case f.idle:
		return Idle, "paints nothing: the area is already shaded"
	}
	for _, e := range f.escapes {
		if c.shows(f.op, e) {
			return Leak, e.reason()
		}
	}
	return 0, ""
}
