package disk

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/zxgac/zxgac/internal/base/files"
)

// Absolute returns a path in full, if it can. An empty path stays empty.
func Absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil && path != "" {
		return full
	}
	return path
}

// RelativeTo is [files.RelativeTo] for paths from the working folder.
func RelativeTo(file string) func(path string) string { return files.RelativeTo(file, Absolute) }

// Missing reports whether nothing has a name, not even a broken link.
func Missing(path string) bool {
	_, err := os.Lstat(Spelling(path))
	return err != nil
}

// UnusedPath returns a path that nothing has: name.ext in the folder, else name-2.ext and so on.
// If numbered, the first to be tried is name-1.ext.
func UnusedPath(folder, name, extension string, numbered bool) string {
	for n := 1; ; n++ {
		stem := name
		if n > 1 || numbered {
			stem = fmt.Sprintf("%s-%d", name, n)
		}
		if path := filepath.Join(folder, stem+extension); Missing(path) {
			return path
		}
	}
}
