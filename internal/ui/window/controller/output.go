package controller

import (
	"fmt"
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
	// header is the latest block, if that was a header, whose data is still to come.
	header *tape.Header
	// cutShort is set if the latest block was shorter than its header said.
	cutShort bool
}

func (s *saves) add(block []byte) {
	const flagAndChecksum = 2
	s.recorder.Add(block)
	header, isHeader := tape.ParseHeader(block)
	s.cutShort = !isHeader && s.header != nil && len(block) < int(s.header.Length)+flagAndChecksum
	s.header = nil
	if isHeader {
		s.header = &header
	}
}

// collectSaves writes what the Spectrum has saved. It says "Saved" only once a file is whole.
func (c *Controller) collectSaves() {
	inst := &c.current.saves
	now := c.current.machine.Frames()
	if len(inst.blocks) == 0 {
		// A program that is back to asking for keys will save no more.
		if (inst.header != nil || inst.cutShort) && c.current.keys.Asking() && now-inst.lastFrame > 2 {
			c.report(fmt.Errorf("the save was stopped part way, so %s will not load", disk.Absolute(inst.recorder.Path)))
			*inst = saves{paths: inst.paths}
		}
		return
	}
	// A header starts a new file, unless it follows at once, as in a program that saves its own parts.
	if _, isHeader := tape.RawBlock(inst.blocks[0]).Header(); inst.recorder == nil || isHeader && now-inst.lastFrame > oneSave {
		inst.recorder = &host.Recorder{Folder: ensureFolder(c.options.Saves)}
	}
	for _, block := range inst.blocks {
		inst.add(block)
	}
	inst.blocks, inst.lastFrame = nil, now
	_, err := inst.recorder.Flush()
	if err != nil && disk.Missing(inst.recorder.Path) {
		inst.recorder.Path = ""
		inst.recorder.Folder = c.spareFolder()
		_, err = inst.recorder.Flush()
	}
	if c.report(err) || inst.header != nil || inst.cutShort {
		return
	}
	if path := disk.Absolute(inst.recorder.Path); !slices.Contains(inst.paths, path) {
		inst.paths = append(inst.paths, path)
	}
	c.current.markUsed()
	c.post("news", Notice{
		Text:   "Saved to " + disk.Absolute(inst.recorder.Path),
		Button: tabpage.Button{Label: "Tape", Key: "F7", Do: func() { c.Select(Tape) }},
	}, errorLasts)
}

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
