// Package drawing edits a game's pictures: the steps of one with undo, what the mouse does to them, and the lines of
// source text or of a patch in which they are kept.
//
// The file is the only copy. Each change reads it again, is refused if the picture's lines are not as they were, and is
// written at once.
package drawing

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// MaxUndo is how many changes to a picture can be taken back.
const MaxUndo = 1000

// None is the index of no step.
const None = -1

// Layer is one of the lists of steps that make a picture. Only a traced picture has more than one.
type Layer int

// The layers.
const (
	// Base is the picture's steps, or if it is traced, those in the traced file.
	Base Layer = iota
	// OnTop is the steps that the source has under the line of a traced picture. They outlast a new tracing.
	OnTop
)

// Editor edits one layer of a picture.
type Editor struct {
	store Store
	// name finds the picture again, since a name may get another number.
	name  string
	layer Layer

	setting
	version
	compiled

	undone, redone []version
	// seen is what the file held when it was last looked at.
	seen []byte
}

// setting is what surrounds the lines that are being edited.
type setting struct {
	game   *game.Game
	number uint16
	place  *place
	// below and above are the steps of the other layer, if there is one.
	below, above []source.Step
	// traced is nil unless there is.
	traced *Image
}

// Image is what a picture was traced from.
type Image struct {
	Path string
	Crop bool
}

// version is a picture's text, and the place in it.
type version struct {
	lines []string
	// drawn is how many steps are on show. A new one goes after them.
	drawn    int
	selected int
	// removed is set for a new picture that the file does not have. Its lines are then only its heading.
	removed bool
}

// compiled is what the lines of a version mean.
type compiled struct {
	block
	// commands are those of all the layers.
	commands []gac.Command
	// starts has the index of each step's first command, and then the index past the last step.
	starts []int
}

// Open starts to edit a picture, given by its [Label].
func Open(store Store, name string, layer Layer) (*Editor, error) {
	e := &Editor{store: store, name: name, layer: layer}
	if err := e.Reload(); err != nil {
		return nil, err
	}
	return e, nil
}

// Reload takes up any change that was made elsewhere. If the picture's own lines have changed, undo starts afresh,
// since it would overwrite them.
func (e *Editor) Reload() error {
	_, err := e.reload()
	return err
}

// FileChanged reports whether the picture's file has been saved elsewhere since it was last looked at.
func (e *Editor) FileChanged() bool {
	before := e.seen
	e.seen = e.store.contents(e.Path())
	return !bytes.Equal(before, e.seen)
}

func (e *Editor) reload() (changed bool, err error) {
	now, err := e.findSetting()
	if err != nil {
		return false, err
	}
	next := e.version
	if changed = !now.place.holds(e.lines) || e.removed && !now.place.absent; changed {
		next = version{lines: now.place.text, drawn: math.MaxInt, selected: None}
	}
	c, err := now.compile(next.lines)
	if err != nil {
		return false, err
	}
	if changed {
		e.undone = nil
		e.redone = nil
	}
	e.setting = now
	e.seen = now.place.data
	e.adopt(next, c)
	return changed, nil
}

func (e *Editor) findSetting() (s setting, err error) {
	if s.game, err = e.store.Game(); err != nil {
		return s, err
	}
	s.number = numberOf(s.game, e.name)
	var places []*place
	if indexOf(s.game, s.number) >= 0 {
		places, err = e.store.find(s.game, s.number)
	}
	switch {
	case err != nil:
		return s, err
	case e.removed && (places == nil || places[0].absent):
		return e.settingOfNew(s.game)
	case places == nil:
		return s, fmt.Errorf("the game has no picture %s", e.name)
	case int(e.layer) >= len(places):
		return s, fmt.Errorf("picture %s is not traced", e.name)
	}
	s.place = places[e.layer]
	tracing := tracingOf(s.game, s.number)
	if len(places) == 1 || tracing == nil {
		return s, nil
	}
	crops := slices.ContainsFunc(tokensOf(places[Base].text[0])[2:], func(t syntax.Token) bool { return t.Is("crop") })
	s.traced = &Image{tracing.Image, crops}
	if e.layer == Base {
		s.above, err = places[OnTop].steps(s.game)
	} else {
		s.below, err = places[Base].steps(s.game)
	}
	return s, err
}

func (p *place) start() game.Pos { return game.Pos{File: p.path, Line: p.first + 1} }

func (p *place) steps(g *game.Game) ([]source.Step, error) {
	b, err := parseBlock(g, p.start(), p.text)
	return stepsOf(b.steps), err
}

