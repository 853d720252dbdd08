package session

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/source"
)

// opening returns the reflowed start of a game, with its pictures and pauses in angle brackets.
func opening(t require.TestingT, text string) string {
	game, err := source.Compile(fstest.MapFS{}, "game.adv", "message 240 \"Well?\"\nmessage 253 \"You see \"\n"+text)
	require.NoError(t, err)
	first, err := interp.NewEngine(interp.CompileGame(game), trace.Buffers{}).Restart(1)
	require.NoError(t, err)
	var out strings.Builder
	for _, p := range Reflow(game, first) {
		switch {
		case p.Picture != 0:
			fmt.Fprintf(&out, "<picture %d>", p.Picture)
		case p.Hold != 0:
			fmt.Fprintf(&out, "<hold %d>", p.Hold)
		}
		out.WriteString(p.Text)
	}
	return out.String()
}

func TestReflow(t *testing.T) {
	const long = "A long low room, well-lit and well-swept, runs east and west for many yards."
	for name, c := range map[string]struct{ game, want string }{
		"the engine's breaks go": {`room 1 "` + long + `"`, long + "\nWell?"},
		"the author's breaks stay": {
			`room 1 "Twenty-eight characters here\nand more"` + "\nhigh\nLF LF MESS \"Far below\" END",
			"Twenty-eight characters here\nand more\n\nFar below\nWell?",
		},
		"texts and lists are spaced": {
			"room 1 \"Hall.\"\nobject 1 \"a hat\" room 1\nobject 2 \"a very long and very thin umbrella\" room 1",
			"Hall. You see a hat, a very long and very thin umbrella\nWell?",
		},
		"padding to a row's end is a break": {`room 1 "THE TITLE` + strings.Repeat(" ", 23) + `by me"`, "THE TITLE\nby me\nWell?"},
		"a number continues its sentence": {
			"room 1 \"x\"\nhigh\nLF MESS \"To begin with, you have but some\" LF MESS \"You have gathered exactly \" PRIN 7 END",
			"x\nTo begin with, you have but some\nYou have gathered exactly 7\nWell?",
		},
		"a picture and a pause keep their places": {
			"room 1 \"Title\"\nroom 2 \"Cave\" picture 4\npicture 4\nPLOT 1,50\nhigh\nHOLD 9 GOTO 2 END",
			"Title\n<hold 9><picture 4>Cave\nWell?",
		},
		"control codes never pass": {`room 1 "a\x1b[31mb\x07"`, "a[31mb\nWell?"},
	} {
		require.Equal(t, c.want, opening(t, c.game), name)
	}
}

func TestReflowGivesBackAnyParagraph(t *testing.T) {
	word := rapid.StringMatching(`[a-z]{1,14}([-,.!?:][a-z]{1,5})?`)
	rapid.Check(t, func(t *rapid.T) {
		paragraph := strings.Join(rapid.SliceOfN(word, 1, 30).Draw(t, "words"), " ")
		require.Equal(t, paragraph+"\nWell?", opening(t, `room 1 "`+paragraph+`"`))
	})
}

// FuzzReflow requires that reflowing changes white space alone, whatever a record claims.
func FuzzReflow(f *testing.F) {
	game, err := source.Compile(fstest.MapFS{}, "game.adv", "room 1 \"A b. \" picture 1\nmessage 1 \" b\\nc\"\nmessage 2 \"\"\nobject 1 \"a\"")
	require.NoError(f, err)
	f.Add("\nA \nb.  b\nca,a\n", []byte{1, 2}, 3)
	f.Fuzz(func(t *testing.T, text string, messages []byte, at int) {
		r := trace.Record{
			Text: shown(text), End: trace.EndPrompt, Messages: messages, Rooms: []uint16{1, 1}, Picture: 1,
			Holds: []trace.Hold{{At: at, Frames: 1}},
		}
		got := ""
		for _, p := range Reflow(game, r) {
			got += p.Text
		}
		require.Equal(t, strings.Join(strings.Fields(game.Charmap.Decode(r.Text)), ""), strings.Join(strings.Fields(got), ""))
	})
}
