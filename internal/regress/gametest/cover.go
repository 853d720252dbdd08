package gametest

import (
	"sync"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/source"
)

// Coverage is what the tests of one game have reached. It is safe for concurrent use.
type Coverage struct {
	path     string
	game     *regress.Game
	mutex    sync.Mutex
	fired    map[gac.ConditionID]bool
	rooms    map[uint16]bool
	messages [256]bool
}

func newCoverage(path string, g *regress.Game) *Coverage {
	return &Coverage{path: path, game: g, fired: map[gac.ConditionID]bool{}, rooms: map[uint16]bool{}}
}

func (c *Coverage) add(r *trace.Record) {
	if r.End == trace.EndHang {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, id := range r.Fired {
		c.fired[id] = true
	}
	for _, room := range r.Rooms {
		c.rooms[room] = true
	}
	for _, n := range r.Messages {
		c.messages[n] = true
	}
	c.rooms[r.State.Room()] = true
	// The engine prints this message after an ending, but the record stops before it.
	c.messages[gac.MessagePressAKey] = c.messages[gac.MessagePressAKey] || r.End == trace.EndOver
}

// print lists what was never reached, and then the totals.
func (c *Coverage) print(say func(format string, args ...any)) {
	g := c.game
	places := source.Locate(g.Game)
	var conditions, rooms, messages regress.Fraction
	for _, condition := range g.DB.AllConditions() {
		if id := condition.ID; !places.Generated[id] && !conditions.Count(c.fired[id]) {
			say("%v: never fired: %v: %s", withoutColumn(places.WhereCondition(id)), g.ConditionName(id), g.Quote(condition))
		}
	}
	for i := range g.DB.Rooms {
		n := int(g.DB.Rooms[i].Number)
		if first := g.DB.Room(n) == &g.DB.Rooms[i]; first && !rooms.Count(c.rooms[uint16(n)]) {
			say("%v: never reached: %s", withoutColumn(places.Where(gac.RefRoom, n)),
				g.Label(gac.RefRoom, n, game.BracketAlways))
		}
	}
	for n, printed := range c.messages {
		if g.DB.Message(n) != nil && !messages.Count(printed) {
			say("%v: never printed: %s", withoutColumn(places.Where(gac.RefMessage, n)),
				g.Label(gac.RefMessage, n, game.BracketAlways))
		}
	}
	say("%s: covered conditions %v, rooms %v, messages %v", c.path, conditions, rooms, messages)
}
