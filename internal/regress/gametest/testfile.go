package gametest

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/session"
)

// testFileVersion is the version of the format, which a file may state.
const testFileVersion = 1

type action uint8

const (
	doCheck action = iota
	doType
	doSet
	doGame
	doPart
	doRuntime
	doWith
	doSeed
	doRestart
)

// statement is one line of a test file.
type statement struct {
	action
	line   int
	path   string
	number int
	inputs []string
	check  check
	edit   session.Edit
}

// testCase is one test, after the statements that open every test of its file.
type testCase struct {
	name            string
	line            int
	opening, proper []statement
}

func (c *testCase) statements() []statement { return slices.Concat(c.opening, c.proper) }

// testParser reads a test file.
type testParser struct {
	fsys    fs.FS
	path    string
	line    int
	cases   []testCase
	current testCase
	named   bool
	// Whether the present game has begun: in the present test, and after the opening.
	begun, begunInOpening bool
}

// parseTests reads the text of a test file, and the scripts that it names.
func parseTests(fsys fs.FS, path, text string) ([]testCase, error) {
	p := &testParser{fsys: fsys, path: path, current: testCase{line: 1}}
	for raw := range strings.SplitSeq(text, "\n") {
		p.line++
		code, _ := cutComment(raw)
		if err := p.parseLine(strings.TrimSpace(code)); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, p.line, err)
		}
	}
	p.cases = append(p.cases, p.current)
	for _, c := range p.cases {
		plays := func(s statement) bool { return s.action == doCheck || s.action == doType }
		if !slices.ContainsFunc(c.proper, plays) {
			return nil, fmt.Errorf("%s:%d: the test has no commands and no checks", path, c.line)
		}
	}
	return p.cases, nil
}

var quotedOrComment = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|^\s*#|\s+#(?:\s|$)`)

// cutComment divides a line before its comment and the spaces that lead up to it.
func cutComment(raw string) (code, comment string) {
	for _, at := range quotedOrComment.FindAllStringIndex(raw, -1) {
		if raw[at[0]] != '"' {
			return raw[:at[0]], raw[at[0]:]
		}
	}
	return raw, ""
}

// unquote returns what stands between a text's quotes, or else the text.
func unquote(text string) (inside string, quoted bool) {
	if inside, err := strconv.Unquote(text); err == nil && text[0] == '"' {
		return inside, true
	}
	return text, false
}

// cutWord returns the first word, in lower case, and the rest.
func cutWord(text string) (word, rest string) {
	if words := strings.Fields(text); len(words) > 0 {
		return strings.ToLower(words[0]), strings.TrimSpace(strings.TrimSpace(text)[len(words[0]):])
	}
	return "", ""
}

func splitCommands(text string) []string {
	commands := strings.Split(text, "/")
	for i, command := range commands {
		commands[i] = strings.TrimSpace(command)
	}
	return commands
}

func (p *testParser) parseLine(text string) error {
	if commands, ok := strings.CutPrefix(text, ">"); ok {
		if exact, quoted := unquote(strings.TrimSpace(commands)); quoted {
			return p.add(statement{action: doType, inputs: []string{exact}})
		}
		return p.add(statement{action: doType, inputs: splitCommands(commands)})
	}
	var s statement
	var err error
	switch keyword, rest := cutWord(text); keyword {
	case "":
		return nil
	case "version":
		if rest != strconv.Itoa(testFileVersion) {
			return fmt.Errorf("the file is of version %.20s, and only version %d is known", rest, testFileVersion)
		}
		return nil
	case "test":
		return p.startTest(rest)
	case "game":
		s.action = doGame
		s.path, err = p.beside(rest)
	case "runtime":
		s.action, s.path = doRuntime, rest
		if rest != "builtin" {
			s.path, err = p.beside(rest)
		}
	case "with":
		s.action = doWith
		s.path, err = p.beside(rest)
	case "part":
		s.action = doPart
		s.number, err = plaintext.Number(rest, 1, 0xFFFF)
	case "seed":
		s.action = doSeed
		s.number, err = plaintext.Number(rest, 0, 0xFFFF)
	case "restart":
		s.action = doRestart
		if rest != "" {
			err = errors.New("nothing may follow restart")
		}
	case "script":
		s.action = doType
		s.inputs, err = p.readScript(rest)
	case "set":
		s.action = doSet
		s.edit, err = parseSetting(rest)
	default:
		s.check, err = parseCheck(text)
	}
	if err != nil {
		return err
	}
	return p.add(s)
}

func (p *testParser) add(s statement) error {
	switch s.action {
	case doGame, doRestart:
		p.begun = false
	case doPart, doRuntime, doWith, doSeed:
		if p.begun {
			return errors.New("the game has already begun: put this line before its first command or check, or after a restart")
		}
	default:
		p.begun = true
	}
	s.line = p.line
	p.current.proper = append(p.current.proper, s)
	return nil
}

var informTest = regexp.MustCompile(`(?i)^(.*?)\s+with\s+["“](.*)["”]\.?$`)

func (p *testParser) startTest(rest string) error {
	if rest == "" {
		return errors.New("the test needs a name")
	}
	opening := p.current.opening
	if p.named {
		p.cases = append(p.cases, p.current)
	} else {
		opening = p.current.proper
		p.begunInOpening = p.begun
		p.named = true
	}
	p.current = testCase{name: rest, line: p.line, opening: opening}
	p.begun = p.begunInOpening
	if parts := informTest.FindStringSubmatch(rest); parts != nil {
		p.current.name = parts[1]
		return p.add(statement{action: doType, inputs: splitCommands(parts[2])})
	}
	return nil
}

func (p *testParser) beside(name string) (string, error) {
	if len(name) > 1 && name[0] == '"' && name[len(name)-1] == '"' {
		name = name[1 : len(name)-1]
	}
	if name == "" {
		return "", errors.New("a file name is missing")
	}
	return beside(p.path, name), nil
}

// beside resolves a path that one file gives for another, with either kind of slash.
func beside(file, name string) string {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(file), name)
}

func (p *testParser) readScript(name string) (inputs []string, err error) {
	path, err := p.beside(name)
	if err != nil {
		return nil, err
	}
	text, err := files.ReadText(p.fsys, path)
	if err != nil {
		return nil, err
	}
	for i, input := range strings.Split(text, "\n") {
		input = strings.TrimSpace(input)
		if strings.HasPrefix(input, "/") {
			return nil, fmt.Errorf("%s:%d: %.20q is for zxgac play, and a test cannot obey it", path, i+1, input)
		} else if input != "" {
			inputs = append(inputs, input)
		}
	}
	if inputs == nil {
		return nil, fmt.Errorf("%s: the script is empty", path)
	}
	return inputs, nil
}
