package session

import (
	"bytes"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/game/picture"
)

// redraw brings the picture on the screen up to date, after a game's tables have been replaced.
// It leaves the screen alone unless that shows the room's old picture, so text and the dark are safe.
func redraw(mem *gac.Memory, old, now *gac.Database) {
	state := gac.ReadState(mem)
	before, after := old.Room(int(state.Room())), now.Room(int(state.Room()))
	if before == nil || after == nil || before.Picture == 0 {
		return
	}
	screen := (*picture.Screen)(mem[memmap.Screen:])
	was, _ := picture.NewSet(old.Pictures).Render(before.Picture)
	for row := range picture.Height {
		shown, shownColours := screen.Row(row)
		drawn, drawnColours := was.Row(row)
		if !bytes.Equal(shown, drawn) || !bytes.Equal(shownColours, drawnColours) {
			return
		}
	}
	next, _ := picture.NewSet(now.Pictures).Render(after.Picture)
	for row := range picture.Height {
		shown, shownColours := screen.Row(row)
		drawn, drawnColours := next.Row(row)
		copy(shown, drawn)
		copy(shownColours, drawnColours)
	}
}
