package gamefile

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/engine/mapstore"
	"github.com/zxgac/zxgac/internal/game"
)

// storeMap puts the game's character map in memory. A game plays without it, so a failure is left to mapLoss.
func (g *Game) storeMap(mem *gac.Memory) { _ = mapstore.Write(mem, g.Charmap) }

// mapLoss says why a tape or a snapshot of the game will not carry its character map, or returns "".
func (g *Game) mapLoss() string {
	if g.Charmap.Mappings() == nil {
		return ""
	}
	if err := mapstore.Write(g.engineMemory(), g.Charmap); err != nil {
		return "the character map is left out, so only the Spectrum's screen will show the right letters: " + err.Error()
	}
	return ""
}

// accentWarnings returns a line if the game has codes that were picked for accents, and a file would hold only its tables.
func (g *Game) accentWarnings(path string, data bool) []string {
	picked := slices.ContainsFunc(g.Charmap.Mappings(), func(pair game.Mapping) bool { return pair.TextOnly })
	if !picked || !data && files.Ext(path) != bareExt {
		return nil
	}
	return []string{warning(path, "this file holds only the tables, so accented letters will show as other signs: "+
		"build a runnable tape to keep them")}
}
