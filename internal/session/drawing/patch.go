package drawing

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// Patch keeps the pictures that have been changed in a patch file, for a game that has no source.
type Patch struct {
	Disk
	// Path is where the file is, or is to be.
	Path string
	// Running returns the game in memory.
	Running func() *game.Game
	// Written is given the file's pictures after each change, to patch that game with.
	Written func(patch string)
}

const patchHeading = "# Pictures from the Draw tab. Use them with `zxgac GAME --with FILE` or `zxgac patch GAME FILE -o OUT`.\n"

// Game returns the running game with the file's pictures, whether or not memory has them yet.
func (s Patch) Game() (*game.Game, error) {
	f, err := s.file()
	if err != nil {
		return nil, err
	}
	if len(f.pictures) == 0 {
		return s.Running(), nil
	}
	return source.Patch(nil, s.Running(), s.Path, f.onlyPictures())
}

func (s Patch) file() (*file, error) {
	f, err := s.read(s.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return parseFile(s.Path, nil)
	}
	return f, err
}

// onlyPictures blanks all else that the user has added, which might not bear being applied twice.
func (f *file) onlyPictures() string {
	lines := make([]string, len(f.lines))
	for _, s := range f.pictures {
		p := f.placeOf(s)
		copy(lines[p.first:], p.text)
	}
	return strings.Join(lines, "\n")
}

func (s Patch) newName(g *game.Game, wanted string) (string, error) {
	number := numberOf(g, wanted)
	if wanted == "" {
		number = freeNumber(g.DB)
	}
	if number == 0 {
		return "", errors.New("a game with no source keeps no names, so give the picture a number")
	}
	return strconv.Itoa(int(number)), nil
}

func (s Patch) fileForNew(*game.Game) (*file, error) { return s.file() }

func (s Patch) find(g *game.Game, number uint16) ([]*place, error) {
	f, err := s.file()
	if err != nil {
		return nil, err
	}
	for _, statement := range slices.Backward(f.pictures) {
		if numberOf(g, syntax.Nth(statement.Head, 1).Text) == number {
			return []*place{f.placeOf(statement)}, nil
		}
	}
	text := []string{fmt.Sprintf("picture %d", number)}
	if i := indexOf(g, number); i >= 0 {
		for _, c := range g.DB.Pictures[i].Commands {
			text = append(text, "  "+c.String())
		}
	}
	return []*place{f.placeAfterPictures(text)}, nil
}

func (s Patch) write(p *place, count int, lines []string) (err error) {
	if len(p.data) == 0 {
		err = s.Update(p.path, nil, []byte(patchHeading+"\n"+strings.Join(lines, "\n")+"\n"))
	} else {
		err = s.Disk.write(p, count, lines)
	}
	if err != nil {
		return err
	}
	f, err := s.file()
	if err != nil {
		return err
	}
	patch := f.onlyPictures()
	if len(lines) == 0 {
		patch += s.deletion(p)
	}
	s.Written(patch)
	return nil
}

// deletion returns a line that takes a picture out of the running game, if it has got there.
func (s Patch) deletion(p *place) string {
	g, name := s.Running(), tokensOf(p.text[0])[1].Text
	if indexOf(g, numberOf(g, name)) < 0 {
		return ""
	}
	return "\ndelete picture " + name
}
