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
	for _, file := range disc.Files {
		db, damage, err := readDatabase(file)
		wanted := slices.ContainsFunc(engines, func(e *engine) bool { return e.loadsAsDatabase(file) })
		switch {
		case len(file.Data) < file.Length:
			s.problem(file, fmt.Errorf("the image ends too soon, and holds %d of its %d bytes", len(file.Data), file.Length))
		case err == nil:
			s.games = append(s.games, &original{file: file, db: db, damage: damage})
		case wanted || !errors.Is(err, errNoHeader):
			s.problem(file, err)
		}
	}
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

// pair gives each database its engine. Discs hold engines that are left over from other games, and engines that name
// a file which has since been renamed, so the start room counts as well as the name.
func (s *survey) pair(engines []*engine) {
	starts := func(e *engine, o *original) bool { return o.db.Room(int(e.start)) != nil }
	names := func(e *engine, o *original) bool { return e.loadsAsDatabase(o.file) }
	// The largest goes first, since the editor's own sample files are small.
	slices.SortStableFunc(s.games, func(a, b *original) int { return b.file.Length - a.file.Length })
	for _, fits := range []func(*engine, *original) bool{
		func(e *engine, o *original) bool { return names(e, o) && starts(e, o) },
		func(e *engine, o *original) bool { return e.database == nil && starts(e, o) },
		names,
	} {
		for _, o := range s.games {
			i := slices.IndexFunc(engines, func(e *engine) bool { return fits(e, o) })
			if i >= 0 && o.engine == nil {
				o.engine = engines[i]
				engines = slices.Delete(engines, i, i+1)
			}
		}
	}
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
	contents := &Contents{Disc: s.disc}
	var databases []*gac.Database
	for _, o := range s.games {
		o.db.Start = o.startRoom()
		databases = append(databases, o.db)
	}
	rule := chooseWeightRule(databases)
	for _, o := range s.games {
		if g, err := translate(o, rule); err != nil {
			s.problem(o.file, err)
		} else {
			contents.Games = append(contents.Games, Game{g, o.file.Path(), o.damage})
		}
	}
	for _, file := range s.disc.Files {
		if isPosition(file) {
			contents.Positions = append(contents.Positions, readPosition(file, rule))
		}
	}
	slices.SortStableFunc(contents.Positions, func(a, b position.Position) int { return strings.Compare(a.Name, b.Name) })
	contents.Problems = s.problems
	return contents
}

// startRoom is in the engine. For a data file it can only be guessed.
func (o *original) startRoom() uint16 {
	switch {
	case o.engine != nil:
		return o.engine.start
	case len(o.db.Rooms) == 0:
		return 1
	}
	return slices.MinFunc(o.db.Rooms, func(a, b gac.Room) int { return cmp.Compare(a.Number, b.Number) }).Number
}
