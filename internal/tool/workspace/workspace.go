// Package workspace answers an editor's questions about source text and test files, from text that need not be saved.
// It only reads. Places are the compiler's: lines and characters of the decoded text, from 1.
package workspace

import (
	"slices"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load"
)

const (
	sourceExt  = ".adv"
	testExt    = ".test"
	numbersExt = ".numbers"
)

// Workspace holds the open files, and what has been worked out from them. It is for one goroutine.
type Workspace struct {
	env     load.Env
	overlay *overlay
	folders []string
	// sameFile reports whether two paths lead to one file.
	sameFile func(a, b string) bool

	// known lists the sources and tests that were on the disk at the last Refresh.
	known    []string
	includes map[string][]string
	games    *cache[*compiled]
	opened   *cache[*openedGame]
	tests    *cache[*testFile]
}

// New returns a workspace that reads the files of env, and looks for games in some folders.
func New(env load.Env, folders []string, sameFile func(a, b string) bool) *Workspace {
	o := &overlay{disk: env.FS, texts: map[string]*unsaved{}}
	env.FS = o
	return &Workspace{
		env:      env,
		overlay:  o,
		folders:  folders,
		sameFile: sameFile,
		includes: map[string][]string{},
		games:    newCache[*compiled](o),
		opened:   newCache[*openedGame](o),
		tests:    newCache[*testFile](o),
	}
}

// SetText opens a file, or changes its text. The text stands in for what is on the disk.
func (w *Workspace) SetText(path, text string) {
	wasOpen := w.overlay.texts[path] != nil
	w.overlay.set(path, text)
	delete(w.includes, path)
	if !wasOpen {
		w.Refresh()
	}
}

// Close goes back to the file on the disk.
func (w *Workspace) Close(path string) {
	delete(w.overlay.texts, path)
	w.Refresh()
}

// Bytes returns a file's contents, as they stand in the editor or else on the disk.
func (w *Workspace) Bytes(path string) ([]byte, error) { return files.Read(w.overlay, path) }

func (w *Workspace) text(path string) (string, error) { return files.ReadText(w.overlay, path) }

func isTest(path string) bool { return files.Ext(path) == testExt }

// isSource takes a file with any other extension for source, since the editor has sent it.
func isSource(path string) bool { return !isTest(path) && files.Ext(path) != numbersExt }

// MainFile returns the game that a source is part of, or the last that a test plays, or "". Of several games that
// include a source, it prefers one that is open.
func (w *Workspace) MainFile(path string) string {
	if isTest(path) {
		lines := w.testFile(path).lines
		if len(lines) == 0 {
			return ""
		}
		return lines[len(lines)-1].Game.Path
	}
	mains := w.mainFiles(path)
	open := slices.IndexFunc(mains, func(main string) bool { return w.overlay.texts[main] != nil })
	return mains[max(open, 0)]
}

func (w *Workspace) analysisFor(path string) *compiled { return w.compile(w.MainFile(path)) }
