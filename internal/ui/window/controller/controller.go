// Package controller is the window without its pixels: the machine, the hot keys, the tabs of the side panel
// and the notices. It needs no display and no sound device.
//
// A Controller is for one goroutine at a time. Slow work runs in the background, and takes effect in [Controller.Update].
package controller

import (
	"context"
	"errors"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/session/symbols"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/chooser"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// Options say how a controller starts.
type Options struct {
	Boot host.Options
	// File is opened first. With none, the demo is.
	File string
	// Opened is File, if that has been read already.
	Opened *media.File
	// Resume starts from the newest kept machine instead: File's, if there is a File.
	Resume bool
	// BASIC starts from a Spectrum that has just been switched on instead.
	BASIC bool
	// Tape goes in the deck once File has loaded.
	Tape string
	// Saves is the folder for what the Spectrum saves, screenshots and exports.
	Saves  string
	Store  machinestore.Store
	Recent chooser.Recent
	// Symbols, if set, are the debugger's labels for File, or with no File for any.
	Symbols *symbols.Table
	// Clipboard returns the text to paste. It is called in the background, and must end with its context.
	Clipboard func(context.Context) (string, error)

	FullScreen, Muted, InstantPictures bool
	// Fit scales the screen to fill the window, and not by a whole number.
	Fit bool
}

// Controller is everything that the window shows and does.
type Controller struct {
	options Options
	ctx     context.Context
	cancel  context.CancelFunc
	current *instance
	panel   panel
	notices []*Notice
	// others lists the kept machines.
	others []machinestore.Machine

	// recording is set while an RZX recording is being made.
	recording *liveRecording

	paused, rewinding, quitting bool
	help                        help
	// debugger is nil until the user breaks in.
	debugger *debugger
	pasting  pasting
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
	c := &Controller{options: options, speed: normalSpeed, now: time.Now(), others: options.Store.List()}
	c.ctx, c.cancel = context.WithCancel(ctx)
	c.picture = ula.Picture(new(ula.Screen), 0)
	first, err := c.firstInstance()
	if err != nil {
		c.cancel()
		return nil, err
	}
	c.adopt(first)
	if options.Resume {
		c.explainResume()
	} else {
		c.offerToResume()
	}
	return c, nil
}

// Close keeps the machine, and returns the file that holds it, or "" if nothing was done that is worth keeping.
func (c *Controller) Close() (path string, err error) {
	c.cancel()
	// The debugger's coroutine cannot be resumed from the main goroutine, which is locked to its thread.
	c.working.Go(c.detachDebugger)
	c.working.Wait()
	c.watching.Wait()
	inst := c.current
	c.finishOutput()
	_, unrecorded := c.finishRecording()
	defer func() { err = errors.Join(err, unrecorded) }()
	if !inst.stored.used {
		return "", nil
	}
	notes := inst.notesToKeep(time.Now())
	state := romswap.Snapshot(inst.machine)
	if err := c.options.Store.Write(notes, state); err != nil {
		return "", rescue(state, c.options.Saves, inst.fileName(), err)
	}
	c.options.Store.Prune()
	return c.options.Store.SnapshotPath(notes.ID), nil
}

// Machine returns the Spectrum, which opening a file replaces.
func (c *Controller) Machine() *spectrum.Machine { return c.current.machine }

// Picture returns the Spectrum's screen, and a number that changes when it does.
func (c *Controller) Picture() (*image.Paletted, uint64) { return c.picture, c.pictureRevision }

// Revision changes whenever anything but the picture may have.
func (c *Controller) Revision() uint64 { return c.revision }

// Title returns the window's title.
func (c *Controller) Title() string { return c.current.name + " - zxgac" }

// FullScreen reports whether the window should fill the screen.
func (c *Controller) FullScreen() bool { return c.options.FullScreen }

// Fit reports whether the screen should fill the window.
func (c *Controller) Fit() bool { return c.options.Fit }

// Quitting reports whether the user has asked to close the window.
func (c *Controller) Quitting() bool { return c.quitting }

// SetGamepad says what the gamepads hold.
func (c *Controller) SetGamepad(state spectrum.Joystick) {
	c.current.keys.Gamepad = state
	if state != 0 {
		c.current.markUsed()
	}
}

// SetSoundFault says why there is no sound.
func (c *Controller) SetSoundFault(err error) {
	c.soundFault = err
	c.changed()
}

// Do runs what a click on a row or a button asks for.
func (c *Controller) Do(action func()) {
	action()
	c.redraw()
}

// redraw shows a change that was made between frames.
func (c *Controller) redraw() {
	c.show(c.current.machine.Screenshot())
	c.changed()
}

func (c *Controller) changed() { c.revision++ }

func (c *Controller) show(picture *image.Paletted) {
	if !slices.Equal(picture.Pix, c.picture.Pix) {
		copy(c.picture.Pix, picture.Pix)
		c.pictureRevision++
	}
}

// Update does the work that is timed by the clock and not by frames, so it runs during a pause too.
func (c *Controller) Update(now time.Time) {
	c.now = now
	c.finishJobs()
	if !c.rewinding && !c.Stopped() {
		c.current.gamePanel.ApplyBuild()
		c.current.gamePanel.ApplyWaitingPatch()
	}
	if c.onDrawTab() {
		c.drawPanel().Update(now)
	}
	c.watchRecording()
	c.expireNotices()
	c.keepPeriodically()
}

// inBackground runs slow work, and then, in Update, the function that the work returns.
func (c *Controller) inBackground(work func() (finish func())) {
	c.working.Go(func() { c.runInUpdate(work()) })
}

// runInUpdate has Update call a function. Any goroutine may use it.
func (c *Controller) runInUpdate(call func()) {
	c.finished.Lock()
	defer c.finished.Unlock()
	c.finished.calls = append(c.finished.calls, call)
}

func (c *Controller) finishJobs() {
	c.finished.Lock()
	calls := c.finished.calls
	c.finished.calls = nil
	c.finished.Unlock()
	for _, call := range calls {
		call()
		c.changed()
	}
}

// Wait waits for the work in the background, and lets it take effect.
func (c *Controller) Wait() {
	// A job that finishes may start another.
	for {
		before := c.revision
		c.working.Wait()
		c.finishJobs()
		if c.revision == before {
			return
		}
	}
}
