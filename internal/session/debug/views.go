package debug

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/z80"
)

const longestInstruction = 4

// Instruction is one line of a disassembly.
type Instruction struct {
	Address uint16
	Bytes   []byte
	// Label is the name of its address, if that has one.
	Label, Text string
	// Current is set if it runs next.
	Current bool
	// Point is the number of an enabled breakpoint on it, or 0.
	Point int
}

// String gives the line that the command disassemble prints.
func (in Instruction) String() string {
	mark := "  "
	if in.Current {
		mark = "=>"
	}
	return fmt.Sprintf("%s 0x%04X  %-11s  %s", mark, in.Address, fmt.Sprintf("% X", in.Bytes), in.Text)
}

func (in Instruction) next() uint16 { return in.Address + uint16(len(in.Bytes)) }

func (d *Debugger) instruction(address uint16) Instruction {
	in := Instruction{
		Address: address,
		Bytes:   d.bytesAt(address, z80.Disassemble(d.m.Memory(), address).Length),
		Label:   d.label(address),
		Text:    d.instructionText(d.m.Memory(), address),
		Current: address == d.m.PC(),
	}
	for _, p := range d.points {
		if p.address != nil && *p.address == address && !p.disabled {
			in.Point = p.number
		}
	}
	return in
}

// disassembly lists up to some instructions before an address, and some from it on. Code cannot be read backwards,
// so the former are a guess: the longest run that leads exactly to the address.
func (d *Debugger) disassembly(address uint16, before, from int) []Instruction {
	var list []Instruction
	for distance := before * longestInstruction; distance > 0 && list == nil; distance-- {
		left := distance
		for left > 0 {
			in := d.instruction(address - uint16(left))
			list = append(list, in)
			left -= len(in.Bytes)
		}
		if left != 0 {
			list = nil
		}
	}
	list = list[max(len(list)-before, 0):]
	for range from {
		in := d.instruction(address)
		list = append(list, in)
		address = in.next()
	}
	return list
}

func (d *Debugger) registerLines() []string {
	s := d.m.Registers()
	return []string{
		fmt.Sprintf("AF %04X  BC %04X  DE %04X  HL %04X  IX %04X  SP %04X  flags %s",
			s.AF, s.BC, s.DE, s.HL, s.IX, s.SP, flagLetters(byte(s.AF))),
		fmt.Sprintf("AF'%04X  BC'%04X  DE'%04X  HL'%04X  IY %04X  PC %04X  MEMPTR %04X",
			s.AltAF, s.AltBC, s.AltDE, s.AltHL, s.IY, s.PC, s.MemPtr),
		fmt.Sprintf("I %02X  R %02X  IM %d  IFF1 %d  IFF2 %d  frame %d  T %d",
			s.I, s.R, s.IM, truth(s.IFF1), truth(s.IFF2), d.m.Frames(), d.m.TState()),
	}
}

func (d *Debugger) memoryLines(address uint16, size, perRow int) (lines []string) {
	for row := range slices.Chunk(d.bytesAt(address, size), perRow) {
		text := slices.Clone(row)
		for i, b := range text {
			if b < ' ' || b > '~' {
				text[i] = '.'
			}
		}
		lines = append(lines, fmt.Sprintf("0x%04X  %-*s  %s", address, 3*perRow-1, fmt.Sprintf("% X", row), text))
		address += uint16(len(row))
	}
	return lines
}

// Point is a breakpoint or a watchpoint. The commands delete, disable and enable take its number.
type Point struct {
	Number   int
	Text     string
	Disabled bool
}

// String gives the line that the command points prints.
func (p Point) String() string {
	if p.Disabled {
		return fmt.Sprintf("%d: %s (disabled)", p.Number, p.Text)
	}
	return fmt.Sprintf("%d: %s", p.Number, p.Text)
}

// Points lists the breakpoints and watchpoints.
func (d *Debugger) Points() (list []Point) {
	for _, p := range d.points {
		list = append(list, Point{Number: p.number, Text: p.text, Disabled: p.disabled})
	}
	return list
}
