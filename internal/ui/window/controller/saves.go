package controller

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/internal/base/disk"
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

// isPartial reports whether the file lacks some or all of the data that its last header promised.
func (s *saves) isPartial() bool { return s.header != nil || s.cutShort }

// collectSaves writes what the Spectrum has saved. It says "Saved" only once a file is whole.
func (c *Controller) collectSaves() {
	s := &c.current.saves
	now := c.current.machine.Frames()
	if len(s.blocks) == 0 {
		// A program that is back to asking for keys will save no more.
		if s.isPartial() && c.current.keys.Asking() && now-s.lastFrame > 2 {
			c.report(fmt.Errorf("the save was stopped part way, so %s will not load", disk.Absolute(s.recorder.Path)))
			*s = saves{paths: s.paths}
		}
		return
	}
	// A header starts a new file, unless it follows at once, as in a program that saves its own parts.
	if _, isHeader := tape.RawBlock(s.blocks[0]).Header(); s.recorder == nil || isHeader && now-s.lastFrame > oneSave {
		s.recorder = &host.Recorder{Folder: ensureFolder(c.options.Saves)}
	}
	for _, block := range s.blocks {
		s.add(block)
	}
	s.blocks = nil
	s.lastFrame = now
	if c.report(c.flushSaves()) || s.isPartial() {
		return
	}
	path := disk.Absolute(s.recorder.Path)
	if !slices.Contains(s.paths, path) {
		s.paths = append(s.paths, path)
	}
	c.current.markUsed()
	c.post("news", Notice{
		Text:   "Saved to " + path,
		Button: tabpage.Button{Label: "Tape", Key: "F7", Do: func() { c.Select(Tape) }},
	}, errorLasts)
}

// flushSaves writes the file, in the spare folder if it cannot be made in the usual one.
func (c *Controller) flushSaves() error {
	recorder := c.current.saves.recorder
	_, err := recorder.Flush()
	if err != nil && disk.Missing(recorder.Path) {
		recorder.Path = ""
		recorder.Folder = c.spareFolder()
		_, err = recorder.Flush()
	}
	return err
}
