package tracer

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
)

// gainFrom returns what the picture would gain if some strokes were drawn on a sheet in its place.
func (p *painter) gainFrom(before *sheet, strokes []stroke) (gain int) {
	s := *before
	s.draw(strokes...)
	changed := s.differences(&p.sheet)
	for cell := range changed.all {
		gain += p.costs[cell] - p.cellCost(cell, s.pixels.cell(cell), s.attributes[cell])
	}
	p.effort += 10 + len(strokes)
	return gain
}

// trim takes out the strokes that do least for their bytes, until the picture fits a budget.
func (p *painter) trim(budget int) {
	type removal struct{ index, loss int }
	var trial []stroke
	lossOf := func(before *sheet, from, i int) int {
		trial = append(append(trial[:0], p.strokes[:i]...), p.strokes[i+1:]...)
		return -16 * p.gainFrom(before, trial[from:]) / max(sizeOf(p.strokes)-sizeOf(trial), 1)
	}
	blank := blankSheet()
	for sizeOf(p.strokes) > budget && len(p.strokes) > 0 {
		removals := make([]removal, len(p.strokes))
		before := blank
		for i, k := range p.strokes {
			removals[i] = removal{i, lossOf(&before, i, i)}
			before.draw(k)
		}
		slices.SortStableFunc(removals, func(a, b removal) int { return a.loss - b.loss })
		// Taking out a fill leaves its walls with little to do, so the losses are measured again after a share has gone.
		share := min(1+(sizeOf(p.strokes)-budget)/lineSize*2/3, len(removals))
		limit := removals[share-1].loss
		for n, r := range removals[:share] {
			if sizeOf(p.strokes) <= budget || n > 0 && lossOf(&blank, 0, r.index) > limit {
				continue
			}
			p.start(slices.Delete(p.strokes, r.index, r.index+1))
			for i := range removals[:share] {
				if removals[i].index > r.index {
					removals[i].index--
				}
			}
		}
	}
}

// revision goes through a picture, trying changes to one stroke and those after it.
type revision struct {
	*painter
	index  int
	before sheet
	trial  []stroke
}

// revise keeps each small change that gains more than its bytes cost. With thorough it also moves points.
// It stops when the effort reaches a limit.
func (p *painter) revise(thorough bool, limit int) {
	r := revision{painter: p, before: blankSheet()}
	for r.index < len(p.strokes) && p.effort < limit {
		if r.try(slices.Delete(r.copy(), r.index, r.index+1)) {
			continue
		}
		r.recolour()
		if thorough {
			r.regroup()
			r.reshape()
		}
		r.before.draw(p.strokes[r.index])
		r.index++
	}
}

func (r *revision) copy() []stroke {
	r.trial = append(r.trial[:0], r.strokes...)
	return r.trial
}

func (r *revision) try(strokes []stroke) bool {
	saved := sizeOf(r.strokes) - sizeOf(strokes)
	if r.gainFrom(&r.before, strokes[r.index:])+saved*r.price <= 0 {
		return false
	}
	r.start(slices.Clone(strokes))
	r.effort += cells
	return true
}

// recolour tries to do without each change of colour before the stroke, or to make it serve the next one too.
func (r *revision) recolour() {
	previous := firstPen
	if r.index > 0 {
		previous = r.strokes[r.index-1].pen
	}
	for part := range previous {
		value := r.strokes[r.index].pen[part]
		if value == previous[part] {
			continue
		}
		end := r.index
		for end < len(r.strokes) && r.strokes[end].pen[part] == value {
			end++
		}
		others := []uint8{previous[part], r.strokes[min(end, len(r.strokes)-1)].pen[part], transparent}
		for n, other := range others {
			if other == value || slices.Index(others, other) < n {
				continue
			}
			trial := r.copy()
			for i := r.index; i < end; i++ {
				trial[i].pen[part] = other
			}
			if r.try(trial) {
				break
			}
		}
	}
}

// regroup tries to bring the next stroke in the same pen here, if this is the last of its own run.
func (r *revision) regroup() {
	next := r.index + 1
	own := r.strokes[r.index].pen
	for i := next + 1; i < len(r.strokes) && r.strokes[next].pen != own; i++ {
		if k := r.strokes[i]; k.pen == own {
			r.try(slices.Insert(slices.Delete(r.copy(), i, i+1), next, k))
			return
		}
	}
}

// reshape tries to join a line to the next, and to move the points of an outline.
func (r *revision) reshape() {
	with := func(s shape) []stroke {
		trial := r.copy()
		trial[r.index] = newStroke(s, trial[r.index].pen)
		return trial
	}
	s := r.strokes[r.index].shape
	if picture.IsFill(s.op) {
		return
	}
	if next := r.index + 1; next < len(r.strokes) && s.op == gac.DrawLine && r.strokes[next].op == gac.DrawLine {
		end := r.strokes[next].args
		r.try(slices.Delete(with(shape{s.op, [4]int{s.args[0], s.args[1], end[2], end[3]}}), next, next+1))
	}
	for i := range s.op.Size() {
		for _, step := range [2]int{-1, 1} {
			moved := r.strokes[r.index].shape
			for moved.args[i] += step; moved.valid() && r.try(with(moved)); {
				moved.args[i] += step
			}
		}
	}
}
