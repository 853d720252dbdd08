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
