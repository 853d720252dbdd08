package desk

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/zxgac/zxgac/internal/files"
	"github.com/zxgac/zxgac/internal/resume"
	"github.com/zxgac/zxgac/internal/ui/window/guide"
	"github.com/zxgac/zxgac/internal/ui/window/kept"
	"github.com/zxgac/zxgac/internal/ui/window/page"
	"github.com/zxgac/zxgac/roms"
)

// KeepEvery is how often a machine that is in use is written to the store, in case of a crash.
const KeepEvery = 5 * time.Second

// keeping is the state of a session's copy in the store.
type keeping struct {
	id string
	// resumed is the machine that the session carries on from. It gets a new ID, as another window may have the old one.
	resumed *kept.Machine
	// worked is set once the user has done something, so that a machine that was only looked at is not kept.
	worked bool
	// due counts the periodic writes still to come: one for the last key, and one for what came of it.
	due  int
	last time.Time
	// hadEditor is set if the copy holds the editor.
	hadEditor bool
	// setAside is when the editor was last set aside.
	setAside time.Time
}

// touch says that the user has done something to the machine.
func (s *session) touch() {
	s.keeping.worked, s.keeping.due, s.saves.offered = true, 2, false
}

func (s *session) notes(id string, now time.Time) kept.Machine {
	notes := kept.Machine{
		ID: id, Time: now, Name: s.name, Summary: s.guide.Summary(), Editor: s.guide.Editor(),
		File: s.path, Part: s.part, Source: s.isSource, ROM: s.romName(),
		Saved: slices.Clone(s.saves.paths), Story: s.guide.Story(),
	}
	if c, status := s.deck.cassette, s.machine.Deck(); c != nil {
		notes.Tapes, notes.Block = c.paths, status.Block
	}
	return notes
}

// romName names the session's ROM as --rom does.
func (s *session) romName() string {
	if s.boot.ROM.Kind == roms.Builtin {
		return roms.BuiltinName
	}
	return absolute(s.boot.ROM.Path)
}

// restoreTape puts back a stored machine's tape, if it is still there.
func (s *session) restoreTape(ctx context.Context, notes kept.Machine) {
	if c := s.deck.cassette; c == nil || !slices.Equal(c.paths, notes.Tapes) {
		if c, err := openCassette(ctx, notes.Tapes...); err == nil && len(notes.Tapes) > 0 {
			s.insert(c)
		}
	}
	s.machine.Seek(notes.Block)
}

// notesToKeep describes the machine for the store.
func (s *session) notesToKeep(now time.Time) kept.Machine {
	k := &s.keeping
	// If the editor has crashed, the copy from before is the one that matters.
	if k.hadEditor && !s.guide.Editor() {
		k.id, k.resumed = kept.NewID(), nil
	}
	k.hadEditor, k.last = s.guide.Editor(), now
	notes := s.notes(k.id, now)
	notes.Replaces = k.resumed
	return notes
}

// isRunning reports whether a kept machine is this session's, at some earlier time.
func (k *keeping) isRunning(m kept.Machine) bool {
	return m.ID == k.id || k.resumed != nil && m.ID == k.resumed.ID
}

func (d *Desk) keepNowAndThen() {
	k := &d.session.keeping
	if k.due > 0 && d.now.Sub(k.last) >= KeepEvery {
		k.due--
		d.keep()
	}
}

// keep writes the machine to the store in the background, if the user has done anything to it.
func (d *Desk) keep() {
	s, store := d.session, d.options.Store
	if !s.keeping.worked {
		return
	}
	notes, state := s.notesToKeep(d.now), resume.Snapshot(s.machine)
	earlier, done := d.writing, make(chan struct{})
	d.writing = done
	d.inBackground(func() func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		err := store.Write(notes, state)
		return func() {
			if err != nil {
				d.report(fmt.Errorf("the machine could not be kept: %w", err))
				return
			}
			notes.Story = nil
			d.others = slices.Insert(slices.DeleteFunc(d.others, func(m kept.Machine) bool {
				return m.ID == notes.ID || notes.Replaces != nil && m.ID == notes.Replaces.ID
			}), 0, notes)
		}
	})
}

// setAside keeps the machine as it is for good: what follows is kept as another.
func (d *Desk) setAside() {
	d.keep()
	d.session.keeping = keeping{id: kept.NewID()}
}

