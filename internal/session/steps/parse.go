// Package steps is the language of `zxgac run`, which the debugger also speaks: steps that drive a Spectrum with no
// window. It reaches files only through Files.
package steps

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/session/symbols"
)

// Step is one parsed step.
type Step struct {
	// place says where it was written, for messages.
	place string
	do    action
}

type action func(*Runner) error

// Parser reads steps.
type Parser struct {
	Files   Files
	Symbols *symbols.Table
	// Debugger is needed only for assert and set.
	Debugger Debugger
}

// parsers turns each step's argument, the rest of its line, into what the step does.
func (p Parser) parsers() map[string]func(argument string) (action, error) {
	return map[string]func(argument string) (action, error){
		"wait": parseWait, "until": parseUntil, "expect": parseExpect, "reach": p.parseReach,
		"type": parseType, "key": parseKey, "hold": parseHold, "release": parseRelease, "joystick": parseJoystick,
		"tape": parseTape, "record": parseRecord, "seek": parseSeek,
		"poke": p.parsePoke, "pokes": parsePokes, "peek": p.parsePeek, "patch": parsePatch,
		"load": p.parseLoad, "set": p.parseSet, "assert": p.parseAssert, "compare": p.parseCompare,
		"screenshot": parseScreenshot, "save": parseSave,
		"text":  bare((*Runner).PrintText),
		"play":  bare(func(r *Runner) error { r.machine.PlayTape(); return nil }),
		"stop":  bare(func(r *Runner) error { r.machine.StopTape(); return nil }),
		"reset": bare(func(r *Runner) error { r.machine.Reset(); return nil }),
		"nmi":   bare(func(r *Runner) error { r.machine.NMI(); return nil }),
	}
}

func bare(do action) func(string) (action, error) {
	return func(argument string) (action, error) {
		if argument != "" {
			return nil, fmt.Errorf("nothing may follow it, but %q does", argument)
		}
		return do, nil
	}
}

// outputKinds has the steps whose argument is a file to write.
var outputKinds = map[string]media.Kind{"screenshot": media.Screen, "save": media.Snapshot, "record": media.Tape}

// Parse reads one step from its name, in lower case, and its argument.
func (p Parser) Parse(name, argument string) (Step, error) {
	parse, known := p.parsers()[name]
	if !known {
		return Step{}, p.unknownStep(name)
	}
	if kind, writes := outputKinds[name]; writes {
		if argument == "" {
			return Step{}, errNoFile
		}
		if err := p.Files.CheckOutput(argument, kind); err != nil {
			return Step{}, err
		}
	}
	switch name {
	case "tape", "patch":
		p.Files.ExpectInput(argument)
	case "pokes":
		_, path := split(argument)
		p.Files.ExpectInput(path)
	}
	do, err := parse(argument)
	return Step{place: name, do: do}, err
}

// ParseAt reads the line of one step. place names it in messages, as "step 2" or "boot.txt:7".
func (p Parser) ParseAt(place, line string) (Step, error) {
	written, argument := split(line)
	name := strings.ToLower(written)
	if p.parsers()[name] == nil {
		return Step{}, fmt.Errorf("%s: %w", place, p.unknownStep(written))
	}
	place += ": " + name
	step, err := p.Parse(name, argument)
	if err != nil {
		return Step{}, fmt.Errorf("%s: %w", place, err)
	}
	step.place = place
	return step, nil
}

func (p Parser) unknownStep(name string) error {
	return fmt.Errorf("there is no step %.40q; the steps are %s", name, strings.Join(slices.Sorted(maps.Keys(p.parsers())), ", "))
}

// split parts a step's name from its argument. Only type keeps white space at the end, since that is keys too.
func split(line string) (name, argument string) {
	line = strings.TrimLeftFunc(line, unicode.IsSpace)
	end := strings.IndexFunc(line, unicode.IsSpace)
	if end < 0 {
		return line, ""
	}
	name = line[:end]
	argument = strings.TrimSpace(line[end:])
	switch {
	case !strings.EqualFold(name, "type"):
		return name, argument
	case argument == "":
		_, separator := utf8.DecodeRuneInString(line[end:])
		return name, line[end+separator:]
	}
	return name, strings.TrimLeft(line[end:], " \t\u00a0")
}

// ParseScript reads a step from each line that is not blank or a # comment.
func (p Parser) ParseScript(name, text string) ([]Step, error) {
	var steps []Step
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		step, err := p.ParseAt(fmt.Sprintf("%s:%d", name, i+1), line)
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	return steps, nil
}
