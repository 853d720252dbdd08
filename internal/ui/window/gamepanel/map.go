package gamepanel

import (
	"github.com/zxgac/zxgac/internal/analysis/gamemap"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// detail is how much the map gives away.
type detail uint8

const (
	explored detail = iota
	withExits
	wholeWorld
)

// mapView holds the map, which is laid out again only when there is something new on it.
type mapView struct {
	detail detail
	game   *game.Game
	world  *gamemap.Map
	drawn  layoutKey
	layout *gamemap.Layout
}

type layoutKey struct {
	world  *gamemap.Map
	detail detail
	size   int
	// latest tells apart two stories that have seen as much as each other.
	latest [2]uint16
}

// MapPage is the map. It shows only where the player has been, until asked for more.
func (g *Panel) MapPage() tabpage.Page {
	c := &g.mapView
	var p tabpage.Page
	for d, label := range []string{"Explored", "With exits", "Everything (spoilers)"} {
		p.Tools = append(p.Tools, tabpage.Button{Label: label, On: c.detail == detail(d), Do: func() { c.detail = detail(d) }})
	}
	if c.game != g.Game() {
		c.game = g.Game()
		c.world = gamemap.New(g.Game())
	}
	shown := c.detail
	// An author has no secrets from the map.
	if g.Editor() && !g.Playing() {
		shown = wholeWorld
		p.Tools = nil
	}
	var here uint16
	if g.Playing() {
		here = g.State().Room()
	}
	seen := g.Explored()
	key := layoutKey{world: c.world, detail: shown}
	if shown != wholeWorld {
		key.size = seen.Size()
		key.latest = seen.Latest
	}
	if key != c.drawn {
		m := c.world
		if shown != wholeWorld {
			m = m.Seen(&seen.Explored, shown == withExits)
		}
		c.drawn = key
		c.layout = m.Layout()
	}
	if len(c.layout.Boxes) == 0 {
		p.Add(tabpage.Note, "The map grows here, a room at a time.")
	} else {
		p.Map = &tabpage.Map{Layout: c.layout, Here: here}
	}
	return p
}
