package controller

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// guideHost is the desk as its guide sees it.
type guideHost struct{ *Controller }

func (h guideHost) Changed()              { h.changed() }
func (h guideHost) Edited()               { h.session.touch() }
func (h guideHost) Say(text string)       { h.say(text) }
func (h guideHost) Report(err error) bool { return h.report(err) }

// Page returns what the tab on show holds.
func (d *Controller) Page() tabpage.Page {
	g := d.session.guide
	return [tabCount]func() tabpage.Page{d.storyPage, g.MapPage, g.StatePage, g.RulesPage, d.editPage, d.tapePage, d.filesPage}[d.Tab()]()
}

func (d *Controller) storyPage() tabpage.Page {
	g := d.session.guide
	p := g.StoryPage()
	p.Tools = []tabpage.Button{
		{Label: "Undo", Key: "Ctrl+Z", Do: tabpage.If(g.CanUndo(), d.undo)},
		{Label: "Hint", Key: "Ctrl+H", Do: d.hint},
		{Label: "Instant pictures", IsSwitch: true, On: d.options.InstantPictures, Do: d.toggleInstantPictures},
		{Label: "Export", Do: d.writeTranscript},
	}
	return p
}

func (d *Controller) undo() {
	d.session.keys.Cancel()
	d.report(d.session.guide.Undo())
}

func (d *Controller) toggleInstantPictures() {
	d.options.InstantPictures = !d.options.InstantPictures
	d.session.guide.InstantPictures = d.options.InstantPictures
}

func (d *Controller) writeTranscript() {
	d.writeNew("Transcript", ".txt", func(path string) error { return disk.Write(path, []byte(d.session.guide.Transcript())) })
}

func (d *Controller) editPage() tabpage.Page {
	p := d.session.guide.EditPage()
	p.Tools = []tabpage.Button{
		d.exportButton("Export source", "Source", ".adv", func(game *gamefile.Game, path string) error {
			return disk.WriteFunc(path, func(w io.Writer) error { return game.WriteSource(w, false) })
		}),
		d.exportButton("Export tape", "Tape", ".tap", func(game *gamefile.Game, path string) error { return host.Build(d.ctx, game, path, false, nil) }),
		d.exportButton("Editor data", "Data for the editor", ".tap", func(game *gamefile.Game, path string) error { return host.Build(d.ctx, game, path, true, nil) }),
	}
	return p
}

func (d *Controller) exportButton(label, what, extension string, write func(game *gamefile.Game, path string) error) tabpage.Button {
	return tabpage.Button{Label: label, Do: func() {
		if game, err := d.session.guide.Export(d.session.name); !d.report(err) {
			d.writeNew(what, extension, func(path string) error { return write(game, path) })
		}
	}}
}

// shorten drops a file's folder from a message about it.
func shorten(message, path string) string {
	return strings.ReplaceAll(message, filepath.Dir(path)+string(filepath.Separator), "")
}
