package debug

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/game"
)

type command struct {
	// name and alias are what is typed, and usage what may follow.
	name, alias, usage string
	summary, detail    string
	// repeats is set if an empty line does it again.
	repeats bool
	do      func(*Debugger, string) error
}

type group struct {
	title    string
	commands []command
}

func groups() []group {
	return []group{
		{"Running", runningCommands()}, {"Stopping", stoppingCommands()}, {"The Z80", machineCommands()},
		{"The game", gameCommands()}, {"As in zxgac run", stepCommands()},
		{"Others", []command{
			{name: "help", alias: "?", usage: "[COMMAND|expressions]", summary: "list the commands, or explain one", do: (*Debugger).help},
			{name: "quit", alias: "q", summary: "leave, as Ctrl-D does", do: func(*Debugger, string) error { return ErrQuit }},
		}},
	}
}

func runningCommands() []command {
	return []command{
		{name: "step", alias: "s", usage: "[N]", summary: "run one instruction, or N", repeats: true, do: (*Debugger).step,
			detail: "Taking an interrupt is a step, and so is each cycle of a HALT and each block that a tape trap loads."},
		{name: "next", alias: "n", usage: "[N]", summary: "step over calls, repeats, HALT and interrupts", repeats: true, do: (*Debugger).next},
		{name: "out", summary: "run until this routine returns", repeats: true, do: (*Debugger).stepOut},
		{name: "to", usage: "ADDRESS", summary: "run to an address", repeats: true, do: (*Debugger).runTo},
		{name: "continue", alias: "c", summary: "run until a point is hit, or the game wants input", repeats: true, do: (*Debugger).resume},
		{name: "frames", alias: "wait", usage: "[N]", summary: "run to the end of this frame, or of N", repeats: true, do: (*Debugger).frames},
		{name: "back", usage: "[WHAT] [N]", summary: "go back an instruction, or to an earlier stop", repeats: true, do: (*Debugger).back, detail: `
  back [N]            N instructions
  back opcode [N]     to an earlier opcode; likewise condition and fired
  back turn [N]       to an earlier prompt
  back break [N]      to an earlier hit of a point, even one that was set afterwards
Running on presses the same keys again, until you type something else. Changes made after that moment are undone.`},
		{name: "trace", usage: "[N [FILE]]", summary: "run N instructions, showing each with its T-states", repeats: true, do: (*Debugger).trace,
			detail: "Each line has the time at which the instruction began, and the registers that it left. A point ends the trace."},
	}
}

func stoppingCommands() []command {
	return []command{
		{name: "break", alias: "b", usage: "WHAT [if EXPR]", summary: "stop at an address, condition, message or room", do: addPoint("break", (*Debugger).readBreakpoint), detail: `
  break ADDRESS            before an instruction: break dispatch if [hl] == 0x2B
  break CONDITION          when it fires: high 2, low 14, room cave 1, line 40 or game.adv:40
  break condition          when any condition fires
  break reach CONDITION    at its start, whether or not it will fire
  break message [ID]       before it is printed
  break room [ID]          before it is described, on arrival or for LOOK
  break picture [ID]       before it is drawn
An ID is a number, or a name from the game's source.`},
		{name: "watch", alias: "w", usage: "WHAT [if EXPR]", summary: "stop after memory, a port or the game changes", do: addPoint("watch", (*Debugger).readWatchpoint), detail: `
  watch [write] FIRST[..LAST]       after a write to memory; also read, access (either) and change
  watch in|out|port [PORT]          after an IN, an OUT or either; a PORT below 256 matches the low byte
  watch marker|counter|object [ID]  when it changes or moves; with no ID, when any does
  watch room                        when the player moves
In a condition, address, value and old are those of the read or write: watch out 0xFE if value & 7 == 2`},
		{name: "points", summary: "list the breakpoints and watchpoints", do: (*Debugger).listPoints},
		{name: "delete", usage: "[N...]", summary: "remove points, or all of them", do: (*Debugger).deletePoints},
		{name: "disable", usage: "[N...]", summary: "switch points off", do: disablePoints(true)},
		{name: "enable", usage: "[N...]", summary: "switch them on again", do: disablePoints(false)},
	}
}

