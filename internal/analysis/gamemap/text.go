package gamemap

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
)

// The characters of a room's box in text, and of its cell.
const (
	textBoxWidth   = 16
	textBoxHeight  = 4
	textCellWidth  = textBoxWidth + 3
	textCellHeight = textBoxHeight + 1
	// textRows is the most rows of rooms that are shown.
	textRows = 200
)

// Text draws the map in characters, for a terminal of some width. It marks the room that the player is in, and shows
// the part around that room if the whole is too large. Exits that are no straight line are listed underneath.
func (l *Layout) Text(here uint16, width int) string {
	if len(l.Boxes) == 0 {
		return ""
	}
	view := l.textView(here, width)
	page := make([][]rune, view.Dy()*textCellHeight)
	for y := range page {
		page[y] = []rune(strings.Repeat(" ", view.Dx()*textCellWidth))
	}
	t := textMap{l, view, page, map[image.Point]bool{}}
	for _, box := range l.Boxes {
		t.occupied[box.Cell] = true
		if box.Cell.In(view) {
			t.drawBox(box, box.Room.Number == here)
		}
	}
	listed := make([][]string, len(l.Boxes))
	for _, k := range l.links {
		drawn := t.drawLink(k)
		if !drawn {
			t.drawHint(k)
		}
		for side, e := range k.ends {
			if caption := e.caption(drawn); len(e.exits) > 0 && (caption != "" || !drawn) {
				listed[e.room] = append(listed[e.room], strings.TrimSpace(caption+" to "+k.target(side)))
			}
		}
	}
	var lines []string
	for _, row := range page[:len(page)-1] {
		lines = append(lines, strings.TrimRight(string(row), " "))
	}
	return strings.Join(append(lines, t.notes(listed, width)...), "\n") + "\n"
}

// textView returns the cells that fit.
func (l *Layout) textView(here uint16, width int) image.Rectangle {
	var all image.Point
	for _, box := range l.Boxes {
		all = image.Pt(max(all.X, box.Cell.X+1), max(all.Y, box.Cell.Y+1))
	}
	size := image.Pt(min(all.X, max((width+textCellWidth-textBoxWidth)/textCellWidth, 1)), min(all.Y, textRows))
	corner := cmp.Or(l.Box(here), &l.Boxes[0]).Cell.Sub(size.Div(2))
	corner = image.Pt(min(max(corner.X, 0), all.X-size.X), min(max(corner.Y, 0), all.Y-size.Y))
	return image.Rectangle{corner, corner.Add(size)}
}

type textMap struct {
	*Layout
	view     image.Rectangle
	page     [][]rune
	occupied map[image.Point]bool
}

func (t textMap) corner(cell image.Point) image.Point {
	cell = cell.Sub(t.view.Min)
	return image.Pt(cell.X*textCellWidth, cell.Y*textCellHeight)
}

func (t textMap) drawBox(box Box, here bool) {
	const inner = textBoxWidth - 2
	edge := "-"
	side := "|"
	heading := fmt.Sprintf(" %d ", box.Room.Number)
	if here {
		edge = "="
		side = "#"
		heading += "YOU "
	}
	name := append(Wrap(box.Room.Name, inner, 2), "", "")
	at := t.corner(box.Cell)
	for y, row := range []string{
		"+" + heading + strings.Repeat(edge, inner-len(heading)) + "+",
		fmt.Sprintf("%s%-*s%[1]s", side, inner, name[0]),
		fmt.Sprintf("%s%-*s%[1]s", side, inner, name[1]),
		"+" + strings.Repeat(edge, inner) + "+",
	} {
		copy(t.page[at.Y+y][at.X:], []rune(row))
	}
}

// drawLink draws a link if it is straight, unbroken and in view.
func (t textMap) drawLink(k *link) bool {
	d := k.ends[0].direction()
	if k.dangles() || !d.IsCompass() || !k.oneWay() && k.ends[1].direction() != d.Opposite() {
		return false
	}
	from := t.Boxes[k.ends[0].room].Cell
	to := t.Boxes[k.ends[1].room].Cell
	step := d.step()
	diagonal := step.X != 0 && step.Y != 0
	if !from.In(t.view) || !to.In(t.view) || !inLine(to.Sub(from), step) || diagonal && (k.oneWay() || to != from.Add(step)) {
		return false
	}
	for cell := from.Add(step); cell != to; cell = cell.Add(step) {
		if t.occupied[cell] {
			return false
		}
	}
	a, b := t.corner(from), t.corner(to)
	stroke := []rune(`|/-\`)[(d-North)%4]
	crossing := '+'
	var run image.Rectangle
	switch {
	case diagonal:
		at := image.Pt(max(a.X, b.X)-2, max(a.Y, b.Y)-1)
		run = image.Rectangle{at, at.Add(image.Pt(1, 1))}
		crossing = 'X'
	case step.Y == 0:
		run = image.Rect(min(a.X, b.X)+textBoxWidth, a.Y+1, max(a.X, b.X), a.Y+2)
	default:
		run = image.Rect(a.X+textBoxWidth/2, min(a.Y, b.Y)+textBoxHeight, a.X+textBoxWidth/2+1, max(a.Y, b.Y))
	}
	for y := run.Min.Y; y < run.Max.Y; y++ {
		for x := run.Min.X; x < run.Max.X; x++ {
			if c := &t.page[y][x]; *c == ' ' {
				*c = stroke
			} else if *c != stroke {
				*c = crossing
			}
		}
	}
	if k.oneWay() {
		tip := run.Min
		if step.X+step.Y > 0 {
			tip = run.Max.Sub(image.Pt(1, 1))
		}
		t.page[tip.Y][tip.X] = []rune("^>v<")[(d-North)/2]
	}
	return true
}

// drawHint puts dots between neighbours that a listed exit joins.
func (t textMap) drawHint(k *link) {
	if k.dangles() {
		return
	}
	from, to := t.Boxes[k.ends[0].room].Cell, t.Boxes[k.ends[1].room].Cell
	if !from.In(t.view) || !to.In(t.view) || distance(to.Sub(from)) != 1 {
		return
	}
	first := t.corner(image.Pt(min(from.X, to.X), min(from.Y, to.Y)))
	if from.X == to.X {
		t.page[first.Y+textBoxHeight][first.X+textBoxWidth-3] = ':'
	} else if from.Y == to.Y {
		copy(t.page[first.Y+2][first.X+textBoxWidth:], []rune("..."))
	}
}

func (t textMap) notes(listed [][]string, width int) (lines []string) {
	hidden := 0
	for i, box := range t.Boxes {
		if !box.Cell.In(t.view) {
			hidden++
		} else if len(listed[i]) > 0 {
			const most = 4
			lines = append(lines, Wrap(fmt.Sprintf("%d: %s", box.Room.Number, strings.Join(listed[i], "; ")), max(width, textBoxWidth), most)...)
		}
	}
	if hidden > 0 {
		lines = append(lines, shorten(fmt.Sprintf("Rooms out of view: %d", hidden), max(width, textBoxWidth)))
	}
	if len(lines) > 0 {
		lines = slices.Insert(lines, 0, "")
	}
	return lines
}
