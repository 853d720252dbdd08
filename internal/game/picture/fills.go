package picture

import (
	"cmp"
	"fmt"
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
	fills []paintedFill
}

type fillPlace struct {
	picture uint16
	index   int
}

type paintedFill struct {
	place    fillPlace
	coloured bool
	command  gac.Command
	runs     []run // upwards
	idle     bool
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
			f := paintedFill{place: fillPlace{number, i}, coloured: c.coloured, command: command}
			f.runs = c.runsThrough(int(command.Args[0]), int(command.Args[1]))
			before := *c.screen
			c.do(command)
			f.idle = before == *c.screen
			c.fills = append(c.fills, f)
		default:
			c.coloured = c.coloured || slices.Contains(colourOps, command.Op)
			c.do(command)
		}
	}
	return true
}

func (c *fillCheck) judge(f *paintedFill) (kind MistakeKind, reason string) {
	switch {
	case f.runs == nil:
		return Idle, "paints nothing: its point is already ink"
	case f.idle && f.command.Op == gac.DrawBGFill && f.coloured:
		return Redundant, "paints nothing: the cells already have these colours"
	case f.idle && f.command.Op == gac.DrawBGFill:
		return Idle, "paints nothing: no colour has been chosen, as with PAPER"
	case f.idle:
		return Idle, "paints nothing: the area is already shaded"
	}
	for i, r := range f.runs {
		if c.escapesByColumn(f, i) {
			return Leak, fmt.Sprintf("leaks through a gap in its outline at %d,%d", f.command.Args[0], r.y)
		}
		if x, ok := c.escapesSideways(f, i); ok {
			return Leak, fmt.Sprintf("leaks through a gap in its outline near %d,%d", x, r.y)
		}
	}
	return 0, ""
}

// leakLength is how far paint must go beyond a gap to count as a leak, in pixels.
const leakLength = 12

// bare reports whether a stretch of a row ends with no ink, and is left alone by every fill of a kind.
func (c *fillCheck) bare(op gac.DrawOp, r run) bool {
	if r.y < Bottom || r.y > Top || r.left < 0 || r.right >= Width {
		return false
	}
	for x := r.left; x <= r.right; x++ {
		if c.inked(x, r.y) {
			return false
		}
	}
	return op != gac.DrawBGFill || !slices.ContainsFunc(c.fills, func(f paintedFill) bool {
		if f.command.Op != op || f.runs == nil || len(f.runs) == Height && f.runs[0] == (run{Bottom, 0, Width - 1}) {
			return false // A colour for the whole picture mends nothing.
		}
		i := r.y - f.runs[0].y
		return i >= 0 && i < len(f.runs) && f.runs[i].holds(r.left)
	})
}

// escapesByColumn reports a run that is a narrow gap, beyond which the paint spreads both ways with nothing to hold it.
func (c *fillCheck) escapesByColumn(f *paintedFill, i int) bool {
	const widestGap = 4
	gap := f.runs[i]
	seed := int(f.command.Args[1])
	next := i + cmp.Compare(gap.y, seed)
	if gap.right-gap.left >= widestGap || next < 0 || next >= len(f.runs) {
		return false
	}
	beyond := f.runs[next]
	if beyond.left > gap.left-leakLength || beyond.right < gap.right+leakLength {
		return false
	}
	return c.bare(f.command.Op, run{gap.y, beyond.left, beyond.left + 3}) || c.bare(f.command.Op, run{gap.y, beyond.right - 3, beyond.right})
}

// escapesSideways finds a band of paint that starts at a run and sticks out, with bare paper both below and above it.
func (c *fillCheck) escapesSideways(f *paintedFill, i int) (x int, found bool) {
	r := f.runs[i]
	if r.right-r.left < leakLength {
		return 0, false
	}
	for side, tip := range [2]run{{r.y - 1, r.left, r.left + leakLength}, {r.y - 1, r.right - leakLength, r.right}} {
		covers := func(other run) bool { return other.left <= tip.right && other.right >= tip.left }
		if i > 0 && covers(f.runs[i-1]) || !c.bare(f.command.Op, tip) {
			continue
		}
		end := i
		for end < len(f.runs) && covers(f.runs[end]) {
			end++
		}
		tip.y = f.runs[0].y + end
		if !c.bare(f.command.Op, tip) {
			continue
		}
		// The gap is where the row below ends, or the line that closes the shape there.
		step := 1 - 2*side
		for x = tip.left; r.holds(x+step) && c.bare(f.command.Op, run{r.y - 1, x, x}); {
			x += step
		}
		return x, true
	}
	return 0, false
}
