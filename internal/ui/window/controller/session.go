package controller

import (
	"context"
	"time"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/session/rewind"
	"github.com/zxgac/zxgac/internal/ui/window/gamepanel"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/spectrum"
)

const (
	// RewindReach is how far back the rewind key goes.
	RewindReach = 2 * time.Minute
	// framesPerMoment is how many frames lie between the moments that it stops at.
	framesPerMoment = 5
)

// session is one machine, from when a file is opened until another takes its place.
type session struct {
	boot    *boot.Started
	machine *spectrum.Machine
	origin
	// known names the game's numbers, if it came with names, and start is its story so far.
	known *game.Game
	start gamepanel.Mark

	keys     *keyboard.Keyboard
	guide    *gamepanel.Panel
	deck     deck
	saves    saves
	trainers []*trainer
	keeping  keeping
	// stop ends ctx, and with it the session's work in the background. stopHint is set while a hint is sought.
	ctx            context.Context
	stop, stopHint context.CancelFunc

	camera rewind.Camera
	past   *rewind.History[moment]
	shown  int
}

// origin says where a session came from.
type origin struct {
	name string
	// path is the full path, and is empty for the demo.
	path     string
	part     int
	isSource bool
}

// moment is all that rewinding puts back.
type moment struct {
	machine  *rewind.Moment
	mark     gamepanel.Mark
	cassette *cassette
}

// adopt makes a session the one on show, and keeps the one that it replaces.
func (d *Controller) adopt(s *session) {
	if old := d.session; old != nil {
		old.stop()
		old.finishTyping()
		d.collectSaves()
		d.keep(lastChance)
	}
	d.session, d.notices, d.paused, d.rewinding, d.panel.focused = s, nil, false, false, false
	s.machine = s.boot.Machine
	s.machine.SetVideo(true)
	s.machine.SetSound(true)
	s.machine.OnSave(func(block []byte) { s.saves.blocks = append(s.saves.blocks, append([]byte(nil), block...)) })
	s.past = rewind.NewHistory[moment](int(RewindReach / FrameTime / framesPerMoment))
	s.guide = gamepanel.New(s.machine, guideHost{d}, s.known)
	s.guide.GoTo(s.start)
	s.guide.InstantPictures = d.options.InstantPictures
	s.keys = keyboard.New(s.machine)
	s.keys.Spell, s.keys.TypeAhead = s.guide.Spell, s.guide.Present()
	if s.keeping.id == "" {
		s.keeping.id = machinestore.NewID()
	}
	if s.ctx, s.stop = context.WithCancel(d.ctx); s.isSource {
		d.watchSource(s)
	}
	d.show(s.machine.Screenshot())
	d.changed()
}

// finishTyping lets the program take the keys that are still on their way, so that they are kept too.
func (s *session) finishTyping() {
	const patience, toSettle = 500, 25
	if s.keys.Pending() == 0 {
		return
	}
	for idle := 0; idle < patience && s.keys.Pending() > 0; idle++ {
		before := s.keys.Pending()
		if s.machine.RunFrame(); s.keys.Pending() < before {
			idle = 0
		}
	}
	s.machine.RunFrames(toSettle)
}

// remember is called for each frame that is shown.
func (s *session) remember() {
	if s.shown%framesPerMoment == 0 {
		s.pushMoment()
	}
	s.shown++
}

func (s *session) pushMoment() {
	s.past.Push(moment{s.camera.Take(s.machine), s.guide.Mark(), s.deck.cassette})
}

// rewindLeft returns how much there is to rewind.
func (s *session) rewindLeft() time.Duration {
	return time.Duration(s.past.Len()) * framesPerMoment * FrameTime
}

func (d *Controller) setRewinding(on bool) {
	if on && !d.rewinding {
		d.setAsideEditor()
		d.session.keys.Cancel()
		d.stepBack()
	}
	d.rewinding = on
	d.changed()
}

func (d *Controller) stepBack() {
	s := d.session
	then, ok := s.past.Pop()
	if !ok {
		return
	}
	s.camera.Restore(s.machine, then.machine)
	s.deck.cassette = then.cassette
	s.guide.GoTo(then.mark)
	s.touch()
	d.show(s.machine.Screenshot())
	d.changed()
}

func (d *Controller) reset() {
	s := d.session
	d.setAside()
	s.pushMoment()
	s.keys.Cancel()
	s.machine.Reset()
	s.guide.GoTo(gamepanel.Mark{})
	d.paused = false
	d.say("Reset. F4 rewinds to before it, and Shift+F12 opens " + s.name + " again")
}
