package source

import (
	"image"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

var colours = []string{"black", "blue", "red", "magenta", "green", "cyan", "yellow", "white", "transparent", "contrast"}

// MaxTracedCommands is the most in a traced picture. The pictures that hold them are within picture.SafeDepth.
const MaxTracedCommands = 3000

// drawing is a picture's commands, and where each is written.
type drawing struct {
	commands []gac.Command
	places   []game.Pos
}

func (c *compiler) picture(s *statement) {
	if s.rest.atFrom() {
		c.tracedPicture(s)
		return
	}
	lines := s.Body
	if s.rest.more() {
		lines = append([][]syntax.Token{s.rest.tokens}, lines...)
	}
	var d drawing
	c.addCommands(&d, lines)
	if !s.rest.failed {
		c.putPicture(s, d)
	}
}

func (c *compiler) addCommands(d *drawing, lines [][]syntax.Token) {
	d.commands = slices.Grow(d.commands, len(lines))
	d.places = slices.Grow(d.places, len(lines))
	for _, l := range lines {
		c.scratchTokens = syntax.Expand(c.scratchTokens[:0], l)
		for args := (cursor{compiler: c, tokens: c.scratchTokens}); args.more() && !l[0].Is("stored"); {
			at := args.peek().Pos()
			d.commands = args.drawing(d.commands)
			for len(d.places) < len(d.commands) {
				d.places = append(d.places, at)
			}
		}
	}
}

func (c *compiler) putPicture(s *statement, d drawing) {
	if !s.Duplicate {
		c.places.Commands[s.number] = d.places
	}
	put(c, s, &c.game.DB.Pictures, gac.Picture{Number: uint16(s.number), Commands: d.commands, Slack: c.stored(s)}, pictureNumber)
}

// drawing appends one command. A LINE with more than two points gives a command for each stretch.
func (c *cursor) drawing(commands []gac.Command) []gac.Command {
	t := c.next()
	if t.Is(syntax.Polygon) {
		return c.polygon(commands)
	}
	op, ok := t.DrawOp()
	command := gac.Command{Op: op}
	switch {
	case t.Is("from"):
		c.expected("an image's name in quotes", c.peek())
	case !ok:
		c.expected("a drawing command such as LINE", t, append(syntax.Keywords(), syntax.DrawNames()...)...)
	case op == gac.DrawCall:
		n := c.reference(gac.RefPicture, 0)
		command.Args[0] = uint8(n)
		command.Args[1] = uint8(n >> 8)
	case op.Size() == 0:
		command.Op = gac.DrawOp(c.number("the code", 0, int(gac.DrawInk)-1))
		if command.Op.Size() > 0 {
			c.fail(c.last, "the codes that do nothing are 0 and 10 to 15")
		}
	case op.Size() == 1:
		command.Args[0] = c.colour()
	default:
		for i := 0; i < op.Size(); i += 2 {
			command.Args[i], command.Args[i+1] = c.point()
		}
	}
	commands = append(commands, command)
	for op == gac.DrawLine && c.peek().IsNumber() {
		x, y := c.point()
		command.Args = [4]uint8{command.Args[2], command.Args[3], x, y}
		commands = append(commands, command)
	}
	return commands
}

// polygon appends the edges of a shape, and the fills that it needs among the commands so far.
func (c *cursor) polygon(commands []gac.Command) []gac.Command {
	keyword := c.last
	fill, corners := c.outline()
	if len(commands) > MaxTracedCommands {
		c.fail(keyword, "the picture already has %d commands, which is too many", len(commands))
	}
	if c.failed {
		return commands
	}
	shape, err := picture.Polygon(picture.Preview(commands), corners, fill)
	if err != nil {
		c.fail(keyword, "%v", err)
	}
	return append(commands, shape...)
}

// outline reads the kind of fill and the corners of a polygon.
func (c *cursor) outline() (gac.DrawOp, []image.Point) {
	fill := gac.DrawFill
	if op, _ := c.peek().DrawOp(); picture.IsFill(op) {
		c.next()
		fill = op
	}
	var corners []image.Point
	for c.startsPoint() {
		x, y := c.point()
		corners = append(corners, image.Pt(int(x), int(y)))
	}
	return fill, corners
}

// startsPoint reports whether a number or a constant comes next.
func (c *cursor) startsPoint() bool {
	t := c.peek()
	_, command := t.DrawOp()
	_, constant := c.game.Names.Number(gac.RefNumber, t.Text)
	return t.IsNumber() || (constant || c.mayBeInGame(t)) && !command
}

func (c *cursor) point() (x, y uint8) {
	x = uint8(c.number("x", 0, 255))
	c.accept(",")
	y = uint8(c.number("y", 0, 255))
	c.accept(",")
	return x, y
}

func (c *cursor) colour() uint8 {
	t := c.peek()
	if i := slices.IndexFunc(colours, t.Is); i >= 0 {
		c.next()
		return uint8(i)
	}
	if _, constant := c.game.Names.Number(gac.RefNumber, t.Text); !constant && !t.IsNumber() && !c.mayBeInGame(t) {
		c.expected("a colour", t, colours...)
	}
	return uint8(c.number("a colour", 0, 255))
}
