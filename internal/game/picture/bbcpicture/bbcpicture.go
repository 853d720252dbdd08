// Package bbcpicture reads the pictures of GAC for the BBC Micro, and draws them exactly as its engine does.
package bbcpicture

import (
	"encoding/binary"
	"fmt"
)

// Size is the width and the height of a picture. Each pixel is twice as wide as it is high, and y runs upwards.
const Size = 128

// Limits on what CALLs may come to. The BBC's own stack allows less depth, and no real picture has a tenth of the steps.
const (
	MaxDepth      = 64
	MaxSteps      = 1 << 13 // of one picture
	MaxTotalSteps = 1 << 17 // of all of them
)

// Op is the code of a drawing command.
type Op uint8

// The commands. Any byte below firstOp ends a picture.
const (
	firstOp     Op = 0x80
	Line        Op = 0x81
	Ellipse     Op = 0x82 // the centre, then a point that gives the radii
	Fill        Op = 0x83
	firstPen    Op = 0x84
	lastPen     Op = 0x87
	Rectangle   Op = 0x88
	fillColours Op = 0x89
	call        Op = 0x8A
	Plot        Op = 0x8B
)

var operandSizes = map[Op]int{
	Line: 4, Ellipse: 4, Fill: 2, Rectangle: 4, fillColours: 2, call: 2, Plot: 2,
	firstPen: 0, firstPen + 1: 0, firstPen + 2: 0, lastPen: 0,
}

type command struct {
	op   Op
	args [4]uint8
}

func (c command) target() uint16 { return binary.LittleEndian.Uint16(c.args[:]) }

// colours reads the operands of fillColours, which hold a bit of the colour in each nibble.
func (c command) colours() [2]uint8 {
	colour := func(b uint8) uint8 { return b>>3&2 | b&1 }
	return [2]uint8{colour(c.args[0]), colour(c.args[1])}
}

func (c command) String() string {
	a := c.args
	switch c.op {
	case Line, Ellipse, Rectangle:
		name := map[Op]string{Line: "LINE", Ellipse: "ELLIPSE", Rectangle: "RECT"}[c.op]
		return fmt.Sprintf("%s %d,%d %d,%d", name, a[0], a[1], a[2], a[3])
	case Fill:
		return fmt.Sprintf("FILL %d,%d", a[0], a[1])
	case Plot:
		return fmt.Sprintf("PLOT %d,%d", a[0], a[1])
	case fillColours:
		return fmt.Sprintf("COLOURS %d %d", c.colours()[0], c.colours()[1])
	case call:
		return fmt.Sprintf("CALL %d", c.target())
	}
	return fmt.Sprintf("PEN %d", c.op-firstPen)
}

// Step is a command that draws, with the colours that are in force.
type Step struct {
	Op             Op
	X1, Y1, X2, Y2 uint8
	// Colours are the two that a fill alternates. For anything else, both are the pen.
	Colours [2]uint8
	// Picture is the number of the one that has the command.
	Picture uint16
}

// Picture is one record of a file of pictures.
type Picture struct {
	Number uint16
	// Palette gives each of the four colours, with red in bit 0, green in bit 1 and blue in bit 2.
	Palette [4]uint8
	// Steps is all that it draws, with that of the pictures which it calls.
	Steps []Step

	commands []command
}

// Listing has a line for the palette and for each command.
func (p *Picture) Listing() []string {
	lines := []string{fmt.Sprintf("PALETTE %d %d %d %d", p.Palette[0], p.Palette[1], p.Palette[2], p.Palette[3])}
	for _, c := range p.commands {
		lines = append(lines, c.String())
	}
	return lines
}

// Decode returns the pictures in stored order, each number once. It keeps what is readable of a broken one, and
// returns an error for each.
func Decode(data []byte) (pictures []*Picture, faults []error) {
	const headSize, paletteSize = 4, 2
	byNumber := map[uint16]*Picture{}
	for len(data) >= 2 && binary.LittleEndian.Uint16(data) != 0 {
		p := &Picture{Number: binary.LittleEndian.Uint16(data)}
		size := headSize
		if len(data) >= headSize {
			size += int(binary.LittleEndian.Uint16(data[2:]))
		}
		if size > len(data) || size < headSize+paletteSize {
			faults = append(faults, fmt.Errorf("picture %d has a wrong length, so it and any that follow are lost", p.Number))
			break
		}
		body := data[headSize:size]
		data = data[size:]
		if byNumber[p.Number] != nil {
			continue
		}
		p.Palette = [4]uint8{body[0] >> 4 & 7, body[0] & 7, body[1] >> 4 & 7, body[1] & 7}
		if err := p.readCommands(body[paletteSize:]); err != nil {
			faults = append(faults, fmt.Errorf("picture %d: %w", p.Number, err))
		}
		byNumber[p.Number] = p
		pictures = append(pictures, p)
	}
	return pictures, append(faults, expandAll(pictures, byNumber)...)
}

func (p *Picture) readCommands(data []byte) error {
	for len(data) > 0 && Op(data[0]) >= firstOp {
		c := command{op: Op(data[0])}
		size, known := operandSizes[c.op]
		switch {
		case !known:
			return fmt.Errorf("command %d has the unknown code 0x%02X", len(p.commands)+1, data[0])
		case size >= len(data):
			return fmt.Errorf("command %d runs past its end", len(p.commands)+1)
		}
		data = data[1+copy(c.args[:size], data[1:]):]
		p.commands = append(p.commands, c)
	}
	return nil
}

func expandAll(pictures []*Picture, byNumber map[uint16]*Picture) (faults []error) {
	const firstColour = 3
	total := MaxTotalSteps
	for _, p := range pictures {
		allowed := min(MaxSteps, total)
		e := expansion{byNumber: byNumber, pen: firstColour, left: allowed}
		whole := e.run(p, 0)
		p.Steps = e.steps
		total -= allowed - e.left
		switch {
		case whole:
		case total == 0:
			return append(faults, fmt.Errorf("the pictures take over %d steps, so those from picture %d on are not drawn", MaxTotalSteps, p.Number))
		default:
			faults = append(faults, fmt.Errorf("picture %d is cut short: its CALLs go over %d deep or take over %d steps", p.Number, MaxDepth, MaxSteps))
		}
	}
	return faults
}

// expansion follows a picture's calls and its changes of colour.
type expansion struct {
	byNumber map[uint16]*Picture
	pen      uint8
	fill     [2]uint8
	steps    []Step
	left     int
}

// run reports whether it got to the end. Every picture resets the fill's colours, and a caller gets nothing back.
func (e *expansion) run(p *Picture, depth int) bool {
	e.fill = [2]uint8{0, 2}
	for _, c := range p.commands {
		if e.left == 0 {
			return false
		}
		e.left--
		step := Step{c.op, c.args[0], c.args[1], c.args[2], c.args[3], [2]uint8{e.pen, e.pen}, p.Number}
		switch c.op {
		case Fill:
			step.Colours = e.fill
			e.steps = append(e.steps, step)
		case Line, Ellipse, Rectangle, Plot:
			e.steps = append(e.steps, step)
		case fillColours:
			e.fill = c.colours()
		case call:
			if called := e.byNumber[c.target()]; called != nil && (depth == MaxDepth || !e.run(called, depth+1)) {
				return false
			}
		default:
			e.pen = uint8(c.op - firstPen)
		}
	}
	return true
}
