package regress

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
)

// Find replaces each folder among some paths by the .test and .jsonl files in it and below it, leaving out hidden
// ones. It lists each file once.
func Find(paths []string) (found []string, err error) {
	seen := map[string]bool{}
	add := func(path string) {
		if !seen[disk.Absolute(path)] {
			seen[disk.Absolute(path)], found = true, append(found, path)
		}
	}
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			add(root)
			continue
		}
		inside, err := walk(root)
		if err != nil {
			return nil, err
		}
		for _, path := range inside {
			add(path)
		}
	}
	return found, nil
}

func walk(root string) (found []string, err error) {
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		if err != nil {
			return files.Named(path, err)
		}
		switch ext, hidden := files.Ext(name), name != "." && strings.HasPrefix(entry.Name(), "."); {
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
