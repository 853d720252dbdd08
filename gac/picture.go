package gac

import "fmt"

// MaxCommands is the most that one picture can hold.
const MaxCommands = 255

// Picture is a list of drawing commands. x runs from 0 to 255, and y upwards from 48 to 175.
type Picture struct {
	Number   uint16
	Commands []Command
	Slack    []byte // bytes of the record after the last command
}

// Command is one step of a picture.
type Command struct {
	Op DrawOp
	// Args holds Op.Size() bytes: a colour; x, y; x1, y1, x2, y2; or a picture's number, low byte first.
	Args [4]uint8
}

// Target returns the picture that a DrawCall draws.
func (c Command) Target() uint16 {
	return uint16(c.Args[0]) | uint16(c.Args[1])<<8
}

// String gives the command as source text writes it, such as "LINE 0,48 255,175".
func (c Command) String() string {
	switch a := c.Args; {
	case c.Op == DrawCall:
		return fmt.Sprintf("%v %d", c.Op, c.Target())
	case c.Op.Size() == 1:
		return fmt.Sprintf("%v %d", c.Op, a[0])
	case c.Op.Size() == 2:
		return fmt.Sprintf("%v %d,%d", c.Op, a[0], a[1])
	case c.Op.Size() == 4:
		return fmt.Sprintf("%v %d,%d %d,%d", c.Op, a[0], a[1], a[2], a[3])
	}
	return fmt.Sprintf("NOP %d", uint8(c.Op))
}

// DrawOp is the code of a drawing command. Codes 00 and 0A to 0F do nothing.
type DrawOp uint8

// The drawing commands.
const (
	DrawBorder  DrawOp = 0x01
	DrawPlot    DrawOp = 0x02
	DrawEllipse DrawOp = 0x03 // the centre, then a corner of the bounding box
	DrawFill    DrawOp = 0x04
	DrawBGFill  DrawOp = 0x05
	DrawShade   DrawOp = 0x06
	DrawCall    DrawOp = 0x07
	DrawRect    DrawOp = 0x08
	DrawLine    DrawOp = 0x09
	DrawInk     DrawOp = 0x10
	DrawPaper   DrawOp = 0x11
	DrawFlash   DrawOp = 0x12
	DrawBright  DrawOp = 0x13
)

var drawOps = [...]struct {
	name string
	size int
}{
	DrawBorder: {"BORDER", 1}, DrawPlot: {"PLOT", 2}, DrawEllipse: {"ELLIPSE", 4}, DrawFill: {"FILL", 2},
	DrawBGFill: {"BGFILL", 2}, DrawShade: {"SHADE", 2}, DrawCall: {"CALL", 2}, DrawRect: {"RECT", 4},
	DrawLine: {"LINE", 4}, DrawInk: {"INK", 1}, DrawPaper: {"PAPER", 1}, DrawFlash: {"FLASH", 1}, DrawBright: {"BRIGHT", 1},
}

// Valid reports whether the engine knows the code. Others send it into code that was not meant for them.
func (op DrawOp) Valid() bool { return int(op) < len(drawOps) }

// Size returns the number of operand bytes.
func (op DrawOp) Size() int {
	if !op.Valid() {
		return 0
	}
	return drawOps[op].size
}

func (op DrawOp) String() string {
	if op.Size() == 0 {
		return "NOP"
	}
	return drawOps[op].name
}
