// Package script drives a Spectrum with no window: the steps of `zxgac run`.
package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Step is one parsed step.
type Step struct {
	// place says where it was written, for messages.
	place string
	do    action
}

type action func(*Runner) error

// parsers turns each step's argument, the rest of its line, into what the step does.
var parsers = map[string]func(argument string) (action, error){
	"wait": parseWait, "until": parseUntil, "expect": parseExpect, "reach": parseReach,
	"type": parseType, "key": parseKey, "joystick": parseJoystick,
	"tape": parseTape, "record": parseRecord, "seek": parseSeek,
	"poke": parsePoke, "pokes": parsePokes, "peek": parsePeek, "patch": parsePatch,
	"screenshot": parseScreenshot, "save": parseSave,
	"text":  bare((*Runner).printText),
	"play":  bare(func(r *Runner) error { r.machine.PlayTape(); return nil }),
	"stop":  bare(func(r *Runner) error { r.machine.StopTape(); return nil }),
	"reset": bare(func(r *Runner) error { r.machine.Reset(); return nil }),
	"nmi":   bare(func(r *Runner) error { r.machine.NMI(); return nil }),
}

func bare(do action) func(string) (action, error) {
	return func(argument string) (action, error) {
		if argument != "" {
			return nil, fmt.Errorf("nothing may follow it, but %q does", argument)
		}
		return do, nil
	}
}

// Parse reads one step. place names it in messages, as "step 2" or "boot.txt:7".
func Parse(place, line string) (Step, error) {
	name, argument := split(line)
	parse, known := parsers[strings.ToLower(name)]
	if !known {
		return Step{}, fmt.Errorf("%s: there is no step %.40q; the steps are %s", place, name, strings.Join(slices.Sorted(maps.Keys(parsers)), ", "))
	}
	place += ": " + strings.ToLower(name)
	do, err := parse(argument)
	if err != nil {
		return Step{}, fmt.Errorf("%s: %w", place, err)
	}
	return Step{place, do}, nil
}

// split parts a step's name from its argument. Only type keeps white space at the end, since that is keys too.
func split(line string) (name, argument string) {
	line = strings.TrimLeftFunc(line, unicode.IsSpace)
	end := strings.IndexFunc(line, unicode.IsSpace)
	if end < 0 {
		return line, ""
	}
	name, argument = line[:end], strings.TrimSpace(line[end:])
	switch {
	case !strings.EqualFold(name, "type"):
		return name, argument
	case argument == "":
		_, separator := utf8.DecodeRuneInString(line[end:])
		return name, line[end+separator:]
	}
	return name, strings.TrimLeft(line[end:], " \t\u00a0")
}

// parseScript reads a step from each line that is not blank or a # comment.
func parseScript(name, text string) ([]Step, error) {
	var steps []Step
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		step, err := Parse(fmt.Sprintf("%s:%d", name, i+1), line)
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	return steps, nil
}

// Source is one step's text, or the name of a file of steps.
type Source struct {
	Text   string
	IsFile bool
}

// gather parses steps in the order given.
func gather(sources []Source) ([]Step, error) {
	var steps []Step
	for i, source := range sources {
		more, err := source.parse(fmt.Sprintf("step %d", i+1))
		if err != nil {
			return nil, err
		}
		steps = append(steps, more...)
	}
	return steps, nil
}

func (s Source) parse(place string) ([]Step, error) {
	if !s.IsFile {
		step, err := Parse(place, s.Text)
		return []Step{step}, err
	}
	text, err := files.ReadText(disk.FS, s.Text)
	if err != nil {
		return nil, err
	}
	return parseScript(plaintext.Printable(s.Text), text)
}
