package picture

import "github.com/zxgac/zxgac/gac"

// Outline calls plot for each point of a PLOT, LINE, RECT or ELLIPSE. It does nothing for other commands.
func Outline(command gac.Command, plot func(x, y int)) {
	x1 := int(command.Args[0])
	y1 := int(command.Args[1])
	x2 := int(command.Args[2])
	y2 := int(command.Args[3])
	switch command.Op {
	case gac.DrawPlot:
		plot(x1, y1)
	case gac.DrawLine:
		plotter(plot).line(x1, y1, x2, y2)
	case gac.DrawRect:
		plotter(plot).rectangle(x1, y1, x2, y2)
	case gac.DrawEllipse:
		plotter(plot).ellipse(x1, y1, x2, y2)
	}
}

type plotter func(x, y int)

// line draws as the ROM's DRAW does. The engine clamps the end to the picture area, but not the start.
func (plot plotter) line(x, y, toX, toY int) {
	spanX, stepX := span(x, toX)
	spanY, stepY := span(y, clampY(toY))
	long := spanX
	short := spanY
	straightX := stepX
	straightY := 0
	if spanY > spanX {
		long = spanY
		short = spanX
		straightX = 0
		straightY = stepY
	}
	plot(x, y)
	sum := long / 2
	for range long {
		sum += short
		if sum >= long {
			sum -= long
			x, y = x+stepX, y+stepY
		} else {
			x, y = x+straightX, y+straightY
		}
		plot(x, y)
	}
}

func span(from, to int) (length, step int) {
	if to < from {
		return from - to, -1
	}
	return to - from, 1
}

func clampX(x int) int { return min(max(x, 0), 255) }
func clampY(y int) int { return min(max(y, Bottom), Top) }

// rectangle draws each side in the engine's direction, which shows when a corner is below the picture.
func (plot plotter) rectangle(x1, y1, x2, y2 int) {
	plot.line(x1, y2, x1, y1)
	plot.line(x2, y2, x1, y2)
	plot.line(x2, y1, x2, y2)
	plot.line(x1, y1, x2, y1)
}

// Sines holds 256·sin(n·90°/8), rounded, and limited to a byte.
var Sines = [9]int{0, 50, 98, 142, 181, 213, 237, 251, 255}

// ellipse draws eight chords to each quadrant, squashing whatever lies outside the picture onto its edge.
func (plot plotter) ellipse(centreX, centreY, edgeX, edgeY int) {
	radiusX, _ := span(centreX, edgeX)
	radiusY, _ := span(centreY, edgeY)
	for _, sign := range [4][2]int{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}} {
		x := clampX(centreX + sign[0]*radiusX)
		y := clampY(centreY)
		for n := 1; n <= 8; n++ {
			toX := clampX(centreX + sign[0]*(radiusX*Sines[8-n]>>8))
			toY := clampY(centreY + sign[1]*(radiusY*Sines[n]>>8))
			plot.line(x, y, toX, toY)
			x, y = toX, toY
		}
	}
}
