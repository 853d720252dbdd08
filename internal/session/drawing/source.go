package drawing

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// Source keeps pictures where the source text of a game has them.
type Source struct {
	Disk
	// Path is the main file.
	Path string
}

// Game returns as much of the game as compiles.
func (s Source) Game() (*game.Game, error) {
	text, err := files.ReadText(s.FS, s.Path)
	if err != nil {
		return nil, err
	}
	analysis, err := source.Analyze(s.FS, s.Path, text)
	if err != nil {
		return nil, err
	}
	return analysis.Game, nil
}

func (s Source) newName(g *game.Game, wanted string) (string, error) {
	return cmp.Or(wanted, unusedName(g)), nil
}

// fileForNew is that of the last picture, or else the main file.
func (s Source) fileForNew(g *game.Game) (*file, error) {
	numbers := Numbers(g)
	if len(numbers) == 0 {
		return s.read(s.Path)
	}
	return s.read(g.Places.Where(gac.RefPicture, int(numbers[len(numbers)-1])).File)
}

func (s Source) find(g *game.Game, number uint16) ([]*place, error) {
	pos := g.Places.Where(gac.RefPicture, int(number))
	own, err := s.findIn(pos.File, func(st *syntax.Statement) bool { return st.Pos() == pos })
	if err != nil || !syntax.HasText(tokensOf(own.text[0])) {
		return []*place{own}, err
	}
	path := source.TracedPath(s.Path)
	if len(g.Traced) > 0 {
		return nil, files.Named(path, errors.New("the traced pictures have not been saved there yet"))
	}
	// The entry may have the name that the picture had when it was traced.
	first := g.Places.WhereCommand(int(number), 0)
	traced, err := s.findIn(path, func(st *syntax.Statement) bool {
		if first.File == path {
			return st.Range().Contains(first)
		}
		return numberOf(g, syntax.Nth(st.Head, 1).Text) == number && len(st.Body) == 0
	})
	return []*place{traced, own}, err
}

func (s Source) findIn(path string, wanted func(*syntax.Statement) bool) (*place, error) {
	f, err := s.read(path)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(f.pictures, wanted)
	if i < 0 {
		return nil, files.Named(path, errors.New("the picture is no longer there"))
	}
	return f.placeOf(f.pictures[i]), nil
}

func unusedName(g *game.Game) string {
	for n := 1; ; n++ {
		if name := "picture" + strconv.Itoa(n); numberOf(g, name) == 0 {
			return name
		}
	}
}
