package bbc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/bbcpicture"
	"github.com/zxgac/zxgac/internal/game/picture/nearest"
)

// reserve is the memory that pictures leave free, for a font or a patch.
const reserve = 1024

// picturesShown returns the numbers of the rooms' pictures.
func picturesShown(db *gac.Database) map[uint16]bool {
	shown := map[uint16]bool{}
	for _, room := range db.Rooms {
		if room.Picture != 0 {
			shown[room.Picture] = true
		}
	}
	return shown
}

// pictures keeps the originals beside the game, and gives it the nearest that fit in some free bytes.
func (t translator) pictures(o *original, free int) {
	file, shown := o.pictures, picturesShown(t.DB)
	switch {
	case file == nil && len(shown) == 0:
		return
	case file == nil:
		t.leftOut("The pictures: no file on the disc holds them.")
		return
	case o.engine == nil || o.engine.pictures == nil:
		t.translated("The pictures come from the file %s. No engine names it, but its numbers fit the rooms.", file.Path())
	}
	originals, faults := bbcpicture.Decode(file.Data)
	for _, fault := range faults {
		t.Warnings = append(t.Warnings, game.Diagnostic{Message: "file " + file.Path() + ": " + fault.Error()})
	}
	byNumber := map[uint16]picture.Original{}
	var wanted []*bbcpicture.Picture
	for _, p := range originals {
		byNumber[p.Number] = p
		if shown[p.Number] {
			wanted = append(wanted, p)
		}
	}
	fitted := nearest.Fit(wanted, free-reserve, func(n uint16) bool { return shown[n] || byNumber[n] != nil })
	t.DB.Pictures = fitted.Pictures
	t.Import.Pictures = picture.Originals{ByNumber: byNumber, StandIns: fitted.Pictures}

	if fitted.Pictures != nil {
		t.differs("The Spectrum has two colours to each square of 8 pixels, so its pictures are only near the BBC's.")
	}
	if fitted.Lost != nil {
		t.leftOut("For lack of memory, %s.", pictureList(fitted.Lost))
	}
	if fitted.Plain != nil {
		t.leftOut("For lack of memory, some of the colouring of %s.", pictureList(fitted.Plain))
	}
	if unused := unusedPictures(originals, wanted); unused != nil {
		t.leftOut("What no room shows: %s.", pictureList(unused))
	}
}

// unusedPictures lists those of which nothing is drawn in any that is wanted.
func unusedPictures(all, wanted []*bbcpicture.Picture) (unused []uint16) {
	used := map[uint16]bool{}
	for _, p := range wanted {
		used[p.Number] = true
		for _, step := range p.Steps {
			used[step.Picture] = true
		}
	}
	for _, p := range all {
		if !used[p.Number] && slices.ContainsFunc(p.Steps, func(s bbcpicture.Step) bool { return !used[s.Picture] }) {
			unused = append(unused, p.Number)
		}
	}
	return unused
}

func pictureList(numbers []uint16) string {
	var words []string
	for _, n := range slices.Sorted(slices.Values(numbers)) {
		words = append(words, strconv.Itoa(int(n)))
	}
	if len(words) == 1 {
		return "picture " + words[0]
	}
	return "pictures " + strings.Join(words, ", ")
}
