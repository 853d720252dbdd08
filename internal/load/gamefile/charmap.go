package gamefile

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/mapstore"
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