func stepsOf(entries []entry) []source.Step {
	steps := make([]source.Step, len(entries))
	for i, e := range entries {
		steps[i] = e.Step
	}
	return steps
}

// MaxCommands returns how many commands the picture may have.
func (s *setting) MaxCommands() int {
	if s.traced != nil {
		return source.MaxTracedCommands
	}
	return gac.MaxCommands
}

func (s *setting) compile(lines []string) (c compiled, err error) {
	if c.block, err = parseBlock(s.game, s.place.start(), lines); err != nil {
		return c, err
	}
	for _, step := range slices.Concat(s.below, stepsOf(c.steps), s.above) {
		c.starts = append(c.starts, len(c.commands))
		if c.commands, err = step.AppendTo(c.commands); err != nil {
			return c, err
		}
		if len(c.commands) > s.MaxCommands() {
			return c, fmt.Errorf("a picture may have %d commands: draw the rest in another picture, and CALL that", s.MaxCommands())
		}
	}
	c.starts = append(c.starts, len(c.commands))[len(s.below):][:len(c.steps)+1]
	return c, nil
}

func (e *Editor) adopt(v version, c compiled) {
	e.version = v
	e.compiled = c
	e.drawn = min(e.drawn, len(c.steps))
	e.selected = min(e.selected, e.drawn-1)
}

// save checks a version, writes it, and makes it the present one.
func (e *Editor) save(next version) error {
	changed, err := e.reload()
	if err != nil {
		return err
	}
	if changed {
		return fmt.Errorf("picture %s has been changed in %s, so that is shown now and nothing was written",
			e.name, plaintext.Printable(filepath.Base(e.Path())))
	}
	if next.removed || e.removed {
		return e.addOrRemove(next)
	}
	return e.write(next, next.lines)
}

// write puts some lines in the file for a version.
func (e *Editor) write(next version, lines []string) error {
	c, err := e.compile(next.lines)
	if err != nil {
		return err
	}
	if err := e.check(c.commands); err != nil {
		return err
	}
	if err := e.store.write(e.place, len(e.lines), lines); err != nil {
		return err
	}
	e.seen = e.store.contents(e.Path())
	e.adopt(next, c)
	return nil
}

// check refuses commands that would break the game. A picture that is broken already may be mended in stages.
func (e *Editor) check(commands []gac.Command) error {
	db := *e.game.DB
	db.Pictures = e.picturesWith(commands)
	if _, _, err := db.Fit(gac.MaxSize); err != nil && picture.Size(commands) > picture.Size(e.commands) {
		return err
	}
	if fault := picture.NewSet(db.Pictures).Fault(e.number); fault.Fatal() && !e.Fault().Fatal() {
		return errors.New(fault.Reason)
	}
	return nil
}

// Game returns the game as it was last read. Its copy of this picture may be one change behind.
func (e *Editor) Game() *game.Game { return e.game }

// Number returns the picture's number.
func (e *Editor) Number() uint16 { return e.number }

// Name returns the picture's name, or else its number.
func (e *Editor) Name() string { return e.name }

// Path returns the file that changes go to.
func (e *Editor) Path() string { return e.place.path }

// Layer returns the layer that is being edited.
func (e *Editor) Layer() Layer { return e.layer }

// Traced returns what the picture was traced from, or nil.
func (e *Editor) Traced() *Image { return e.traced }

// Len counts the steps.
func (e *Editor) Len() int { return len(e.steps) }

// Step returns one of them.
func (e *Editor) Step(i int) source.Step { return e.steps[i].Step }

// Written returns a step as the file has it, and any comment on its line.
func (e *Editor) Written(i int) (text, comment string) { return e.steps[i].text, e.steps[i].comment }

// Commands returns what the steps compile to.
func (e *Editor) Commands() []gac.Command { return e.commands }

// Drawn counts the steps that are on show.
func (e *Editor) Drawn() int { return e.drawn }

// StepTo shows the picture as far as some count of steps, and selects the last of them.
func (e *Editor) StepTo(count int) {
	e.drawn = min(max(count, 0), len(e.steps))
	e.selected = e.drawn - 1
}

// Selected returns the index of the selected step, or None.
func (e *Editor) Selected() int { return e.selected }

// Select selects a step or None, and draws as far as that if need be.
func (e *Editor) Select(i int) {
	e.selected = min(max(i, None), len(e.steps)-1)
	e.drawn = max(e.drawn, e.selected+1)
}
