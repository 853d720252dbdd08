package controller

import (
	"fmt"
	"time"

	"github.com/zxgac/zxgac/ula"
)

// FrameTime is how long a frame lasts at normal speed.
const FrameTime = ula.FrameLength * time.Second / ula.ClockRate

// speeds are in percent, with 0 for as fast as possible.
var speeds = [...]int{25, 50, 100, 200, 400, 0}

const normalSpeed = 2

const (
	// soundAhead is how many samples are kept ready for the speaker.
	soundAhead = ula.SampleRate * 30 / 1000
	// silentFor is how long a speaker may take nothing before the clock sets the pace.
	silentFor = 250 * time.Millisecond
	// maxLag is the most lost time that is made up for.
	maxLag = 100 * time.Millisecond
	// hurriedFrames are run at a stretch at full speed, and count as one for rewinding.
	hurriedFrames = 10
	pollTime      = 4 * time.Millisecond
)

// Speaker plays sound at ula.SampleRate.
type Speaker interface {
	// Queued counts the samples that are still to be played.
	Queued() int
	// Play adds samples, and does not keep the slice.
	Play(samples []int16)
}

// Pacer runs a controller in real time. At normal speed the speaker sets the pace, so sound neither
// breaks up nor lags as the two clocks drift apart.
type Pacer struct {
	Controller *Controller
	// Speaker may be nil.
	Speaker Speaker
	// due is when the next frame should run, and fed when the speaker last wanted one.
	due, fed time.Time
}

// Step runs whatever is due, and returns how long to wait before the next step.
func (p *Pacer) Step(now time.Time) time.Duration {
	c := p.Controller
	c.Update(now)
	switch {
	case c.rewinding:
		return p.byClock(now, 2*FrameTime, c.stepBack)
	case c.paused || c.Stopped():
		return FrameTime
	case c.Hurried():
		c.hurry()
		return 0
	case c.speed != normalSpeed:
		return p.byClock(now, FrameTime*100/time.Duration(speeds[c.speed]), func() { c.Frame() })
	case p.Speaker != nil && p.Speaker.Queued() < soundAhead:
		p.Speaker.Play(c.Frame())
		p.fed = now
		return 0
	case p.Speaker != nil && now.Sub(p.fed) < silentFor:
		return pollTime
	}
	return p.byClock(now, FrameTime, func() { c.Frame() })
}

func (p *Pacer) byClock(now time.Time, period time.Duration, run func()) time.Duration {
	if now.Sub(p.due) > maxLag {
		p.due = now
	}
	if !now.Before(p.due) {
		run()
		p.due = p.due.Add(period)
	}
	return max(p.due.Sub(now), 0)
}

// Hurried reports whether the machine should run as fast as it can: while a loader listens to a playing
// tape, while the ROM prints, while typing has got ahead of the program, or when asked to.
func (c *Controller) Hurried() bool {
	deck := c.current.machine.Deck()
	printing := c.current.paper.isMoving() && c.current.paper.byROM
	return speeds[c.speed] == 0 || deck.Playing && deck.Listening || printing || c.current.keys.Behind()
}

// Frame runs one frame, and returns its sound, which the next frame reuses. The debugger may stop it short, with no sound.
func (c *Controller) Frame() []int16 {
	if !c.runFrame() {
		return nil
	}
	c.present()
	sound := c.current.machine.Sound()
	if c.options.Muted {
		clear(sound)
	}
	return sound
}

func (c *Controller) hurry() {
	for range hurriedFrames {
		if !c.runFrame() || c.Stopped() {
			return
		}
		if !c.Hurried() {
			break
		}
	}
	c.present()
}

func (c *Controller) runFrame() (ended bool) {
	inst := c.current
	if c.debugger == nil {
		for !inst.machine.RunFrame() {
			c.report(inst.boot.Fault())
		}
	} else if !c.runDebugger() {
		return false
	}
	inst.gamePanel.Frame()
	inst.keys.TypeAhead = inst.gamePanel.Present()
	c.collectSaves()
	c.watchDeck()
	c.watchPrinter()
	c.backUpEditor()
	return true
}

func (c *Controller) present() {
	c.show(c.current.machine.Image())
	c.current.recordFrame()
}

func (c *Controller) speedLabel() string {
	if speeds[c.speed] == 0 {
		return "Fastest"
	}
	return fmt.Sprintf("%d%%", speeds[c.speed])
}
