package picture

import (
	"image"
	"math/bits"

	"github.com/zxgac/zxgac/internal/base/memmap"
)

// The picture area, in the coordinates of BASIC's PLOT: y runs upwards.
const (
	Bottom = 48
	Top    = 175
)

// Area is the picture's pixels, in those coordinates.
var Area = image.Rect(0, Bottom, Width, Top+1)

const (
	screenRows   = 192
	rowBytes     = 32
	blackOnWhite = 0x38

	inkBits   = 0x07
	paperBits = 0x38
	brightBit = 0x40
	flashBit  = 0x80
)

// The operands of INK, PAPER, BRIGHT and FLASH that are not colours.
const (
	// Transparent keeps what each cell has.
	Transparent = 8
	// Contrast is for ink or paper: black or white, whichever shows.
	Contrast = 9
)

// canvas is a screen and the colours in force, which the ROM keeps as an attribute and a mask.
type canvas struct {
	screen        *Screen
	border        uint8
	attribute     byte
	keep          byte // the bits of a cell that drawing leaves alone
	contrastInk   bool
	contrastPaper bool
}

// clear blanks the picture area, which is the top two thirds of the screen.
func (c *canvas) clear() {
	clear(c.screen[:memmap.BitmapSize/3*2])
	paint(c.screen[memmap.BitmapSize:][:16*rowBytes], blackOnWhite)
	c.attribute = blackOnWhite
}

func paint(cells []byte, attribute byte) {
	for i := range cells {
		cells[i] = attribute
	}
}

// setBorder also recolours the text window under the picture.
func (c *canvas) setBorder(colour uint8) {
	c.border = colour & 7
	attribute := c.border << 3
	if c.border < 4 {
		attribute |= inkBits
	}
	paint(c.screen[memmap.BitmapSize+16*rowBytes:], attribute)
}

// setColour sets one field of the attribute, or leaves that field to each cell.
func (c *canvas) setColour(field, value byte) {
	if value >= Transparent {
		c.keep |= field
		return
	}
	c.keep &^= field
	c.attribute = c.attribute&^field | value<<bits.TrailingZeros8(field)
}

// row returns the pixels and the attributes of a screen row, counted from the top.
func (c *canvas) row(row uint8) (pixels, cells []byte) {
	r := int(row)
	return c.screen[r&0xC0<<5|r&7<<8|r&0x38<<2:][:rowBytes], c.screen[memmap.BitmapSize+r/8*rowBytes:][:rowBytes]
}

// inked reports whether a pixel is set.
func (c *canvas) inked(x, y int) bool {
	pixels, _ := c.row(uint8(Top - y))
	return pixels[x>>3]&(0x80>>(x&7)) != 0
}

func (c *canvas) plot(x, y int) {
	pixels, cells := c.row(uint8(Top - y))
	pixels[x>>3] |= 0x80 >> (x & 7)
	cell := cells[x>>3]&c.keep | c.attribute&^c.keep
	if c.contrastPaper {
		cell &^= paperBits
		if cell&0x04 == 0 {
			cell |= paperBits
		}
	}
	if c.contrastInk {
		cell &^= inkBits
		if cell&0x20 == 0 {
			cell |= inkBits
		}
	}
	cells[x>>3] = cell
}

// pattern holds the pixels that a fill sets on even and on odd y.
type pattern [2]byte

var (
	solid      = pattern{0xFF, 0xFF}
	background = pattern{0x00, 0x00}
	shaded     = pattern{0xAA, 0x55}
)

// fill is not a flood fill: it paints the clear runs that cross the seed's column, upwards and then downwards.
// Its y is a byte that wraps, as the engine's does.
func (c *canvas) fill(x, seed uint8, p pattern) {
	if !c.fillRun(x, seed, p) {
		return
	}
	for y := seed + 1; y <= Top && c.fillRun(x, y, p); {
		y++
	}
	for y := seed - 1; y >= Bottom && c.fillRun(x, y, p); {
		y--
	}
}

// fillRun paints the clear run that holds a point, and reports whether there is one.
func (c *canvas) fillRun(x, y uint8, p pattern) bool {
	if Top-y >= screenRows {
		return false
	}
	pixels, cells := c.row(Top - y)
	at, bit := int(x>>3), x&7
	if pixels[at]&(0x80>>bit) != 0 {
		return false
	}
	// Find the nearest set pixel on each side, a byte at a time.
	first, before := at, pixels[at]&^(0xFF>>bit)
	for before == 0 && first > 0 {
		first--
		before = pixels[first]
	}
	last, after := at, pixels[at]&(0xFF>>bit)
	for after == 0 && last < rowBytes-1 {
		last++
		after = pixels[last]
	}
	for i := first; i <= last; i++ {
		run := byte(0xFF)
		if i == first {
			run &^= 0xFF << bits.TrailingZeros8(before)
		}
		if i == last {
			run &^= 0xFF >> bits.LeadingZeros8(after)
		}
		if run != 0 {
			pixels[i] |= run & p[y&1]
			cells[i] = cells[i]&c.keep | c.attribute&^c.keep
		}
	}
	return true
}
