package controller

import (
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// spareFolder is where files go if the folder for saves cannot be written.
func (c *Controller) spareFolder() string {
	return ensureFolder(filepath.Join(filepath.Dir(c.options.Store.Folder), "saves"))
}

// ensureFolder makes a folder if it is not there. If it cannot, the write that follows says so.
func ensureFolder(folder string) string {
	_ = os.MkdirAll(folder, 0o750)
	return folder
}

// writeNew writes a file named after the machine, never over another, and says where it is.
func (c *Controller) writeNew(what, extension string, write func(path string) error) {
	path, err := c.writeUnused(c.current.fileName(), extension, write)
	if !c.report(err) {
		c.post("news", Notice{Text: what + " written to " + disk.Absolute(path)}, 2*noticeLasts)
	}
}

// writeUnused writes a new file in the folder for saves, or failing that in the spare one, and returns its path.
func (c *Controller) writeUnused(name, extension string, write func(path string) error) (string, error) {
	path := disk.UnusedPath(ensureFolder(c.options.Saves), name, extension, true)
	err := write(path)
	if err == nil {
		return path, nil
	}
	path = disk.UnusedPath(c.spareFolder(), name, extension, true)
	if write(path) != nil {
		return "", err
	}
	return path, nil
}

func (c *Controller) screenshot() {
	c.writeNew("Screenshot", ".png", func(path string) error {
		return disk.WriteFunc(path, func(w io.Writer) error { return png.Encode(w, c.picture) })
	})
}

func (c *Controller) writeSnapshot() {
	state := romswap.Snapshot(c.current.machine)
	extension := ".z80"
	if state.ROM != nil {
		extension = ".szx" // no other format holds a ROM
	}
	c.writeNew("Snapshot", extension, func(path string) error { return host.WriteSnapshot(path, state) })
}

// fileName returns the machine's name as the stem of a file name that is safe on any system.
func (inst *instance) fileName() string {
	const maxWords = 8
	name := strings.TrimSuffix(inst.name, filepath.Ext(inst.name))
	words := strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	name = strings.Join(words[:min(len(words), maxWords)], "-")
	if filepath.IsLocal(name) {
		return name
	}
	return "spectrum"
}
