package drawing

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// Disk reads and writes files.
type Disk struct {
	fs.FS
	// Update writes a file, unless it no longer holds what was read. One that is missing counts as empty.
	Update func(path string, read, data []byte) error
}

// Store keeps the text of a game's pictures. It is a [Source] or a [Patch], and reads its files afresh each time.
type Store interface {
	// Game returns the game as it is now.
	Game() (*game.Game, error)
	// Add starts an empty picture, and returns its number. With no name, it chooses one if it can keep one.
	Add(name string) (uint16, error)

	// find returns the places of a picture's steps, by Layer.
	find(g *game.Game, number uint16) ([]*place, error)
	write(p *place, count int, lines []string) error
}

// file is a text file as it was read.
type file struct {
	path  string
	data  []byte
	lines []string
	// pictures are the statements that define them.
	pictures []*syntax.Statement
}

// place is where a picture stands in a file, or would be added to one.
type place struct {
	*file
	// first is the picture's first line, counted from 0.
	first int
	// text is its lines, as far as its last step.
	text []string
	// absent is set if the file does not have it yet.
	absent bool
}

func (d Disk) read(path string) (*file, error) {
	data, err := files.Read(d.FS, path)
	if err != nil {
		return nil, err
	}
	return parseFile(path, data)
}

// IsText reports whether a path is a text file, and not an archive or a member of one.
func (d Disk) IsText(path string) bool {
	data, err := fs.ReadFile(d.FS, path)
	if err == nil {
		_, err = plaintext.Decode(data)
	}
	return err == nil
}

// IsPatchOfPictures reports whether a file was made by a [Patch].
func (d Disk) IsPatchOfPictures(path string) bool {
	if files.IsStream(d.FS, path) || !d.IsText(path) {
		return false
	}
	f, err := d.read(path)
	return err == nil && f.lines[0]+"\n" == patchHeading
}

func parseFile(path string, data []byte) (*file, error) {
	const maxErrors = 500
	text, err := plaintext.Decode(data)
	if err != nil {
		return nil, files.Named(path, err)
	}
	pictures := slices.DeleteFunc(syntax.Parse(path, text, maxErrors).Statements, func(s *syntax.Statement) bool {
		return s.Keyword != "picture" || s.Duplicate
	})
	return &file{path, data, strings.Split(text, "\n"), pictures}, nil
}

func (f *file) placeOf(s *syntax.Statement) *place {
	first := s.Pos().Line - 1
	return &place{file: f, first: first, text: f.lines[first:s.Range().End.Line]}
}

// placeAfterPictures is for one that the file lacks.
func (f *file) placeAfterPictures(text []string) *place {
	p := &place{file: f, first: len(f.lines), text: text, absent: true}
	if len(f.pictures) > 0 {
		p.first = f.pictures[len(f.pictures)-1].Range().End.Line
		// Indented comments that follow belong to that picture.
		for p.first < len(f.lines) && strings.IndexFunc(f.lines[p.first], syntax.IsBlank) == 0 && tokensOf(f.lines[p.first]) == nil {
			p.first++
		}
	} else if f.lines[p.first-1] == "" {
		p.first--
	}
	return p
}

// holds reports whether the picture is still some lines, which may end with comments below its last step.
func (p *place) holds(lines []string) bool {
	if p.absent || len(lines) <= len(p.text) {
		return slices.Equal(p.text, lines)
	}
	return slices.Equal(p.lines[p.first:min(p.first+len(lines), len(p.lines))], lines)
}

// replace writes some lines in place of a count of the picture's own.
func (d Disk) replace(p *place, count int, lines []string) error {
	if p.absent {
		count = 0
		lines = slices.Concat([]string{""}, lines)
	}
	data, err := plaintext.ReplaceLines(p.data, p.first, p.first+count, lines)
	if err != nil {
		return files.Named(p.path, err)
	}
	return d.Update(p.path, p.data, data)
}

// numberOf reads a picture's name or number. It gives 0 for anything else.
func numberOf(g *game.Game, name string) uint16 {
	number, named := g.Names.Number(gac.RefPicture, name)
	if !named {
		number, _ = plaintext.Number(name, 1, game.Kinds[gac.RefPicture].Highest)
	}
	return uint16(number)
}

// Label returns a picture's name, or else its number.
func Label(g *game.Game, number uint16) string {
	return cmp.Or(g.Names.Name(gac.RefPicture, int(number)), strconv.Itoa(int(number)))
}

// Numbers lists a game's pictures, apart from those that only hold the rest of a long traced one.
func Numbers(g *game.Game) (numbers []uint16) {
	for _, p := range g.DB.Pictures {
		isPart := func(t game.Tracing) bool { return slices.Contains(t.Pictures[1:], p.Number) }
		if !slices.ContainsFunc(g.Tracings, isPart) {
			numbers = append(numbers, p.Number)
		}
	}
	return numbers
}

// tracingOf returns nil for a picture that was not traced.
func tracingOf(g *game.Game, number uint16) *game.Tracing {
	for i, t := range g.Tracings {
		if t.Pictures[0] == number {
			return &g.Tracings[i]
		}
	}
	return nil
}

// unusedNumber also avoids a number that a room or a CALL has, although it has no picture.
func unusedNumber(db *gac.Database) uint16 {
	used := map[uint16]bool{}
	for _, room := range db.Rooms {
		used[room.Picture] = true
	}
	for _, p := range db.Pictures {
		used[p.Number] = true
		for _, c := range p.Commands {
			used[c.Target()] = used[c.Target()] || c.Op == gac.DrawCall
		}
	}
	number := uint16(1)
	for used[number] {
		number++
	}
	return number
}

func indexOf(g *game.Game, number uint16) int {
	return slices.IndexFunc(g.DB.Pictures, func(p gac.Picture) bool { return p.Number == number })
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
