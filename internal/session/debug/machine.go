package debug

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

const (
	memorySize  = 1 << 16
	bytesPerRow = 16
	// maxTraced instructions make a file of about a gigabyte.
	maxTraced = 10_000_000
)

// bytesAt returns memory that wraps at FFFF.
func (d *Debugger) bytesAt(address uint16, size int) []byte {
	bytes := make([]byte, size)
	for i := range bytes {
		bytes[i] = d.m.Memory()[address+uint16(i)]
	}
	return bytes
}

// listInstruction prints one line of a disassembly, and returns the address of the next.
func (d *Debugger) listInstruction(address uint16) uint16 {
	in := d.instruction(address)
	if in.Label != "" {
		d.printf("%s:\n", in.Label)
	}
	d.printf("%v\n", in)
	return in.next()
}

func (d *Debugger) showInstruction() {
	if d.m.Registers().Halted {
		d.printf("Halted, until an interrupt.\n")
	}
	d.listInstruction(d.m.PC())
}

// span reads `ADDRESS [COUNT]`.
func (d *Debugger) span(argument string, usual int64) (address uint16, size int, err error) {
	values, err := d.evaluateList(argument, 2)
	if err != nil {
		return 0, 0, err
	}
	values = append(values, usual)
	return uint16(values[0]), int(values[1]), cmp.Or(within(values[0], 0, memorySize-1), within(values[1], 1, memorySize))
}

func (d *Debugger) disassemble(argument string) error {
	address, size, err := d.span(cmp.Or(argument, "pc"), 12)
	if err != nil {
		return err
	}
	for range size {
		address = d.listInstruction(address)
	}
	d.repeat = fmt.Sprintf("disassemble %d %d", address, size)
	return nil
}

func (d *Debugger) memory(argument string) error {
	address, size, err := d.span(argument, 4*bytesPerRow)
	if err != nil {
		return err
	}
	d.printLines(d.memoryLines(address, size, bytesPerRow))
	d.repeat = fmt.Sprintf("memory %d %d", address+uint16(size), size)
	return nil
}

func (d *Debugger) printLines(lines []string) {
	for _, line := range lines {
		d.printf("%s\n", line)
	}
}

// binaryAfterAddress matches a poke whose % cannot be a remainder, since that would leave it no value.
var binaryAfterAddress = regexp.MustCompile(`^[^ ,]+ +%[01]+\b`)

func (d *Debugger) poke(argument string) error {
	if binaryAfterAddress.MatchString(argument) {
		argument = strings.NewReplacer(", %", ",%", " %", ",%").Replace(argument)
	}
	values, err := d.evaluateList(argument, maxTokens)
	if err != nil {
		return err
	}
	return doStep("poke", changes)(d, strings.Trim(fmt.Sprint(values), "[]"))
}

func flagLetters(f byte) string {
	letters := []byte("SZYHXPNC")
	for i := range letters {
		if f&(0x80>>i) == 0 {
			letters[i] = '-'
		}
	}
	return string(letters)
}

func (d *Debugger) registers(string) error {
	d.printLines(d.registerLines())
	return nil
}

// stack lists the machine stack, and marks each word that comes straight after a CALL.
func (d *Debugger) stack(argument string) error {
	words, err := count(cmp.Or(argument, "8"), memorySize/2)
	if err != nil {
		return err
	}
	for i := range uint16(words) {
		const callLength = 3
		address := d.m.Registers().SP + 2*i
		word, note := d.m.Word(address), ""
		if call := d.instructionText(d.m.Memory(), word-callLength); strings.HasPrefix(call, "CALL") {
			note = fmt.Sprintf("  after %s at %s", call, d.labelled(word-callLength))
		}
		d.printf("0x%04X  %04X%s\n", address, word, note)
	}
	return nil
}

func (d *Debugger) trace(argument string) error {
	number, path := cutWord(argument)
	instructions, err := count(cmp.Or(number, "20"), maxTraced)
	if err != nil {
		return err
	}
	if path == "" {
		d.bar = nil
		_, err := d.traceTo(&d.out, instructions)
		return d.report(err)
	}
	// What was traced before Ctrl-C is kept.
	var outcome error
	if err := d.runner.Files.Write(path, func(w io.Writer) error {
		instructions, outcome = d.traceTo(w, instructions)
		return nil
	}); err != nil {
		return err
	}
	d.printf("Wrote %s to %s.\n", plaintext.Count(instructions, "step"), path)
	return d.report(outcome)
}

// traceTo steps the machine and writes a line for each step, but only one for all the cycles of a HALT.
func (d *Debugger) traceTo(w io.Writer, instructions int) (lines int, err error) {
	fmt.Fprintln(w, "  frame     T  address  instruction              took  AF   BC   DE   HL   IX   IY   SP")
	err = d.stepEach(instructions, func() {
		before, frame, t, clock := d.m.Registers(), d.m.Frames(), d.m.TState(), d.m.Clock()
		text := d.instructionText(d.m.Memory(), before.PC)
		d.m.Step()
		for d.m.Registers().Halted && d.m.Frames() == frame && t >= longestInterrupt && len(d.hits) == 0 {
			d.m.Step()
		}
		label := d.label(before.PC)
		if d.tookInterrupt(before) {
			text, label = "(interrupt)", ""
		} else if before.Halted {
			text, label = "(halted)", ""
		}
		s := d.m.Registers()
		line := fmt.Sprintf("%7d %5d  0x%04X   %-23s %5d  %04X %04X %04X %04X %04X %04X %04X  %s",
			frame, t, before.PC, text, int64(d.m.Clock()-clock), s.AF, s.BC, s.DE, s.HL, s.IX, s.IY, s.SP, label)
		fmt.Fprintln(w, strings.TrimRight(line, " "))
		lines++
	})
	return lines, err
}

// longestInterrupt is the T-state by which a frame's interrupt has been taken, or missed.
const longestInterrupt = 36
