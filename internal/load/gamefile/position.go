package gamefile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
)

// Position is a saved game on tape.
type Position struct {
	Label string
	Block int
	State gac.State
}

// PositionsError is the error for a file that holds saved positions and no game.
type PositionsError struct{ Positions []Position }

func (*PositionsError) Error() string {
	return ErrNoGame.Error() + ": it holds a saved position, which says nothing of its game"
}

func (*PositionsError) Unwrap() error { return ErrNoGame }

// StateSummary is a game in progress, in the terms of a trace's record.
type StateSummary struct {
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
func Summarise(name string, s *gac.State) StateSummary {
	const firstTurnCounter = 126
	summary := StateSummary{name, s.Room(), s.Turns(), []int{}, map[int]uint8{}, map[int]uint16{}, s.Weight(), s.Strength(), s.Seed()}
	for n := range gac.ObjectCount {
		if s.Marker(uint8(n)) {
			summary.Markers = append(summary.Markers, n)
		}
		if value := s.Counter(uint8(n)); value != 0 && n < firstTurnCounter {
			summary.Counters[n] = value
		}
		if room := s.Location(uint8(n)); room != gac.Nowhere {
			summary.Objects[n] = room
		}
	}
	return summary
}

// Lines puts the summary into words.
func (s StateSummary) Lines() []string {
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

// WriteState lists the game in progress, as WritePositions would.
func (g *Game) WriteState(w io.Writer, asJSON bool) error {
	if g.State == nil {
		return files.Named(g.Name, errors.New("it holds no game in progress"))
	}
	return WritePositions(w, []Position{{Label: "in memory", State: *g.State}}, asJSON)
}

// WritePositions lists saved positions, in words or as JSON.
func WritePositions(w io.Writer, positions []Position, asJSON bool) error {
	var summaries []StateSummary
	var text strings.Builder
	for _, p := range positions {
		summary := Summarise(p.Label, &p.State)
		summaries = append(summaries, summary)
		fmt.Fprintf(&text, "position %q\n  %s\n", p.Label, strings.Join(summary.Lines(), "\n  "))
	}
	if asJSON {
		return json.NewEncoder(w).Encode(map[string][]StateSummary{"positions": summaries})
	}
	_, err := io.WriteString(w, text.String())
	return err
}