func machineCommands() []command {
	return []command{
		{name: "where", summary: "show the time, the instruction and the condition", do: func(d *Debugger, _ string) error { d.ShowPlace(); return nil }},
		{name: "registers", alias: "r", summary: "show the registers", do: (*Debugger).registers},
		{name: "memory", alias: "x", usage: "ADDRESS [COUNT]", summary: "show memory", do: (*Debugger).memory},
		{name: "search", usage: "[word] VALUE...", summary: "find bytes, words or text in memory", do: (*Debugger).search, detail: `
  search 0xCD 0x56 5          these bytes
  search word 0x5C00 1234     these words, low byte first
  search "Game over" 13       text, in the same letter case; its last character may have bit 7 set`},
		{name: "disassemble", alias: "d", usage: "[ADDRESS [COUNT]]", summary: "show instructions, with the engine's labels", do: (*Debugger).disassemble},
		{name: "stack", usage: "[N]", summary: "show the machine stack, and the calls on it", do: (*Debugger).stack},
		{name: "print", alias: "p", usage: "EXPR...", summary: "work out expressions", do: (*Debugger).print, detail: expressionHelp},
		{name: "assert", usage: "EXPR", summary: "fail a script unless an expression is true", do: (*Debugger).assert, detail: expressionHelp},
		{name: "set", usage: "NAME VALUE", summary: "change a register or the game's state", do: (*Debugger).set, detail: `
  set hl 0x8000, set pc = dispatch, set zf 1     any register or flag
  set marker ID set|reset
  set counter ID VALUE
  set object ID ROOM|here|carried|nowhere        the weight carried follows
  set room ROOM                                  moves the player, and describes nothing
  set score|turns|seed|weight|strength|verb|adverb|noun1|noun2|it VALUE`},
		{name: "poke", usage: "ADDRESS VALUE...", summary: "change memory", do: (*Debugger).poke},
		{name: "label", usage: "NAME [ADDRESS]", summary: "name an address", do: (*Debugger).addLabel},
		{name: "labels", usage: "[TEXT]", summary: "list the labels, or those that contain TEXT", do: (*Debugger).listLabels,
			detail: "With TEXT, it also looks among the ROM's entry points and the system variables."},
		{name: "symbols", usage: "FILE", summary: "read an assembler's symbol file, in place of any other", do: (*Debugger).readSymbols},
	}
}

func gameCommands() []command {
	return []command{
		{name: "enter", alias: "e", usage: "[LINE]", summary: "type a line, and run to the next prompt", do: (*Debugger).enter,
			detail: "It also answers QUIT's question and gives a file name. If a point is hit first, the line waits for continue."},
		{name: "into", alias: "i", usage: "[LINE]", summary: "type a line, and stop at its first opcode", do: (*Debugger).into},
		{name: "opcode", alias: "o", usage: "[N]", summary: "run to the next opcode, and show the stack", repeats: true, do: stepBy(opcodePoint)},
		{name: "condition", usage: "[N]", summary: "run to the start of the next condition", repeats: true, do: stepBy(conditionPoint)},
		{name: "fired", alias: "f", usage: "[N]", summary: "run to the next condition that fires", repeats: true, do: stepBy(firedPoint)},
		{name: "why", usage: "[-a] LINE", summary: "explain what a line would do, without doing it", do: (*Debugger).why, detail: `
It shows how each word is taken, whether an exit takes the command, which conditions fire, which test stops each
one that might have answered, and those that are never reached. With -a it shows every condition that is tried.`},
		{name: "state", usage: "[KIND ID]", summary: "show the room, objects, markers and counters", do: (*Debugger).showState,
			detail: "For just one: state room, state marker ID, state counter ID or state object ID."},
		{name: "list", alias: "l", usage: "[CONDITION|TABLE]", summary: "show a condition's opcodes, or a table", do: (*Debugger).list, detail: `
  list                                     the condition that is running
  list low 3, list room cave 1, list line 40
  list high, list low, list room cave      every condition of a table`},
	}
}

