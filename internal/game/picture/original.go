package picture

import (
	"image"
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// Original is a picture as another computer draws it.
type Original interface {
	// Image is Width by Height pixels.
	Image() *image.Paletted
	// Listing has a line for each command.
	Listing() []string
}

// Originals holds the pictures of a game from another computer.
type Originals struct {
	ByNumber map[uint16]Original
	// StandIns are the Spectrum pictures that were made from them.
	StandIns []gac.Picture
}

// NewSetWithOriginals is NewSet, except that originals take the place of their stand-ins. A picture that has since
// been changed or added is the game's own, and is kept. The set is for Image, and not for a screen.
func NewSetWithOriginals(pictures []gac.Picture, originals Originals) *Set {
	s := NewSet(pictures)
	s.originals = map[uint16]Original{}
	unchanged := map[uint16]bool{}
	for _, p := range originals.StandIns {
		unchanged[p.Number] = slices.Equal(s.commands[p.Number], p.Commands)
	}
	s.numbers = slices.DeleteFunc(s.numbers, func(n uint16) bool { return unchanged[n] })
	for number, original := range originals.ByNumber {
		if unchanged[number] || !s.Has(number) {
			s.originals[number] = original
			s.numbers = append(s.numbers, number)
		}
	}
	slices.Sort(s.numbers)
	return s
}

// Listing has a line for each command of a picture.
func (s *Set) Listing(number uint16) []string {
	if original := s.originals[number]; original != nil {
		return original.Listing()
	}
	var lines []string
	for _, c := range s.commands[number] {
		lines = append(lines, c.String())
	}
	return lines
}
