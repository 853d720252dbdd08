package controller

import (
	"io"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// panelHost gives the game panel and the Draw tab what they need of the controller.
type panelHost struct{ *Controller }

func (h panelHost) Changed()              { h.changed() }
func (h panelHost) Edited()               { h.current.markUsed() }
func (h panelHost) Report(err error) bool { return h.report(err) }
func (h panelHost) Refuse(err error)      { h.report(err) }

// Say is silent on the Draw tab, where each stroke would bring news of a build or a patch.
func (h panelHost) Say(text string) {
	if !h.onDrawTab() {
		h.say(text)
	}
}

// IsTyping is false under the debugger, whose commands type too, and whose history must run again as it was.
func (h panelHost) IsTyping() bool { return h.debugger == nil }

func (c *Controller) storyPage() tabpage.Page {
	g := c.current.gamePanel
	p := g.StoryPage()
	p.Tools = []tabpage.Button{
		{Label: "Undo", Key: "Ctrl+Z", Do: tabpage.If(g.CanUndo(), c.undo)},
		{Label: "Hint", Key: "Ctrl+H", Do: c.hint},
		{Label: "Instant pictures", IsSwitch: true, On: c.options.InstantPictures, Do: c.toggleInstantPictures},
		{Label: "Export", Do: c.writeTranscript},
	}
	return p
}

func (c *Controller) undo() {
	c.current.keys.Cancel()
	if !c.report(c.current.gamePanel.Undo()) {
		c.jumped()
	}
}

func (c *Controller) toggleInstantPictures() {
	c.options.InstantPictures = !c.options.InstantPictures
	c.current.gamePanel.InstantPictures = c.options.InstantPictures
}

func (c *Controller) writeTranscript() {
	c.writeNew("Transcript", ".txt", func(path string) error {
		return disk.Write(path, []byte(c.current.gamePanel.Transcript()))
	})
}

func (c *Controller) editPage() tabpage.Page {
	p := c.current.gamePanel.EditPage()
	p.Tools = []tabpage.Button{
		c.exportButton("Export source", "Source", ".adv", func(game *gamefile.Game, path string) error {
			return disk.WriteFunc(path, func(w io.Writer) error { return game.WriteSource(w, source.Options{}) })
		}),
		c.exportButton("Export tape", "Tape", ".tap", func(game *gamefile.Game, path string) error {
			return host.Build(c.ctx, game, path, false, nil)
		}),
		c.exportButton("Editor data", "Data for the editor", ".tap", func(game *gamefile.Game, path string) error {
			return host.Build(c.ctx, game, path, true, nil)
		}),
	}
	return p
}

// gameWriter writes a game to a file in some format.
type gameWriter func(game *gamefile.Game, path string) error

func (c *Controller) exportButton(label, what, extension string, write gameWriter) tabpage.Button {
	return tabpage.Button{Label: label, Do: func() {
		if game, err := c.current.gamePanel.Export(c.current.name); !c.report(err) {
			c.writeNew(what, extension, func(path string) error {
				return write(game, path)
			})
		}
	}}
}
