package drawpanel

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session/drawing"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// Page lists the steps of the open picture, or else the pictures.
func (d *Panel) Page() tabpage.Page {
	p := tabpage.Page{Field: &tabpage.Field{Hint: "A command, such as PLOT 9,50; or: new cave", Submit: d.submit}}
	p.Tools = []tabpage.Button{
		{Label: "Pictures", On: d.listing == picturesToOpen, Do: func() { d.toggleListing(picturesToOpen) }},
		{Label: "New", Do: d.action(func() error { return d.add("") })},
	}
	if d.fault != nil {
		p.Add(tabpage.Error, plaintext.PrintableLines(d.fault.Error()))
	}
	if d.IsOpen() {
		p.Tools = slices.Concat(p.Tools, d.editButtons(), d.layerButtons())
	}
	switch {
	case d.IsOpen() && d.listing == steps:
		d.listSteps(&p)
	case d.stored != nil:
		d.listPictures(&p)
	}
	return p
}

func (d *Panel) toggleListing(l listing) {
	if d.listing == l {
		l = steps
	}
	d.listing = l
}

func (d *Panel) editButtons() []tabpage.Button {
	selected := d.pen.Selected()
	isSelected := selected != drawing.None
	buttons := []tabpage.Button{
		{Label: "Undo", Do: tabpage.If(d.pen.CanUndo(), d.undo)},
		{Label: "Redo", Do: tabpage.If(d.pen.CanRedo(), d.action(d.pen.Redo))},
		{Label: "Delete", Do: tabpage.If(isSelected, d.action(d.pen.Delete))},
		{Label: "Earlier", Do: tabpage.If(selected > 0, d.reorder(-1))},
		{Label: "Later", Do: tabpage.If(isSelected && selected < d.pen.Len()-1, d.reorder(1))},
	}
	if isSelected && d.pen.Step(selected).Op == gac.DrawCall {
		called := uint16(d.pen.Step(selected).Value)
		open := func() { d.open(called) }
		buttons = append(buttons, tabpage.Button{Label: "Open " + drawing.Label(d.stored, called), Do: tabpage.If(d.has(called), open)})
	}
	return buttons
}

func (d *Panel) layerButtons() (buttons []tabpage.Button) {
	if d.pen.Traced() == nil {
		return nil
	}
	for layer, label := range []string{drawing.Base: "Traced", drawing.OnTop: "On top"} {
		buttons = append(buttons, tabpage.Button{Label: label, On: d.layer == drawing.Layer(layer), Do: func() {
			d.layer = drawing.Layer(layer)
			d.open(d.number)
		}})
	}
	return buttons
}

func (d *Panel) reorder(by int) func() { return d.action(func() error { return d.pen.Reorder(by) }) }

// undo takes back a point of the step that is being made, or else a change.
func (d *Panel) undo() {
	if d.pen.Busy() {
		d.pen.TakeBackPoint()
		return
	}
	d.done(d.pen.Undo())
}

func (d *Panel) submit(text string) error {
	if word, name, _ := strings.Cut(text, " "); strings.EqualFold(word, "new") {
		return d.add(strings.TrimSpace(name))
	}
	if !d.IsOpen() {
		return errors.New("no picture is open: click one, or type new")
	}
	defer d.measure()
	d.pen.Cancel()
	d.listing = steps
	return d.pen.AddTyped(text)
}

func (d *Panel) listSteps(p *tabpage.Page) {
	p.Subject = d.pen.Name()
	path := plaintext.Printable(d.pen.Path())
	p.Rows = append(p.Rows, tabpage.Row{Style: tabpage.Heading, Text: "Picture " + d.pen.Name(), Value: filepath.Base(path)})
	_, isPatch := d.store.(drawing.Patch)
	if isPatch {
		p.Add(tabpage.Note, "The game has no source, so each change is saved in a patch: "+plaintext.Printable(disk.Absolute(d.pen.Path())))
	}
	if d.pen.Traced() != nil && d.layer == drawing.Base {
		p.Add(tabpage.Note, "Changes to these steps are lost if the image is traced again. What you draw On top stays.")
	}
	switch {
	case d.pen.IsRemoved():
		p.Add(tabpage.Note, "This picture has been removed. Redo brings it back, and so does drawing in it.")
	case d.pen.IsUsed():
	case isPatch:
		p.Add(tabpage.Note, fmt.Sprintf("No room has this picture yet. Add a line such as room %d picture %d to the patch, and start the game again with it.",
			max(d.room, 1), d.pen.Number()))
	default:
		p.Add(tabpage.Note, "No room has this picture yet. Add picture "+d.pen.Name()+" to the line of one.")
	}
	if fault := d.pen.Fault(); fault != nil {
		p.Add(tabpage.Error, fault.Error())
	}
	mistakes := d.pen.Mistakes()
	for i := range d.pen.Len() {
		text, comment := d.pen.Written(i)
		p.Rows = append(p.Rows, tabpage.Row{
			Style: tabpage.Item, Label: strconv.Itoa(i + 1), Text: oneLine(text), Value: oneLine(comment),
			Marked: i == d.pen.Selected(), Faint: i >= d.pen.Drawn(), Detail: mistakes[i],
			Do: func() {
				d.pen.Use(drawing.Select)
				d.pen.Select(i)
			},
		})
		if i == d.pen.Selected() {
			p.Selected = len(p.Rows)
		}
	}
}

func oneLine(text string) string { return plaintext.Printable(plaintext.OneLine(text)) }

func (d *Panel) listPictures(p *tabpage.Page) {
	isCall := d.listing == picturesToCall && d.IsOpen()
	if isCall {
		p.Add(tabpage.Heading, "Click a picture to CALL it")
	} else {
		p.Add(tabpage.Heading, "Pictures")
	}
	if len(d.stored.DB.Pictures) == 0 {
		p.Add(tabpage.Note, "There are none yet. New starts one.")
	}
	for _, number := range drawing.Numbers(d.stored) {
		row := tabpage.Row{
			Style: tabpage.Item, Label: strconv.Itoa(int(number)), Text: d.describe(number),
			Marked: number == d.number,
			Do: func() {
				d.listing = steps
				if isCall {
					d.done(d.pen.Add(source.Step{Op: gac.DrawCall, Value: int(number)}))
				} else {
					d.open(number)
				}
			},
		}
		p.Rows = append(p.Rows, row)
	}
}

// describe gives a picture's name, or else the text of a room that has it.
func (d *Panel) describe(number uint16) string {
	if name := d.stored.Names.Name(gac.RefPicture, int(number)); name != "" {
		return name
	}
	for _, room := range d.stored.DB.Rooms {
		if room.Picture == number {
			return oneLine(d.stored.Charmap.Decode(room.Text))
		}
	}
	return "In no room"
}
