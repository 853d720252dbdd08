package controller

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/ui/window/chooser"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

func (c *Controller) filesPage() tabpage.Page {
	inst := c.current
	p := tabpage.Page{
		Tools: []tabpage.Button{
			{Label: "Open…", Key: "Ctrl+O", Do: c.chooseFile}, {Label: "BASIC", Do: func() { c.startBASIC(c.opener("")) }},
			{Label: "Quick save", Key: "F2", Do: c.quickSave}, {Label: "Restore", Key: "F3", Do: c.quickRestore},
			{Label: "Screenshot", Key: "F10", Do: c.screenshot}, {Label: "Snapshot", Do: c.writeSnapshot},
			{Label: "Reopen", Do: c.reopen}, {Label: "Reset", Key: "F12", Do: c.reset},
		},
		Rows:  append(c.trainerRows(), c.deviceRows()...),
		Field: &tabpage.Field{Hint: "Path of a file to open, or: poke ADDRESS VALUE", Submit: c.filesLine},
	}
	p.Add(tabpage.Heading, "Kept machines")
	p.Rows = append(p.Rows, tabpage.Row{
		Style: tabpage.Item, Text: inst.name, Detail: inst.gamePanel.Summary(), Value: "running", Marked: true,
	})
	for _, m := range c.others {
		if m.ID == inst.stored.id {
			continue
		}
		detail := plaintext.Printable(m.Summary)
		if m.Backup {
			detail = "Before a change. " + detail
		}
		p.Rows = append(p.Rows, tabpage.Row{
			Style: tabpage.Item, Text: plaintext.Printable(m.Name), Detail: detail, Value: ago(c.now.Sub(m.Time)),
			Do: func() { c.carryOn(m) },
		})
	}
	p.Add(tabpage.Note, "A machine is kept when the window closes or another file opens. Click one to resume it.")
	return p
}

// filesLine takes a path, `poke ADDRESS VALUE` or `cheat N VALUE`.
func (c *Controller) filesLine(text string) error {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " ")))
	if len(words) == 0 || words[0] != "poke" && words[0] != "cheat" || !disk.Missing(text) {
		c.Open(chooser.TypedPath(text))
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
		n, err := plaintext.Number(words[1], 1, len(c.current.trainers))
		if err != nil {
			return err
		}
		return c.turnOn(c.current.trainers[n-1], byte(value))
	}
	address, err := plaintext.Number(words[1], memmap.RAM, 0xffff)
	if err != nil {
		return err
	}
	c.say(fmt.Sprintf("Address %d held %d, and now holds %d", address, c.current.machine.Memory()[address], value))
	c.current.machine.Poke(uint16(address), byte(value))
	c.current.markUsed()
	return nil
}
