package chooser

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// maxShown is how many entries are listed below the selected one.
const maxShown = 1000

// Title says what the file is wanted for.
func (c *Chooser) Title() string { return c.request.Title }

// Page returns what to show.
func (c *Chooser) Page() tabpage.Page {
	entries := c.entries()
	folder := c.listing.folder
	home, noHome := os.UserHomeDir()
	p := tabpage.Page{
		Tools: []tabpage.Button{
			{Label: "Up", Key: "Backspace", Do: tabpage.If(filepath.Dir(folder) != folder, c.goUp)},
			{Label: "Home", Do: tabpage.If(noHome == nil, func() { c.goTo(home) })},
			{Label: "All files", IsSwitch: true, On: c.allFiles, Do: func() { c.allFiles = !c.allFiles }},
			{Label: "Cancel", Key: "Esc", Do: c.dismiss},
		},
		Field: &tabpage.Field{Hint: "Part of a name, or a path. Tab completes it"},
	}
	folderHeading := tabpage.Row{
		Style: tabpage.Heading, Text: plaintext.Printable(filepath.Base(folder)), Detail: plaintext.Printable(folder),
	}
	shown := entries[:min(len(entries), c.selected+maxShown)]
	folderShown := false
	for i, e := range shown {
		switch {
		case e.isRecent && (i == 0 || !shown[i-1].isRecent):
			p.Add(tabpage.Heading, "Recent")
		case !e.isRecent && !folderShown:
			p.Rows = append(p.Rows, folderHeading)
			folderShown = true
		}
		p.Rows = append(p.Rows, c.row(e, i == c.selected))
		if i == c.selected {
			p.Selected = len(p.Rows)
		}
	}
	if !folderShown {
		p.Rows = append(p.Rows, folderHeading)
	}
	switch {
	case c.listing.err != nil:
		p.Add(tabpage.Error, plaintext.Printable(c.listing.err.Error()))
	case !folderShown:
		p.Add(tabpage.Note, "Nothing here matches.")
	case len(shown) < len(entries):
		p.Add(tabpage.Note, fmt.Sprintf("There are %d more. Type part of a name.", len(entries)-len(shown)))
	}
	return p
}

func (c *Chooser) row(e entry, selected bool) tabpage.Row {
	row := tabpage.Row{Style: tabpage.Item, Text: plaintext.Printable(e.name), Marked: selected, Do: func() { c.open(e) }}
	switch {
	case e.isFolder:
		row.Text += string(filepath.Separator)
		row.Value = "folder"
	case e.isRecent:
		row.Value = plaintext.Printable(filepath.Base(filepath.Dir(e.path)))
	}
	return row
}
