package debug

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/session/steps"
)

// report says why a run has stopped and where, unless it failed.
func (d *Debugger) report(err error) error {
	d.showText()
	d.bar.Clear()
	if errors.As(err, &steps.Unmet{}) {
		d.showInstruction()
	}
	if err != nil {
		return err
	}
	for _, h := range d.hits {
		d.showHit(h)
	}
	onZ80 := func(h hit) bool { return h.point.match == nil }
	switch {
	case len(d.hits) == 0 || slices.ContainsFunc(d.hits, onZ80):
		d.showInstruction()
	case d.opcode.Condition.Index != 0 && d.hits[0].by == nil:
		// A person who steps through a condition has just seen it.
		stepping := d.hits[0].point.number == 0 && d.hits[0].what == ""
		justSeen := stepping && d.opcode.Offset > 0 && d.opcode.Condition == d.tables.shown
		d.showOpcode(!justSeen)
	}
	return nil
}

func (d *Debugger) showHit(h hit) {
	if h.point.number == 0 {
		if h.what != "" {
			d.printf("%s\n", h.what)
		}
		return
	}
	what := cmp.Or(h.what, h.point.text)
	if h.access != nil {
		d.access = *h.access
		if address, ok := d.lastInstruction(); ok {
			what += fmt.Sprintf(", by %s: %s", d.labelled(address), d.instructionText(d.shadow.m.Memory(), address))
		}
	}
	d.printf("Point %d: %s\n", h.point.number, what)
	if h.point.when != nil {
		if _, err := h.point.when(d.target); err != nil {
			d.printf("Its condition could not be worked out: %v.\n", err)
		}
	}
	switch {
	case h.by == nil:
	case h.by.Condition.Index == 0:
		d.printf("  by the engine, outside any condition\n")
	default:
		d.printf("  by %v in %s\n", h.by.Op, d.game().quote(h.by.Condition))
	}
}

// showOpcode shows the opcode that is about to run or running, with the stack that it finds.
func (d *Debugger) showOpcode(withCondition bool) {
	step := d.opcode
	if withCondition {
		d.printf("%s\n", d.game().quote(step.Condition))
		d.tables.shown = step.Condition
	}
	arrow := "=>"
	if d.dispatched != d.now() {
		arrow = "in"
	}
	d.printf("%s %-18s stack: %v%s\n", arrow, opcodeText(step.Instruction), step.Stack, d.operands(step))
}

func opcodeText(in gac.Instruction) string {
	if in.Op == gac.OpPush {
		return fmt.Sprintf("+%-3d push %d", in.Offset, in.Value)
	}
	return fmt.Sprintf("+%-3d %v", in.Offset, in.Op)
}

// operands says what the values that an opcode is about to take stand for.
func (d *Debugger) operands(step trace.Step) string {
	refs := step.Op.Info().Operands
	if len(refs) > len(step.Stack) {
		return ""
	}
	var notes []string
	for i, value := range step.Stack[len(step.Stack)-len(refs):] {
		if d.game().Describe(refs[i], int(value)) != "" {
			notes = append(notes, d.name(refs[i], int(value)))
		}
	}
	if len(notes) == 0 {
		return ""
	}
	return "  ; " + strings.Join(notes, ", ")
}

// ShowPlace prints the time, the instruction and the condition at which the machine stands.
func (d *Debugger) ShowPlace() {
	d.printf("Frame %d, T %d, at %s\n", d.m.Frames(), d.m.TState(), d.labelled(d.m.PC()))
	d.showInstruction()
	switch {
	case d.Engine == nil:
	case d.Engine.Waiting() != "":
		d.printf("%s\n", d.waiting())
	case d.opcode.Condition.Index != 0:
		d.showOpcode(true)
	}
}

func (d *Debugger) waiting() string { return describeEnd(d.Engine.Waiting(), "") }

// showText prints what the game has printed since this was last called.
func (d *Debugger) showText() {
	if d.Engine != nil {
		d.showPrinted(d.Engine.Pending().Text)
	}
}

func (d *Debugger) showTurn(r trace.Record) {
	d.showPrinted(r.Text)
	d.printed = 0
}

func (d *Debugger) showPrinted(text string) {
	if len(text) > d.printed {
		d.quoteText("", text[d.printed:])
	}
	d.printed = len(text)
}

// quoteText prints a game's text in the game's own lines, each after a bar.
func (d *Debugger) quoteText(indent, codes string) {
	for line := range strings.Lines(d.game().Charmap.Decode(codes)) {
		line = strings.TrimRight(line, " \n")
		if line != "" {
			d.printf("%s| %s\n", indent, line)
		}
	}
}