// setAsideEditor comes before going back in time, which could lose part of an unsaved adventure.
func (d *Desk) setAsideEditor() {
	// Going back in several steps sets it aside only once.
	if s := d.session; s.guide.Editor() && s.keeping.worked && d.now.Sub(s.keeping.setAside) > RewindReach {
		d.setAside()
		s.keeping.setAside = d.now
	}
}

func (d *Desk) quickSave() {
	s := d.session
	if !d.report(d.options.Store.Write(s.notes(kept.QuickID(s.path, s.part), d.now), resume.Snapshot(s.machine))) {
		d.say("Quick save made. F3 goes back to it, in a later run too")
	}
}

func (d *Desk) quickRestore() {
	s, id := d.session, kept.QuickID(d.session.path, d.session.part)
	if !d.options.Store.Has(id) {
		d.report(errNoQuickSave)
		return
	}
	notes, state, err := d.options.Store.Read(id)
	if d.report(err) {
		return
	}
	// It may have been made on another ROM.
	saved, _, err := resume.Machine(state, s.romName(), s.machine.Options())
	if d.report(err) {
		return
	}
	d.setAsideEditor()
	s.pushMoment()
	s.keys.Cancel()
	s.machine.Restore(saved.Snapshot())
	s.restoreTape(d.ctx, notes)
	s.guide.GoTo(guide.MarkOf(notes.Story))
	s.touch()
	d.say("Back at the quick save of " + ago(d.now.Sub(notes.Time)))
}

// lastKept returns the newest kept machine for a file, or with no path for any file.
func (d *Desk) lastKept(path string) (kept.Machine, bool) {
	i := slices.IndexFunc(d.others, func(m kept.Machine) bool {
		return (path == "" || m.File == path) && (d.session == nil || !d.session.keeping.isRunning(m))
	})
	if i < 0 {
		return kept.Machine{}, false
	}
	return d.others[i], true
}

// toResume returns the machine that Ctrl+R resumes: this file's last, or else the last of all.
func (d *Desk) toResume() (kept.Machine, bool) {
	if last, ok := d.lastKept(d.session.path); ok {
		return last, true
	}
	return d.lastKept("")
}

func (d *Desk) offerToResume() {
	last, ok := d.toResume()
	if !ok || last.File != d.session.path && d.session.path != "" && !last.Editor {
		return
	}
	d.post("resume", Notice{
		Text:   fmt.Sprintf("%s was kept %s. %s", last.Name, ago(d.now.Sub(last.Time)), last.Summary),
		Button: page.Button{Label: "Resume", Key: "Ctrl+R", Do: func() { d.carryOn(last) }},
	}, errorLasts)
}

func (d *Desk) resumeLast() {
	if last, ok := d.toResume(); ok {
		d.carryOn(last)
	} else {
		d.say("There is no other machine to resume")
	}
}

func (d *Desk) carryOn(m kept.Machine) {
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

func (d *Desk) filesPage() page.Page {
	s := d.session
	p := page.Page{
		Tools: []page.Button{
			{Label: "Quick save", Key: "F2", Do: d.quickSave}, {Label: "Restore", Key: "F3", Do: d.quickRestore},
			{Label: "Screenshot", Key: "F10", Do: d.screenshot}, {Label: "Snapshot", Do: d.writeSnapshot},
			{Label: "Reopen", Do: d.reopen}, {Label: "Reset", Key: "F12", Do: d.reset},
		},
		Rows:  d.trainerRows(),
		Field: &page.Field{Hint: "Path of a file to open, or: poke ADDRESS VALUE", Submit: d.filesLine},
	}
	p.Add(page.Heading, "Kept machines")
	p.Rows = append(p.Rows, page.Row{Style: page.Item, Text: s.name, Detail: s.guide.Summary(), Value: "running", Marked: true})
	for _, m := range d.others {
		if !s.keeping.isRunning(m) {
			p.Rows = append(p.Rows, page.Row{
				Style: page.Item, Text: files.Printable(m.Name), Detail: files.Printable(m.Summary), Value: ago(d.now.Sub(m.Time)),
				Do: func() { d.carryOn(m) },
			})
		}
	}
	p.Add(page.Note, "A machine is kept when the window closes or another file opens. Click one to resume it.")
	return p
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
