package controller

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/ui/window/chooser"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
	"github.com/zxgac/zxgac/spectrum"
)

// blocksShown is how many blocks the browser lists on each side of the present one.
const blocksShown = 500

func (c *Controller) tapePage() tabpage.Page {
	inst := c.current
	m := inst.machine
	cas := inst.deck.cassette
	status := inst.machine.Deck()
	loaded := cas != nil && status.Tape == cas.tape
	p := tabpage.Page{
		Tools: []tabpage.Button{
			{Label: "Insert…", Key: "Ctrl+O", Do: c.chooseTape},
			{Label: "Play", IsSwitch: true, On: status.Playing, Do: tabpage.If(loaded && !status.Ended, m.PlayTape)},
			{Label: "Stop", Do: tabpage.If(status.Playing, m.StopTape)},
			{Label: "Rewind", Do: tabpage.If(loaded, func() { m.Seek(0) })},
			{Label: "Eject", Do: tabpage.If(loaded, func() { inst.insert(nil) })},
		},
		Field: &tabpage.Field{
			Hint: "Path of a tape to insert",
			Submit: func(text string) error {
				c.Insert(chooser.TypedPath(text))
				return nil
			},
		},
	}
	if loaded {
		p.Rows = cas.rows(m)
	} else {
		p.Add(tabpage.Heading, "No tape")
		p.Add(tabpage.Note,
			"A tape that is dropped on the window while this tab is open goes in the deck, and the machine carries on.")
	}
	if len(inst.deck.earlier) > 0 {
		p.Add(tabpage.Heading, "Earlier tapes")
	}
	for _, earlier := range inst.deck.earlier {
		p.Rows = append(p.Rows, tapeRow(earlier.paths[0], func() { c.inserted(earlier) }))
	}
	if len(inst.saves.paths) > 0 {
		p.Add(tabpage.Heading, "Saved by the Spectrum")
	}
	for _, path := range slices.Backward(inst.saves.paths) {
		p.Rows = append(p.Rows, tapeRow(path, func() { c.Insert(path) }))
	}
	return p
}

func tapeRow(path string, insert func()) tabpage.Row {
	return tabpage.Row{
		Style: tabpage.Item, Text: plaintext.Printable(filepath.Base(path)), Detail: plaintext.Printable(filepath.Dir(path)),
		Value: "insert",
		Do:    insert,
	}
}

func (cas *cassette) rows(m *spectrum.Machine) []tabpage.Row {
	status, blocks := m.Deck(), cas.tape.Blocks
	name := "Tape"
	if len(cas.paths) == 1 {
		name = plaintext.Printable(filepath.Base(cas.paths[0]))
	}
	position := minutes(cas.position(status)) + " of " + minutes(cas.length())
	rows := []tabpage.Row{{Style: tabpage.Heading, Text: name, Value: position}}
	for i := max(status.Block-blocksShown, 0); i < min(status.Block+blocksShown, len(blocks)); i++ {
		row := tabpage.Row{
			Style: tabpage.Item, Label: strconv.Itoa(i + 1), Text: plaintext.Printable(blocks[i].String()),
			Value: minutes(cas.starts[i]),
			Do:    func() { m.Seek(i) },
		}
		if i == status.Block && !status.Ended {
			row.Marked, row.Progress = true, status.Progress
		}
		rows = append(rows, row)
	}
	atEnd := status.Ended || status.Block >= len(blocks)
	return append(rows, tabpage.Row{Style: tabpage.Item, Label: " ", Text: "End of the tape", Marked: atEnd})
}

func minutes(t time.Duration) string {
	seconds := int(t.Round(time.Second).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
