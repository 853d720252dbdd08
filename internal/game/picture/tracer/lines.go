package tracer

import (
	"image"
	"math"
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// candidate is an outline, with about what it would gain beyond its price.
type candidate struct {
	shape
	profit int
}

// drawLines draws the ink that no fill has, a colour at a time.
func (p *painter) drawLines() {
	const rounds = 3
	for _, kind := range p.paints(gac.DrawLine) {
		g := p.gainsOf(kind)
		p.effort += 10 * cells
		for range rounds {
			if p.full() || !p.drawBest(g, p.findLines(g)) {
				break
			}
		}
	}
}

// drawBest draws candidates in order of profit, fitting each again if others have taken some of its pixels.
// It reports whether it drew any.
func (p *painter) drawBest(g *gains, queue []candidate) (drew bool) {
	byProfit := func(a, b candidate) int { return a.profit - b.profit }
	slices.SortStableFunc(queue, byProfit)
	for len(queue) > 0 && !p.full() {
		c := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		if c.profit <= 0 {
			break
		}
		if now := p.rate(g, c.shape); now.profit < c.profit {
			if now.profit > -now.size()*p.price/2 {
				now = p.fitted(g, now)
			}
			i, _ := slices.BinarySearchFunc(queue, now, byProfit)
			queue = slices.Insert(queue, i, now)
			continue
		}
		accepted := p.accept(p.appraise(c.shape))
		drew = drew || accepted
		c.outline(func(x, y int) {
			if accepted || g[y][x] > 0 {
				g[y][x] = 0
			}
		})
	}
	return drew
}

func (p *painter) rate(g *gains, s shape) candidate {
	sum := 0
	s.outline(func(x, y int) { sum += int(g[y][x]) })
	p.effort++
	if s.op != gac.DrawLine && s.op != gac.DrawPlot {
		// These visit some pixels twice, and a small one visits few many times.
		var seen bitmap
		sum = 0
		s.outline(func(x, y int) {
			if !seen.at(x, y) {
				seen.set(x, y)
				sum += int(g[y][x])
			}
		})
		p.effort += 8
	}
	return candidate{s, sum - s.size()*p.price}
}

// findLines proposes a line through each wanted pixel that is on none yet, and outlines round each group of them.
func (p *painter) findLines(g *gains) (found []candidate) {
	var covered bitmap
	g.components(1, func(pixels []image.Point) {
		var box image.Rectangle
		for _, at := range pixels {
			box = box.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
			if covered.at(at.X, at.Y) {
				continue
			}
			found = append(found, p.rate(g, shape{gac.DrawPlot, [4]int{at.X, at.Y}}))
			c := p.rate(g, g.bestRay(at))
			p.effort += 20
			if c.profit > -lineSize*p.price/2 {
				c = p.fitted(g, c)
			}
			c.outline(covered.set)
			found = append(found, c)
			if c.args[1] == c.args[3] && c.profit > -lineSize*p.price/2 {
				found = append(found, p.rate(g, g.bestRectangle(c.args[0], c.args[2], c.args[1])))
			}
		}
		centre := box.Min.Add(box.Max.Sub(image.Pt(1, 1))).Div(2)
		if min(box.Dx(), box.Dy()) >= 4 {
			found = append(found, p.fitted(g, p.rate(g, shape{gac.DrawEllipse, [4]int{centre.X, centre.Y, box.Max.X - 1, box.Max.Y - 1}})))
		}
	})
	return found
}

// bestRay tries a fan of directions through a pixel, going each way for as long as that gains.
func (g *gains) bestRay(at image.Point) (best shape) {
	const slopes = 12 // to each 45 degrees
	giveUp := -3 * g[at.Y][at.X]
	most := int32(math.MinInt32)
	for direction := range 4 * slopes {
		d := image.Pt(slopes, direction-slopes)
		if direction >= 2*slopes {
			d = image.Pt(3*slopes-direction, slopes)
		}
		line := shape{gac.DrawLine, [4]int{at.X, at.Y, at.X, at.Y}}
		var total int32
		for end, step := range [2]image.Point{d, d.Mul(-1)} {
			var sum int32
			for i := 1; sum > giveUp; i++ {
				x := (at.X*slopes+step.X*i+slopes/2+slopes)/slopes - 1
				y := (at.Y*slopes+step.Y*i+slopes/2+slopes)/slopes - 1
				if !inside(x, y) {
					break
				}
				if sum += g[y][x]; sum > 0 {
					total += sum
					sum = 0
					line.args[2*end], line.args[2*end+1] = x, y
				}
			}
		}
		if total > most {
			best, most = line, total
		}
	}
	return best
}

// bestRectangle finds the best opposite side for a level line.
func (g *gains) bestRectangle(x1, x2, y int) shape {
	best := shape{gac.DrawRect, [4]int{x1, y, x2, y}}
	var most int32
	for _, step := range [2]int{-1, 1} {
		var walls int32
		for other := y + step; inside(0, other) && walls > -4*typicalMiss*costScale; other += step {
			sum := walls
			for _, gain := range g[other][min(x1, x2) : max(x1, x2)+1] {
				sum += gain
			}
			if sum > most {
				best.args[3], most = other, sum
			}
			walls += g[other][x1] + g[other][x2]
		}
	}
	return best
}

// fitted moves the points of an outline for as long as that helps.
func (p *painter) fitted(g *gains, c candidate) candidate {
	try := func(s shape) {
		if !s.valid() {
			return
		}
		if next := p.rate(g, s); next.profit > c.profit {
			c = next
		}
	}
	for {
		before := c
		for moved := range before.nudges {
			try(moved)
		}
		if c == before && c.op == gac.DrawLine {
			before.stretches(try)
		}
		if c == before {
			return c
		}
	}
}

// stretches offers a line reversed, which changes its steps, and with each end moved along it and a little aside.
func (s shape) stretches(try func(shape)) {
	a := s.args
	try(shape{s.op, [4]int{a[2], a[3], a[0], a[1]}})
	for end := 0; end < 4; end += 2 {
		dx := float64(a[end] - a[2-end])
		dy := float64(a[end+1] - a[3-end])
		length := max(math.Abs(dx), math.Abs(dy), 1)
		minor := end
		if math.Abs(dx) > math.Abs(dy) {
			minor++
		}
		for _, more := range [...]float64{-2, 1, 3, 8} {
			for aside := -1; aside <= 1; aside++ {
				moved := s
				moved.args[end] += int(math.Round(dx * more / length))
				moved.args[end+1] += int(math.Round(dy * more / length))
				moved.args[minor] += aside
				try(moved)
			}
		}
	}
}
