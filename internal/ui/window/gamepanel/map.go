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
	view := &g.mapView
	var p tabpage.Page
	for d, label := range []string{"Explored", "With exits", "Everything (spoilers)"} {
		p.Tools = append(p.Tools, tabpage.Button{Label: label, On: view.detail == detail(d), Do: func() { view.detail = detail(d) }})
	}
	if view.game != g.Game() {
		view.game = g.Game()
		view.world = gamemap.New(g.Game())
	}
	shown := view.detail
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
	key := layoutKey{world: view.world, detail: shown}
	if shown != wholeWorld {
		key.size = seen.Size()
		key.latest = seen.Latest
	}
	if key != view.drawn {
		m := view.world
		if shown != wholeWorld {
			m = m.Seen(&seen.Explored, shown == withExits)
		}
		view.drawn = key
		view.layout = m.Layout()
	}
	if len(view.layout.Boxes) == 0 {
		p.Add(tabpage.Note, "The map grows here, a room at a time.")
	} else {
		p.Map = &tabpage.Map{Layout: view.layout, Here: here}
	}
	return p
}
