package chooser

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
)

// maxEntries is how much of a folder is read.
const maxEntries = 50_000

// entry is a file or a folder.
type entry struct {
	path, name string
	// key is the name as it is sorted and searched.
	key                string
	isFolder, isRecent bool
}

func newEntry(path string, isFolder bool) entry {
	name := filepath.Base(path)
	return entry{path: path, name: name, key: keyOf(name), isFolder: isFolder}
}

// keyOf decomposes accents, since disks differ in that.
func keyOf(name string) string { return norm.NFD.String(strings.ToLower(name)) }

// listing is what a folder holds: its folders and then its files, each in the order of their names.
type listing struct {
	folder  string
	entries []entry
	// err says why some or all are missing.
	err error
}

// readFolder reads a folder, or a zip that holds several likely files.
func readFolder(folder string) listing {
	l := listing{folder: folder}
	if members := files.Choices(disk.FS, folder); members != nil {
		for _, name := range members {
			l.entries = append(l.entries, entry{path: folder + "/" + name, name: name, key: keyOf(name)})
		}
		return l
	}
	found, err := readSome(folder)
	if len(found) > maxEntries {
		err = fmt.Errorf("only %d of its files are listed: type the whole name of any other", maxEntries)
	}
	l.err = files.Named(folder, err)
	var folders, others []entry
	for _, f := range found {
		e := newEntry(filepath.Join(folder, f.Name()), f.IsDir())
		if f.Type()&fs.ModeSymlink != 0 {
			e.isFolder = isFolder(e.path)
		}
		if e.isFolder {
			folders = append(folders, e)
		} else {
			others = append(others, e)
		}
	}
	byName := func(a, b entry) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.name, b.name)) }
	slices.SortFunc(folders, byName)
	slices.SortFunc(others, byName)
	l.entries = slices.Concat(folders, others)
	return l
}

func readSome(folder string) ([]fs.DirEntry, error) {
	// Opening a named pipe would wait for ever.
	if !isFolder(folder) {
		return nil, errors.New("there is no such folder")
	}
	dir, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	defer func() { _ = dir.Close() }()
	found, err := dir.ReadDir(maxEntries + 1)
	if errors.Is(err, io.EOF) {
		return nil, nil
	}
	return found, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// matching returns the entry that has a name, then those that start with it, and then those that hold it.
// A hidden one matches only from its dot.
func matching(entries []entry, name string) []entry {
	key := keyOf(name)
	var exact, starting, holding []entry
	for _, e := range entries {
		switch {
		case strings.HasPrefix(e.name, ".") && !strings.HasPrefix(name, "."):
		case e.name == name:
			exact = append(exact, e)
		case strings.HasPrefix(e.key, key):
			starting = append(starting, e)
		case strings.Contains(e.key, key):
			holding = append(holding, e)
		}
	}
	return slices.Concat(exact, starting, holding)
}
