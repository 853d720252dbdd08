// Package chooser lets the user pick a file: from a folder, from the recent ones, or by typing part of a name or a path.
package chooser

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// maxRecentShown is how many recent files stand above the folder.
const maxRecentShown = 5

// Request says what a file is wanted for.
type Request struct {
	Title string
	// Extensions are those of the files to list, in lower case and with the dot.
	Extensions []string
	// Choose takes the full path. It may be one that was typed, and so need not exist.
	Choose func(path string)
}

// Chooser is one request, from when it is shown until it is answered or cancelled.
type Chooser struct {
	// Line is what has been typed.
	Line tabpage.Line

	request Request
	dismiss func()
	recent  []string
	folder  string
	// listing is the folder that was read last, which a typed path may make another than folder.
	listing  listing
	allFiles bool
	// moved is set once the user has left the first folder, and so is not after a recent file.
	moved bool
	// selected indexes the entries that match selectedFor.
	selected    int
	selectedFor string
}

// New starts in a folder. It calls dismiss when it is cancelled, and just before it answers.
func New(request Request, folder string, recent []string, dismiss func()) *Chooser {
	c := &Chooser{request: request, dismiss: dismiss, folder: disk.Absolute(folder)}
	for _, path := range recent {
		if file, _ := files.SplitMember(disk.FS, path); c.wants(file) && !disk.Missing(file) {
			c.recent = append(c.recent, path)
		}
	}
	return c
}

func (c *Chooser) wants(name string) bool {
	return slices.Contains(c.request.Extensions, files.Ext(name))
}

// Key takes a press or a repeat.
func (c *Chooser) Key(e keyboard.Event) {
	entries := c.entries()
	switch {
	case e.Key == keyboard.Escape:
		c.dismiss()
	case e.Key == keyboard.Up:
		c.selected = max(c.selected-1, 0)
	case e.Key == keyboard.Down:
		c.selected = max(min(c.selected+1, len(entries)-1), 0)
	case e.Key.IsEnter():
		c.enter(entries)
	case e.Key == keyboard.Tab && len(entries) > 0:
		c.complete(entries[c.selected])
	case e.Key == keyboard.Backspace && len(c.Line.Text) == 0 && e.Action == keyboard.Press:
		c.goUp()
	default:
		c.Line.Edit(e)
	}
}

func (c *Chooser) enter(entries []entry) {
	folder, name := c.typed()
	switch {
	case string(c.Line.Text) == "~":
		c.goTo(filepath.Clean(TypedPath("~/")))
	case name == ".." || name == ".":
		c.goTo(filepath.Join(folder, name))
	case name == "" && len(c.Line.Text) > 0 && c.selected == 0:
		c.goTo(folder)
	case len(entries) > 0:
		c.open(entries[c.selected])
	case name != "":
		// It may be inside an archive. If it is nowhere, whoever opens it says so.
		c.open(entry{path: filepath.Join(folder, name)})
	}
}

func (c *Chooser) open(e entry) {
	if e.isFolder || files.Choices(disk.FS, e.path) != nil {
		c.goTo(e.path)
		return
	}
	c.dismiss()
	c.request.Choose(e.path)
}

func (c *Chooser) complete(e entry) {
	if e.isFolder {
		c.goTo(e.path)
		return
	}
	c.goTo(filepath.Clean(strings.TrimSuffix(e.path, e.name)))
	c.Line.Set(e.name)
}

func (c *Chooser) goTo(folder string) {
	c.folder = folder
	c.moved = true
	c.selected = 0
	c.Line.Set("")
}

func (c *Chooser) goUp() {
	folder, _ := c.typed()
	c.goTo(filepath.Dir(folder))
}

// typed returns the folder that the line leads to, and the start of a name in it.
func (c *Chooser) typed() (folder, name string) {
	folder, name = filepath.Split(TypedPath(string(c.Line.Text)))
	if filepath.IsAbs(folder) {
		return filepath.Clean(folder), name
	}
	return filepath.Join(c.folder, folder), name
}

// entries lists what can be chosen now. Typing moves the selection back to the first.
func (c *Chooser) entries() []entry {
	folder, name := c.typed()
	if folder != c.listing.folder {
		c.listing = readFolder(folder)
	}
	found := matching(c.listing.entries, name)
	wanted := slices.DeleteFunc(slices.Clone(found), func(e entry) bool { return !e.isFolder && !c.wants(e.path) && e.name != name })
	// A file with a wrong extension can still be found by its name.
	if !c.allFiles && (len(wanted) > 0 || name == "") {
		found = wanted
	}
	text := string(c.Line.Text)
	if !strings.ContainsAny(text, "/"+string(filepath.Separator)) {
		found = c.withRecent(found, name)
	}
	if text != c.selectedFor {
		c.selected = 0
		c.selectedFor = text
	}
	c.selected = max(min(c.selected, len(found)-1), 0)
	return found
}

// withRecent adds the recent files that match: before the folder's, unless a name is being typed.
func (c *Chooser) withRecent(inFolder []entry, name string) []entry {
	var recent []entry
	for _, path := range c.recent {
		e := newEntry(path, false)
		e.isRecent = true
		recent = append(recent, e)
	}
	if name == "" {
		if c.moved {
			return inFolder
		}
		return slices.Concat(recent[:min(len(recent), maxRecentShown)], inFolder)
	}
	elsewhere := slices.DeleteFunc(matching(recent, name), func(e entry) bool { return filepath.Dir(e.path) == c.folder })
	return slices.Concat(inFolder, elsewhere)
}

// TypedPath reads a path as a shell would: without its quotes, and with ~ for the home folder.
func TypedPath(text string) string {
	text = strings.Trim(text, "\"'\n")
	if rest, ok := strings.CutPrefix(text, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return home + string(filepath.Separator) + rest
		}
	}
	return text
}
