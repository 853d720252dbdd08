package bbc

import (
	"cmp"
	"slices"

	"github.com/zxgac/zxgac/internal/game/picture/bbcpicture"
	"github.com/zxgac/zxgac/internal/load/media/dfs"
)

// This file decides which files on a disc belong together. Discs hold engines that are left over from other games,
// and files that have been renamed, so what a file holds counts as well as its name.

// evidence is why an engine may belong to a database. The strongest is the least.
type evidence int

const (
	nameAndStart evidence = iota // the engine names the database, which has its start room
	startOnly                    // the file that the engine names is not on the disc
	nameOnly
	noEvidence
)

func evidenceFor(e *engine, o *original) evidence {
	switch named, starts := e.loadsAsDatabase(o.file), e.startsIn(o.db); {
	case named && starts:
		return nameAndStart
	case starts && e.database == nil:
		return startOnly
	case named:
		return nameOnly
	}
	return noEvidence
}

// distance is 0 for two files in one directory, 1 on one side of the disc, and otherwise 2.
func distance(a, b dfs.File) int {
	switch {
	case a.Drive != b.Drive:
		return 2
	case a.Directory != b.Directory:
		return 1
	}
	return 0
}

// pair gives each database its engine, taking the likeliest pairs first.
func (s *survey) pair(engines []*engine) {
	type candidate struct {
		engine   *engine
		game     *original
		evidence evidence
	}
	var candidates []candidate
	for _, o := range s.games {
		for _, e := range engines {
			if why := evidenceFor(e, o); why != noEvidence {
				candidates = append(candidates, candidate{e, o, why})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(
			cmp.Compare(a.evidence, b.evidence),
			cmp.Compare(distance(a.engine.file, a.game.file), distance(b.engine.file, b.game.file)),
			cmp.Compare(b.game.file.Length, a.game.file.Length), // The editor's own sample files are small.
		)
	})
	paired := map[*engine]bool{}
	for _, c := range candidates {
		if c.game.engine == nil && !paired[c.engine] {
			c.game.engine, c.game.pictures = c.engine, c.engine.pictures
			paired[c.engine] = true
		}
	}
}

// findPictures serves the games whose engines name no file of pictures that is there. Each gets the file that has most
// of its rooms' pictures, if that is more than half of them and no other game's engine names it.
func (s *survey) findPictures() {
	unnamed := slices.DeleteFunc(slices.Clone(s.disc.Files), func(f dfs.File) bool {
		return slices.ContainsFunc(s.games, func(o *original) bool { return o.pictures != nil && o.pictures.Path() == f.Path() })
	})
	numbers := make([][]uint16, len(unnamed))
	for i, file := range unnamed {
		numbers[i] = pictureNumbers(file)
	}
	for _, o := range s.games {
		if o.pictures != nil {
			continue
		}
		shown := picturesShown(o.db)
		most := len(shown) / 2
		for i, file := range unnamed {
			held := len(slices.DeleteFunc(slices.Clone(numbers[i]), func(n uint16) bool { return !shown[n] }))
			nearer := o.pictures != nil && distance(file, o.file) < distance(*o.pictures, o.file)
			if held > most || held == most && nearer {
				o.pictures, most = &unnamed[i], held
			}
		}
	}
}

// pictureNumbers returns nil for anything but a sound file of pictures.
func pictureNumbers(file dfs.File) (numbers []uint16) {
	pictures, faults := bbcpicture.Decode(file.Data)
	if faults != nil {
		return nil
	}
	for _, p := range pictures {
		numbers = append(numbers, p.Number)
	}
	return numbers
}
