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

// chart holds the map, which is laid out again only when there is something new on it.
type chart struct {
	detail detail
	game   *game.Game
	world  *gamemap.Map
	drawn  chartKey
	layout *gamemap.Layout
}

type chartKey struct {
	world  *gamemap.Map
	detail detail
	size   int
	// latest tells apart two stories that have seen as much as each other.
	latest [2]uint16
}

// MapPage is the map. It shows only where the player has been, until asked for more.
func (g *Panel) MapPage() tabpage.Page {
	c := &g.chart
	var p tabpage.Page
	for d, label := range []string{"Explored", "With exits", "Everything (spoilers)"} {
		p.Tools = append(p.Tools, tabpage.Button{Label: label, On: c.detail == detail(d), Do: func() { c.detail = detail(d) }})
	}
	if c.game != g.game {
		c.game, c.world = g.game, gamemap.New(g.game)
	}
	shown := c.detail
	// An author has no secrets from the map.
	if g.Editor() && !g.playing() {
		shown, p.Tools = wholeWorld, nil
	}
	var here uint16
	if g.playing() {
		here = g.state.Room()
	}
	seen, latest := g.explored(here)
	key := chartKey{world: c.world, detail: shown}
	if shown != wholeWorld {
		key.size, key.latest = seen.Size(), latest
	}
	if key != c.drawn {
		m := c.world
		if shown != wholeWorld {
			m = m.Seen(seen, shown == withExits)
		}
		c.drawn, c.layout = key, m.Layout()
	}
	if len(c.layout.Boxes) == 0 {
		p.Add(tabpage.Note, "The map grows here, a room at a time.")
	} else {
		p.Map = &tabpage.Map{Layout: c.layout, Here: here}
	}
	return p
}

// explored returns where the player has been, and the last move that was new.
func (g *Panel) explored(here uint16) (seen *gamemap.Explored, latest [2]uint16) {
	seen = new(gamemap.Explored)
	visit := func(from, to uint16) {
		before := seen.Size()
		if seen.Visit(from, to); seen.Size() > before {
			latest = [2]uint16{from, to}
		}
	}
	for _, turn := range g.Story() {
		from := turn.From
		for _, room := range turn.Rooms {
			visit(from, room)
			from = room
		}
	}
	if g.observer.Waiting() != "" {
		visit(0, here)
	}
	return seen, latest
}
