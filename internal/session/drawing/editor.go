// Package drawing edits a game's pictures: the steps of one with undo, what the mouse does to them, and the lines of
// source text or of a patch in which they are kept.
//
// The file is the only copy. Each change reads it again, is refused if the picture's lines are not as they were, and is
// written at once.
package drawing

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/source"
)

// MaxUndo is how many changes to a picture can be taken back.
const MaxUndo = 1000

// None is the index of no step.
const None = -1

// Editor edits one picture.
type Editor struct {
	store  Store
	game   *game.Game
	number uint16
	// name finds the picture again, since a name may get another number.
	name  string
	start game.Pos

	version
	// steps and commands are what the version's lines mean.
	steps    []entry
	commands []gac.Command

	undone, redone []version
}

// version is a picture's text, and the place in it.
type version struct {
	lines []string
	// drawn is how many steps are on show. A new one goes after them.
	drawn    int
	selected int
}

// Open starts to edit a picture, given by its [Label].
func Open(store Store, name string) (*Editor, error) {
	e := &Editor{store: store, name: name}
	if err := e.Reload(); err != nil {
		return nil, err
	}
	return e, nil
}

// Reload takes up any change that was made elsewhere. If the picture's own lines have changed, undo starts afresh,
// since it would overwrite them.
func (e *Editor) Reload() error {
	_, _, err := e.reload()
	return err
}

func (e *Editor) reload() (p *place, changed bool, err error) {
	g, err := e.store.Game()
	if err != nil {
		return nil, false, err
	}
	number := numberOf(g, e.name)
	if indexOf(g, number) < 0 {
		return nil, false, fmt.Errorf("the game has no picture %s", e.Name())
	}
	if p, err = e.store.find(g, number); err != nil {
		return nil, false, err
	}
	e.game = g
	e.number = number
	e.name = Label(g, number)
	e.start = game.Pos{File: p.path, Line: p.first + 1}
	next := e.version
	if changed = !p.holds(e.lines); changed {
		next = version{lines: p.text, drawn: gac.MaxCommands, selected: None}
	}
	steps, commands, err := e.compile(next.lines)
	if err != nil {
		return nil, false, err
	}
	if changed {
		e.undone, e.redone = nil, nil
	}
	e.adopt(next, steps, commands)
	return p, changed, nil
}

func (e *Editor) compile(lines []string) ([]entry, []gac.Command, error) {
	b, err := parseBlock(e.game, e.start, lines)
	if err != nil {
		return nil, nil, err
	}
	var commands []gac.Command
	for _, step := range b.steps {
		if commands, err = step.AppendTo(commands); err != nil {
			return nil, nil, err
		}
		if len(commands) > gac.MaxCommands {
			return nil, nil, fmt.Errorf("a picture may have %d commands: draw the rest in another picture, and CALL that", gac.MaxCommands)
		}
	}
	return b.steps, commands, nil
}

func (e *Editor) adopt(v version, steps []entry, commands []gac.Command) {
	e.version = v
	e.steps = steps
	e.commands = commands
	e.drawn = min(e.drawn, len(steps))
	e.selected = min(e.selected, e.drawn-1)
}

// save checks a version, writes it, and makes it the present one.
func (e *Editor) save(next version) error {
	p, changed, err := e.reload()
	if err != nil {
		return err
	}
	if changed {
		return fmt.Errorf("picture %s has been changed in %s, so that is shown now and nothing was written",
			e.Name(), plaintext.Printable(filepath.Base(p.path)))
	}
	steps, commands, err := e.compile(next.lines)
	if err != nil {
		return err
	}
	if err := e.check(commands); err != nil {
		return err
	}
	if err := e.store.write(p, len(e.lines), next.lines); err != nil {
		return err
	}
	e.adopt(next, steps, commands)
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

// edit makes a change that can be undone.
func (e *Editor) edit(drawn, selected int, change func(*block)) error {
	b, err := parseBlock(e.game, e.start, e.lines)
	if err != nil {
		return err
	}
	change(&b)
	before := e.version
	next := version{b.lines(), drawn, selected}
	if slices.Equal(next.lines, before.lines) {
		return nil
	}
	if err := e.save(next); err != nil {
		return err
	}
	e.undone = append(e.undone[max(len(e.undone)+1-MaxUndo, 0):], before)
	e.redone = nil
	return nil
}

// names are those that the picture's file can use. A patch for a game with no source has none.
func (e *Editor) names() *game.Names {
	if e.game.Places == nil {
		return new(game.Names)
	}
	return &e.game.Names
}

// Add puts a step after those that are drawn, and selects it.
func (e *Editor) Add(step source.Step) error {
	return e.edit(e.drawn+1, e.drawn, func(b *block) { b.insert(e.drawn, step.Text(e.names())) })
}

// Change replaces the selected step.
func (e *Editor) Change(step source.Step) error {
	if e.selected == None {
		return nil
	}
	return e.edit(e.drawn, e.selected, func(b *block) { b.steps[e.selected].change(step, e.names()) })
}

// SetColour adds an INK, PAPER, BORDER, BRIGHT or FLASH. If the selected step is of that kind, it changes that instead.
func (e *Editor) SetColour(op gac.DrawOp, value int) error {
	step := source.Step{Op: op, Value: value}
	if e.selected != None && e.Step(e.selected).Op == op {
		return e.Change(step)
	}
	return e.Add(step)
}

// Read makes a step from a command as source text has it.
func (e *Editor) Read(text string) (source.Step, error) {
	tokens := tokensOf(text)
	if tokens == nil {
		return source.Step{}, errors.New("type a drawing command, such as LINE 0,48 255,175")
	}
	step, length, err := source.ReadStep(e.game, tokens)
	if err == nil && length < len(tokens) {
		err = fmt.Errorf("expected the end of the command, not %v", tokens[length])
	}
	return step, err
}

// Delete removes the selected step, and selects the one before.
func (e *Editor) Delete() error {
	if e.selected == None {
		return nil
	}
	return e.edit(e.drawn-1, e.selected-1, func(b *block) { b.remove(e.selected) })
}

// Reorder has the selected step drawn one place later, or with -1 earlier, if there is such a place.
func (e *Editor) Reorder(by int) error {
	to := e.selected + by
	if e.selected == None || to < 0 || to >= len(e.steps) {
		return nil
	}
	return e.edit(max(e.drawn, to+1), to, func(b *block) { b.swap(min(e.selected, to)) })
}

// CanUndo reports whether there is a change to take back.
func (e *Editor) CanUndo() bool { return len(e.undone) > 0 }

// CanRedo reports whether a change has been taken back.
func (e *Editor) CanRedo() bool { return len(e.redone) > 0 }

// Undo takes back the last change, if there is one.
func (e *Editor) Undo() error { return e.travel(&e.undone, &e.redone) }

// Redo makes again the last change that was taken back, if there is one.
func (e *Editor) Redo() error { return e.travel(&e.redone, &e.undone) }

func (e *Editor) travel(from, to *[]version) error {
	if len(*from) == 0 {
		return nil
	}
	last := len(*from) - 1
	before := e.version
	if err := e.save((*from)[last]); err != nil {
		return err
	}
	*from = (*from)[:last]
	*to = append(*to, before)
	return nil
}

// Game returns the game as it was last read. Its copy of this picture may be one change behind.
func (e *Editor) Game() *game.Game { return e.game }

// Number returns the picture's number.
func (e *Editor) Number() uint16 { return e.number }

// Name returns the picture's name, or else its number.
func (e *Editor) Name() string { return e.name }

// Path returns the file that changes go to.
func (e *Editor) Path() string { return e.start.File }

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
