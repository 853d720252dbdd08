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
	"github.com/zxgac/zxgac/internal/load/gamefile"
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
	doTest
	doNothing
)

// statement is one line of a test file.
type statement struct {
	action
	line   int
	offset int64
	name   string // of a test
	path   string
	number int
	inputs []string
	check  check
	edit   session.Edit
}

// changed returns the game that is named once the statement has been obeyed.
func (s *statement) changed(ref gamefile.Ref) gamefile.Ref {
	switch s.action {
	case doGame:
		ref = gamefile.Ref{Path: s.path}
	case doPart:
		ref.Part = s.number
	case doRuntime:
		ref.Runtime = s.path
	case doWith:
		ref.With = append(slices.Clip(ref.With), s.path)
	}
	return ref
}

// testParser reads the lines of a test file.
type testParser struct {
	fsys   fs.FS
	folder string // that paths start from
}

var quotedOrComment = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|^\s*#|\s+#(?:\s|$)`)

// cutComment divides a line before its comment and the spaces that lead up to it.
func cutComment(raw string) (code, comment string) {
	if !strings.Contains(raw, "#") {
		return raw, ""
	}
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
	for first := range strings.FieldsSeq(text) {
		return strings.ToLower(first), strings.TrimSpace(strings.TrimSpace(text)[len(first):])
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

func (p *testParser) parseLine(text string) (s statement, err error) {
	if commands, ok := strings.CutPrefix(text, ">"); ok {
		if exact, quoted := unquote(strings.TrimSpace(commands)); quoted {
			return statement{action: doType, inputs: []string{exact}}, nil
		}
		return statement{action: doType, inputs: splitCommands(commands)}, nil
	}
	switch keyword, rest := cutWord(text); keyword {
	case "":
		s.action = doNothing
	case "version":
		s.action = doNothing
		if rest != strconv.Itoa(testFileVersion) {
			err = fmt.Errorf("the file is of version %.20s, and only version %d is known", rest, testFileVersion)
		}
	case "test":
		return parseTestLine(rest)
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
		s.path, _ = p.beside(rest)
		s.inputs, err = p.readScript(rest)
	case "set":
		s.action = doSet
		s.edit, err = parseSetting(rest)
	default:
		s.check, err = parseCheck(text)
	}
	return s, err
}

var informTest = regexp.MustCompile(`(?i)^(.*?)\s+with\s+["“](.*)["”]\.?$`)

func parseTestLine(rest string) (statement, error) {
	if rest == "" {
		return statement{}, errors.New("the test needs a name")
	}
	if parts := informTest.FindStringSubmatch(rest); parts != nil {
		return statement{action: doTest, name: parts[1], inputs: splitCommands(parts[2])}, nil
	}
	return statement{action: doTest, name: rest}, nil
}

func (p *testParser) beside(name string) (string, error) {
	if len(name) > 1 && name[0] == '"' && name[len(name)-1] == '"' {
		name = name[1 : len(name)-1]
	}
	if name == "" {
		return "", errors.New("a file name is missing")
	}
	return inFolder(p.folder, name), nil
}

// folderOf returns the folder that the paths in a file start from. For a pipe it is the working folder.
func folderOf(fsys fs.FS, file string) string {
	if files.IsStream(fsys, file) {
		return "."
	}
	return filepath.Dir(file)
}

// inFolder resolves a path that a file gives, with either kind of slash.
func inFolder(folder, name string) string {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(folder, name)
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
