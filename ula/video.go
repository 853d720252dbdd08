package ula

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"

	"github.com/zxgac/zxgac/internal/base/memmap"
)

// The size of the picture, and where the paper lies in it.
const (
	Width     = 320
	Height    = 240
	PaperLeft = 32
	PaperTop  = 24

	columns       = Width / 8
	borderColumns = PaperLeft / 8
	paperColumns  = 32
)

// Screen is the display file and its attributes, as they lie in memory from 4000.
type Screen = [memmap.ScreenSize]byte

// PixelRow returns where a line of the paper, 0 to 191, starts in a [Screen].
func PixelRow(line int) int { return line&0xc0<<5 | line&7<<8 | line&0x38<<2 }

func attributeRow(line int) int { return memmap.BitmapSize + line>>3<<5 }

// Palette returns the colours by number: 0 to 7, then the same with BRIGHT.
func Palette() color.Palette {
	palette := make(color.Palette, 16)
	for n := range uint8(16) {
		level := uint8(0xd7)
		if n >= 8 { // bright
			level = 0xff
		}
		palette[n] = color.RGBA{R: n >> 1 & 1 * level, G: n >> 2 & 1 * level, B: n & 1 * level, A: 0xff}
	}
	return palette
}

// Picture draws a still screen, with flashing cells in their first phase.
func Picture(screen *Screen, border uint8) *image.Paletted {
	video := NewVideo(Early)
	video.CatchUp(FrameLength, screen, border)
	return video.Image()
}

// Video draws a frame lazily. Its owner calls [Video.CatchUp] before anything visible changes.
type Video struct {
	image   *image.Paletted
	colours *[256]cellColours
	// origin is when the beam is at the picture's top left.
	origin int
	// line and column are the next cell to draw.
	line, column int
}

// NewVideo returns a Video at the start of frame 0.
func NewVideo(timing Timing) *Video {
	return &Video{
		image:   image.NewPaletted(image.Rect(0, 0, Width, Height), Palette()),
		colours: &attributeColours[0],
		origin:  timing.firstPixel() - PaperTop*lineLength - borderColumns*cellLength,
	}
}

// Image returns the picture, which later frames draw over.
func (v *Video) Image() *image.Paletted { return v.image }

// StartFrame sends the beam back to the top. FLASH changes phase every 16 frames.
func (v *Video) StartFrame(number uint64) {
	v.line = 0
	v.column = 0
	v.colours = &attributeColours[number>>4&1]
}

// CatchUp draws every cell that the beam has left behind by time t.
func (v *Video) CatchUp(t int, screen *Screen, border uint8) {
	t -= v.origin
	line := t / lineLength
	column := min(t%lineLength/cellLength, columns)
	for end := min(line, Height); v.line < end; v.column = 0 {
		if top := v.line - PaperTop; v.column == 0 && top >= 0 && top < paperLines && top%8 == 0 && v.line+8 <= end {
			v.drawCharacterRow(screen, border)
			v.line += 8
		} else {
			v.draw(columns, screen, border)
			v.line++
		}
	}
	if v.line == line && line < Height && v.column < column {
		v.draw(column, screen, border)
		v.column = column
	}
}

// Due reports whether the byte at an offset in the screen shows on a line that the beam has
// reached by time t and that is not drawn yet. Only then must a write to it wait for a catch-up.
func (v *Video) Due(t, offset int) bool {
	lines := linesOfRow[uint8(offset>>5)]
	return int(lines.bottom) >= v.line && t >= v.origin+int(lines.top)*lineLength
}

// linesOfRow has the lines of the picture that each 32 bytes of a [Screen] show on.
var linesOfRow = func() (rows [256]struct{ top, bottom uint8 }) {
	for line := range paperLines {
		y := uint8(PaperTop + line)
		pixels, attributes := &rows[PixelRow(line)>>5], &rows[attributeRow(line)>>5]
		pixels.top, pixels.bottom = y, y
		attributes.top, attributes.bottom = y&^7, y|7
	}
	return rows
}()

// draw carries the present line on, up to a column.
func (v *Video) draw(to int, screen *Screen, border uint8) {
	row := (*[Width]byte)(v.image.Pix[v.line*Width:])
	edge := &borderRows[border&7]
	line := v.line - PaperTop
	if line < 0 || line >= paperLines {
		copy(row[v.column*8:to*8], edge[:])
		return
	}
	pixels := (*[paperColumns]byte)(screen[PixelRow(line):])
	attributes := (*[paperColumns]byte)(screen[attributeRow(line):])
	colours := v.colours
	if v.column == 0 && to == columns {
		drawWholeRow(row, edge, pixels, attributes, colours)
		return
	}
	x := v.column
	for ; x < min(to, borderColumns); x++ {
		*(*[8]byte)(row[x*8:]) = [8]byte(edge[:])
	}
	for ; x < min(to, borderColumns+paperColumns); x++ {
		n := uint(x-borderColumns) % paperColumns
		binary.LittleEndian.PutUint64(row[PaperLeft+n*8:], colours[attributes[n]].draw(pixels[n]))
	}
	for ; x < to; x++ {
		*(*[8]byte)(row[x*8:]) = [8]byte(edge[:])
	}
}

