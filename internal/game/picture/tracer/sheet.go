package tracer

import (
	"math/bits"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
)

// Within this package y counts rows from the top, and a cell's number is 32 times its row plus its column.
const (
	width   = picture.Width
	height  = picture.Height
	columns = width / 8
	rows    = height / 8
	cells   = columns * rows
)

func cellOf(x, y int) int       { return y>>3*columns + x>>3 }
func bitInCell(x, y int) uint64 { return 1 << (y&7*8 + x&7) }
func inside(x, y int) bool      { return uint(x) < width && uint(y) < height }

// onChequer reports whether SHADE sets a pixel.
func onChequer(x, y int) bool { return (x+y)&1 == 1 }

// bitmap has a bit for each pixel, the leftmost lowest.
type bitmap [height][width / 64]uint64

func (b *bitmap) at(x, y int) bool { return b[y][x>>6]>>(x&63)&1 != 0 }
func (b *bitmap) set(x, y int)     { b[y][x>>6] |= 1 << (x & 63) }

// cell returns the 64 pixels of a cell.
func (b *bitmap) cell(cell int) (pixels uint64) {
	word := cell % columns >> 3
	shift := cell & 7 * 8
	lines := (*[8][width / 64]uint64)(b[cell/columns*8:])
	for y := range lines {
		pixels |= lines[y][word] >> shift & 0xFF << (8 * y)
	}
	return pixels
}

// run returns the ends of the clear run that holds a clear pixel.
func (b *bitmap) run(x, y int) (left, right int) {
	row := &b[y]
	word := x >> 6
	before := row[word] & (1<<(x&63) - 1)
	for before == 0 && word > 0 {
		word--
		before = row[word]
	}
	left = word*64 + bits.Len64(before)
	word = x >> 6
	after := row[word] >> (x & 63) << (x & 63)
	for after == 0 && word < len(row)-1 {
		word++
		after = row[word]
	}
	return left, word*64 + bits.TrailingZeros64(after) - 1
}

// cellSet has a bit for each cell.
type cellSet [rows]uint32

func (s *cellSet) all(yield func(cell int) bool) {
	for row, members := range s {
		for ; members != 0; members &= members - 1 {
			if !yield(row*columns + bits.TrailingZeros32(members)) {
				return
			}
		}
	}
}

// shape is a command that draws: x and y, and for some a second x and y.
type shape struct {
	op   gac.DrawOp
	args [4]int
}

func (s shape) size() int { return 1 + s.op.Size() }

func (s shape) valid() bool { return inside(s.args[0], s.args[1]) && inside(s.args[2], s.args[3]) }

func (s shape) command() gac.Command {
	c := gac.Command{Op: s.op}
	for i := 0; i < s.op.Size(); i += 2 {
		c.Args[i] = uint8(s.args[i])
		c.Args[i+1] = uint8(picture.Top - s.args[i+1])
	}
	return c
}

// outline visits the pixels of a shape that is not a fill.
func (s shape) outline(visit func(x, y int)) {
	picture.Outline(s.command(), func(x, y int) { visit(x, picture.Top-y) })
}

// draw sets the pixels of a shape, and adds the cells that take its colours to a set.
func (b *bitmap) draw(s shape, touched *cellSet) {
	if !picture.IsFill(s.op) {
		s.outline(func(x, y int) {
			b.set(x, y)
			touched[y>>3] |= 1 << (x >> 3)
		})
		return
	}
	x, seed := s.args[0], s.args[1]
	if b.at(x, seed) {
		return
	}
	for y := seed; y >= 0 && !b.at(x, y); y-- {
		b.fillRun(s.op, x, y, touched)
	}
	for y := seed + 1; y < height && !b.at(x, y); y++ {
		b.fillRun(s.op, x, y, touched)
	}
}

func (b *bitmap) fillRun(op gac.DrawOp, x, y int, touched *cellSet) {
	left, right := b.run(x, y)
	touched[y>>3] |= uint32(2<<(right>>3) - uint64(1)<<(left>>3))
	if op == gac.DrawBGFill {
		return
	}
	pattern := ^uint64(0)
	if op == gac.DrawShade {
		pattern = 0xAAAAAAAAAAAAAAAA >> (y & 1)
	}
	b.setRun(y, left, right, pattern)
}

func (b *bitmap) setRun(y, left, right int, pattern uint64) {
	for word := left >> 6; word <= right>>6; word++ {
		b[y][word] |= pattern & (^uint64(0) << max(left-word*64, 0)) & (^uint64(0) >> max(word*64+63-right, 0))
	}
}

