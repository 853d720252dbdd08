package gametest

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
)

// Find replaces each folder among some paths by the .test and .jsonl files in it and below it, leaving out hidden
// ones. It lists each file once.
func (f Files) Find(paths []string) (found []string, err error) {
	seen := map[string]bool{}
	add := func(path string) {
		if !seen[f.Absolute(path)] {
			seen[f.Absolute(path)] = true
			found = append(found, path)
		}
	}
	for _, root := range paths {
		if info, err := fs.Stat(f.FS, root); err != nil || !info.IsDir() {
			add(root)
			continue
		}
		inside, err := f.walk(root)
		if err != nil {
			return nil, err
		}
		for _, path := range inside {
			add(path)
		}
	}
	return found, nil
}

func (f Files) walk(root string) (found []string, err error) {
	err = fs.WalkDir(f.FS, root, func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Clean(name)
		if err != nil {
			return files.Named(path, err)
		}
		switch ext, hidden := files.Ext(name), name != root && strings.HasPrefix(entry.Name(), "."); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && (ext == ".test" || ext == ".jsonl"):
			found = append(found, path)
		}
		return nil
	})
	if err == nil && found == nil {
		err = fmt.Errorf("%s: the folder holds no .test or .jsonl files", root)
	}
	return found, err
}
