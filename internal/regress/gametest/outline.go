package gametest

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
)

// Line is what an editor needs to know of one line of a test file.
type Line struct {
	Number int
	Words  []Word
	// Err is what is wrong with it, whatever the game.
	Err error
	// Game is the one that is played at this line. Its Path is empty if the file names none.
	Game gamefile.Ref
	// Path is the file that the line names, if any.
	Path string
	// Test is the name of the test that it starts, if any.
	Test string

	statement statement
}

// Word is a word of a line, and what belongs in its place.
type Word struct {
	Text string
	// Column counts characters from 1.
	Column int
	// Kind is the kind of name that belongs there, or gac.RefNone.
	Kind gac.Ref
	// Typed says that it is part of a command for the game.
	Typed bool
	// Choices are the words that belong there, apart from names.
	Choices []string
}

// Outline reads every line of a test file that is not blank, and goes on after an error.
func Outline(fsys fs.FS, path, text string) (lines []Line) {
	p := testParser{fsys, folderOf(fsys, path)}
	var order sequence
	var ref, opening gamefile.Ref
	blame := func(number int, err error) {
		if line := LineAt(lines, number); line != nil && line.Err == nil {
			line.Err = err
		}
	}
	for i, raw := range strings.Split(text, "\n") {
		code, _ := cutComment(raw)
		if strings.TrimSpace(code) == "" {
			continue
		}
		s, err := p.parseLine(strings.TrimSpace(code))
		s.line = i + 1
		switch {
		case s.action != doTest:
			ref = s.changed(ref)
		case order.named:
			ref = opening
		default:
			opening = ref
		}
		lines = append(lines, Line{Number: s.line, Words: wordsOf(code), Err: err, Game: ref, Path: s.path, Test: s.name, statement: s})
		blame(order.add(&s))
	}
	blame(order.endTest())
	return lines
}

// LineAt returns the line of an outline that has some number, or nil if that is blank.
func LineAt(lines []Line, number int) *Line {
	i, found := slices.BinarySearchFunc(lines, number, func(l Line, n int) int { return l.Number - n })
	if !found {
		return nil
	}
	return &lines[i]
}

// Verify returns the error that the line would meet in a game, whatever had been played: a name that it lacks,
// or a character that it cannot show or type.
func (l *Line) Verify(g *game.Game) (err error) {
	s := &l.statement
	switch {
	case l.Err != nil:
		err = l.Err
	case s.action == doCheck:
		nothingPlayed := newOutcome(&regress.Game{Game: g})
		_, err = nothingPlayed.judge(&s.check)
	case s.action == doSet:
		_, err = s.edit.Resolve(g, nil)
	default:
		_, err = g.Charmap.Typed(strings.Join(s.inputs, " "))
	}
	return err
}

var wordPattern = regexp.MustCompile(`[^\s<>=!/,"]+`)

func wordsOf(code string) []Word {
	typed := strings.HasPrefix(strings.TrimSpace(code), ">")
	var words []Word
	var before []string
	column, counted := 1, 0
	for _, at := range wordPattern.FindAllStringIndex(code, -1) {
		column += utf8.RuneCountInString(code[counted:at[0]])
		counted = at[0]
		w := Word{Text: code[at[0]:at[1]], Column: column, Typed: typed}
		if !typed {
			w.Kind, w.Choices = following(before)
		}
		before = append(before, strings.ToLower(w.Text))
		words = append(words, w)
	}
	return words
}

var setupKeywords = []string{"game", "not", "part", "restart", "runtime", "script", "seed", "set", "test", "version", "with"}

// following says what belongs after some words of a line, which are in lower case.
func following(before []string) (gac.Ref, []string) {
	checks := func() []string { return slices.Sorted(maps.Keys(checkForms)) }
	switch {
	case len(before) == 0:
		return gac.RefNone, append(checks(), setupKeywords...)
	case len(before) == 1 && before[0] == "not":
		return gac.RefNone, checks()
	case len(before) == 1 && before[0] == "set":
		return gac.RefNone, settable
	case before[0] == "not" || before[0] == "set":
		before = before[1:]
	}
	switch keyword, nth := before[0], len(before); {
	case nth == 1 && keyword == "picture":
		return gac.RefPicture, []string{"none"}
	case nth == 1 && slices.Contains([]string{"room", "message", "object", "marker", "counter"}, keyword):
		return game.KindCalled(keyword), nil
	case keyword == "object":
		return gac.RefRoom, []string{"carried", "here", "nowhere", "in", "room"}
	case keyword == "marker":
		return gac.RefNone, []string{"set", "reset"}
	case slices.Contains([]string{"counter", "score", "turns", "weight"}, keyword):
		return gac.RefNumber, nil
	case keyword == "end" && nth == 1:
		return gac.RefNone, []string{"prompt", "key", "name", "over", "hang", "error"}
	case keyword == "fired" && nth == 1:
		return gac.RefNone, []string{"high", "low", "room"}
	case keyword == "fired" && nth == 2 && before[1] == "room":
		return gac.RefRoom, nil
	case keyword == "fired" && nth == 3:
		return gac.RefNone, []string{"condition"}
	}
	return gac.RefNone, nil
}
