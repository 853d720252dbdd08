package controller

import (
	"path/filepath"
	"strings"

	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// watchSource hands the game panel each new build of an instance's source, until the instance ends.
func (c *Controller) watchSource(inst *instance) {
	options := c.opener(inst.path).boot
	if inst.known != nil {
		inst.gamePanel.Built(inst.known, nil)
	}
	c.watching.Go(func() {
		// It fails only when it is stopped.
		_ = host.Watch(inst.ctx, inst.path, options, func(game *gamefile.Game, err error) {
			c.runInUpdate(func() {
				if c.current == inst {
					c.built(game, err)
				}
			})
		})
	})
}

func (c *Controller) built(game *gamefile.Game, err error) {
	if err != nil {
		c.current.gamePanel.Built(nil, err)
		// Remove the notice about the previous build, which is now out of date.
		c.withdraw("news")
		c.post("build", Notice{Text: withoutFolder(err.Error(), c.current.path), IsError: true}, 0)
		return
	}
	c.withdraw("build")
	c.current.gamePanel.Built(game.Game, nil)
}

// withoutFolder drops a file's folder from a message about it.
func withoutFolder(message, path string) string {
	return strings.ReplaceAll(message, filepath.Dir(path)+string(filepath.Separator), "")
}
