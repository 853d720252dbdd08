package drawing

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/source"
)

// Pictures returns all the game's pictures, with this one as it is now.
func (e *Editor) Pictures() []gac.Picture { return e.picturesWith(e.commands) }

func (e *Editor) picturesWith(commands []gac.Command) []gac.Picture {
	pictures := slices.Clone(e.game.DB.Pictures)
	pictures[indexOf(e.game, e.number)].Commands = commands
	return pictures
}

// Fault says what goes wrong when the engine draws the whole picture, or returns nil.
func (e *Editor) Fault() *picture.Fault { return picture.NewSet(e.Pictures()).Fault(e.number) }

// drawnSteps returns a copy of those on show.
func (e *Editor) drawnSteps() []source.Step {
	steps := make([]source.Step, e.drawn)
	for i := range steps {
		steps[i] = e.steps[i].Step
	}
	return steps
}

// commandsOf passes over a step that cannot be compiled, as one that is being dragged may be.
func commandsOf(steps []source.Step) (commands []gac.Command) {
	for _, step := range steps {
		if longer, err := step.AppendTo(commands); err == nil {
			commands = longer
		}
	}
	return commands
}

// render draws some steps in place of the picture's own, as the engine would.
func (e *Editor) render(steps []source.Step) (screen *picture.Screen, border uint8) {
	return picture.NewSet(e.picturesWith(commandsOf(steps))).Render(e.number)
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
	search(commandsOf(e.drawnSteps()))
	search([]gac.Command{{Op: gac.DrawInk}, {Op: gac.DrawPaper, Args: [4]uint8{white}}, {Op: gac.DrawBright}, {Op: gac.DrawFlash}})
	return colours
}
