package regress

import (
	"fmt"
	"sync"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/source"
)

// The engine's own messages start with the prompt. The goodbye follows the end of a game, where a record stops short of it.
const (
	messagePrompt  = 240
	messageGoodbye = 243
)

// Coverage is what the tests of one game have reached. It is safe for concurrent use.
type Coverage struct {
	path     string
	game     *Game
	mutex    sync.Mutex
	fired    map[gac.ConditionID]bool
	rooms    map[uint16]bool
	messages [256]bool
}

func newCoverage(path string, g *Game) *Coverage {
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
	c.messages[messageGoodbye] = c.messages[messageGoodbye] || r.End == trace.EndOver
}

// print lists what was never reached, and then the totals.
func (c *Coverage) print(say func(format string, args ...any)) {
	g := c.game
	places := source.Locate(g.Game)
	var conditions, rooms, messages fraction
	for _, condition := range g.DB.AllConditions() {
		if id := condition.ID; !conditions.count(c.fired[id]) {
			say("%v: never fired: %v: %s", line(places.WhereCondition(id)), id, g.Decompile(condition.Code))
		}
	}
	for i := range g.DB.Rooms {
		n := int(g.DB.Rooms[i].Number)
		if first := g.DB.Room(n) == &g.DB.Rooms[i]; first && !rooms.count(c.rooms[uint16(n)]) {
			say("%v: never reached: %s", line(places.Where(gac.RefRoom, n)), g.label(gac.RefRoom, n))
		}
	}
	for n, printed := range c.messages {
		if g.DB.Message(n) != nil && !messages.count(printed) {
			say("%v: never printed: %s", line(places.Where(gac.RefMessage, n)), g.label(gac.RefMessage, n))
		}
	}
	say("%s: covered conditions %v, rooms %v, messages %v", c.path, conditions, rooms, messages)
}

type fraction struct{ part, whole int }

func (f *fraction) count(reached bool) bool {
	f.part, f.whole = f.part+int(truth(reached)), f.whole+1
	return reached
}

func (f fraction) String() string {
	if f.whole == 0 {
		return "0/0"
	}
	return fmt.Sprintf("%d/%d (%d%%)", f.part, f.whole, 100*f.part/f.whole)
}
