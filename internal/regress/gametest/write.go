package gametest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
)

// TestFile is a test file to be written.
type TestFile struct {
	Comment string // may have several lines
	Game    string // a path from the file's folder, which may be empty
	Part    int
	Runtime string   // likewise, or "builtin"
	With    []string // likewise
	Seed    uint16
	Tests   []Test
}

// Test is one test, from a new game.
type Test struct {
	Name    string
	Opening []string // checks on the start of the game
	Turns   []Turn
}

// Turn is one line of input, in UTF-8, and the checks on what it does.
type Turn struct {
	Input  string
	Checks []string
	// next is the lines that then switch to another game, and check its opening.
	next []string
}

// CarryOn makes a test switch to another game after its last turn, and go on as a second test does.
// The paths must be from the file's folder.
func (t *Test) CarryOn(ref gamefile.Ref, second Test) {
	next := &t.Opening
	if len(t.Turns) > 0 {
		next = &t.Turns[len(t.Turns)-1].next
	}
	*next = slices.Concat(*next, gameLines(ref), second.Opening)
	t.Turns = append(t.Turns, second.Turns...)
}

func gameLines(ref gamefile.Ref) (lines []string) {
	if ref.Path != "" {
		lines = append(lines, "game "+quotePath(ref.Path))
	}
	if ref.Part != 0 {
		lines = append(lines, fmt.Sprint("part ", ref.Part))
	}
	if ref.Runtime != "" {
		lines = append(lines, "runtime "+quotePath(ref.Runtime))
	}
	for _, patch := range ref.With {
		lines = append(lines, "with "+quotePath(patch))
	}
	return lines
}

// SetGame names the game. The paths must be from the file's folder.
func (f *TestFile) SetGame(ref gamefile.Ref) {
	f.Game = ref.Path
	f.Part = ref.Part
	f.Runtime = ref.Runtime
	f.With = ref.With
}

// Bytes returns the file's text.
func (f TestFile) Bytes() []byte {
	var out []byte
	add := func(wanted bool, text string) {
		if wanted {
			out = append(append(out, strings.TrimRight(text, " ")...), '\n')
		}
	}
	for text := range strings.Lines(f.Comment) {
		add(true, "# "+strings.TrimSpace(text))
	}
	for _, line := range gameLines(gamefile.Ref{Path: f.Game, Part: f.Part, Runtime: f.Runtime, With: f.With}) {
		add(true, line)
	}
	add(true, fmt.Sprint("seed ", f.Seed))
	for i, t := range f.Tests {
		name := plaintext.OneLine(strings.NewReplacer(`"`, "'", "“", "'", "#", "").Replace(t.Name))
		if name == "" {
			name = strconv.Itoa(i + 1)
		}
		add(true, "\ntest "+name)
		add(len(t.Opening) > 0, strings.Join(t.Opening, "\n"))
		for _, turn := range t.Turns {
			add(true, "> "+quoteIfNeeded(turn.Input, true))
			add(len(turn.Checks) > 0, strings.Join(turn.Checks, "\n"))
			add(len(turn.next) > 0, "\n"+strings.Join(turn.next, "\n"))
		}
	}
	return out
}

func quotePath(path string) string {
	if strings.Contains(path, "#") {
		return `"` + path + `"`
	}
	return path
}

// quoteIfNeeded quotes a command or a text that would not be read back as it is.
func quoteIfNeeded(text string, command bool) string {
	if text != strings.TrimSpace(text) || strings.ContainsAny(text, "#\n") || strings.HasPrefix(text, `"`) ||
		command && strings.Contains(text, "/") {
		return strconv.Quote(text)
	}
	return text
}

// ChecksFor returns checks that a record passes: the game's own messages, the room, and any ending.
func ChecksFor(r trace.Record) (checks []string) {
	for _, n := range r.Messages {
		if c := fmt.Sprint("message ", n); n < gac.MessagePrompt && r.End != trace.EndHang && !slices.Contains(checks, c) {
			checks = append(checks, c)
		}
	}
	if len(r.Rooms) > 0 && r.End != trace.EndHang {
		checks = append(checks, fmt.Sprint("room ", r.State.Room()))
	}
	if r.End != trace.EndPrompt {
		checks = append(checks, "end "+regress.SpellEnd(&r))
	}
	return checks
}

// TestOf returns a test that a new game passes. Lines are in Spectrum codes. The records are the opening's, and then
// one for each line.
func TestOf(g *game.Game, name string, lines []string, records []trace.Record) Test {
	test := Test{Name: name, Opening: ChecksFor(records[0])}
	for i, line := range lines {
		checks := ChecksFor(records[i+1])
		if records[i+1].End != trace.EndHang {
			checks = append(checks, changeChecks(&records[i].State, &records[i+1].State)...)
		}
		test.Turns = append(test.Turns, Turn{Input: g.Charmap.Decode(line), Checks: checks})
	}
	return test
}

// changeChecks returns checks on the objects that a turn moved, and on the score if it changed that.
func changeChecks(before, after *gac.State) (checks []string) {
	for n := 1; n < gac.ObjectCount; n++ {
		switch place := after.Location(uint8(n)); place {
		case before.Location(uint8(n)):
		case gac.Carried:
			checks = append(checks, fmt.Sprintf("object %d carried", n))
		case gac.Nowhere:
			checks = append(checks, fmt.Sprintf("object %d nowhere", n))
		default:
			checks = append(checks, fmt.Sprintf("object %d in %d", n, place))
		}
	}
	if before.Counter(0) != after.Counter(0) {
		checks = append(checks, fmt.Sprintf("score %d", after.Counter(0)))
	}
	return checks
}
