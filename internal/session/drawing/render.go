package drawing

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/tracer"
	"github.com/zxgac/zxgac/internal/source"
)

// Pictures returns all the game's pictures, with this one as it is now.
func (e *Editor) Pictures() []gac.Picture { return e.picturesWith(e.commands) }

// picturesWith puts whatever a long traced picture cannot hold in a chain of others, as the compiler does.
func (e *Editor) picturesWith(commands []gac.Command) []gac.Picture {
	db := *e.game.DB
	db.Pictures = slices.Clone(db.Pictures)
	at := indexOf(e.game, e.number)
	for e.traced != nil && len(commands) > gac.MaxCommands {
		next := freeNumber(&db)
		call, _ := source.Step{Op: gac.DrawCall, Value: int(next)}.AppendTo(nil)
		db.Pictures[at].Commands = slices.Concat(commands[:tracer.PartLength], call)
		commands = commands[tracer.PartLength:]
		at = len(db.Pictures)
		db.Pictures = append(db.Pictures, gac.Picture{Number: next})
	}
	db.Pictures[at].Commands = commands
	if e.traced == nil {
		return db.Pictures
	}
	oldParts := tracingOf(e.game, e.number).Pictures[1:]
	return slices.DeleteFunc(db.Pictures, func(p gac.Picture) bool { return slices.Contains(oldParts, p.Number) })
}

// Size returns the bytes that the picture takes, without those that it calls.
func (e *Editor) Size() int { return tracer.Size(e.commands) }

// Mistakes says, by step, which fills leak or paint nothing. The tracer's fills are not judged.
func (e *Editor) Mistakes() map[int]string {
	if e.traced != nil && e.layer == Base {
		return nil
	}
	// A long picture is left whole, so that the indexes are those of its commands.
	pictures := slices.Clone(e.game.DB.Pictures)
	pictures[indexOf(e.game, e.number)].Commands = e.commands
	reasons := map[int]string{}
	for _, m := range picture.NewSet(pictures).FillMistakes([]uint16{e.number}) {
		if m.Picture == e.number {
			reasons[m.Index] = m.Reason
		}
	}
	byStep := map[int]string{}
	for i := range e.steps {
		if reason := reasons[e.starts[i]]; reason != "" {
			byStep[i] = reason
		}
	}
	return byStep
}

// Fault says what goes wrong when the engine draws the whole picture, or returns nil.
func (e *Editor) Fault() *picture.Fault { return picture.NewSet(e.Pictures()).Fault(e.number) }

// drawnSteps returns a copy of those on show.
func (e *Editor) drawnSteps() []source.Step { return stepsOf(e.steps[:e.drawn]) }

// appendSteps passes over a step that cannot be compiled, as one that is being dragged may be.
func appendSteps(commands []gac.Command, steps ...source.Step) []gac.Command {
	for _, step := range steps {
		if longer, err := step.AppendTo(commands); err == nil {
			commands = longer
		}
	}
	return commands
}

// commandsBefore returns those of all that is drawn before a step.
func (e *Editor) commandsBefore(step int) []gac.Command {
	return slices.Clip(e.commands[:e.starts[step]])
}

// render draws a count of the steps and then some others, as the engine would. The layer above comes after the last step.
func (e *Editor) render(count int, others ...source.Step) (screen *picture.Screen, border uint8) {
	commands := appendSteps(e.commandsBefore(count), others...)
	if e.drawn == len(e.steps) {
		commands = appendSteps(commands, e.above...)
	}
	return picture.NewSet(e.picturesWith(commands)).Render(e.number)
}

// Colours returns the operand of the last INK, PAPER, BRIGHT, FLASH and BORDER that is drawn, in this picture or one that
// it calls. All but the border have one from the start.
func (e *Editor) Colours() map[gac.DrawOp]int {
	const white = 7
	colours := map[gac.DrawOp]int{}
	visited := map[uint16]bool{}
	// Going backwards, the first of each kind counts, so no picture need be looked at twice.
	var search func(commands []gac.Command)
	search = func(commands []gac.Command) {
		for _, c := range slices.Backward(commands) {
			if _, found := colours[c.Op]; !found && c.Op.Size() == 1 {
				colours[c.Op] = int(c.Args[0])
			}
			if c.Op == gac.DrawCall && !visited[c.Target()] && indexOf(e.game, c.Target()) >= 0 {
				visited[c.Target()] = true
				search(e.game.DB.Pictures[indexOf(e.game, c.Target())].Commands)
			}
		}
	}
	search(e.commandsBefore(e.drawn))
	search([]gac.Command{{Op: gac.DrawInk}, {Op: gac.DrawPaper, Args: [4]uint8{white}}, {Op: gac.DrawBright}, {Op: gac.DrawFlash}})
	return colours
}
