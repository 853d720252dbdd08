package controller

import (
	"bytes"
	"context"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/session/rewind"
	"github.com/zxgac/zxgac/internal/ui/window/drawpanel"
	"github.com/zxgac/zxgac/internal/ui/window/gamepanel"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/spectrum"
)

// instance is one machine, from when a file is opened until another takes its place.
type instance struct {
	boot    *boot.Started
	machine *spectrum.Machine
	origin
	// known is the game with its names, if the file had names. start is the story that was played before a resume.
	known *game.Game
	start gamepanel.Mark

	keys      *keyboard.Keyboard
	gamePanel *gamepanel.Panel
	// drawPanel is nil until the Draw tab is used.
	drawPanel *drawpanel.Panel
	deck      deck
	saves     saves
	paper     paper
	trainers  []*trainer
	stored    stored
	draft     *draft
	// stop ends ctx, and with it the instance's work in the background. stopHint is set while a hint is sought.
	ctx            context.Context
	stop, stopHint context.CancelFunc

	rewinder rewind.Rewinder
	past     *rewind.History[moment]
	shown    int
}

// origin says where an instance came from.
type origin struct {
	name string
	// path is the full path, and is empty for the demo and for BASIC.
	path     string
	part     int
	isSource bool
	isBASIC  bool
}

// adopt makes an instance the one on show, and keeps the one that it replaces.
func (c *Controller) adopt(inst *instance) {
	old := c.current
	if old != nil {
		old.stop()
		c.finishOutput()
		c.keep(lastChance)
	}
	c.current = inst
	c.notices = nil
	c.paused = false
	c.rewinding = false
	c.panel.focused = false
	c.attach(inst)
	c.moveDebugger(old)
	c.remember(inst.path)
	c.redraw()
}

// attach gives a new instance its panel, its keyboard and its watchers.
func (c *Controller) attach(inst *instance) {
	inst.machine = inst.boot.Machine
	if warning := inst.boot.Warning; warning != "" {
		c.post("left out", Notice{Text: "Warning: " + warning}, errorLasts)
	}
	inst.machine.SetVideo(true)
	inst.machine.SetSound(true)
	inst.machine.OnSave(func(block []byte) { inst.saves.blocks = append(inst.saves.blocks, bytes.Clone(block)) })
	boot.WatchFor128K(inst.machine, func(warning string) {
		c.post("128K", Notice{Text: "Warning: " + warning, IsError: true}, errorLasts)
	})
	inst.past = rewind.NewHistory[moment](int(RewindReach / FrameTime / framesPerMoment))
	inst.gamePanel = gamepanel.New(inst.machine, panelHost{c}, inst.known)
	inst.gamePanel.GoTo(inst.start)
	inst.gamePanel.InstantPictures = c.options.InstantPictures
	inst.keys = keyboard.New(inst.machine)
	inst.keys.Spell = inst.gamePanel.Keys
	inst.keys.TypeAhead = inst.gamePanel.Present()
	if inst.stored.id == "" {
		inst.stored.id = machinestore.NewID()
	}
	inst.ctx, inst.stop = context.WithCancel(c.ctx)
	if inst.isSource {
		c.watchSource(inst)
	}
}

// finishOutput writes whatever the machine has saved or printed, before it is put away.
func (c *Controller) finishOutput() {
	c.current.finishTyping()
	c.collectSaves()
	c.savePaper()
}

// finishTyping lets the program take the keys that are still on their way, so that they are kept too.
func (inst *instance) finishTyping() {
	const maxIdleFrames, settleFrames = 500, 25
	if inst.keys.Pending() == 0 {
		return
	}
	for idle := 0; idle < maxIdleFrames && inst.keys.Pending() > 0; idle++ {
		before := inst.keys.Pending()
		inst.machine.RunFrame()
		if inst.keys.Pending() < before {
			idle = 0
		}
	}
	inst.machine.RunFrames(settleFrames)
}

func (c *Controller) reset() {
	inst := c.current
	c.setAside()
	inst.pushMoment()
	inst.keys.Cancel()
	inst.machine.Reset()
	inst.gamePanel.GoTo(gamepanel.Mark{})
	c.jumped()
	c.paused = false
	c.say("Reset. F4 rewinds to before it, and Shift+F12 opens " + inst.name + " again")
}
