package info

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/media/pok"
)

// escapeControls escapes what JSON allows bare but a terminal would obey.
func escapeControls(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// printer keeps each line safe for a terminal.
type printer struct{ w *bufio.Writer }

func (p printer) line(format string, args ...any) {
	fmt.Fprintln(p.w, plaintext.Printable(fmt.Sprintf(format, args...)))
}

// WriteText writes the report for people.
func (r *Report) WriteText(w io.Writer) error {
	p := printer{bufio.NewWriter(w)}
	p.line("%s: %s", r.File, r.summary())
	if len(r.Blocks) > 0 {
		p.blocks(r.Blocks)
	}
	if len(r.Files) > 0 {
		p.files(r.Files)
	}
	if r.Snapshot != nil {
		p.snapshot(r.Snapshot)
	}
	if len(r.Trainers) > 0 {
		p.trainers(r.Trainers)
	}
	for _, program := range r.BASIC {
		p.program(program, r.Blocks)
	}
	for _, part := range r.Parts {
		p.part(part)
	}
	for _, position := range r.Positions {
		p.line("")
		p.line("Saved GAC position \"%s\"", position.Name)
		p.indented(position.Lines())
	}
	for _, note := range r.Notes {
		p.line("")
		p.line("Note: %s", note)
	}
	return p.w.Flush()
}

func (r *Report) summary() string {
	switch text := r.Format + " " + r.Kind; {
	case r.ROM != "":
		return r.ROM
	case r.Recording != nil:
		return fmt.Sprintf("%s by %q, %s, %s", text, r.Recording.Creator, plaintext.Count(r.Recording.Frames, "frame"), clock(r.Seconds))
	case len(r.Trainers) > 0:
		return "POK file, " + plaintext.Count(len(r.Trainers), "cheat")
	case r.Kind == "tape":
		return fmt.Sprintf("%s, %s, %s", text, plaintext.Count(len(r.Blocks), "block"), clock(r.Seconds))
	case r.Version != "":
		return text + ", version " + r.Version
	default:
		return text
	}
}

// clock gives minutes and seconds, as a tape counter does.
func clock(seconds float64) string {
	tenths := int(seconds*10 + 0.5)
	return fmt.Sprintf("%d:%02d.%d", tenths/600, tenths/10%60, tenths%10)
}

func (p printer) blocks(blocks []Block) {
	p.line("")
	p.line("Block  Length  Contents")
	for _, b := range blocks {
		length := ""
		if b.Seconds > 0 {
			length = clock(b.Seconds)
		}
		p.line("%5d %7s  %s", b.Number, length, b.Description)
	}
}

func (p printer) snapshot(s *Snapshot) {
	c := s.Registers
	machine := s.Machine
	for _, option := range []struct {
		on   bool
		text string
	}{{!s.Runnable, "which cannot be run here"}, {s.Issue2, "Issue 2"}, {s.LateTimings, "late timings"}, {s.Kempston, "Kempston joystick"}} {
		if option.on {
			machine += ", " + option.text
		}
	}
	state := map[bool]string{false: "interrupts off", true: "interrupts on"}[c.IFF1]
	if c.Halted {
		state += ", halted"
	}
	p.line("")
	p.line("%s", machine)
	p.line("  PC  %04X  SP  %04X  IX  %04X  IY  %04X", c.PC, c.SP, c.IX, c.IY)
	p.line("  AF  %04X  BC  %04X  DE  %04X  HL  %04X", c.AF, c.BC, c.DE, c.HL)
	p.line("  AF' %04X  BC' %04X  DE' %04X  HL' %04X", c.AltAF, c.AltBC, c.AltDE, c.AltHL)
	p.line("  I   %02X    R   %02X    IM %d, %s", c.I, c.R, c.IM, state)
	p.line("  Border %d, T-state %d", s.Border, s.TState)
	if s.ROM != "" {
		p.line("  Has its own ROM: %s", s.ROM)
	}
	if len(s.Devices) > 0 {
		p.line("  Plugged in: %s", strings.Join(s.Devices, ", "))
	}
	if s.LeftOut != "" {
		p.line("  Not emulated: %s", s.LeftOut)
	}
}

func (p printer) trainers(trainers []pok.Trainer) {
	p.line("")
	for i, t := range trainers {
		p.line("%3d  %s (%s)", i+1, t.Name, plaintext.Count(len(t.Pokes), "POKE"))
	}
}
