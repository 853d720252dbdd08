package controller

import (
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
	"github.com/zxgac/zxgac/tape"
)

// oneSave is the most frames from one block to a header that belongs in the same file.
const oneSave = 250

// saves collects what the Spectrum saves, a file to each SAVE.
type saves struct {
	blocks   [][]byte
	recorder *host.Recorder
	// lastFrame is when the latest block was saved.
	lastFrame uint64
	paths     []string
	// offered is set once the files have been played to a waiting loader, until a key is pressed.
	offered bool
}

func (d *Controller) collectSaves() {
	s := &d.session.saves
	if len(s.blocks) == 0 {
		return
	}
	now := d.session.machine.Frames()
	// A header starts a new file, unless it follows at once, as in a program that saves its own parts.
	if _, isHeader := tape.RawBlock(s.blocks[0]).Header(); s.recorder == nil || isHeader && now-s.lastFrame > oneSave {
		s.recorder = &host.Recorder{Folder: made(d.options.Saves)}
	}
	for _, block := range s.blocks {
		s.recorder.Add(block)
	}
	s.blocks, s.lastFrame = nil, now
	_, err := s.recorder.Flush()
	if err != nil && disk.Missing(s.recorder.Path) {
		s.recorder.Path, s.recorder.Folder = "", d.spareFolder()
		_, err = s.recorder.Flush()
	}
	if d.report(err) {
		return
	}
	if path := disk.Absolute(s.recorder.Path); !slices.Contains(s.paths, path) {
		s.paths = append(s.paths, path)
	}
	d.session.touch()
	d.post("news", Notice{
		Text:   "Saved to " + disk.Absolute(s.recorder.Path),
		Button: tabpage.Button{Label: "Tape", Key: "F7", Do: func() { d.Select(Tape) }},
	}, errorLasts)
}

// spareFolder is where files go if the folder for saves cannot be written.
func (d *Controller) spareFolder() string {
	return made(filepath.Join(filepath.Dir(d.options.Store.Folder), "saves"))
}

// made makes a folder if it is not there. If it cannot, the write that follows says so.
func made(folder string) string {
	_ = os.MkdirAll(folder, 0o750)
	return folder
}

// writeNew writes a file named after the machine, never over another, and says where it is.
func (d *Controller) writeNew(what, extension string, write func(path string) error) {
	name := d.session.fileName()
	path := disk.UnusedPath(made(d.options.Saves), name, extension, true)
	err := write(path)
	if err != nil {
		if path = disk.UnusedPath(d.spareFolder(), name, extension, true); write(path) == nil {
			err = nil
		}
	}
	if !d.report(err) {
		d.post("news", Notice{Text: what + " written to " + disk.Absolute(path)}, 2*noticeLasts)
	}
}

func (d *Controller) screenshot() {
	d.writeNew("Screenshot", ".png", func(path string) error {
		return disk.WriteFunc(path, func(w io.Writer) error { return png.Encode(w, d.picture) })
	})
}

func (d *Controller) writeSnapshot() {
	d.writeNew("Snapshot", ".z80", func(path string) error { return host.WriteSnapshot(path, romswap.Snapshot(d.session.machine)) })
}

// fileName returns the machine's name as the stem of a file name that is safe on any system.
func (s *session) fileName() string {
	const longest = 8
	name := strings.TrimSuffix(s.name, filepath.Ext(s.name))
	words := strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	if name = strings.Join(words[:min(len(words), longest)], "-"); filepath.IsLocal(name) {
		return name
	}
	return "spectrum"
}

// typedPath reads a path as a shell would: without its quotes, and with ~ for the home folder.
func typedPath(text string) string {
	text = strings.Trim(text, `"'`)
	if rest, ok := strings.CutPrefix(text, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return text
}
