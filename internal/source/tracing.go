package source

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture/raster"
	"github.com/zxgac/zxgac/internal/game/picture/tracer"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

var tracings memo[recipe[tracer.Options], outcome[tracer.Tracing]]

// atFrom reports whether the name of an image to trace comes next. Anywhere else, "from" may be a name.
func (c *cursor) atFrom() bool { return c.peek().Is("from") && c.ahead(1).Kind == syntax.Text }

// traceOptions reads any of the options of a tracing that come next.
func (c *cursor) traceOptions() tracer.Options {
	options := tracer.Options{Budget: tracer.DefaultBudget}
	for {
		switch {
		case c.accept("budget"):
			options.Budget = c.number("the budget", tracer.MinBudget, tracer.MaxBudget)
		case c.accept("crop"):
			options.Crop = true
		default:
			return options
		}
	}
}

// tracedPicture handles: picture cave from "cave.png" budget 800 crop. Any commands under it are drawn afterwards.
func (c *compiler) tracedPicture(s *statement) {
	args := s.rest
	args.next()
	path := args.pathWithOptions()
	at := args.last
	options := args.traceOptions()
	if args.more() {
		args.expected("budget, crop or the end of the line", args.peek(), "budget", "crop")
	}
	if args.failed {
		return
	}
	label := strconv.Itoa(s.number)
	if s.name.Kind == syntax.Word && !s.borrows() {
		label = strings.ToLower(s.name.Text)
	}
	d, likeness, err := c.tracing(label, path, options, s.Pos())
	if err != nil {
		args.fail(at, "%v", err)
		return
	}
	c.addCommands(&d, s.Body)
	if len(d.commands) > MaxTracedCommands {
		args.fail(at, "a traced picture may have %d commands, and this has %d", MaxTracedCommands, len(d.commands))
		return
	}
	c.game.Tracings = append(c.game.Tracings, game.Tracing{
		Pictures: c.putInParts(s, d), Image: path, Size: tracer.Size(d.commands), Budget: options.Budget, Likeness: likeness,
	})
}

// tracing returns the commands for an image: those in the traced file, or else new ones, which are added to it.
func (c *compiler) tracing(label, path string, options tracer.Options, pos game.Pos) (d drawing, likeness int, err error) {
	file, err := c.openImage(path)
	if err != nil {
		return d, 0, err
	}
	kept := c.tracedFile()
	if entry := kept.find(label, recipe[tracer.Options]{file.digest, options}); entry != nil {
		c.addCommands(&d, entry.Body)
		return d, entry.likeness, nil
	}
	if err := c.ctx.Err(); err != nil {
		return d, 0, err
	}
	result, err := made(c, &tracings, file, options, func(data []byte) (tracer.Tracing, error) {
		img, err := raster.Decode(data)
		if err != nil {
			return tracer.Tracing{}, err
		}
		c.showTracing()
		return tracer.Trace(img, options), nil
	})
	if err != nil {
		return d, 0, err
	}
	kept.add(label, recipe[tracer.Options]{file.digest, options}, result)
	return drawing{slices.Clone(result.Commands), slices.Repeat([]game.Pos{pos}, len(result.Commands))}, result.Likeness, nil
}

// showTracing shows how many of the pictures with images have been dealt with.
func (c *compiler) showTracing() {
	if c.bar == nil {
		c.bar = c.progress.Start("Tracing")
	}
	var total int64
	for _, s := range c.statements {
		if s.Keyword == "picture" && syntax.HasText(s.Head) {
			total++
		}
	}
	c.bar.Set(int64(len(c.game.Tracings)), total)
}

// putInParts stores a picture, with the commands that it cannot hold in a chain of others, and returns their numbers.
// Those are the highest that are free. No saved position depends on them, so the numbers file leaves them out.
func (c *compiler) putInParts(s *statement, d drawing) []uint16 {
	numbers := []uint16{uint16(s.number)}
	for len(d.commands) > gac.MaxCommands {
		next := game.Kinds[gac.RefPicture].LastFree
		for c.taken[gac.RefPicture][next] {
			next--
		}
		c.taken[gac.RefPicture][next] = true
		numbers = append(numbers, uint16(next))
		call := gac.Command{Op: gac.DrawCall, Args: [4]uint8{uint8(next), uint8(next >> 8)}}
		const n = tracer.PartLength
		c.putPicture(s, drawing{append(d.commands[:n:n], call), append(d.places[:n:n], s.Pos())})
		d = drawing{d.commands[n:], d.places[n:]}
		s = &statement{Statement: &syntax.Statement{Keyword: s.Keyword, Head: s.Head}, ref: s.ref, number: next}
	}
	c.putPicture(s, d)
	return numbers
}
