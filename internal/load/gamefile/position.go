package gamefile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/position"
)

// PositionsError is the error for a file that holds saved positions and no game.
type PositionsError struct{ Positions []position.Position }

func (*PositionsError) Error() string {
	return ErrNoGame.Error() + ": it holds a saved position, which says nothing of its game"
}

func (*PositionsError) Unwrap() error { return ErrNoGame }

// WriteState lists the game in progress, as WritePositions would.
func (g *Game) WriteState(w io.Writer, asJSON bool) error {
	if g.State == nil {
		return files.Named(g.Name, errors.New("it holds no game in progress"))
	}
	return WritePositions(w, []position.Position{{Name: "in memory", State: *g.State}}, asJSON)
}

// WritePositions lists saved positions, in words or as JSON.
func WritePositions(w io.Writer, positions []position.Position, asJSON bool) error {
	var summaries []position.Summary
	var text strings.Builder
	for _, p := range positions {
		summary := position.Summarise(p.Label(), &p.State)
		summaries = append(summaries, summary)
		fmt.Fprintf(&text, "position %q\n  %s\n", summary.Name, strings.Join(summary.Lines(), "\n  "))
	}
	if asJSON {
		return json.NewEncoder(w).Encode(map[string][]position.Summary{"positions": summaries})
	}
	_, err := io.WriteString(w, text.String())
	return err
}
