package gamefile

import (
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/bbc"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/media/dfs"
)

// ImportWarnings says what the Spectrum's form of an imported game lacks.
func (g *Game) ImportWarnings() []string { return g.importWarnings(true) }

func (g *Game) importWarnings(hasPictures bool) (lines []string) {
	if g.Import == nil {
		return nil
	}
	if hasPictures && len(g.Import.Pictures.StandIns) > 0 {
		lines = append(lines, warning(g.Name, "the pictures are the nearest that the Spectrum's colours allow to those of the "+g.Import.Computer))
	}
	for _, item := range g.Import.LeftOut {
		lines = append(lines, warning(g.Name, "left out: "+item))
	}
	return lines
}

// discWarnings says what a game from a disc loses in a file. Only a runnable tape has the disc's saved positions.
func (g *Game) discWarnings(path string, data bool) []string {
	lines := g.importWarnings(!IsStory(path))
	if g.Import != nil && g.Import.StartGuessed {
		lines = append(lines, warning(g.Name, "no engine on the disc gives this game's start room, so it was guessed: a patch such as `start 2` sets it"))
	}
	if g.Positions == nil || media.OutputKind(path) == media.Tape && !data {
		return lines
	}
	var names []string
	for _, p := range g.Positions {
		names = append(names, p.Label())
	}
	return append(lines, warning(path, "the disc's saved positions are left out ("+strings.Join(names, ", ")+"): a runnable tape has them"))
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