// drawWholeRow has constant bounds, which leave nothing to check.
func drawWholeRow(row, edge *[Width]byte, pixels, attributes *[paperColumns]byte, colours *[256]cellColours) {
	*(*[PaperLeft]byte)(row[:]) = [PaperLeft]byte(edge[:])
	*(*[PaperLeft]byte)(row[Width-PaperLeft:]) = [PaperLeft]byte(edge[:])
	for x := 0; x < paperColumns; x += 4 {
		cells := (*[32]byte)(row[PaperLeft+x*8:])
		binary.LittleEndian.PutUint64(cells[0:], colours[attributes[x]].draw(pixels[x]))
		binary.LittleEndian.PutUint64(cells[8:], colours[attributes[x+1]].draw(pixels[x+1]))
		binary.LittleEndian.PutUint64(cells[16:], colours[attributes[x+2]].draw(pixels[x+2]))
		binary.LittleEndian.PutUint64(cells[24:], colours[attributes[x+3]].draw(pixels[x+3]))
	}
}

// drawCharacterRow draws eight whole lines that share their attributes. This is the usual case.
func (v *Video) drawCharacterRow(screen *Screen, border uint8) {
	const lineApart = 256 // in the screen
	rows := (*[8 * Width]byte)(v.image.Pix[v.line*Width:])
	edge := [PaperLeft]byte(borderRows[border&7][:])
	for y := range 8 {
		*(*[PaperLeft]byte)(rows[y*Width:]) = edge
		*(*[PaperLeft]byte)(rows[y*Width+Width-PaperLeft:]) = edge
	}
	line := v.line - PaperTop
	pixels := (*[7*lineApart + paperColumns]byte)(screen[PixelRow(line):])
	attributes := (*[paperColumns]byte)(screen[attributeRow(line):])
	for x, attribute := range attributes {
		colours := v.colours[attribute]
		cell := (*[7*Width + 8]byte)(rows[PaperLeft+x*8:])
		binary.LittleEndian.PutUint64(cell[0*Width:], colours.draw(pixels[x+0*lineApart]))
		binary.LittleEndian.PutUint64(cell[1*Width:], colours.draw(pixels[x+1*lineApart]))
		binary.LittleEndian.PutUint64(cell[2*Width:], colours.draw(pixels[x+2*lineApart]))
		binary.LittleEndian.PutUint64(cell[3*Width:], colours.draw(pixels[x+3*lineApart]))
		binary.LittleEndian.PutUint64(cell[4*Width:], colours.draw(pixels[x+4*lineApart]))
		binary.LittleEndian.PutUint64(cell[5*Width:], colours.draw(pixels[x+5*lineApart]))
		binary.LittleEndian.PutUint64(cell[6*Width:], colours.draw(pixels[x+6*lineApart]))
		binary.LittleEndian.PutUint64(cell[7*Width:], colours.draw(pixels[x+7*lineApart]))
	}
}

var borderRows = func() (rows [8][Width]byte) {
	for colour := range rows {
		copy(rows[colour][:], bytes.Repeat([]byte{byte(colour)}, Width))
	}
	return rows
}()

const eachByte = 0x0101010101010101

// cellColours holds eight pixels of paper, and the bits to flip to make them ink.
type cellColours struct{ paper, toInk uint64 }

func (c cellColours) draw(pixels byte) uint64 { return c.paper ^ c.toInk&pixelMasks[pixels] }

// attributeColours goes by flash phase and attribute; pixelMasks has FF for each set pixel of a byte.
var attributeColours, pixelMasks = drawingTables()

func drawingTables() (colours [2][256]cellColours, masks [256]uint64) {
	for n := range uint64(256) {
		bright := n >> 3 & 8
		ink := (n&7 | bright) * eachByte
		paper := (n>>3&7 | bright) * eachByte
		colours[0][n] = cellColours{paper, paper ^ ink}
		colours[1][n] = cellColours{paper, paper ^ ink}
		if n&0x80 != 0 {
			colours[1][n].paper = ink
		}
		for pixel := range 8 {
			masks[n] |= n >> (7 - pixel) & 1 * 0xff << (8 * pixel)
		}
	}
	return colours, masks
}