// pen is the INK, PAPER and BRIGHT in force.
type pen [3]uint8

// The parts of a pen.
const (
	ink = iota
	paper
	bright
)

// transparent, as a part of a pen, leaves that part of each cell as it is.
const transparent = 8

var (
	firstPen = pen{ink: 0, paper: 7, bright: 0}
	penOps   = [...]gac.DrawOp{ink: gac.DrawInk, paper: gac.DrawPaper, bright: gac.DrawBright}
)

// changeSize is the bytes of an INK, a PAPER or a BRIGHT.
const changeSize = 2

// attribute is the colours of a cell, as the Spectrum holds them.
type attribute uint8

// colour returns the number in ula.Palette of the ink or the paper.
func (a attribute) colour(part int) uint8 { return uint8(a>>(3*part)&7 | a>>6<<3) }

// masks returns the bits of an attribute that a pen keeps, and those that it sets.
func (p pen) masks() (keep, set attribute) {
	for part, field := range [...]attribute{ink: 0x07, paper: 0x38, bright: 0x40} {
		if p[part] == transparent {
			keep |= field
		} else {
			set |= attribute(p[part]) << (3 * part)
		}
	}
	return keep, set
}

// stroke is a shape in its colours.
type stroke struct {
	shape
	pen pen
	// trail saves working out an outline each time that it is drawn. It is nil for a fill.
	trail *trail
}

type trail struct {
	words   []trailWord
	touched cellSet
}

type trailWord struct {
	y, word uint8
	pixels  uint64
}

func newStroke(s shape, p pen) stroke {
	if picture.IsFill(s.op) {
		return stroke{shape: s, pen: p}
	}
	t := new(trail)
	s.outline(func(x, y int) {
		if n := len(t.words); n == 0 || t.words[n-1].y != uint8(y) || t.words[n-1].word != uint8(x>>6) {
			t.words = append(t.words, trailWord{y: uint8(y), word: uint8(x >> 6)})
		}
		t.words[len(t.words)-1].pixels |= 1 << (x & 63)
		t.touched[y>>3] |= 1 << (x >> 3)
	})
	return stroke{s, p, t}
}

// sheet is a picture in a form that is quicker to draw on and to compare than the Spectrum's screen.
type sheet struct {
	pixels     bitmap
	attributes [cells]attribute
}

func blankSheet() (s sheet) {
	_, set := firstPen.masks()
	for cell := range s.attributes {
		s.attributes[cell] = set
	}
	return s
}

func (s *sheet) draw(strokes ...stroke) {
	for i := range strokes {
		k := &strokes[i]
		var touched cellSet
		if k.trail == nil {
			s.pixels.draw(k.shape, &touched)
		} else {
			touched = k.trail.touched
			for _, w := range k.trail.words {
				s.pixels[w.y][w.word] |= w.pixels
			}
		}
		keep, set := k.pen.masks()
		for cell := range touched.all {
			s.attributes[cell] = s.attributes[cell]&keep | set
		}
	}
}

// differences returns the cells in which two sheets differ.
func (s *sheet) differences(other *sheet) (set cellSet) {
	for row := range rows {
		var changed [width / 64]uint64
		for y := row * 8; y < row*8+8; y++ {
			for word := range changed {
				changed[word] |= s.pixels[y][word] ^ other.pixels[y][word]
			}
		}
		mine := (*[columns]attribute)(s.attributes[row*columns:])
		theirs := (*[columns]attribute)(other.attributes[row*columns:])
		if changed == [width / 64]uint64{} && *mine == *theirs {
			continue
		}
		for column := range columns {
			if uint8(changed[column>>3]>>(column&7*8)) != 0 || mine[column] != theirs[column] {
				set[row] |= 1 << column
			}
		}
	}
	return set
}

// commandsOf gives each stroke's command, after any that change the colours.
func commandsOf(strokes []stroke) (commands []gac.Command) {
	current := firstPen
	for _, k := range strokes {
		for part, value := range k.pen {
			if value != current[part] {
				commands = append(commands, gac.Command{Op: penOps[part], Args: [4]uint8{value}})
			}
		}
		current = k.pen
		commands = append(commands, k.command())
	}
	return commands
}

// sizeOf is Size(commandsOf(strokes)), without making the commands.
func sizeOf(strokes []stroke) int {
	size := picture.HeaderSize
	count := len(strokes)
	current := firstPen
	for i := range strokes {
		for part, value := range strokes[i].pen {
			if value != current[part] {
				size += changeSize
				count++
			}
		}
		current = strokes[i].pen
		size += strokes[i].size()
	}
	return size + overflowSize(count)
}
