package gamefile

import (
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/bbc"
	"github.com/zxgac/zxgac/internal/load/media/dfs"
)

// ImportWarnings says what the Spectrum's form of an imported game lacks.
func (g *Game) ImportWarnings() []string {
	if g.Import == nil {
		return nil
	}
	var lines []string
	warn := func(text string) { lines = append(lines, fmt.Sprintf("%v: warning: %s", game.Pos{File: g.Name}, text)) }
	if len(g.Import.Pictures.StandIns) > 0 {
		warn("the pictures are the nearest that the Spectrum's colours allow to those of the " + g.Import.Computer)
	}
	for _, item := range g.Import.LeftOut {
		warn("left out: " + item)
	}
	return lines
}

// searchDisc imports the games and the saved positions of a BBC Micro disc.
func (c *Contents) searchDisc(readings []dfs.Disc) error {
	found := bbc.Read(readings)
	c.Disc, c.Positions, c.Notes = &found.Disc, found.Positions, found.Problems
	for _, imported := range found.Games {
		data, err := imported.DB.Encode()
		if err != nil {
			return err
		}
		g := &Game{
			Game: imported.Game, Kind: OnDisc, Label: imported.File, Header: gac.ReadHeader(data),
			Damage: imported.Damage, Positions: found.Positions,
		}
		// What is missing may be the game that was wanted, or its engine.
		for _, problem := range found.Problems {
			g.Warnings = append(g.Warnings, game.Diagnostic{Message: problem})
		}
		c.Parts = append(c.Parts, g)
	}
	return nil
}
