package controller

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/ui/window/gamepanel"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

func (inst *instance) quickID() string {
	if inst.isBASIC {
		return machinestore.QuickID(inst.name, 0)
	}
	return machinestore.QuickID(inst.path, inst.part)
}

func (c *Controller) quickSave() {
	inst := c.current
	notes := inst.notes(inst.quickID(), c.now)
	if !c.report(c.options.Store.Write(notes, romswap.Snapshot(inst.machine))) {
		c.say("Quick save made. F3 goes back to it, in a later run too")
	}
}

func (c *Controller) quickRestore() {
	inst := c.current
	id := inst.quickID()
	if !c.options.Store.Has(id) {
		c.report(errors.New("there is no quick save of this file yet: F2 makes one"))
		return
	}
	notes, state, err := c.options.Store.Read(id)
	if c.report(err) {
		return
	}
	// It may have been made on another ROM.
	saved, _, err := romswap.Machine(state, load.FindROMs(inst.romName()), inst.machine.Options())
	if c.report(err) {
		return
	}
	c.setAsideEditor()
	inst.pushMoment()
	inst.keys.Cancel()
	inst.machine.Restore(saved.Snapshot())
	inst.restoreTape(c.ctx, notes)
	inst.gamePanel.GoTo(gamepanel.MarkOf(notes.Story))
	inst.markUsed()
	c.jumped()
	c.say("Back at the quick save of " + ago(c.now.Sub(notes.Time)))
}

// lastKept returns the newest kept machine for a file, or with no path for any file.
func (c *Controller) lastKept(path string) (machinestore.Machine, bool) {
	i := slices.IndexFunc(c.others, func(m machinestore.Machine) bool {
		return !m.Backup && (path == "" || m.File == path) && (c.current == nil || !c.current.stored.isRunning(m))
	})
	if i < 0 {
		return machinestore.Machine{}, false
	}
	return c.others[i], true
}

// toResume returns the machine that Ctrl+R resumes: this file's last, or else the last of all.
func (c *Controller) toResume() (machinestore.Machine, bool) {
	if last, ok := c.lastKept(c.current.path); ok {
		return last, true
	}
	return c.lastKept("")
}

func (c *Controller) offerToResume() {
	last, ok := c.toResume()
	if !ok || last.File != c.current.path && c.current.path != "" && !last.Editor {
		return
	}
	c.post("resume", Notice{
		Text:   fmt.Sprintf("%s was kept %s. %s", last.Name, ago(c.now.Sub(last.Time)), last.Summary),
		Button: tabpage.Button{Label: "Resume", Key: "Ctrl+R", Do: func() { c.carryOn(last) }},
	}, errorLasts)
}

// explainResume tells the user why --resume did not bring back the last machine.
func (c *Controller) explainResume() {
	if !c.report(c.options.Store.CheckNewest()) && c.current.stored.resumed == "" {
		c.say("There was no machine to resume, so this one starts afresh")
	}
}

// listKept looks at the store again, since another window may have changed it.
func (c *Controller) listKept() { c.others = c.options.Store.List() }

func (c *Controller) resumeLast() {
	c.listKept()
	if last, ok := c.toResume(); ok {
		c.carryOn(last)
	} else {
		c.say("There is no other machine to resume")
	}
}

func (c *Controller) carryOn(m machinestore.Machine) {
	o := c.opener(m.File)
	store := c.options.Store
	written := c.writing
	c.load(m.Name, func() (func(), error) {
		if written != nil {
			<-written
		}
		next, err := o.openKept(store, m.ID)
		return func() {
			c.adopt(next)
			c.say("Resumed " + next.name)
		}, err
	})
}

func ago(age time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case age < 2*time.Minute:
		return "a moment ago"
	case age < 2*time.Hour:
		return fmt.Sprintf("%d minutes ago", age/time.Minute)
	case age < 2*day:
		return fmt.Sprintf("%d hours ago", age/time.Hour)
	}
	return fmt.Sprintf("%d days ago", age/day)
}
