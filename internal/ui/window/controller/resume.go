package controller

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/gamepanel"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

func (d *Controller) quickSave() {
	s := d.session
	if !d.report(d.options.Store.Write(s.notes(machinestore.QuickID(s.path, s.part), d.now), romswap.Snapshot(s.machine))) {
		d.say("Quick save made. F3 goes back to it, in a later run too")
	}
}

func (d *Controller) quickRestore() {
	s, id := d.session, machinestore.QuickID(d.session.path, d.session.part)
	if !d.options.Store.Has(id) {
		d.report(errors.New("there is no quick save of this file yet: F2 makes one"))
		return
	}
	notes, state, err := d.options.Store.Read(id)
	if d.report(err) {
		return
	}
	// It may have been made on another ROM.
	saved, _, err := romswap.Machine(state, host.ROMs(s.romName()), s.machine.Options())
	if d.report(err) {
		return
	}
	d.setAsideEditor()
	s.pushMoment()
	s.keys.Cancel()
	s.machine.Restore(saved.Snapshot())
	s.restoreTape(d.ctx, notes)
	s.guide.GoTo(gamepanel.MarkOf(notes.Story))
	s.touch()
	d.say("Back at the quick save of " + ago(d.now.Sub(notes.Time)))
}

// lastKept returns the newest kept machine for a file, or with no path for any file.
func (d *Controller) lastKept(path string) (machinestore.Machine, bool) {
	i := slices.IndexFunc(d.others, func(m machinestore.Machine) bool {
		return (path == "" || m.File == path) && (d.session == nil || !d.session.keeping.isRunning(m))
	})
	if i < 0 {
		return machinestore.Machine{}, false
	}
	return d.others[i], true
}

// toResume returns the machine that Ctrl+R resumes: this file's last, or else the last of all.
func (d *Controller) toResume() (machinestore.Machine, bool) {
	if last, ok := d.lastKept(d.session.path); ok {
		return last, true
	}
	return d.lastKept("")
}

func (d *Controller) offerToResume() {
	last, ok := d.toResume()
	if !ok || last.File != d.session.path && d.session.path != "" && !last.Editor {
		return
	}
	d.post("resume", Notice{
		Text:   fmt.Sprintf("%s was kept %s. %s", last.Name, ago(d.now.Sub(last.Time)), last.Summary),
		Button: tabpage.Button{Label: "Resume", Key: "Ctrl+R", Do: func() { d.carryOn(last) }},
	}, errorLasts)
}

// explainResume says why a start that was to resume is not where the user left off.
func (d *Controller) explainResume() {
	if !d.report(d.options.Store.CheckNewest()) && d.session.keeping.resumed == nil {
		d.say("There was no machine to resume, so this one starts afresh")
	}
}

// listKept looks at the store again, since another window may have changed it.
func (d *Controller) listKept() { d.others = d.options.Store.List() }

func (d *Controller) resumeLast() {
	d.listKept()
	if last, ok := d.toResume(); ok {
		d.carryOn(last)
	} else {
		d.say("There is no other machine to resume")
	}
}

func (d *Controller) carryOn(m machinestore.Machine) {
	o, store, written := d.opener(m.File), d.options.Store, d.writing
	d.load(m.Name, func() (func(), error) {
		if written != nil {
			<-written
		}
		next, err := o.openKept(store, m.ID)
		return func() {
			d.adopt(next)
			d.say("Resumed " + next.name)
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
