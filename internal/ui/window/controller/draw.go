package controller

import (
	"path/filepath"
	"sync"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/session/drawing"
	"github.com/zxgac/zxgac/internal/ui/window/chooser"
	"github.com/zxgac/zxgac/internal/ui/window/drawpanel"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

func (h panelHost) InBackground(work func() (finish func())) { h.inBackground(work) }

func (h panelHost) ClearError() { h.withdraw("error") }

func (h panelHost) ChooseImage() {
	h.choose(chooser.Request{Title: "Choose an image to trace", Extensions: drawpanel.ImageExtensions, Choose: h.drawPanel().SetTracing})
}

// drawPanel makes the Draw tab when it is first wanted.
func (c *Controller) drawPanel() *drawpanel.Panel {
	inst := c.current
	if inst.drawPanel == nil {
		inst.drawPanel = drawpanel.New(panelHost{c}, inst.machine, inst.gamePanel.Live, c.pictureStore())
		inst.drawPanel.Show()
	}
	return inst.drawPanel
}

func (c *Controller) drawPage() tabpage.Page { return c.drawPanel().Page() }

// pictureStore keeps pictures in the source, if that is a file that can be edited, and otherwise in a patch.
func (c *Controller) pictureStore() drawing.Store {
	inst := c.current
	files := drawing.Disk{FS: disk.FS, Update: disk.Update}
	if inst.isSource && files.IsText(inst.path) {
		return drawing.Source{Disk: files, Path: inst.path}
	}
	path := disk.UnusedPath(c.options.Saves, inst.fileName()+"-pictures", ".adv", false)
	if with := c.opener(inst.path).boot.With; len(with) > 0 && files.IsPatchOfPictures(with[len(with)-1]) {
		path = with[len(with)-1]
	}
	files.Update = func(path string, read, data []byte) error {
		ensureFolder(filepath.Dir(path))
		return disk.Update(path, read, data)
	}
	sayWhere := sync.OnceFunc(func() {
		c.post("news", Notice{Text: "Your changes are saved in the patch " + disk.Absolute(path)}, 2*noticeLasts)
	})
	written := func(patch string) {
		sayWhere()
		inst.gamePanel.PatchSoon(patch)
	}
	return drawing.Patch{Disk: files, Path: path, Running: inst.gamePanel.Game, Written: written}
}

// onDrawTab is true even while the file chooser has the tab's place.
func (c *Controller) onDrawTab() bool {
	return c.panel.tab == Draw && c.Tab() == Draw && c.PanelShown() && !c.Help()
}

// Drawing returns the Draw tab while its canvas has the place of the Spectrum's screen, and otherwise nil.
func (c *Controller) Drawing() *drawpanel.Panel {
	if !c.onDrawTab() || !c.drawPanel().IsOpen() {
		return nil
	}
	return c.drawPanel()
}

// toggleDrawing goes to the Draw tab, or from there back to the game.
func (c *Controller) toggleDrawing() {
	if c.showsTab(Draw) {
		c.Select(Story)
	} else {
		c.Select(Draw)
	}
}
