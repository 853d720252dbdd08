package gamemap

import (
	"cmp"
	"slices"
)

// link is what is drawn as one line: the exits that lead from a room to another one way, and any that lead back.
type link struct {
	ends [2]end // the first always has exits
	maze bool
}

// end is where a link meets a room.
type end struct {
	room   int // an index in Map.Rooms, or -1 for a room that is not on the map
	number uint16
	exits  []Exit // the first gives the direction; none at the head of a one-way link
}

func (e end) direction() Direction {
	if len(e.exits) == 0 {
		return NoDirection
	}
	return e.exits[0].Direction
}

func (e end) conditional() bool {
	return len(e.exits) > 0 && !slices.ContainsFunc(e.exits, func(x Exit) bool { return !x.Conditional() })
}

func (l *link) oneWay() bool      { return len(l.ends[1].exits) == 0 }
func (l *link) conditional() bool { return l.ends[0].conditional() || l.ends[1].conditional() }

// dangles reports whether the link leads to no other room on the map.
func (l *link) dangles() bool { return l.ends[1].room < 0 || l.ends[1].room == l.ends[0].room }

// Ranks of links, from the most to the least trustworthy guide to where rooms lie.
const (
	rankPlain = iota
	rankDoor
	rankOneWay
	rankBent
	rankMaze
	rankNoCompass
)

func (l *link) rank() int {
	there, back := l.ends[0].direction(), l.ends[1].direction()
	switch {
	case !there.IsCompass():
		return rankNoCompass
	case back == there.Opposite() && l.conditional():
		return rankDoor
	case back == there.Opposite():
		return rankPlain
	case l.maze:
		return rankMaze
	case !back.IsCompass():
		return rankOneWay
	}
	return rankBent
}

// links pairs the exits, and returns the pairs in order of rank.
func (m *Map) links() []*link {
	between := map[[2]uint16][]Exit{}
	var pairs [][2]uint16
	for _, exit := range m.Exits {
		pair := [2]uint16{exit.From, exit.To}
		back := [2]uint16{exit.To, exit.From}
		if between[pair] == nil && between[back] == nil {
			pairs = append(pairs, pair)
		}
		between[pair] = append(between[pair], exit)
	}
	var links []*link
	for _, pair := range pairs {
		there, back := bundle(between[pair]), bundle(between[[2]uint16{pair[1], pair[0]}])
		if pair[0] == pair[1] {
			back = nil
		}
		for _, sides := range match(there, back) {
			links = append(links, m.newLink(sides))
		}
	}
	slices.SortStableFunc(links, func(a, b *link) int { return cmp.Compare(a.rank(), b.rank()) })
	return links
}

func (m *Map) newLink(sides [2][]Exit) *link {
	if len(sides[0]) == 0 || len(sides[1]) > 0 && !sides[0][0].Direction.IsCompass() && sides[1][0].Direction.IsCompass() {
		sides[0], sides[1] = sides[1], sides[0]
	}
	first := sides[0][0]
	l := &link{ends: [2]end{{m.index(first.From), first.From, sides[0]}, {m.index(first.To), first.To, sides[1]}}}
	l.maze = !l.dangles() && m.Rooms[l.ends[0].room].Maze && m.Rooms[l.ends[1].room].Maze
	return l
}

// bundle groups the exits from one room to another by compass point. The others go with the first of those.
func bundle(exits []Exit) (bundles [][]Exit) {
	var others []Exit
	for _, exit := range exits {
		i := slices.IndexFunc(bundles, func(b []Exit) bool { return b[0].Direction == exit.Direction })
		switch {
		case exit.To == Unexplored:
			bundles = append(bundles, []Exit{exit})
		case !exit.Direction.IsCompass():
			others = append(others, exit)
		case i >= 0:
			bundles[i] = append(bundles[i], exit)
		default:
			bundles = append(bundles, []Exit{exit})
		}
	}
	slices.SortStableFunc(others, func(a, b Exit) int { return cmp.Compare(min(b.Direction, 1), min(a.Direction, 1)) })
	if len(bundles) > 0 {
		bundles[0] = append(bundles[0], others...)
	} else if len(others) > 0 {
		bundles = append(bundles, others)
	}
	return bundles
}

// match pairs each way there with the opposite way back, then with any way back. What is left over goes alone.
func match(there, back [][]Exit) (pairs [][2][]Exit) {
	var rest [][]Exit
	for _, out := range there {
		i := slices.IndexFunc(back, func(b []Exit) bool { return b[0].Direction == out[0].Direction.Opposite() })
		if i < 0 {
			rest = append(rest, out)
			continue
		}
		pairs = append(pairs, [2][]Exit{out, back[i]})
		back = slices.Delete(back, i, i+1)
	}
	for i := range max(len(rest), len(back)) {
		var pair [2][]Exit
		if i < len(rest) {
			pair[0] = rest[i]
		}
		if i < len(back) {
			pair[1] = back[i]
		}
		pairs = append(pairs, pair)
	}
	return pairs
}
