package drawing

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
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

	// find returns the places of a picture's steps, by Layer.
	find(g *game.Game, number uint16) ([]*place, error)
	// contents returns nothing for a file that cannot be read.
	contents(path string) []byte
	// newName returns the name for a new picture. If none is wanted, it chooses one.
	newName(g *game.Game, wanted string) (string, error)
	// fileForNew returns the file that takes a new picture.
	fileForNew(g *game.Game) (*file, error)
	// write puts some lines in place of a count of the picture's own. With none, it removes the picture.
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

func (d Disk) contents(path string) []byte {
	data, _ := files.Read(d.FS, path) // Reload gives the reason
	return data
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

func (d Disk) write(p *place, count int, lines []string) error {
	first, end := p.first, p.first+count
	// A blank line comes and goes with a whole picture.
	switch {
	case p.absent:
		end = first
		lines = slices.Concat([]string{""}, lines)
	case len(lines) == 0 && first > 0 && p.lines[first-1] == "":
		first--
	}
	data, err := plaintext.ReplaceLines(p.data, first, end, lines)
	if err != nil {
		return files.Named(p.path, err)
	}
	return d.Update(p.path, p.data, data)
}
