package session

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/gamemap"
)

// Route returns the rooms that a turn took the player through, for the map so far. The last is where the turn ended.
// from is where it began, or 0 after a jump such as a new game or a LOAD.
//
// DESC shows a room without going there, but one line can also make several moves. So a room that was described
// counts only if the room before it has an exit that leads there.
func Route(db *gac.Database, from uint16, r trace.Record) []uint16 {
	var rooms []uint16
	for _, room := range r.Rooms {
		if hasExit(db, from, room) {
			rooms = append(rooms, room)
			from = room
		}
	}
	return slices.Compact(append(rooms, r.State.Room()))
}

func hasExit(db *gac.Database, from, to uint16) bool {
	room := db.Room(int(from))
	return room != nil && slices.ContainsFunc(room.Exits, func(exit gac.Exit) bool { return exit.Room == to })
}

// Explored is the map so far: the rooms that the player has been in, and the moves between them.
type Explored struct {
	gamemap.Explored
	// Latest is the last move that added anything. It tells apart two stories that have seen as much as each other.
	Latest [2]uint16
}

// Walk adds a route that began in some room, or at 0 after a jump.
func (e *Explored) Walk(from uint16, route ...uint16) {
	for _, to := range route {
		before := e.Size()
		e.Visit(from, to)
		if e.Size() > before {
			e.Latest = [2]uint16{from, to}
		}
		from = to
	}
}
