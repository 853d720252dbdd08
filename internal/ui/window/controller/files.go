package controller

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

func (d *Controller) filesPage() tabpage.Page {
	s := d.session
	p := tabpage.Page{
		Tools: []tabpage.Button{
			{Label: "Quick save", Key: "F2", Do: d.quickSave}, {Label: "Restore", Key: "F3", Do: d.quickRestore},
			{Label: "Screenshot", Key: "F10", Do: d.screenshot}, {Label: "Snapshot", Do: d.writeSnapshot},
			{Label: "Reopen", Do: d.reopen}, {Label: "Reset", Key: "F12", Do: d.reset},
		},
		Rows:  d.trainerRows(),
		Field: &tabpage.Field{Hint: "Path of a file to open, or: poke ADDRESS VALUE", Submit: d.filesLine},
	}
	p.Add(tabpage.Heading, "Kept machines")
	p.Rows = append(p.Rows, tabpage.Row{Style: tabpage.Item, Text: s.name, Detail: s.guide.Summary(), Value: "running", Marked: true})
	for _, m := range d.others {
		if !s.keeping.isRunning(m) {
			p.Rows = append(p.Rows, tabpage.Row{
				Style: tabpage.Item, Text: plaintext.Printable(m.Name), Detail: plaintext.Printable(m.Summary), Value: ago(d.now.Sub(m.Time)),
				Do: func() { d.carryOn(m) },
			})
		}
	}
	p.Add(tabpage.Note, "A machine is kept when the window closes or another file opens. Click one to resume it.")
	return p
}

// filesLine takes a path, `poke ADDRESS VALUE` or `cheat N VALUE`.
func (d *Controller) filesLine(text string) error {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " ")))
	if len(words) == 0 || words[0] != "poke" && words[0] != "cheat" || !disk.Missing(text) {
		d.Open(typedPath(text))
		return nil
	}
	if len(words) != 3 {
		return errors.New("write poke ADDRESS VALUE, or cheat NUMBER VALUE")
	}
	value, err := plaintext.Number(words[2], 0, 0xff)
	if err != nil {
		return err
	}
	if words[0] == "cheat" {
		n, err := plaintext.Number(words[1], 1, len(d.session.trainers))
		if err != nil {
			return err
		}
		return d.turnOn(d.session.trainers[n-1], byte(value))
	}
	address, err := plaintext.Number(words[1], memmap.RAM, 0xffff)
	if err != nil {
		return err
	}
	d.say(fmt.Sprintf("Address %d held %d, and now holds %d", address, d.session.machine.Memory()[address], value))
	d.session.machine.Poke(uint16(address), byte(value))
	d.session.touch()
	return nil
}
