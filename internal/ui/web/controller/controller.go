// Package controller is all that the web page does, with no browser in it: it runs the Spectrum, types what the
// player enters, keeps saves, and says what to show. Package module gives it to the page's script.
package controller

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
)

const (
	keyDelete = 0x0C
	keyEnter  = 0x0D

	// maxBusyFrames is how long a game may run, with no question and no HOLD, before it is taken for an endless loop.
	maxBusyFrames = 20_000
	// reportFrames is enough for the player to print an error report.
	reportFrames = 50
	// maxLinesAhead is how many lines can be entered before the game has asked for them.
	maxLinesAhead = 1000
)

// Phase is what the game is doing.
type Phase string

// The phases. In all but Busy and Hold the machine is at rest, and Run has nothing to do.
const (
	Busy    Phase = "busy"
	Hold    Phase = "hold"
	Command Phase = "command"
	Confirm Phase = "confirm" // QUIT has asked its question
	Name    Phase = "name"    // SAVE or LOAD has asked for one
	Over    Phase = "over"
)

var phases = map[trace.End]Phase{trace.EndPrompt: Command, trace.EndKey: Confirm, trace.EndName: Name}

// Host is what the controller needs of the browser.
type Host struct {
	Storage Storage
	// Address is the page's path on its site.
	Address string
	// Seed gives the random word of each new game.
	Seed func() uint16
	// Now gives the time in milliseconds since 1970. A time.Time would add all its methods to the module.
	Now func() int64
}

// Controller is one game in one page. It is for one goroutine.
type Controller struct {
	host     Host
	bundle   *Bundle
	machine  *spectrum.Machine
	live     *session.Live
	pictures *picture.Set
	saves    *saves
	seed     uint16
	typing   session.Typing

	// rest is the end at which the machine has stopped. It is empty while the machine has work to do.
	rest       trace.End
	busyFrames int
	// lines have been entered and wait their turn. draft is the line being typed, which the screen echoes.
	lines []string
	draft string
	keys  []byte
	// endHold ends the present HOLD, and skipHolds all of them until the lines are used up.
	endHold, skipHolds bool
	// answers are the lines that the game has been given since its last prompt for a command.
	answers []string

	// begun is set once the player has done anything.
	begun    bool
	autosave autosave
	shown    shown
	notices  []string
}

// New starts a game, or carries on with the one that the storage has.
func New(bundle *Bundle, host Host) (*Controller, error) {
	start := &snapshot.Snapshot{CPU: bundle.CPU}
	copy(start.RAM[:], bundle.RAM)
	c := &Controller{host: host, bundle: bundle, machine: spectrum.New(roms.Firmware(), spectrum.Options{})}
	c.machine.Restore(start)
	engine, err := live.Find(c.machine)
	if err != nil {
		return nil, err
	}
	known := new(game.Game)
	if known.DB, err = engine.Database(); err != nil {
		return nil, err
	}
	for _, mapping := range bundle.Characters {
		known.Charmap.Add(mapping)
	}
	c.live = session.NewLive(c.machine, session.Options{Known: known, Seed: &c.seed})
	c.pictures = picture.NewSet(known.DB.Pictures)
	c.saves = &saves{host: host, prefix: keyPrefix(bundle, host.Address), game: known, notify: c.notify}
	engine.Control(live.Controls{Key: c.nextKey, EndHold: c.shouldEndHold, Store: c.saves})
	if !c.carryOn() {
		c.seed = host.Seed()
		c.live.Restart("")
	}
	return c, nil
}

func (c *Controller) notify(text string) { c.notices = append(c.notices, text) }

// Phase returns what the game is doing.
func (c *Controller) Phase() Phase {
	switch {
	case c.rest == "" && c.live.Engine().Holding() && !c.endHold && !c.Hurried():
		return Hold
	case c.rest == "" || len(c.lines) > 0:
		return Busy
	case c.rest.Waiting():
		return phases[c.rest]
	}
	return Over
}

// Hurried reports whether the player is ahead of the game, which should then run as fast as it can.
func (c *Controller) Hurried() bool { return len(c.lines) > 0 || c.skipHolds }

// Run runs at most some frames, and returns how many. It stops early when the phase changes.
func (c *Controller) Run(frames int) (done int) {
	defer c.keep()
	phase := c.Phase()
	for done < frames && c.Phase() == phase {
		if c.rest != "" && len(c.lines) == 0 {
			break
		}
		if c.rest != "" {
			c.takeLine()
			continue
		}
		c.runFrame()
		done++
	}
	return done
}

func (c *Controller) runFrame() {
	before := c.live.Story()
	c.machine.RunFrame()
	c.live.Frame()
	if c.live.Story() != before && c.live.AtPrompt() {
		c.answers = nil
	}
	c.busyFrames++
	if c.live.Engine().Holding() {
		c.busyFrames = 0
	}
	switch {
	case !c.live.Playing():
		c.machine.RunFrames(reportFrames)
		c.notify("The game has stopped with an error.")
		c.restAt(trace.EndError)
	case c.busyFrames > maxBusyFrames:
		c.notify("The game is in an endless loop, so it has been stopped.")
		c.restAt(trace.EndHang)
	case c.rest != "":
		c.echoDraft()
	}
}

