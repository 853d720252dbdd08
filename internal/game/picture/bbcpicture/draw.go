package bbcpicture

import (
	"image"
	"image/color"
	"iter"

	"github.com/zxgac/zxgac/internal/game/picture"
)

// Pixels holds a colour from 0 to 3 for each pixel, by row from the top and then by x.
type Pixels [Size][Size]uint8

// Draw draws the picture.
func (p *Picture) Draw() *Pixels {
	pixels := new(Pixels)
	for _, step := range p.Steps {
		if step.Op == Fill {
			pixels.fill(int(step.X1), Size-1-int(step.Y1), step.Colours)
		}
		for _, segment := range step.Segments() {
			for point := range segment.Points() {
				pixels[Size-1-point.Y][point.X] = step.Colours[0]
			}
		}
	}
	return pixels
}

// Image draws the picture with square pixels, two for each of the BBC's.
func (p *Picture) Image() *image.Paletted {
	var palette color.Palette
	for _, c := range p.Palette {
		palette = append(palette, color.RGBA{R: c & 1 * 0xFF, G: c >> 1 & 1 * 0xFF, B: c >> 2 * 0xFF, A: 0xFF})
	}
	img := image.NewPaletted(image.Rect(0, 0, picture.Width, picture.Height), palette)
	for row, colours := range p.Draw() {
		for x := range picture.Width {
			img.SetColorIndex(x, row, colours[x/2])
		}
	}
	return img
}

// Segment is a straight line, which may run outside the picture.
type Segment struct{ From, To image.Point }

// Segments returns the lines that a step draws. A fill has none.
func (s Step) Segments() []Segment {
	a, b := image.Pt(int(s.X1), int(s.Y1)), image.Pt(int(s.X2), int(s.Y2))
	switch s.Op {
	case Plot:
		return []Segment{{a, a}}
	case Line:
		return []Segment{{a, b}}
	case Rectangle:
		c, d := image.Pt(a.X, b.Y), image.Pt(b.X, a.Y)
		return []Segment{{a, c}, {c, b}, {b, d}, {d, a}}
	case Ellipse:
		return chords(a, b.Sub(a))
	}
	return nil
}

// chords gives eight to each quadrant. The engine rounds downwards, and makes any negative coordinate -1.
func chords(centre, radius image.Point) []Segment {
	var all []Segment
	for _, r := range [4]image.Point{radius, {-radius.X, radius.Y}, {radius.X, -radius.Y}, radius.Mul(-1)} {
		from := image.Pt(max(centre.X+r.X, -1), centre.Y)
		for n := 1; n <= 8; n++ {
			to := image.Pt(max(centre.X+r.X*picture.Sines[8-n]>>8, -1), max(centre.Y+r.Y*picture.Sines[n]>>8, -1))
			all = append(all, Segment{from, to})
			from = to
		}
	}
	return all
}

// Points yields those that lie in the picture. As in the BBC's operating system, the direction makes no difference.
func (s Segment) Points() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		span := image.Rectangle{s.From, s.To}.Canon().Size()
		steep := span.Y > span.X
		from, to := s.From, s.To
		if steep {
			from, to = transpose(from), transpose(to)
		}
		if from.X > to.X {
			from, to = to, from
		}
		long, short, sideways := max(span.X, span.Y), min(span.X, span.Y), 1
		if to.Y < from.Y {
			sideways = -1
		}
		for at, slack := from, long/2; at.X <= to.X; at.X++ {
			point := at
			if steep {
				point = transpose(at)
			}
			if point.In(image.Rect(0, 0, Size, Size)) && !yield(point) {
				return
			}
			slack -= short
			if slack < 0 {
				slack += long
				at.Y += sideways
			}
		}
	}
}

func transpose(p image.Point) image.Point { return image.Pt(p.Y, p.X) }

// fill is not a flood fill: it paints the runs of the seed's colour that cross its column, downwards and then upwards.
func (p *Pixels) fill(x, seed int, colours [2]uint8) {
	if x >= Size || seed < 0 {
		return
	}
	old := p[seed][x]
	for row := seed; row < Size && p[row][x] == old; row++ {
		p.fillRow(x, row, old, colours)
	}
	for row := seed - 1; row >= 0 && p[row][x] == old; row-- {
		p.fillRow(x, row, old, colours)
	}
}

// fillRow has the engine's two faults. At the left edge it misses the seed's column. At the right edge it loses its
// place in memory, and paints leftwards a character row too high.
func (p *Pixels) fillRow(x, row int, old uint8, colours [2]uint8) {
	const characterRow = 8
	run := func(row, x, step int) {
		for ; row >= 0 && x >= 0 && x < Size && p[row][x] == old; x += step {
			p[row][x] = colours[1-(row+x)&1]
		}
	}
	run(row, x+1, 1)
	switch x {
	case 0:
	case Size - 1:
		run(row-characterRow, x, -1)
	default:
		run(row, x, -1)
	}
}
