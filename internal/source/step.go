package source

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// Step is a drawing command as source text has it. A chain of lines is one step, and so is a polygon.
type Step struct {
	// Op is the kind of fill, in a polygon.
	Op        gac.DrawOp
	IsPolygon bool
	Points    []image.Point
	// Value is a colour, or the picture of a CALL.
	Value int
}

// ReadStep reads a step from the start of some tokens with the names of a game, and says how many tokens it has.
func ReadStep(g *game.Game, tokens []syntax.Token) (step Step, length int, err error) {
	c := cursor{compiler: newCompiler(nil, g), tokens: tokens}
	if c.accept(syntax.Polygon) {
		step.IsPolygon = true
		step.Op, step.Points = c.outline()
	} else {
		step = stepOf(c.drawing(nil))
	}
	if c.failed {
		return Step{}, 0, errors.New(c.errors[0].Message)
	}
	return step, len(tokens) - len(c.tokens), nil
}

// stepOf joins the commands that one keyword gave.
func stepOf(commands []gac.Command) Step {
	first := commands[0]
	step := Step{Op: first.Op}
	if first.Op == gac.DrawCall || first.Op.Size() < 2 {
		step.Value = int(first.Target())
		return step
	}
	step.Points = []image.Point{{int(first.Args[0]), int(first.Args[1])}}
	for _, c := range commands {
		if c.Op.Size() == len(c.Args) {
			step.Points = append(step.Points, image.Pt(int(c.Args[2]), int(c.Args[3])))
		}
	}
	return step
}

// AppendTo adds the commands that the step compiles to. A polygon's depend on those before it.
func (s Step) AppendTo(commands []gac.Command) ([]gac.Command, error) {
	switch {
	case s.IsPolygon:
		shape, err := picture.Polygon(picture.Preview(commands), s.Points, s.Op)
		return append(commands, shape...), err
	case len(s.Points) == 0:
		return append(commands, gac.Command{Op: s.Op, Args: [4]uint8{uint8(s.Value), uint8(s.Value >> 8)}}), nil
	case len(s.Points) == 1:
		return append(commands, gac.Command{Op: s.Op, Args: [4]uint8{uint8(s.Points[0].X), uint8(s.Points[0].Y)}}), nil
	}
	for i, to := range s.Points[1:] {
		from := s.Points[i]
		commands = append(commands, gac.Command{Op: s.Op, Args: [4]uint8{uint8(from.X), uint8(from.Y), uint8(to.X), uint8(to.Y)}})
	}
	return commands, nil
}

// Text writes the step as source text, with the names of colours and any name of a picture.
func (s Step) Text(names *game.Names) string {
	words := []string{s.Op.String()}
	switch {
	case s.IsPolygon && s.Op == gac.DrawFill:
		words = []string{syntax.Polygon}
	case s.IsPolygon:
		words = []string{syntax.Polygon, s.Op.String()}
	case len(s.Points) == 0:
		words = append(words, s.operand(names))
	}
	for _, p := range s.Points {
		words = append(words, fmt.Sprintf("%d,%d", p.X, p.Y))
	}
	return strings.Join(words, " ")
}

// ColourName returns the word for a colour from 0 to 9.
func ColourName(colour int) string { return colours[colour] }

func (s Step) operand(names *game.Names) string {
	isColour := s.Op == gac.DrawInk || s.Op == gac.DrawPaper || s.Op == gac.DrawBorder
	name := names.Name(gac.RefPicture, s.Value)
	switch {
	case isColour && s.Value < len(colours):
		return colours[s.Value]
	case s.Op == gac.DrawCall && game.IsIdentifier(name):
		return name
	case s.Op.Size() == 0:
		return strconv.Itoa(int(s.Op))
	}
	return strconv.Itoa(s.Value)
}
