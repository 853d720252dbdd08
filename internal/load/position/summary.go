package position

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

// Summary is all that is not zero in a state, in the terms of a trace's record.
type Summary struct {
	Name     string         `json:"name,omitempty"`
	Room     uint16         `json:"room"`
	Turns    uint16         `json:"turns"`
	Markers  []int          `json:"markers"`
	Counters map[int]uint8  `json:"counters"`
	Objects  map[int]uint16 `json:"objects"`
	Weight   uint8          `json:"weight"`
	Strength uint8          `json:"strength"`
	Seed     uint16         `json:"seed"`
}

// Summarise picks out what is not zero in a state.
func Summarise(name string, s *gac.State) Summary {
	summary := Summary{
		Name: name, Room: s.Room(), Turns: s.Turns(), Weight: s.Weight(), Strength: s.Strength(), Seed: s.Seed(),
		Markers: []int{}, Counters: map[int]uint8{}, Objects: map[int]uint16{},
	}
	for n := range gac.MarkerCount {
		if s.Marker(uint8(n)) {
			summary.Markers = append(summary.Markers, n)
		}
	}
	for n := range gac.CounterTurnsLow {
		if value := s.Counter(uint8(n)); value != 0 {
			summary.Counters[n] = value
		}
	}
	for n := range gac.ObjectCount {
		if room := s.Location(uint8(n)); room != gac.Nowhere {
			summary.Objects[n] = room
		}
	}
	return summary
}

// Lines puts the summary into words with numbers alone, for a position whose game is not known.
func (s Summary) Lines() []string {
	lines := []string{
		fmt.Sprintf("room %d, turn %d, weight %d of %d, seed %d", s.Room, s.Turns, s.Weight, s.Strength, s.Seed),
		"markers set: " + strings.Trim(fmt.Sprint(s.Markers), "[]"),
	}
	for _, n := range slices.Sorted(maps.Keys(s.Counters)) {
		lines = append(lines, fmt.Sprintf("counter %d is %d", n, s.Counters[n]))
	}
	for _, n := range slices.Sorted(maps.Keys(s.Objects)) {
		if room := s.Objects[n]; room == gac.Carried {
			lines = append(lines, fmt.Sprintf("object %d is carried", n))
		} else {
			lines = append(lines, fmt.Sprintf("object %d is in room %d", n, room))
		}
	}
	return lines
}

// Text puts the summary into words with a game's names, a line to each fact.
func (s Summary) Text(g *game.Game) string {
	var text strings.Builder
	say := func(ref gac.Ref, n int, fact string) {
		fmt.Fprintf(&text, "%s is %s\n", g.Label(ref, n, game.NoBrackets), fact)
	}
	fmt.Fprintln(&text, g.Label(gac.RefRoom, int(s.Room), game.NoBrackets))
	fmt.Fprintf(&text, "turn %d, score %d, weight %d of %d, seed %d\n",
		s.Turns, s.Counters[gac.CounterScore], s.Weight, s.Strength, s.Seed)
	for _, n := range slices.Sorted(maps.Keys(s.Objects)) {
		switch room := s.Objects[n]; {
		case gac.IsCarried(room):
			say(gac.RefObject, n, "carried")
		case room == s.Room:
			say(gac.RefObject, n, "here")
		default:
			say(gac.RefObject, n, fmt.Sprint("in room ", room))
		}
	}
	for _, n := range s.Markers {
		say(gac.RefMarker, n, "set")
	}
	for _, n := range slices.Sorted(maps.Keys(s.Counters)) {
		if n != gac.CounterScore {
			say(gac.RefCounter, n, fmt.Sprint(s.Counters[n]))
		}
	}
	return text.String()
}
