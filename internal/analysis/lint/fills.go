package lint

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
)

// checkFills draws each room's picture. It leaves out the fills that the compiler or an import placed.
func (c *checker) checkFills(set *picture.Set, command func(number uint16, i int) place) {
	if c.game.Import != nil {
		return
	}
	var shown []uint16
	for _, room := range c.db.Rooms {
		shown = append(shown, room.Picture)
	}
	slices.Sort(shown)
	traced := map[uint16]bool{}
	for _, t := range c.game.Tracings {
		for _, number := range t.Pictures {
			traced[number] = true
		}
	}
	for _, m := range set.FillMistakes(slices.Compact(shown)) {
		// GAC's editor records every press of a fill key, so published pictures are full of fills that paint nothing.
		if m.Kind == picture.Redundant || m.Kind == picture.Idle && c.game.Places == nil {
			continue
		}
		at := command(m.Picture, m.Index)
		// The commands of a POLYGON share its place, and its edges come first.
		inPolygon := m.Index > 0 && at.pos.Line > 0 && at.pos == command(m.Picture, m.Index-1).pos
		if !traced[m.Picture] && !inPolygon {
			i := slices.IndexFunc(c.db.Pictures, func(p gac.Picture) bool { return p.Number == m.Picture })
			c.report(at, Warning, Fill, "%v %s", c.db.Pictures[i].Commands[m.Index], m.Reason)
		}
	}
}
