package workspace

import (
	"cmp"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/source"
)

// Limits on the search for games and their tests.
const (
	maxFoldersAbove = 3
	maxFoldersBelow = 8
	maxEntries      = 20000
)

// Refresh looks at the disk again for sources and tests: in the folder of each open file and those below it, in the
// few folders above it, and in the workspace's own.
func (w *Workspace) Refresh() {
	s := search{fsys: w.overlay.disk, depths: map[string]int{}, found: map[string]bool{}}
	open := slices.Sorted(maps.Keys(w.overlay.texts))
	for _, path := range open {
		s.found[path] = true
		dir := filepath.Dir(path)
		for above := 0; filepath.IsAbs(dir) && above <= maxFoldersAbove; above++ {
			s.entries = 0 // A huge folder, such as that of downloads, must not use up the search of the others.
			s.look(dir, 0)
			dir = filepath.Dir(dir)
		}
	}
	s.entries = 0
	for _, path := range open {
		if filepath.IsAbs(path) {
			s.look(filepath.Dir(path), maxFoldersBelow)
		}
	}
	s.entries = 0
	for _, dir := range w.folders {
		s.look(dir, maxFoldersBelow)
	}
	w.known = slices.Sorted(maps.Keys(s.found))
	clear(w.includes)
}

type search struct {
	fsys    fs.FS
	depths  map[string]int // how far below each folder it has looked
	entries int
	found   map[string]bool
}

// look finds the sources and tests in a folder, and down to some depth below it.
func (s *search) look(dir string, depth int) {
	if done, seen := s.depths[dir]; seen && done >= depth || s.entries > maxEntries {
		return
	}
	s.depths[dir] = depth
	entries, _ := fs.ReadDir(s.fsys, dir) // A folder that cannot be read holds no game that could be.
	s.entries += len(entries)
	var below []string
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules":
		case entry.IsDir() && depth > 0:
			below = append(below, path)
		case !entry.IsDir() && (files.Ext(path) == sourceExt || isTest(path)):
			s.found[path] = true
		}
	}
	for _, path := range below {
		s.look(path, depth-1)
	}
}

func (w *Workspace) includedBy(path string) []string {
	paths, ok := w.includes[path]
	if !ok {
		if text, err := w.text(path); err == nil && len(text) <= source.MaxSource {
			paths = source.Includes(path, text)
		}
		w.includes[path] = paths
	}
	return paths
}

// includers returns the sources that include a file directly.
func (w *Workspace) includers(path string) []string {
	return slices.DeleteFunc(slices.Clone(w.known), func(other string) bool {
		return other == path || !isSource(other) || !slices.Contains(w.includedBy(other), path)
	})
}

// IncludedAs returns the path by which a source includes a file. A symbolic link can make that another than the file's
// own, and so can a disk that ignores letter case.
func (w *Workspace) IncludedAs(path string) string {
	if len(w.includers(path)) > 0 {
		return path
	}
	return cmp.Or(w.otherName(path), path)
}

// otherName returns a different path by which a source includes a file, or "".
func (w *Workspace) otherName(path string) string {
	if !isSource(path) {
		return ""
	}
	for _, includer := range slices.DeleteFunc(slices.Clone(w.known), isTest) {
		for _, included := range w.includedBy(includer) {
			if included != path && w.sameFile(included, path) {
				return included
			}
		}
	}
	return ""
}

// withIncluders returns a file, and then each source that includes it, however indirectly.
func (w *Workspace) withIncluders(path string) []string {
	reached := []string{path}
	for i := 0; i < len(reached); i++ {
		for _, other := range w.includers(reached[i]) {
			if !slices.Contains(reached, other) {
				reached = append(reached, other)
			}
		}
	}
	return reached
}

// mainFiles returns the games that a file is part of: its includers that nothing includes, or else the file itself.
func (w *Workspace) mainFiles(path string) []string {
	mains := slices.DeleteFunc(w.withIncluders(path), func(other string) bool { return len(w.includers(other)) > 0 })
	if len(mains) == 0 {
		return []string{path}
	}
	return mains
}

// gamesWith adds to mainFiles each game that is built on its own as well as being included, as its numbers file shows.
func (w *Workspace) gamesWith(path string) []string {
	games := w.mainFiles(path)
	for _, other := range w.withIncluders(path) {
		if _, err := w.overlay.Stat(source.NumbersPath(other)); err == nil && !slices.Contains(games, other) {
			games = append(games, other)
		}
	}
	return games
}
