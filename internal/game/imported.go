package game

import (
	"slices"

	"github.com/zxgac/zxgac/internal/game/picture"
)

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
	// StartGuessed says that nothing gave the start room.
	StartGuessed bool `json:"-"`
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

// ImportList is one of an Import's lists, with its heading.
type ImportList struct {
	Heading string
	Items   []string
}

// Lists returns those that are not empty. A nil Import has none.
func (im *Import) Lists() []ImportList {
	if im == nil {
		return nil
	}
	all := []ImportList{
		{"Translated from the " + im.Computer + ":", im.Translated},
		{"Still different:", im.Differences},
		{"Left out:", im.LeftOut},
	}
	return slices.DeleteFunc(all, func(list ImportList) bool { return len(list.Items) == 0 })
}

// Lines lays the lists out as plain text.
func (im *Import) Lines() (lines []string) {
	for _, list := range im.Lists() {
		lines = append(lines, list.Heading)
		for _, item := range list.Items {
			lines = append(lines, "- "+item)
		}
	}
	return lines
}
