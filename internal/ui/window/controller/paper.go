package controller

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
	"github.com/zxgac/zxgac/spectrum"
)

// Times since the paper last moved, in frames.
const (
	// hurryPrinterFor is how long the machine runs as fast as it can.
	hurryPrinterFor = 10
	// savePaperAfter is when the printing is taken to have ended.
	savePaperAfter = 50
)

// paper is what the controller knows about the printer's roll.
type paper struct {
	// seen is the printout after the last frame, and unsaved is set until that has been written.
	seen    spectrum.Printout
	unsaved bool
	// still counts the frames since it changed.
	still int
	// byROM is set if the ROM was running then. A game that writes to the printer's port by accident is not hurried.
	byROM bool
	// stem is the path of its files, without an extension. They grow with the roll.
	stem string
	// picture is of the printout drawn.
	picture *image.Paletted
	drawn   spectrum.Printout
}

func (p *paper) isMoving() bool { return p.unsaved && p.still < hurryPrinterFor }

func (inst *instance) hasPaper() bool { return inst.machine.Printout() != spectrum.Printout{} }

// watchPrinter is called after each frame.
func (c *Controller) watchPrinter() {
	const framesPerRepaint = 16
	inst := c.current
	p := &inst.paper
	now := inst.machine.Printout()
	p.still++
	switch {
	case now == p.seen:
		if p.still == savePaperAfter {
			c.savePaper()
		}
	case now.Lines() < p.seen.Lines() || !inst.hasPaper():
		// The machine has gone back in time. The files stay as they are, and further printing gets new ones.
		c.savePaper()
		*p = paper{seen: now}
	default:
		if p.seen == (spectrum.Printout{}) && !c.Focused() && !c.Help() {
			c.Select(Paper)
		}
		if !p.unsaved || inst.machine.Frames()%framesPerRepaint == 0 {
			c.changed()
		}
		p.seen = now
		p.unsaved = true
		p.still = 0
		p.byROM = inst.machine.PC() < memmap.RAM
	}
}

// savePaper writes the roll as a picture and as text, if more has been printed, and reports whether it is safe.
func (c *Controller) savePaper() (saved bool) {
	p := &c.current.paper
	if !p.unsaved {
		return true
	}
	name := c.current.fileName() + "-printout"
	if p.stem == "" {
		p.stem = unusedStem(ensureFolder(c.options.Saves), name)
	}
	written, err := p.write()
	if err != nil {
		p.stem = unusedStem(c.spareFolder(), name)
		written, err = p.write()
	}
	p.still = savePaperAfter
	if c.report(err) {
		return false
	}
	p.unsaved = false
	if len(written) > 0 {
		c.post("news", Notice{Text: "Printed to " + p.stem + strings.Join(written, " and ")}, errorLasts)
	}
	if p.seen.Full() {
		c.report(errors.New("the paper has run out, so the end of the printing is lost: Tear off starts a new roll"))
	}
	return true
}

// write returns the extensions of the files that there was something to put in.
func (p *paper) write() (extensions []string, err error) {
	if p.seen.Lines() > 0 {
		extensions = append(extensions, ".png")
	}
	if p.seen.Text() != "" {
		extensions = append(extensions, ".txt")
	}
	for _, extension := range extensions {
		if err := host.WritePrintout(p.stem+extension, p.seen); err != nil {
			return nil, err
		}
	}
	return extensions, nil
}

// unusedStem returns a full path that no .png and no .txt has.
func unusedStem(folder, name string) string {
	for n := 1; ; n++ {
		stem := disk.Absolute(filepath.Join(folder, name+"-"+strconv.Itoa(n)))
		_, noPicture := os.Lstat(stem + ".png")
		_, noText := os.Lstat(stem + ".txt")
		if noPicture != nil && noText != nil {
			return stem
		}
	}
}

func (c *Controller) tearOff() {
	if c.savePaper() {
		c.current.machine.TearOff()
		c.current.paper = paper{}
	}
}

func (c *Controller) paperPage() tabpage.Page {
	p := &c.current.paper
	if now := c.current.machine.Printout(); p.picture == nil || now != p.drawn {
		p.picture = now.Image()
		p.drawn = now
	}
	page := tabpage.Page{Tools: []tabpage.Button{{Label: "Tear off", Do: c.tearOff}}, Follow: true}
	if p.drawn.Lines() > 0 {
		page.Rows = append(page.Rows, tabpage.Row{Picture: p.picture})
	} else {
		page.Add(tabpage.Fixed, plaintext.PrintableLines(p.drawn.Text()))
	}
	switch {
	case p.isMoving():
		page.Add(tabpage.Note, "Printing…")
	case p.stem != "" && !p.unsaved:
		page.Add(tabpage.Note, "Saved as "+plaintext.Printable(filepath.Base(p.stem))+". Tear off starts new files.")
	}
	return page
}
