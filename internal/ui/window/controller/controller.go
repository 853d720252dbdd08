// Package controller is the window without its pixels: the machine, the hot keys, the tabs of the side panel
// and the notices. It needs no display and no sound device.
//
// A Controller is for one goroutine at a time. Slow work runs in the background, and takes effect in [Controller.Tend].
package controller

import (
	"context"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// Options say how a desk starts.
type Options struct {
	Boot host.Options
	// File is opened first. With none, the demo is.
	File string
	// Opened is File, if that has been read already.
	Opened *media.File
	// Resume starts from the newest kept machine instead: File's, if there is a File.
	Resume bool
	// Tape goes in the deck once File has loaded.
	Tape string
	// Saves is the folder for what the Spectrum saves, screenshots and exports.
	Saves string
	Store machinestore.Store
	// Clipboard returns the text to paste.
	Clipboard func() (string, error)

	FullScreen, Muted, InstantPictures bool
}

// Controller is everything that the window shows and does.
type Controller struct {
	options Options
	ctx     context.Context
	cancel  context.CancelFunc
	session *session
	panel   panel
	notices []*Notice
	// others lists the kept machines.
	others []machinestore.Machine

	paused, rewinding, help, quitting bool
	// speed indexes speeds.
	speed int
	// soundFault, if set, says why there is no sound.
	soundFault error

	picture                   *image.Paletted
	pictureRevision, revision uint64

	now time.Time
	// working counts the jobs that end by themselves, and watching those that end with ctx.
	working, watching sync.WaitGroup
	finished          struct {
		sync.Mutex
		calls []func()
	}
	// writing is closed when the latest write to the store has ended.
	writing chan struct{}
}

// New opens the first file. Its error is for the terminal, since there is no window yet.
func New(ctx context.Context, options Options) (*Controller, error) {
	d := &Controller{options: options, speed: normalSpeed, now: time.Now(), others: options.Store.List()}
	d.ctx, d.cancel = context.WithCancel(ctx)
	d.picture = ula.Picture(new(ula.Screen), 0)
	first, err := d.firstSession()
	if err != nil {
		d.cancel()
		return nil, err
	}
	d.adopt(first)
	if options.Resume {
		d.explainResume()
	} else {
		d.offerToResume()
	}
	return d, nil
}

// Close keeps the machine, and returns the file that holds it, or "" if nothing was done that is worth keeping.
func (d *Controller) Close() (path string, err error) {
	d.cancel()
	d.working.Wait()
	d.watching.Wait()
	s := d.session
	s.finishTyping()
	d.collectSaves()
	if !s.keeping.worked {
		return "", nil
	}
	notes, state := s.notesToKeep(time.Now()), romswap.Snapshot(s.machine)
	if err := d.options.Store.Write(notes, state); err != nil {
		return "", rescue(state, d.options.Saves, s.fileName(), err)
	}
	d.options.Store.Prune()
	return d.options.Store.SnapshotPath(notes.ID), nil
}

// Machine returns the Spectrum, which opening a file replaces.
func (d *Controller) Machine() *spectrum.Machine { return d.session.machine }

// Picture returns the Spectrum's screen, and a number that changes when it does.
func (d *Controller) Picture() (*image.Paletted, uint64) { return d.picture, d.pictureRevision }

// Revision changes whenever anything but the picture may have.
func (d *Controller) Revision() uint64 { return d.revision }

// Title returns the window's title.
func (d *Controller) Title() string { return d.session.name + " - zxgac" }

// FullScreen reports whether the window should fill the screen.
func (d *Controller) FullScreen() bool { return d.options.FullScreen }

// Quitting reports whether the user has asked to close the window.
func (d *Controller) Quitting() bool { return d.quitting }

// SetGamepad says what the gamepads hold.
func (d *Controller) SetGamepad(state spectrum.Joystick) {
	if d.session.keys.Gamepad = state; state != 0 {
		d.session.touch()
	}
}

// SetSoundFault says why there is no sound.
func (d *Controller) SetSoundFault(err error) { d.soundFault = err; d.changed() }

// Do runs what a click on a row or a button asks for.
func (d *Controller) Do(action func()) {
	action()
	d.show(d.session.machine.Screenshot())
	d.changed()
}

func (d *Controller) changed() { d.revision++ }

func (d *Controller) show(picture *image.Paletted) {
	if !slices.Equal(picture.Pix, d.picture.Pix) {
		copy(d.picture.Pix, picture.Pix)
		d.pictureRevision++
	}
}

// Tend does what goes by the clock and not by frames, and so goes on in a pause.
func (d *Controller) Tend(now time.Time) {
	d.now = now
	d.finishJobs()
	if !d.rewinding {
		d.session.guide.ApplyBuild()
	}
	d.expireNotices()
	d.keepNowAndThen()
}

// inBackground runs slow work, and then, in Tend, the function that the work returns.
func (d *Controller) inBackground(work func() (finish func())) {
	d.working.Go(func() { d.whenFree(work()) })
}

// whenFree has Tend call a function. Any goroutine may use it.
func (d *Controller) whenFree(call func()) {
	d.finished.Lock()
	defer d.finished.Unlock()
	d.finished.calls = append(d.finished.calls, call)
}

func (d *Controller) finishJobs() {
	d.finished.Lock()
	calls := d.finished.calls
	d.finished.calls = nil
	d.finished.Unlock()
	for _, call := range calls {
		call()
		d.changed()
	}
}

// Wait waits for the work in the background, and lets it take effect.
func (d *Controller) Wait() {
	for before := d.revision - 1; before != d.revision; d.finishJobs() {
		before = d.revision
		d.working.Wait()
	}
}