// nextKey is asked for as long as the engine wants a key. With none to give, it stops the machine.
func (c *Controller) nextKey() (key byte, pressed bool) {
	if len(c.keys) > 0 {
		key, c.keys = c.keys[0], c.keys[1:]
		return key, true
	}
	end := c.live.Engine().Waiting()
	if end == "" && c.live.Playing() {
		return keyEnter, true // after a tape error
	}
	c.restAt(end)
	c.machine.Stop()
	return 0, false
}

func (c *Controller) restAt(end trace.End) {
	c.rest = end
	c.busyFrames = 0
	if !end.Waiting() {
		// What was typed ahead must not start another game, and the engine's offer of one is no part of the story.
		c.lines = nil
		c.live.Engine().Resync()
	}
	c.skipHolds = c.skipHolds && len(c.lines) > 0
}

func (c *Controller) shouldEndHold() bool {
	end := c.endHold || c.Hurried()
	c.endHold = false
	return end
}

// Continue ends a HOLD, as a key does.
func (c *Controller) Continue() { c.endHold = c.Phase() == Hold || c.endHold }

// Draft gives the line that the player is typing, for the Spectrum to echo.
func (c *Controller) Draft(line string) {
	c.draft = line
	c.echoDraft()
}

func (c *Controller) echoDraft() {
	if c.rest != trace.EndPrompt && c.rest != trace.EndName || len(c.lines) > 0 {
		return
	}
	// A letter that cannot be typed is reported when the line is entered.
	if keys, err := c.keysFor(c.rest, c.draft); err == nil {
		c.press(c.editTo(keys))
	}
}

func (c *Controller) keysFor(end trace.End, line string) (string, error) {
	codes, err := c.live.Game().Charmap.Typed(line)
	if err != nil {
		return "", err
	}
	return trace.Keys(end, codes)
}

// editTo returns the keys that change the engine's line into another.
func (c *Controller) editTo(wanted string) []byte {
	typed, _, _ := bytes.Cut(c.machine.Memory()[trace.LineAddress:][:trace.LineSize], []byte{0})
	same := 0
	for same < min(len(typed), len(wanted)) && typed[same] == wanted[same] {
		same++
	}
	return append(bytes.Repeat([]byte{keyDelete}, len(typed)-same), wanted[same:]...)
}

func (c *Controller) press(keys []byte) {
	if len(keys) > 0 {
		c.keys = keys
		c.rest = ""
	}
}

// Enter takes a line, which the game is given when it next asks for one. An empty line ends a HOLD, and once the
// game is over it begins another.
func (c *Controller) Enter(line string) error {
	line = strings.TrimSpace(line)
	if _, err := c.keysFor(trace.EndPrompt, line); err != nil {
		return err
	}
	if len(c.lines) == maxLinesAhead {
		return fmt.Errorf("%d lines are waiting for the game already", maxLinesAhead)
	}
	c.draft = ""
	switch phase := c.Phase(); {
	case line != "" || phase == Name:
		c.lines = append(c.lines, line)
	case phase == Over:
		c.Restart()
	default:
		c.Continue()
		c.echoDraft()
	}
	return nil
}

// takeLine acts on the first of the lines. The machine is at rest.
func (c *Controller) takeLine() {
	line := c.lines[0]
	c.lines = c.lines[1:]
	if err := c.obey(line); err != nil {
		c.notify(Sentence(err))
		c.echoDraft()
	}
}

func (c *Controller) obey(line string) error {
	line, undo, err := c.typing.Read(c.live.Game(), c.rest, line)
	switch {
	case err != nil:
		return err
	case undo:
		ahead := c.lines
		err := c.Undo()
		c.lines = ahead
		return err
	case !c.rest.Waiting():
		return errors.New("the game has ended: undo, restore a save, or play again")
	}
	keys, err := c.keysFor(c.rest, line)
	if err != nil {
		return err
	}
	c.begun = true
	c.answers = append(c.answers, line)
	c.live.Spell(line)
	c.saves.lastLine = line
	if c.rest == trace.EndKey && keys != "" {
		c.press([]byte(keys))
	} else {
		c.press(append(c.editTo(keys), keyEnter))
	}
	return nil
}

// jumped is called when the machine has been put in another place.
func (c *Controller) jumped() {
	c.begun = true
	c.rest = ""
	c.busyFrames = 0
	c.lines = nil
	c.keys = nil
	c.answers = nil
	c.endHold = false
	c.skipHolds = false
}

// Undo takes back the last command.
func (c *Controller) Undo() error {
	if err := c.live.Undo(); err != nil {
		return err
	}
	c.jumped()
	c.notify("Undone.")
	return nil
}

// Restart begins a new game. It can be undone.
func (c *Controller) Restart() {
	c.seed = c.host.Seed()
	c.live.Restart("New game")
	c.jumped()
}
