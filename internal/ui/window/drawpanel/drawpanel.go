// Package drawpanel makes the Draw tab: its page in the side panel, and the canvas that takes the place of the
// Spectrum's screen. Package drawing has the rules.
package drawpanel

import (
	"image"
	"slices"
	"time"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/session/drawing"
	"github.com/zxgac/zxgac/spectrum"
)

// Host is what a panel needs of the window.
type Host interface {
	// Changed says that the page or the canvas may have changed.
	Changed()
	// Report shows an error, unless it is nil, and reports whether there was one.
	Report(err error) bool
	// ClearError takes away the last error, which would go on hiding part of the canvas.
	ClearError()
	// InBackground runs slow work, and then on the panel's goroutine the function that the work returns.
	InBackground(work func() (finish func()))
	// ChooseImage asks for an image file, for SetTracing.
	ChooseImage()
}

// Panel edits the pictures of the game on one machine.
type Panel struct {
	host    Host
	machine *spectrum.Machine
	live    *session.Live
	store   drawing.Store

	// running is the game in memory when stored was read, and room where the player was when the tab was last shown.
	running, stored *game.Game
	room            uint16
	// editors has each picture that has been opened, so that its undo lasts.
	editors map[editorKey]*drawing.Editor
	// pen has no Editor unless a picture is open. fault says why number is not.
	pen    drawing.Pen
	number uint16
	fault  error
	// layer is the one to edit, if the picture is traced.
	layer drawing.Layer

	listing listing
	// polygonFill is the kind of fill that the polygon tool had last.
	polygonFill gac.DrawOp
	pointer     image.Point
	zoom        int
	grid        bool
	// tracings are by the name of the picture.
	tracings map[string]*tracing
	timing   timing
	// nextLook is when the picture's file is next compared with what it held.
	nextLook time.Time
}

type editorKey struct {
	label string
	layer drawing.Layer
}

// listing is what the page lists.
type listing int

const (
	steps listing = iota
	picturesToOpen
	picturesToCall
)

// timing is how long the engine takes to draw the open picture.
type timing struct {
	// pictures and number are what was last given to the engine.
	pictures []gac.Picture
	number   uint16
	// took is 0 if it is not known.
	took    time.Duration
	running bool
}

// New returns the panel for a machine, whose pictures are kept in a store.
func New(host Host, m *spectrum.Machine, live *session.Live, store drawing.Store) *Panel {
	return &Panel{
		host: host, machine: m, live: live, store: store,
		editors: map[editorKey]*drawing.Editor{}, tracings: map[string]*tracing{}, polygonFill: gac.DrawFill,
	}
}

// IsOpen reports whether there is a picture to draw in.
func (d *Panel) IsOpen() bool { return d.pen.Editor != nil }

// Show is called when the tab is chosen. If the player has gone to another room, it opens that room's picture.
func (d *Panel) Show() {
	d.live.ReadTables()
	d.reload()
	if !d.live.Playing() || d.stored == nil {
		return
	}
	here := d.live.State().Room()
	if room := d.stored.DB.Room(int(here)); room != nil && here != d.room && d.has(room.Picture) {
		d.open(room.Picture)
	}
	d.room = here
}

// lookInterval is the time between looks at the picture's file.
const lookInterval = time.Second / 2

// Update is called often while the tab is on show. It takes up each new build of the game. It also watches the
// picture's file, since no build comes of a patch or of a source with an error in it.
func (d *Panel) Update(now time.Time) {
	switch {
	case d.pen.Busy():
	case d.running != d.live.Game():
		d.reload()
	case d.IsOpen() && now.After(d.nextLook):
		d.nextLook = now.Add(lookInterval)
		if d.pen.FileChanged() {
			d.reload()
		}
	}
}

func (d *Panel) reload() {
	defer d.host.Changed()
	d.running = d.live.Game()
	stored, err := d.store.Game()
	if d.fault = err; err != nil {
		return
	}
	d.stored = stored
	if d.IsOpen() {
		d.number = d.pen.Number()
	}
	switch {
	case d.IsOpen() && d.pen.IsRemoved() && d.pen.Reload() == nil:
		// The game lacks the picture, but it stays open for Redo.
	case len(d.stored.DB.Pictures) == 0:
		d.pen.Editor = nil
	case d.has(d.number):
		d.open(d.number)
	default:
		d.open(drawing.Numbers(d.stored)[0])
	}
}

func (d *Panel) has(number uint16) bool { return slices.Contains(drawing.Numbers(d.stored), number) }

// open leaves the open picture on show as it was, if its lines can no longer be read.
func (d *Panel) open(number uint16) {
	d.pen.Cancel()
	d.number = number
	label := drawing.Label(d.stored, number)
	e, err := d.editor(editorKey{label, drawing.Base})
	if err == nil && e.Traced() != nil && d.layer != drawing.Base {
		e, err = d.editor(editorKey{label, d.layer})
	}
	if err == nil || d.IsOpen() && d.pen.Name() != label {
		d.pen.Editor = e
	}
	d.fault = err
	d.measure()
}

// editor returns one that is up to date, or nil and why not.
func (d *Panel) editor(key editorKey) (e *drawing.Editor, err error) {
	if e = d.editors[key]; e == nil {
		e, err = drawing.Open(d.store, key.label, key.layer)
	} else {
		err = e.Reload()
	}
	if err != nil {
		return nil, err
	}
	d.editors[key] = e
	return e, nil
}

// add starts a new picture.
func (d *Panel) add(name string) error {
	e, err := drawing.New(d.store, name)
	if err != nil {
		return err
	}
	d.editors[editorKey{e.Name(), drawing.Base}] = e
	d.pen.Editor = e
	d.listing = steps
	d.reload()
	d.pen.Use(drawing.Tool{Op: gac.DrawLine})
	return nil
}

// done follows each attempt to change the picture.
func (d *Panel) done(err error) {
	if !d.host.Report(err) {
		d.host.ClearError()
	}
	d.measure()
	d.host.Changed()
}

// action makes a change into something for a button or a key to do.
func (d *Panel) action(change func() error) func() {
	return func() {
		d.pen.Cancel()
		d.done(change())
	}
}

// measure has a copy of the machine draw the picture, unless one has or is doing so.
func (d *Panel) measure() {
	t := &d.timing
	if t.running || !d.IsOpen() {
		return
	}
	pictures, number := d.pen.Pictures(), d.pen.Number()
	same := func(a, b gac.Picture) bool { return a.Number == b.Number && slices.Equal(a.Commands, b.Commands) }
	if number == t.number && slices.EqualFunc(pictures, t.pictures, same) {
		return
	}
	*t = timing{pictures: pictures, number: number, running: true}
	m := d.machine.Clone()
	d.host.InBackground(func() func() {
		// If the engine cannot draw the picture, the page gives the fault.
		took, _ := drawing.Time(m, pictures, number)
		return func() {
			t.took = took
			t.running = false
			d.measure()
		}
	})
}
