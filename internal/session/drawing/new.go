package drawing

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
)

// New adds an empty picture, and starts to edit it. With no name, it chooses one.
//
// Undo removes the picture again. The editor stays on it, so that Redo or another change can bring it back.
func New(store Store, name string) (*Editor, error) {
	g, err := store.Game()
	if err != nil {
		return nil, err
	}
	if name, err = store.newName(g, name); err != nil {
		return nil, err
	}
	if err := checkNew(g, name); err != nil {
		return nil, err
	}
	added := version{lines: []string{"picture " + name}, selected: None}
	before := added
	before.removed = true
	e := &Editor{store: store, name: name, version: before, undone: []version{before}}
	if err := e.save(added); err != nil {
		return nil, err
	}
	e.name = Label(e.game, e.number)
	return e, nil
}

// checkNew says why a picture with some name or number cannot be added.
func checkNew(g *game.Game, name string) error {
	number := numberOf(g, name)
	switch {
	case number == 0 && !game.IsIdentifier(name):
		return errors.New("a picture's name is one word of letters, digits and _, or a number from 1 to 65535")
	case indexOf(g, number) >= 0:
		return fmt.Errorf("there is a picture %s already", name)
	}
	_, err := source.Patch(nil, g, "the new picture", "picture "+name)
	return err
}

// settingOfNew is for a picture that the file does not have. A copy of the game is given one to draw in.
func (e *Editor) settingOfNew(g *game.Game) (setting, error) {
	f, err := e.store.fileForNew(g)
	if err != nil {
		return setting{}, err
	}
	number := numberOf(g, e.name)
	if number == 0 {
		number = freeNumber(g.DB)
	}
	with, db := *g, *g.DB
	with.DB = &db
	if indexOf(g, number) < 0 {
		db.Pictures = append(slices.Clip(db.Pictures), gac.Picture{Number: number})
	}
	return setting{game: &with, number: number, place: f.placeAfterPictures(e.lines)}, nil
}

// addOrRemove saves a version that puts a new picture in the file, or takes it out.
func (e *Editor) addOrRemove(next version) error {
	lines := next.lines
	if next.removed {
		if e.IsUsed() {
			return fmt.Errorf("a room or a CALL has picture %s, so it cannot be removed", e.name)
		}
		lines = nil
	}
	if err := e.write(next, lines); err != nil {
		return err
	}
	// Only the compiler knows which number a new name gets.
	return e.Reload()
}

// IsRemoved reports whether the picture was new, and Undo has taken it out of the file.
func (e *Editor) IsRemoved() bool { return e.removed }

// IsUsed reports whether a room or a CALL has the picture.
func (e *Editor) IsUsed() bool { return usedNumbers(e.game.DB)[e.number] }