func stepCommands() []command {
	step := func(name, usage, summary string, effect stepEffect) command {
		return command{name: name, usage: usage, summary: summary, do: doStep(name, effect)}
	}
	return []command{
		step("type", "TEXT", `type on the keyboard; \n is ENTER`, runs),
		step("key", "CHORD", "press keys at once, such as CAPS+SPACE", runs),
		step("until", "TEXT", "run until the screen shows TEXT", runs),
		step("expect", "TEXT", "fail a script unless the screen shows TEXT", onlyLooks),
		step("text", "", "print the screen", onlyLooks),
		step("screenshot", "FILE", "write a .png or .scr", onlyLooks),
		step("compare", "FILE [DIFFERENCE]", "fail a script unless the screen is like a picture", onlyLooks),
		step("load", "FILE ADDRESS", "put a file's bytes in memory", changes),
		step("save", "FILE", "write a snapshot", onlyLooks),
		step("tape", "FILE", "insert a tape", changes),
		step("seek", "N", "wind the tape to block N", changes),
		step("play", "", "start the tape by hand", changes),
		step("stop", "", "stop the tape by hand", changes),
		step("record", "FILE", "send what the Spectrum saves to a tape", onlyLooks),
		step("joystick", "SWITCHES", "hold left, right, up, down, fire or none", changes),
		step("patch", "FILE|TEXT", "change the game's tables", changes),
		step("reset", "", "press the reset button", changes),
		{name: "nmi", summary: "make a non-maskable interrupt", do: (*Debugger).nmi},
	}
}

const expressionHelp = `
  Numbers     12, 0x5C00, $5C00, #5C00, 5C00h, %101, 'A'
  Labels      main.loop, LAST_K; in double quotes, one that looks like a register or a number
  Registers   a f b c d e h l af bc de hl, those with ', ix iy ixh ixl iyh iyl sp pc i r im iff1 iff2 memptr
  Flags       sf zf yf hf xf pf nf cf
  Memory      [ADDRESS] is a byte, and word(ADDRESS) a word
  Time        t (within the frame), frame, clock
  The game    marker(ID) counter(ID) object(ID) room turns seed weight strength verb adverb noun1 noun2 it
  Places      room(ID) carried nowhere, as in object(lamp) == room(cave)
  Operators   ! - ~   then   * / % & << >>   then   + - | ^   then   == != < <= > >=   then   &&   then   ||`

// commands is every command, in the order of the help. It is filled late because help is one of them.
var commands []command

func init() {
	for _, g := range groups() {
		commands = append(commands, g.commands...)
	}
}

// Names lists the commands, for completion.
func Names() (names []string) {
	for _, c := range commands {
		names = append(names, c.name)
	}
	return names
}

// findCommand takes a name, an alias, or the start of only one name.
func findCommand(name string) (command, error) {
	if i := slices.IndexFunc(commands, func(c command) bool { return c.name == name || c.alias == name }); i >= 0 {
		return commands[i], nil
	}
	switch longer := slices.DeleteFunc(Names(), func(full string) bool { return !strings.HasPrefix(full, name) }); {
	case len(longer) == 1:
		return findCommand(longer[0])
	case len(longer) > 1:
		return command{}, fmt.Errorf("%q could be %s", name, strings.Join(longer, " or "))
	}
	if hint := game.Suggest(name, Names()); hint != "" {
		return command{}, fmt.Errorf("there is no command %.40q%s", name, hint)
	}
	return command{}, fmt.Errorf("there is no command %.40q: help lists them, and enter gives a line to the game", name)
}

func (c command) line() string {
	names := c.name
	if c.alias != "" {
		names += ", " + c.alias
	}
	return fmt.Sprintf("%-32s %s", names+" "+c.usage, c.summary)
}

// Help lists the commands.
func Help() string {
	var text strings.Builder
	for _, g := range groups() {
		fmt.Fprintf(&text, "%s:\n", g.title)
		for _, c := range g.commands {
			fmt.Fprintf(&text, "  %s\n", c.line())
		}
	}
	return text.String()
}

func (d *Debugger) help(topic string) error {
	switch topic = strings.ToLower(topic); topic {
	case "":
		d.printf("%sAn empty line repeats a step, or shows more memory or instructions.\n", Help())
		return nil
	case "expressions":
		d.printf("%s\n", expressionHelp[1:])
		return nil
	}
	c, err := findCommand(topic)
	if err == nil {
		d.printf("%s\n", strings.TrimSpace(c.line()+"\n"+strings.TrimPrefix(c.detail, "\n")))
	}
	return err
}
