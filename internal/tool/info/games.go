package info

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/position"
)

// Part is one GAC database.
type Part struct {
	Number int    `json:"part"`
	Kind   string `json:"kind"`
	Name   string `json:"name,omitempty"`
	// Block is the number of the tape block that holds the tables.
	Block  int              `json:"block,omitempty"`
	Start  uint16           `json:"start"`
	Tables []gamefile.Usage `json:"tables"`
	Bytes  int              `json:"bytes"`
	Free   int              `json:"free"`
	// State is the game in progress in a snapshot.
	State    *position.Summary `json:"state,omitempty"`
	Problems []string          `json:"problems,omitempty"`
	// Import says how a game from another computer was translated.
	Import *game.Import `json:"import,omitempty"`

	memory string
}

// addGames lists the GAC databases and saved positions. It reports whether there is a database.
func (r *Report) addGames(ctx context.Context, env load.Env, f *media.File) (bool, error) {
	contents, err := gamefile.Search(ctx, env, f)
	if err != nil && f.IsText && f.Ext != ".adv" {
		// It is probably no source at all, and then every line has an error.
		first, _, _ := strings.Cut(err.Error(), "\n")
		return false, fmt.Errorf("%w (%s)", f.WrongKind("a Spectrum file or GAC source that compiles"), first)
	} else if err != nil {
		return false, err
	}
	r.Notes = contents.Notes
	if contents.Disc != nil {
		r.addDisc(contents.Disc)
	}
	for _, g := range contents.Parts {
		part := Part{
			Number: g.Part, Kind: g.Kind.String(), Name: cmp.Or(g.Label, g.Title), Start: g.DB.Start,
			Tables: g.Usage(), Bytes: g.Size(), Free: g.Free(), Problems: g.Problems(), memory: g.MemoryReport(), Import: g.Import,
		}
		if f.Kind == media.Tape {
			part.Block = g.Block + 1
		}
		if g.State != nil {
			part.State = new(position.Summarise("", g.State))
		}
		r.Parts = append(r.Parts, part)
	}
	for _, saved := range contents.Positions {
		r.Positions = append(r.Positions, position.Summarise(saved.Label(), &saved.State))
	}
	return len(r.Parts) > 0, nil
}

func (p printer) part(part Part) {
	p.line("")
	title := fmt.Sprintf("Part %d: GAC %s", part.Number, part.Kind)
	if part.Name != "" {
		title += ` "` + part.Name + `"`
	}
	if part.Block > 0 {
		title += fmt.Sprintf(", in block %d", part.Block)
	}
	p.line("%s", title)
	p.indented(strings.Split(strings.TrimSpace(part.memory), "\n"))
	if part.State != nil {
		p.line("  In progress: room %d, turn %d", part.State.Room, part.State.Turns)
	}
	p.indented(part.Import.Lines())
	p.indented(part.Problems)
}

func (p printer) indented(lines []string) {
	for _, line := range lines {
		p.line("  %s", line)
	}
}
