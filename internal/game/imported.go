package game

import "github.com/zxgac/zxgac/internal/game/picture"

// Import tells how a game from another computer was made into one for the Spectrum. It does not change.
type Import struct {
	// Computer is what the game was written for.
	Computer string `json:"computer"`
	// Translated lists what was rewritten so that the game plays as it did there.
	Translated []string `json:"translated"`
	// Differences lists how it still plays otherwise.
	Differences []string `json:"differences"`
	// LeftOut lists what the Spectrum's form of the game lacks.
	LeftOut []string `json:"left_out,omitempty"`
	// EngineMessages are those below 240 that the other computer's engine prints by itself.
	EngineMessages []uint16 `json:"-"`
	// Pictures are the game's own, which the database can only imitate.
	Pictures picture.Originals `json:"-"`
}

// ExactPictures returns the pictures as the game's own computer draws them.
func (g *Game) ExactPictures() *picture.Set {
	if g.Import == nil {
		return picture.NewSet(g.DB.Pictures)
	}
	return picture.NewSetWithOriginals(g.DB.Pictures, g.Import.Pictures)
}

// Lines lays the lists out under headings. A nil Import has none.
func (im *Import) Lines() []string {
	if im == nil {
		return nil
	}
	var lines []string
	add := func(heading string, items []string) {
		if len(items) > 0 {
			lines = append(lines, heading)
		}
		for _, item := range items {
			lines = append(lines, "- "+item)
		}
	}
	add("Translated from the "+im.Computer+":", im.Translated)
	add("Still different:", im.Differences)
	add("Left out:", im.LeftOut)
	return lines
}
