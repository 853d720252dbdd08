// Package tracer turns an image into GAC's lines, fills and shades, within a budget of bytes.
//
// The image is first reduced to the Spectrum's colours and their chequers (posterise.go). A plan then says which
// pixels should be ink (plan.go, polarity.go). A draft sets a price on a byte, and adds whatever gains more than it
// costs: areas (areas.go, slab.go), lines (lines.go) and the colours of single cells (tints.go). Drafts are made at
// several prices, and the best is revised (revise.go). The work is counted and not timed, so the result is repeatable.
package tracer

import (
	"image"
	"math"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/raster"
)

// Budgets, in bytes.
const (
	DefaultBudget = 600
	MinBudget     = picture.HeaderSize
	MaxBudget     = 6000
)

// Options says how to trace.
type Options struct {
	// Budget is the most that Size may give, from MinBudget to MaxBudget.
	Budget int
	// Crop is as for raster.Fit.
	Crop bool
}

// Tracing is a traced image.
type Tracing struct {
	// Commands may be more than one picture can hold.
	Commands []gac.Command
	// Likeness is the percentage of pixels that have the right colour, once the image is in the Spectrum's colours.
	Likeness int
}

// PartLength is how many commands of a long tracing go in each picture, before a CALL to the next.
const PartLength = gac.MaxCommands - 1

// Size returns the bytes that commands take, in as many pictures as they need.
func Size(commands []gac.Command) int { return picture.Size(commands) + overflowSize(len(commands)) }

func overflowSize(commands int) int {
	const callSize = 3
	return max(commands-2, 0) / PartLength * (callSize + picture.HeaderSize)
}

// Trace returns the commands that draw an image best within a budget.
func Trace(img image.Image, options Options) Tracing {
	fitted := raster.Fit(img, image.Pt(width, height), options.Crop)
	target := raster.InSpectrumColours(fitted)
	photograph := false
	if target == nil {
		target, photograph = posterise(fitted)
	}
	p := &painter{plan: newPlan(target)}
	if photograph {
		p.favourMiddle()
	}
	p.draftBest(options.Budget)
	p.finish(options.Budget)
	commands := commandsOf(p.strokes)
	return Tracing{commands, likeness(target, picture.Preview(commands).Image())}
}

func likeness(wanted, drawn *image.Paletted) int {
	right := 0
	for y := range height {
		for x := range width {
			if wanted.At(x, y) == drawn.At(x, y) {
				right++
			}
		}
	}
	return 100 * right / (width * height)
}

// Limits on painter.effort.
const (
	draftEffort = 5_000_000
	totalEffort = 6_500_000
)

// lowestPrice makes a single wrong pixel worth a line.
const lowestPrice = typicalMiss * costScale / (lineSize + 3)

// style is a way to make a draft. None is best for every image.
type style struct {
	foresight int
	// paperFirst lays the paper's colours before any ink can get in their way, though they then need walls of their own.
	paperFirst bool
}

var styles = []style{{3, false}, {3, true}, {2, false}, {4, false}, {2, true}}

// draftBest searches for the price at which a draft just fills the budget, tries other styles, and keeps the best draft.
func (p *painter) draftBest(budget int) {
	const mostPrices = 5
	var best []stroke
	var bestPrice, lastEffort int
	least := math.MaxInt
	// try returns the size of a draft before it was trimmed.
	try := func(s style, price int) int {
		before := p.effort
		p.draft(s, price, min(2*budget, budget+1000)+200)
		size := sizeOf(p.strokes)
		p.trim(budget)
		lastEffort = p.effort - before
		if cost := p.cost(); cost < least {
			best, bestPrice, least = p.strokes, price, cost
		}
		return size
	}
	goOn := func() bool { return p.effort+lastEffort < draftEffort && least > 0 }
	var tried []int
	price := min(max(60_000/budget, lowestPrice), 400)
	for len(tried) < mostPrices && goOn() && !slices.Contains(tried, price) {
		tried = append(tried, price)
		fullness := float64(try(styles[0], price)) / float64(budget)
		// A draft's size goes about as the inverse of its price. The best is a little too large before it is trimmed.
		price = max(int(float64(price)*min(max(math.Pow(fullness/1.05, 1.4), 0.25), 4)), lowestPrice)
	}
	for _, s := range styles[1:] {
		if goOn() {
			try(s, bestPrice)
		}
	}
	p.price = bestPrice
	p.start(best)
}

func (p *painter) draft(s style, price, room int) {
	p.price, p.room, p.foresight = price, room, s.foresight
	p.start(nil)
	p.accept(p.appraise(shape{op: gac.DrawBGFill}))
	if s.paperFirst {
		p.fillAreas(gac.DrawBGFill)
	}
	p.fillAreas(gac.DrawFill)
	p.fillAreas(gac.DrawShade)
	p.fillAreas(gac.DrawBGFill)
	p.drawLines()
	p.foresight = 0
	p.start(p.strokes)
	p.fillAreas(gac.DrawBGFill)
	p.tintCells()
	p.price = price / 2
	p.revise(false, totalEffort)
}

// finish revises the picture, and spends any bytes that this saves.
func (p *painter) finish(budget int) {
	const mostRounds = 6
	best, least := slices.Clone(p.strokes), p.cost()
	p.room = budget + min(budget/16, 60)
	for round := 0; round < mostRounds && p.effort < totalEffort && least > 0; round++ {
		p.revise(true, totalEffort)
		p.price = max(p.price*2/3, lowestPrice)
		p.tintCells()
		p.drawLines()
		if p.full() {
			p.price = p.price * 3 / 2
		}
		p.trim(budget)
		if cost := p.cost(); cost < least {
			best, least = slices.Clone(p.strokes), cost
		}
	}
	p.start(best)
}
