// Package bbc imports the games of GAC for the BBC Micro. Each is translated once, as it is read, into an ordinary
// game for the Spectrum, so nothing else needs to know the BBC's rules. docs/bbc.md describes the formats.
package bbc

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/media/dfs"
	"github.com/zxgac/zxgac/internal/load/position"
)

// Computer is the name under which an imported game's origin is given.
const Computer = "BBC Micro"

// Game is one database from a disc, translated.
type Game struct {
	*game.Game
	// File is the database's name on the disc.
	File string
	// Damage lists the records that could not be read. Their addresses are offsets into the file.
	Damage gac.Damage
}

// Contents is all that a disc holds of GAC.
type Contents struct {
	Disc dfs.Disc
	// Games has those with an engine first, and then the editor's data files, each in order of name.
	Games     []Game
	Positions []position.Position
	// Problems says why each file that seems to be part of a game could not be used.
	Problems []string
}

// Read imports a disc, from whichever reading of its image makes the most sense.
func Read(readings []dfs.Disc) *Contents {
	var best *survey
	for _, disc := range readings {
		if s := surveyDisc(disc); best == nil || s.soundness() > best.soundness() {
			best = s
		}
	}
	return best.translate()
}

// original is a game as the BBC Micro has it.
type original struct {
	file   dfs.File
	db     *gac.Database
	damage gac.Damage
	engine *engine // nil for a data file
	// pictures is its file of them, or nil.
	pictures *dfs.File
}

// survey is a disc's files, sorted by what they hold.
type survey struct {
	disc     dfs.Disc
	games    []*original
	problems []string
}

func surveyDisc(disc dfs.Disc) *survey {
	s := &survey{disc: disc}
	var engines []*engine
	for _, file := range disc.Files {
		if e := readEngine(file, disc.Files); e != nil {
			engines = append(engines, e)
		}
	}
	var cut []dfs.File
	for _, file := range disc.Files {
		db, damage, err := readDatabase(file)
		wanted := slices.ContainsFunc(engines, func(e *engine) bool { return e.loadsAsDatabase(file) })
		switch {
		case len(file.Data) < file.Length:
			cut = append(cut, file)
		case err == nil:
			s.games = append(s.games, &original{file: file, db: db, damage: damage})
		case wanted || !errors.Is(err, errNoHeader):
			s.problem(file, err)
		}
	}
	s.noteCut(cut)
	s.pair(engines)
	s.dropCopies()
	slices.SortStableFunc(s.games, func(a, b *original) int {
		return cmp.Or(a.rank()-b.rank(), a.file.Drive-b.file.Drive, strings.Compare(a.file.Path(), b.file.Path()))
	})
	return s
}

func (s *survey) problem(file dfs.File, err error) {
	s.problems = append(s.problems, fmt.Sprintf("file %s: %v", file.Path(), err))
}

// noteCut reports, as one problem, the files that lie past the end of the image.
func (s *survey) noteCut(cut []dfs.File) {
	if cut == nil {
		return
	}
	slices.SortStableFunc(cut, func(a, b dfs.File) int { return len(b.Data) - len(a.Data) })
	cause := fmt.Sprintf("the image ends too soon, and holds %d of its %d bytes", len(cut[0].Data), cut[0].Length)
	var others []string
	for _, file := range cut[1:] {
		others = append(others, file.Path())
	}
	if others != nil {
		cause += "; also lost: " + strings.Join(others, ", ")
	}
	s.problem(cut[0], errors.New(cause))
}

// rank puts the games that have an engine first.
func (o *original) rank() int {
	if o.engine == nil {
		return 1
	}
	return 0
}

// soundness counts the databases and engines that are whole, as few are if the sides have been mixed up.
func (s *survey) soundness() int {
	count := 0
	for _, o := range s.games {
		if o.damage == nil {
			count++
		}
		if o.engine != nil {
			count++
		}
	}
	return count
}

// dropCopies leaves out a data file that only repeats a game.
func (s *survey) dropCopies() {
	all := slices.Clone(s.games)
	s.games = slices.DeleteFunc(s.games, func(o *original) bool {
		return o.engine == nil && slices.ContainsFunc(all, func(other *original) bool {
			return other.engine != nil && bytes.Equal(other.file.Data, o.file.Data)
		})
	})
}

func (s *survey) translate() *Contents {
	s.findPictures()
	var databases []*gac.Database
	for _, o := range s.games {
		o.db.Start = o.startRoom()
		databases = append(databases, o.db)
	}
	rule := chooseWeightRule(databases)
	contents := &Contents{Disc: s.disc, Positions: readPositions(s.disc.Files, databases, rule)}
	for _, o := range s.games {
		if g, err := translate(o, rule); err != nil {
			s.problem(o.file, err)
		} else {
			contents.Games = append(contents.Games, Game{g, o.file.Path(), o.damage})
		}
	}
	contents.Problems = s.problems
	return contents
}

// hasStart reports whether the game has an engine, and the room in which that starts.
func (o *original) hasStart() bool { return o.engine != nil && o.engine.startsIn(o.db) }

// startRoom is in the engine. Without one that fits, it can only be guessed.
func (o *original) startRoom() uint16 {
	switch {
	case o.hasStart():
		return o.engine.start
	case len(o.db.Rooms) == 0:
		return 1
	}
	return slices.MinFunc(o.db.Rooms, func(a, b gac.Room) int { return cmp.Compare(a.Number, b.Number) }).Number
}
