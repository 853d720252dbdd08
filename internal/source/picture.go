package source

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

var colours = []string{"black", "blue", "red", "magenta", "green", "cyan", "yellow", "white", "transparent", "contrast"}

var drawOps, drawNames = func() (map[string]gac.DrawOp, []string) {
	ops := map[string]gac.DrawOp{}
	names := []string{}
	for op := gac.DrawOp(0); op.Valid(); op++ {
		if op == 0 || op.Size() > 0 {
			ops[op.String()] = op
			names = append(names, op.String())
		}
	}
	return ops, names
}()

func (c *compiler) picture(s *statement) {
	picture := gac.Picture{Number: uint16(s.number), Slack: c.stored(s)}
	lines := s.body
	if s.rest.more() {
		lines = append([][]token{s.rest.tokens}, lines...)
	}
	written := make([]game.Pos, 0, len(lines))
	picture.Commands = slices.Grow(picture.Commands, len(lines))
	for _, l := range lines {
		c.scratchTokens = c.expand(c.scratchTokens[:0], l)
		for args := (cursor{compiler: c, tokens: c.scratchTokens}); args.more() && !l[0].is("stored"); {
			at := args.peek().pos()
			for picture.Commands = args.drawing(picture.Commands); len(written) < len(picture.Commands); {
				written = append(written, at)
			}
		}
	}
	if !s.duplicate {
		c.places.Commands[s.number] = written
	}
	if !s.rest.failed {
		put(c, s, &c.game.DB.Pictures, picture, pictureNumber)
	}
}

// drawing appends one command. A LINE with more than two points gives a command for each stretch.
func (c *cursor) drawing(commands []gac.Command) []gac.Command {
	t := c.next()
	op, ok := drawOps[strings.ToUpper(t.text)]
	command := gac.Command{Op: op}
	switch {
	case !ok || t.kind != tokenWord:
		c.expected("a drawing command such as LINE", t, append(keywords(), drawNames...)...)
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
	for op == gac.DrawLine && c.peek().isNumber() {
		x, y := c.point()
		command.Args = [4]uint8{command.Args[2], command.Args[3], x, y}
		commands = append(commands, command)
	}
	return commands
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
	if i := slices.IndexFunc(colours, t.is); i >= 0 {
		c.next()
		return uint8(i)
	}
	if _, constant := c.game.Names.Number(gac.RefNumber, t.text); !constant && !t.isNumber() {
		c.expected("a colour", t, colours...)
	}
	return uint8(c.number("a colour", 0, 255))
}
