package gamemap

import "slices"

// Explored records where a player has been. The zero value is ready for use.
type Explored struct {
	rooms []uint16
	moves [][2]uint16
}

// Visit notes that the player was in one room and is now in another, or the same one.
// At the start of a game, and after a jump such as loading a position, from is 0.
func (e *Explored) Visit(from, to uint16) {
	for _, room := range []uint16{from, to} {
		if room != 0 && !slices.Contains(e.rooms, room) {
			e.rooms = append(e.rooms, room)
		}
	}
	if move := [2]uint16{from, to}; from != 0 && from != to && !slices.Contains(e.moves, move) {
		e.moves = append(e.moves, move)
	}
}

// Size grows with each new room or move, so a layout is good until it changes.
func (e *Explored) Size() int { return len(e.rooms) + len(e.moves) }

// Seen returns the part of a map that has been explored, with nothing that would give the game away: no objects,
// regions or mazes. If untried is set, the rooms' own exits that have not been taken lead to Unexplored.
func (m *Map) Seen(e *Explored, untried bool) *Map {
	seen := &Map{Title: m.Title}
	for _, room := range m.Rooms {
		if slices.Contains(e.rooms, room.Number) {
			seen.Rooms = append(seen.Rooms, Room{Number: room.Number, Name: room.Name, Text: room.Text, Start: room.Start})
		}
	}
	explained := make(map[[2]uint16]bool, len(e.moves))
	for _, move := range e.moves {
		explained[move] = false
	}
	for _, exit := range m.Exits {
		move := [2]uint16{exit.From, exit.To}
		// A room's own exits come first. Where one explains a move, a secret way to the same room stays secret.
		if done, made := explained[move]; made && (!done || !exit.Conditional()) {
			seen.Exits = append(seen.Exits, exit)
			explained[move] = true
		} else if untried && !exit.Conditional() && seen.Room(exit.From) != nil {
			exit.To = Unexplored
			seen.Exits = append(seen.Exits, exit)
		}
	}
	for _, move := range e.moves {
		if !explained[move] && seen.Room(move[0]) != nil {
			seen.Exits = append(seen.Exits, Exit{From: move[0], To: move[1]})
		}
	}
	return seen
}
