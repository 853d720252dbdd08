package solve

import "slices"

// distances guesses how many commands lead from one room to another, without playing any.
type distances struct {
	index []int32   // by room number; 0 for a room that is not defined
	links [][]int32 // the rooms that one command has led to, or that an exit names
	rows  [][]int16 // worked out when first asked for
}

// faraway is the distance to a room that no known move leads to.
const faraway = 20

func (s *Solver) newDistances() *distances {
	rooms := s.game.DB.Rooms
	d := &distances{links: make([][]int32, len(rooms)+1), rows: make([][]int16, len(rooms)+1)}
	for i, room := range rooms {
		d.index = append(d.index, make([]int32, max(int(room.Number)+1-len(d.index), 0))...)
		d.index[room.Number] = int32(i + 1)
	}
	for _, room := range rooms {
		for _, exit := range room.Exits {
			d.link(room.Number, exit.Room)
		}
	}
	return d
}

func (d *distances) indexOf(room uint16) int32 {
	if int(room) < len(d.index) {
		return d.index[room]
	}
	return 0
}

// link notes that one command leads from a room to another. It must come before any question.
func (d *distances) link(from, to uint16) {
	if a, b := d.indexOf(from), d.indexOf(to); a != b && !slices.Contains(d.links[a], b) {
		d.links[a] = append(d.links[a], b)
	}
}

// learn notes the length of a route that has been played.
func (d *distances) learn(from, to uint16, length int) {
	d.row(d.indexOf(from))[d.indexOf(to)] = int16(length)
}

func (d *distances) between(from, to uint16) int {
	if n := d.row(d.indexOf(from))[d.indexOf(to)]; n >= 0 {
		return int(n)
	}
	return faraway
}

func (d *distances) row(from int32) []int16 {
	if d.rows[from] != nil {
		return d.rows[from]
	}
	row := slices.Repeat([]int16{-1}, len(d.rows))
	row[from] = 0
	for queue := []int32{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range d.links[queue[0]] {
			if row[next] < 0 {
				row[next] = row[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	d.rows[from] = row
	return row
}

// length guesses how many commands some tasks take, from a room.
func (d *distances) length(room uint16, tasks []task) (commands int) {
	for i := range tasks {
		e := &tasks[i]
		if e.place != anywhere && e.room != room {
			commands += d.between(room, e.room)
			room = e.room
		}
		if e.place != justGo {
			commands++
		}
		if e.to != e.room {
			room = e.to
		}
	}
	return commands
}
