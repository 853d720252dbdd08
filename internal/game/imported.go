package game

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
}

// Lines lays the lists out under headings.
func (im *Import) Lines() []string {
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
