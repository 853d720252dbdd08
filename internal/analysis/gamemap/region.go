package gamemap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/game"
)

// The fewest rooms that make a maze or share a heading, and that make a region found from exits.
const (
	smallestGroup  = 3
	smallestRegion = 4
)

// passage is an exit between two rooms of the map, by their indexes.
type passage struct {
	Exit
	from, to int
}

func (m *Map) passages() []passage {
	var all []passage
	for _, exit := range m.Exits {
		if p := (passage{exit, m.index(exit.From), m.index(exit.To)}); p.from >= 0 && p.to >= 0 {
			all = append(all, p)
		}
	}
	return all
}

// findMazes marks groups of rooms where going back the way you came seldom works, and their look-alike neighbours.
func (m *Map) findMazes() {
	type way struct {
		from, to  int
		direction Direction
	}
	passages := m.passages()
	ways := map[way]bool{}
	for _, p := range passages {
		ways[way{p.from, p.to, p.Direction}] = true
	}
	twists := make([]int, len(m.Rooms))
	for _, p := range passages {
		if !p.Conditional() && p.Direction.IsCompass() && (p.from == p.to || !ways[way{p.to, p.from, p.Direction.Opposite()}]) {
			twists[p.from]++
		}
	}
	groups := newSets(len(m.Rooms))
	for _, p := range passages {
		alike := m.Rooms[p.from].Text == m.Rooms[p.to].Text
		if twists[p.from] >= 2 && twists[p.to] >= 2 || alike && twists[p.from]+twists[p.to] > 0 {
			groups.join(p.from, p.to)
		}
	}
	for _, group := range groups.groups() {
		total := 0
		for _, room := range group {
			total += twists[room]
		}
		for _, room := range group {
			m.Rooms[room].Maze = len(group) >= smallestGroup && total >= len(group)
		}
	}
}

func (m *Map) declareRegions(regions []game.Region) {
	for _, region := range regions {
		m.Regions = append(m.Regions, Region{Name: region.Name})
		for _, number := range region.Rooms {
			if room := m.Room(number); room != nil && room.Region == 0 {
				room.Region = len(m.Regions)
			}
		}
	}
}

// headings returns the regions that descriptions name, as in "Deck 2: the galley", if most of them do.
func (m *Map) headings() (regions []game.Region) {
	const longest = 30
	place := map[string]int{}
	headed := 0
	for _, room := range m.Rooms {
		heading, _, found := strings.Cut(strings.Replace(room.Name, " - ", ":", 1), ":")
		if heading == "" || len(heading) > longest {
			continue
		}
		if found {
			headed++
		}
		if _, known := place[heading]; !known {
			place[heading] = len(regions)
			regions = append(regions, game.Region{Name: heading})
		}
		regions[place[heading]].Rooms = append(regions[place[heading]].Rooms, room.Number)
	}
	regions = slices.DeleteFunc(regions, func(r game.Region) bool { return len(r.Rooms) < smallestGroup })
	named := 0
	for _, region := range regions {
		named += len(region.Rooms)
	}
	if len(regions) < 2 || 2*min(named, headed) <= len(m.Rooms) {
		return nil
	}
	return regions
}

// findRegions groups the rooms between which the player can walk freely by the compass, so that stairs, doors and
// mazes divide them. A group that is too small joins its neighbour.
func (m *Map) findRegions() {
	passages := m.passages()
	groups := newSets(len(m.Rooms))
	size := make([]int, len(m.Rooms))
	for _, p := range passages {
		inMaze := m.Rooms[p.from].Maze
		if !p.Conditional() && inMaze == m.Rooms[p.to].Maze && (inMaze || p.Direction.IsCompass()) {
			groups.join(p.from, p.to)
		}
	}
	for room := range size {
		size[groups.find(room)]++
	}
	// The rooms' own exits come first, and so decide before those made by conditions.
	for _, p := range passages {
		a, b := groups.find(p.from), groups.find(p.to)
		if min(size[a], size[b]) < smallestRegion && !m.Rooms[a].Maze && !m.Rooms[b].Maze && groups.join(a, b) {
			size[min(a, b)] = size[a] + size[b]
		}
	}
	var regions [][]int
	for _, group := range groups.groups() {
		if len(group) >= smallestRegion || m.Rooms[group[0]].Maze {
			regions = append(regions, group)
		}
	}
	if len(regions) < 2 {
		return
	}
	exits := make([]int, len(m.Rooms))
	for _, p := range passages {
		exits[p.from]++
	}
	for _, group := range regions {
		hub := group[0]
		for _, room := range group {
			m.Rooms[room].Region = len(m.Regions) + 1
			if m.Rooms[room].Name != "" && exits[room] > exits[hub] {
				hub = room
			}
		}
		kind := "Around"
		if m.Rooms[hub].Maze {
			kind = "Maze at"
		}
		m.Regions = append(m.Regions, Region{Name: fmt.Sprintf("%s %d: %s", kind, m.Rooms[hub].Number, shorten(m.Rooms[hub].Name, 28))})
	}
}
