// Package debugpanel makes the side panel's page about the debugger, whose commands are those of package debug.
package debugpanel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/internal/session/debug"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// panelColumns is about how many letters the narrowest panel has room for.
const panelColumns = 44

// How much is shown.
const (
	registersPerRow    = 4
	instructionsBefore = 2
	instructionsFrom   = 6
	memoryRows         = 4
	bytesPerRow        = 8
)

// Panel is a debugger on a machine, with its answers so far.
type Panel struct {
	*debug.Attached
	log log
	// waiting holds the commands that follow the one under way.
	waiting []string
	// memoryAt is an expression for the memory on show.
	memoryAt string
	// click takes the commands that a click on a row stands for, one to a line.
	click func(lines string)
}

// Attach breaks into a machine. It sets options.Out.
func Attach(target debug.FrontEnd, options debug.Options, click func(lines string)) *Panel {
	p := &Panel{memoryAt: "hl", click: click}
	options.Out = &p.log
	p.Attached = debug.Attach(target, options)
	return p
}

// Obey cancels any commands, and obeys these in turn.
func (p *Panel) Obey(lines ...string) {
	p.start(lines[0])
	p.waiting = lines[1:]
	p.startWaiting()
}

// Break cancels any commands.
func (p *Panel) Break() {
	p.waiting = nil
	p.Attached.Break()
}

// RunFrame is debug.Attached's, but goes on to the next command when one ends.
func (p *Panel) RunFrame() (frameEnded bool) {
	frameEnded = p.Attached.RunFrame()
	p.startWaiting()
	return frameEnded
}

func (p *Panel) startWaiting() {
	for len(p.waiting) > 0 && !p.Running() {
		// Only a line that is typed alone repeats the last command by being empty.
		if line := p.waiting[0]; strings.TrimSpace(line) != "" {
			p.start(line)
		}
		p.waiting = p.waiting[1:]
	}
}

func (p *Panel) start(line string) {
	p.log.add(tabpage.Row{Style: tabpage.Fixed, Text: "› " + line, Marked: true})
	p.Attached.Obey(line)
	if words := strings.Fields(strings.ToLower(line)); len(words) > 1 && (words[0] == "memory" || words[0] == "x") {
		p.showMemory(strings.Fields(line)[1:])
	}
}

// showMemory follows the address in a memory command's words, which may end with a count.
func (p *Panel) showMemory(words []string) {
	for _, address := range [][]string{words, words[:len(words)-1]} {
		expression := strings.Join(address, " ")
		if _, err := p.Address(expression); err == nil {
			p.memoryAt = expression
			return
		}
	}
}

// Page returns the registers, the instructions, some memory, the points and the answers.
func (p *Panel) Page() tabpage.Page {
	return tabpage.Page{
		Rows: slices.Concat(p.registerRows(), p.instructionRows(), p.memoryRows(), p.pointRows()),
		Log:  p.log.rows,
	}
}

func (p *Panel) registerRows() []tabpage.Row {
	const separator = "  "
	var rows []tabpage.Row
	for _, line := range p.Registers() {
		for registers := range slices.Chunk(strings.Split(line, separator), registersPerRow) {
			rows = append(rows, tabpage.Row{Style: tabpage.Fixed, Text: strings.Join(registers, separator)})
		}
	}
	return rows
}

func (p *Panel) instructionRows() []tabpage.Row {
	rows := []tabpage.Row{{Style: tabpage.Heading, Text: "Instructions", Value: "a click sets a breakpoint"}}
	for _, in := range p.Disassembly(instructionsBefore, instructionsFrom) {
		mark := ' '
		command := fmt.Sprintf("break 0x%04X", in.Address)
		if in.Point != 0 {
			mark = '●'
			command = fmt.Sprint("delete ", in.Point)
		}
		rows = append(rows, tabpage.Row{
			Style: tabpage.Fixed, Text: fmt.Sprintf("%c %04X  %-8X  %s", mark, in.Address, in.Bytes, in.Text),
			Value: in.Label, Marked: in.Current, Do: p.changePoint(command),
		})
	}
	return rows
}

func (p *Panel) memoryRows() []tabpage.Row {
	rows := []tabpage.Row{{Style: tabpage.Heading, Text: "Memory at " + p.memoryAt, Value: "change", Fill: "memory "}}
	address, err := p.Address(p.memoryAt)
	if err != nil {
		return append(rows, tabpage.Row{Style: tabpage.Error, Text: err.Error()})
	}
	for _, line := range p.Memory(address, memoryRows, bytesPerRow) {
		rows = append(rows, tabpage.Row{Style: tabpage.Fixed, Text: line})
	}
	return rows
}

func (p *Panel) pointRows() []tabpage.Row {
	rows := []tabpage.Row{{Style: tabpage.Heading, Text: "Breakpoints and watchpoints", Value: "add", Fill: "break "}}
	for _, point := range p.Points() {
		state, command := "on", "disable "
		if point.Disabled {
			state, command = "off", "enable "
		}
		rows = append(rows, tabpage.Row{
			Style: tabpage.Item, Label: strconv.Itoa(point.Number), Text: point.Text, Value: state,
			Do: p.changePoint(command + strconv.Itoa(point.Number)),
		})
	}
	return rows
}

// changePoint returns a click that does not stop a running machine, as a typed command would.
func (p *Panel) changePoint(command string) func() {
	return func() {
		if p.Running() {
			p.click(command + "\ncontinue")
			return
		}
		p.click(command)
	}
}
