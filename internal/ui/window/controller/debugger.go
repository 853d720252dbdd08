package controller

import (
	"context"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/session/debug"
	"github.com/zxgac/zxgac/internal/session/patching"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/debugpanel"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
	"github.com/zxgac/zxgac/tape"
)

// debugger is the debugger while it is on the machine. Without it, the machine runs at no cost for points or history.
type debugger struct {
	*debugpanel.Panel
	files debugFiles
}

// debugFiles are the files of the debugger's commands. It notes the last tape, so that the Tape tab can show it.
type debugFiles struct {
	host.StepFiles
	cassette *cassette
}

func (f *debugFiles) OpenTape(ctx context.Context, path string) (*tape.Tape, error) {
	t, err := f.StepFiles.OpenTape(ctx, path)
	if err == nil {
		f.cassette = newCassette(t, disk.Absolute(path))
	}
	return t, err
}

// attachDebugger stops the machine, unless the debugger is on it already.
func (c *Controller) attachDebugger() {
	c.paused = false
	if c.debugger != nil {
		return
	}
	d := new(debugger)
	options := debug.Options{Files: &d.files, Patcher: patching.FileOrText(disk.FS)}
	if c.options.File == "" || c.current.path == disk.Absolute(c.options.File) {
		options.Symbols = c.options.Symbols
	}
	d.Panel = debugpanel.Attach(c.debugTarget(), options, c.obey)
	c.debugger = d
}

func (c *Controller) debugTarget() debug.FrontEnd {
	inst := c.current
	target := debug.FrontEnd{Started: inst.boot, Typist: inst.keys.Typist()}
	if inst.known != nil {
		target.Known = inst.gamePanel.Game()
	}
	target.Mark = func() func() {
		mark := inst.gamePanel.Mark()
		cassette := inst.deck.cassette
		return func() {
			inst.forgetLaterMoments()
			inst.putBack(mark, cassette)
		}
	}
	return target
}

func (c *Controller) detachDebugger() {
	if c.debugger != nil {
		c.debugger.Detach()
		c.debugger = nil
	}
}

// moveDebugger follows a change of instance. The points stay only if the same file has been opened again.
func (c *Controller) moveDebugger(old *instance) {
	if c.debugger == nil || old.origin != c.current.origin {
		c.detachDebugger()
		return
	}
	c.debugger.Replace(c.debugTarget())
	c.debugger.Obey("continue")
}

// jumped is called when the machine has been put in another state, other than by the debugger.
func (c *Controller) jumped() {
	if c.debugger != nil {
		c.debugger.Rewound()
	}
}

// Stopped reports whether the debugger holds the machine still.
func (c *Controller) Stopped() bool { return c.debugger != nil && !c.debugger.Running() }

// breakOrContinue stops a running machine and gives the keyboard to the debugger, or else undoes both.
func (c *Controller) breakOrContinue() {
	if c.Stopped() {
		c.obey("continue")
		c.panel.focused = false
		return
	}
	c.attachDebugger()
	c.debugger.Break()
	c.afterDebugger()
	c.Select(Debug)
	c.Focus(true)
}

// obey gives the debugger commands, one to a line.
func (c *Controller) obey(lines string) {
	c.attachDebugger()
	c.current.markUsed()
	c.debugger.Obey(strings.Split(lines, "\n")...)
	// A short command ends here, or else one that was typed straight after it would cancel it.
	if c.debugger.Running() {
		c.runFrame()
	}
	c.afterDebugger()
}

// runDebugger lets a command go on, and reports whether a frame has ended.
func (c *Controller) runDebugger() (frameEnded bool) {
	const framesPerRepaint = 16
	hadCommand := c.debugger.Running()
	frameEnded = c.debugger.RunFrame()
	switch {
	case hadCommand && c.Stopped():
		if !c.showsTab(Debug) && c.Choosing() == "" && !c.debugger.Detached() {
			c.Select(Debug)
		}
		c.afterDebugger()
	case c.showsTab(Debug) && c.current.machine.Frames()%framesPerRepaint == 0:
		c.changed()
	}
	return frameEnded
}

// afterDebugger brings the window up to date with whatever a command has done.
func (c *Controller) afterDebugger() {
	inst := c.current
	d := c.debugger
	if d == nil {
		return
	}
	if cas := d.files.cassette; cas != nil && cas != inst.deck.cassette && cas.tape == inst.machine.Deck().Tape {
		inst.deck.replace(cas)
	}
	if d.Detached() {
		c.debugger = nil
		c.panel.focused = false
	}
	inst.gamePanel.Refresh()
	c.redraw()
}

func (c *Controller) debugPage() tabpage.Page {
	var p tabpage.Page
	if c.debugger != nil {
		p = c.debugger.Page()
	} else {
		p.Add(tabpage.Note, "Break stops the machine, and shows its registers, instructions and memory. "+
			"The line below takes every command of zxgac debug, and help lists them.")
	}
	first := tabpage.Button{Label: "Break", Key: "Ctrl+B", Do: c.breakOrContinue}
	if c.Stopped() {
		first.Label = "Run"
	}
	command := func(label, line string, possible bool) tabpage.Button {
		return tabpage.Button{Label: label, Do: tabpage.If(possible, func() { c.obey(line) })}
	}
	p.Tools = []tabpage.Button{
		first,
		command("Step", "step", c.Stopped()),
		command("Next", "next", c.Stopped()),
		command("Out", "out", c.Stopped()),
		command("Back", "back", c.Stopped()),
		{Label: "NMI", Do: c.nmi},
		command("Leave", "quit", c.debugger != nil),
	}
	p.Field = &tabpage.Field{Hint: "A debugger command, such as help", IsConsole: true, Submit: func(text string) error {
		c.obey(text)
		return nil
	}}
	return p
}

// nmi makes a non-maskable interrupt, and leaves the machine running or stopped as it was.
func (c *Controller) nmi() {
	switch {
	case c.debugger == nil:
		c.obey("nmi\nquit")
	case c.Stopped():
		c.obey("nmi")
	default:
		c.obey("nmi\ncontinue")
	}
}
