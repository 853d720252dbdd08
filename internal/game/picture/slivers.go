package picture

import (
	"image"
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// A fill stops where its column meets an edge, so it paints only a sliver of a thin shape or a sharp point that slants.
// One line along the shape can do the work of many such fills. Lines are drawn after the fills, so as not to cut their runs.

const (
	// fewFills are left as they are.
	fewFills = 3
	// mostLines is where the search gives up.
	mostLines = 12
	// largestSliver is the most pixels that a fill can paint, and still be worth replacing.
	largestSliver = 256
	// mostEnds is how many pixels are tried as the ends of each line.
	mostEnds = 100
	// lineSize is the bytes of a LINE.
	lineSize = 5
)

type segment struct{ from, to image.Point }

func (l segment) each(visit plotter) { visit.line(l.from.X, l.from.Y, l.to.X, l.to.Y) }

func (l segment) command() gac.Command {
	return gac.Command{Op: gac.DrawLine, Args: [4]uint8{uint8(l.from.X), uint8(l.from.Y), uint8(l.to.X), uint8(l.to.Y)}}
}

// painting is one way to paint a polygon's inside.
type painting struct {
	lines []segment
	// forFills has the pixels that the lines leave.
	forFills pixelSet
	fills    []placedFill
}

func (p *painting) commands() (commands []gac.Command) {
	for _, f := range p.fills {
		commands = append(commands, f.command)
	}
	for _, l := range p.lines {
		commands = append(commands, l.command())
	}
	return commands
}

func (p *painting) size() int { return Size(p.commands()) - HeaderSize }

func (s *shape) paintingWith(lines []segment) *painting {
	p := &painting{lines: lines, forFills: s.unpainted}
	for _, l := range lines {
		l.each(p.forFills.remove)
	}
	p.fills = s.fillsFor(p.forFills)
	return p
}

// cheapestPainting adds a line at a time. It goes on past those that save nothing, as a row may take several to finish.
func (s *shape) cheapestPainting() *painting {
	best := s.paintingWith(nil)
	if len(best.fills) <= fewFills || s.fill == gac.DrawBGFill {
		return best
	}
	for p := best; len(p.fills) > 1 && len(p.lines) < mostLines && lineSize*(len(p.lines)+1) < best.size(); {
		slivers := p.slivers()
		if len(slivers) == 0 {
			break
		}
		p = s.paintingWith(append(slices.Clip(p.lines), s.lineThrough(slivers)))
		if p.size() < best.size() {
			best = p
		}
	}
	return best
}

// slivers returns the pixels for which each of the smaller fills is needed, with the smallest first.
func (p *painting) slivers() (slivers [][]image.Point) {
	for _, f := range p.fills {
		var pixels []image.Point
		for _, r := range f.runs {
			for x := r.left; x <= r.right && len(pixels) <= largestSliver; x++ {
				if p.forFills.has(x, r.y) {
					pixels = append(pixels, image.Pt(x, r.y))
				}
			}
		}
		if len(pixels) <= largestSliver {
			slivers = append(slivers, pixels)
		}
	}
	slices.SortStableFunc(slivers, func(a, b []image.Point) int { return len(a) - len(b) })
	return slivers
}

// lineThrough finds a line that sets only the polygon's own pixels, and as much as it can of the smallest slivers.
// It starts as a point, and one end at a time moves for as long as that improves it.
func (s *shape) lineThrough(slivers [][]image.Point) segment {
	const worthOfLonePixel = largestSliver * largestSliver
	var worths [Top + 1][Width]int32
	for _, pixels := range slivers {
		for _, p := range pixels {
			worths[p.Y][p.X] = int32(worthOfLonePixel / (len(pixels) * len(pixels)))
		}
	}
	ends := slices.Concat(slivers...)
	ends = ends[:min(len(ends), mostEnds)]

	var best segment
	var most int32
	try := func(l segment) {
		var worth int32
		fits := true
		l.each(func(x, y int) {
			worth += worths[y][x]
			fits = fits && s.own.has(x, y)
		})
		if fits && worth > most {
			best, most = l, worth
		}
	}
	moveAnEnd := func(places []image.Point) (improved bool) {
		before := best
		for _, to := range places {
			try(segment{before.from, to})
			try(segment{to, before.to})
		}
		return best != before
	}
	try(segment{ends[0], ends[0]})
	// The nearby places are few, so they are used up first.
	for improved := moveAnEnd(ends); improved; {
		improved = moveAnEnd(best.aroundEnds()) || moveAnEnd(ends)
	}
	return best
}

// aroundEnds returns the pixels of the picture that are at most one step from either end.
func (l segment) aroundEnds() (pixels []image.Point) {
	for _, end := range []image.Point{l.from, l.to} {
		square := image.Rect(end.X-1, end.Y-1, end.X+2, end.Y+2).Intersect(Area)
		for y := square.Min.Y; y < square.Max.Y; y++ {
			for x := square.Min.X; x < square.Max.X; x++ {
				pixels = append(pixels, image.Pt(x, y))
			}
		}
	}
	return pixels
}
