package drawing

import (
	"errors"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// edit makes a change that can be undone.
func (e *Editor) edit(drawn, selected int, change func(*block)) error {
	b := e.block
	b.steps = slices.Clone(b.steps)
	change(&b)
	before := e.version
	next := version{lines: b.text(), drawn: drawn, selected: selected}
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

func (e *Editor) hasSource() bool { return e.game.Places != nil }

// names are those that the picture's file can use. A patch for a game with no source has none.
func (e *Editor) names() *game.Names {
	if !e.hasSource() {
		return new(game.Names)
	}
	return &e.game.Names
}

// Add puts a step after those that are drawn, and selects it.
func (e *Editor) Add(step source.Step) error {
	return e.edit(e.drawn+1, e.drawn, func(b *block) { b.insert(e.drawn, entry{text: step.Text(e.names())}) })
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

// AddTyped is Add for commands as source text has them. Their constants and comments are kept.
func (e *Editor) AddTyped(text string) error {
	if _, problems := syntax.Lex("", text, 1); len(problems) > 0 {
		return errors.New(problems[0].Message)
	}
	typed, err := parseBlock(e.game, game.Pos{}, strings.Split("picture 1\n"+text, "\n"))
	if err != nil {
		return errors.Unwrap(err)
	}
	if len(typed.steps) == 0 || len(typed.tail) > 0 {
		return errors.New("type a drawing command, such as LINE 0,48 255,175")
	}
	drawn := e.drawn + len(typed.steps)
	return e.edit(drawn, drawn-1, func(b *block) {
		for i, step := range typed.steps {
			if !e.hasSource() {
				step.text = step.Text(e.names())
			}
			b.insert(e.drawn+i, step)
		}
	})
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
