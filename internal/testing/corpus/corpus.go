// Package corpus finds the third-party files that some tests need and the project may not ship.
package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

// Variable names the environment variable that holds the corpus folder.
const Variable = "ZXGAC_CORPUS"

// Find returns the corpus folder: $ZXGAC_CORPUS, else ../shared/corpus from the project's root.
// It returns "" if there is none, and fails the test if the variable names a missing folder.
func Find(tb testing.TB) string {
	tb.Helper()
	if dir := os.Getenv(Variable); dir != "" {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(Root(tb), dir)
		}
		if !isFolder(dir) {
			tb.Fatalf("$%s is %s, which is not a folder", Variable, dir)
		}
		return dir
	}
	if dir := filepath.Join(Root(tb), "..", "shared", "corpus"); isFolder(dir) {
		return dir
	}
	return ""
}

// Path returns the full path of a corpus file, and skips the test if there is no corpus.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	dir := Find(tb)
	if dir == "" {
		tb.Skipf("no corpus: set $%s to run this test", Variable)
	}
	return filepath.Join(dir, filepath.FromSlash(name))
}

// Read returns the contents of a corpus file, and skips the test if there is no corpus.
func Read(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Glob returns the full paths that match a pattern, and fails the test if none does.
func Glob(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, err := filepath.Glob(Path(tb, pattern))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("nothing in the corpus matches %s", pattern)
	}
	return paths
}

// Root returns the project's root folder.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			tb.Fatal("the test is not running inside the project")
		}
		dir = parent
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
