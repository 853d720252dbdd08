package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/lint"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
)

// sound is a game with nothing wrong. It ends in the low table, so that a case can go straight on with a condition.
var sound = func() string {
	text := `start 1
verb 1 NORTH
verb 2 SOUTH
verb 3 GET
verb 4 DROP
verb 5 RUB
noun 1 LAMP
noun 2 FEATHER
adverb 1 CAREFULLY
object 1 "a lamp" room 3 weight 5
object 2 "a feather" room 1 weight 0
room 1 "Hall"
  exit NORTH 3
room 3 "Porch" picture 1
  exit SOUTH 1
picture 1
  PLOT 0,48
message 1 "Nothing happens."
`
	for n := 240; n <= 255; n++ {
		text += fmt.Sprintf("message %d \"System\"\n", n)
	}
	return text + `low
  IF ( VERB GET AND NOUN FEATHER ) MESS 1 END
  IF ( VERB GET ) GET NO1 OKAY END
  IF ( VERB DROP ) DROP NO1 OKAY END
`
}()

func compile(t *testing.T, text string) *game.Game {
	t.Helper()
	g, err := source.Compile(disk.FS, "game.adv", text)
	require.NoError(t, err)
	return g
}

// A case adds lines to the sound game. The faulty ones must give one finding, on their last line, and the mended ones none.
var cases = []struct {
	kind           lint.Kind
	severity       lint.Severity
	says           string
	faulty, mended string
}{
	{lint.UndefinedRoom, lint.Error, "room 9 is not defined", "IF ( VERB RUB ) GOTO 9 END", "IF ( VERB RUB ) 2 TO 9 END"},
	{lint.UndefinedRoom, lint.Warning, "room 9 is not defined", "IF ( AT 9 ) LF END", "IF ( AT 3 ) LF END"},
	{lint.UndefinedRoom, lint.Error, "exit NORTH leads to room 9", "IF ( VERB RUB ) GOTO 4 END\nroom 4 \"Attic\"\nexit NORTH 9", "IF ( VERB RUB ) GOTO 4 END\nroom 4 \"Attic\"\nexit NORTH 1"},
	{lint.UndefinedRoom, lint.Warning, "has conditions", "local 9\nLF END", "local 3\nLF END"},
	{lint.UndefinedObject, lint.Error, "object 9", "IF ( VERB RUB ) OBJ 9 END", "IF ( VERB RUB ) OBJ 1 END"},
	{lint.UndefinedObject, lint.Warning, "may be given 0", "IF ( VERB RUB ) OBJ NO1 END", "IF ( VERB RUB AND AVAI NO1 ) OBJ NO1 END"},
	{lint.UndefinedObject, lint.Warning, "may be given 0", "IF ( VERB RUB ) PRIN WEIG NO1 GET NO1 END", "IF ( VERB RUB ) GET NO1 PRIN WEIG NO1 END"},
	{lint.UndefinedMessage, lint.Error, "message 9", "IF ( VERB RUB ) MESS 9 END", "IF ( VERB RUB ) MESS 1 END"},
	{lint.UndefinedMessage, lint.Warning, "may be given 256", "MESS ( RAND 4 + 253 ) END", "MESS ( RAND 3 + 253 ) END"},
	{
		lint.UndefinedMessage, lint.Warning, "may be given 2",
		"IF ( VERB RUB AND AVAI NO1 ) MESS NO1 END", "IF ( VERB RUB AND NOUN 2 ) OKAY END\nIF ( VERB RUB AND AVAI NO1 ) MESS NO1 END",
	},
	{lint.UndefinedWord, lint.Warning, "noun 9", "IF ( NOUN 9 ) LF END", "IF ( NOUN 0 ) LF END"},
	{lint.UndefinedWord, lint.Warning, "needs verb 9", "DESC 4 END\nroom 4 \"Attic\"\nexit 9 1", "DESC 4 END\nroom 4 \"Attic\"\nexit 5 1"},
	{lint.UndefinedPicture, lint.Warning, "picture 9", "DESC 4 END\nroom 4 \"Attic\" picture 9", "DESC 4 END\nroom 4 \"Attic\" picture 1"},
	{lint.UndefinedPicture, lint.Warning, "CALL 9", "replace picture 1\nCALL 9", "replace picture 1\nCALL 9\npicture 9\nINK 1"},
	{lint.Compiler, lint.Warning, "Mcdonald", `replace message 1 "McDonald"`, `replace message 1 "Donald"`},
	{lint.Duplicate, lint.Warning, "more than one exit NORTH", "DESC 4 END\nroom 4 \"Attic\"\nexit NORTH 1\nexit NORTH 3", "DESC 4 END\nroom 4 \"Attic\"\nexit NORTH 1\nexit SOUTH 3"},
	{lint.UnreachableRoom, lint.Warning, "no exit", "room 4 \"Attic\"", "IF ( VERB RUB AND CARR 1 ) GOTO ( ROOM + 1 ) END\nroom 2 \"Stair\"\nroom 4 \"Attic\"\nroom 5 \"Roof\""},
	{lint.UnreachableObject, lint.Warning, "starts nowhere", `object 3 "a gem"`, "IF ( VERB RUB ) 2 SWAP 3 END\nobject 3 \"a gem\""},
	{lint.UnreachableObject, lint.Warning, "room 9, which is not defined", `object 3 "a gem" room 9`, "LIST 9 END\nobject 3 \"a gem\" room 9"},
	{lint.UnusedMessage, lint.Warning, "nothing prints it", `message 2 "Hello"`, "IF ( VERB RUB AND AVAI NO1 ) MESS NO1 END\nmessage 2 \"Hello\""},
	{lint.UnusedPicture, lint.Warning, "no room shows it", "picture 2", "DESC 4 END\nroom 4 \"Attic\" picture 2\npicture 2"},
	{lint.Stack, lint.Error, "Stack empty", "IF ( VERB RUB ) MESS STACK END", "IF ( VERB RUB ) PUSH 1 LF MESS STACK END"},
	{lint.Stack, lint.Warning, "value of `7`", "IF ( VERB RUB ) PUSH 7 END", "IF ( VERB RUB ) PRIN 7 END"},
	{lint.Stack, lint.Error, "Stack full", nestedSum(33), nestedSum(32)},
	{lint.OutOfRange, lint.Error, "no counter is above 127", "INCR 128 END", "INCR 127 END"},
	{lint.OutOfRange, lint.Error, "LIST 0", "LIST 0 END", "LIST WITH END"},
	{lint.OutOfRange, lint.Error, "strength", "STRE 256 END", "STRE 255 END"},
	{lint.OutOfRange, lint.Warning, "which is 44", "PRIN RAND 300 END", "PRIN RAND 255 END"},
	{lint.NeverFires, lint.Warning, "cannot all be true", "IF ( VERB RUB AND VERB NORTH ) LF END", "IF ( NOUN 1 AND NOUN 2 ) LF END"},
	{lint.NeverFires, lint.Warning, "sets marker 9", "IF ( SET? 9 ) SET 9 END", "IF ( SET? 9 ) LF END\nhigh\nIF ( CARR 1 ) SET 9 END"},
	{lint.NeverFires, lint.Warning, "`3 EQU? 9` is never true", "2 CSET 9 END\nIF ( 3 EQU? 9 ) LF END", "INCR 9 END\nIF ( 3 EQU? 9 ) LF END"},
	{lint.NeverFires, lint.Warning, "low 2 has already fired", "IF ( NOUN LAMP AND VERB GET ) LF END", "IF ( NOUN LAMP OR VERB GET ) LF END"},
	{
		lint.NeverFires, lint.Warning, "low 4 has already fired",
		"IF ( CARR 1 ) WAIT END\nSET 9 END\nIF ( CARR 1 ) LF END", "IF ( CARR 1 ) WAIT END\nGET 1 END\nIF ( CARR 1 ) LF END",
	},
	{lint.NeverFires, lint.Warning, "NORTH is an exit of room 1", "local 1\nIF ( VERB NORTH ) LF END", "local 1\nIF ( VERB SOUTH ) LF END"},
	{lint.NeverFires, lint.Warning, "NORTH is an exit of room 1", "IF ( AT 1 AND VERB NORTH ) LF END", "high\nIF ( AT 1 AND VERB NORTH ) LF END"},
	{lint.NeverFires, lint.Warning, "`MESS 1` never runs", "IF ( VERB RUB ) WAIT MESS 1 END", "IF ( VERB RUB ) OKAY WAIT END"},
	{lint.ShadowedWord, lint.Warning, "taken for noun 2 FEATHER", "unsorted nouns\nnoun 3 FEAT", "noun 3 FEAT"},
	{lint.ShadowedWord, lint.Warning, "taken for adverb 1 CAREFULLY", "noun 3 CAR", "noun 3 CART"},
	{lint.ShadowedWord, lint.Warning, "ends a word", `noun 3 "YO-YO"`, "noun 3 YOYO"},
	{lint.ReversedIn, lint.Warning, "as in `3 IN 2`", "IF ( 2 IN 3 ) LF END", "IF ( 3 IN 2 ) LF END"},
	{lint.ReversedIn, lint.Warning, "back to front", "IF ( NO1 IN ROOM ) LF END", "IF ( ROOM IN NO1 ) LF END"},
	{lint.LeftToRight, lint.Warning, "whole of `VERB RUB AND NO1`", "IF ( VERB RUB AND NO1 < 2 ) LF END", "IF ( NO1 < 2 AND VERB RUB AND ( NO2 < 2 ) ) LF END"},
	{lint.LeftToRight, lint.Warning, "whole of `NOT TURN`", "IF ( NOT TURN = 5 ) LF END", "IF ( NOT ( TURN = 5 ) OR TURN > 0 ) LF END"},
	{lint.LeftToRight, lint.Warning, "so >= is given", "IF ( VERB RUB AND NO1 >= 2 ) LF END", "IF ( NO1 >= 2 AND VERB RUB ) LF END"},
	{lint.LeftToRight, lint.Warning, "so <= is given", "IF ( VERB RUB OR TURN <= 0 ) LF END", "IF ( VERB RUB OR ( TURN <= 0 ) ) LF END"},
	{lint.Bitwise, lint.Warning, "`OR 2`", "IF ( NOUN 1 OR 2 ) LF END", "IF ( TURN AND 3 = 2 ) LF END"},
	{lint.Bitwise, lint.Warning, "only when it is odd", "IF ( VERB RUB AND NO1 ) LF END", "IF ( VERB RUB AND RAND 2 ) LF END"},
	{
		lint.NestedIf, lint.Warning, "also ends `IF ( VERB RUB )`, so this fires on every command",
		"IF ( VERB RUB )\n  IF ( CARR 1 ) LF END\n  MESS 1 END", "IF ( VERB RUB AND CARR 1 ) LF END\nIF ( VERB RUB ) MESS 1 END",
	},
	{lint.LongText, lint.Warning, "1 row too many for the 8 under the picture", porchOfRows(8), porchOfRows(7)},
	{lint.WeightDrift, lint.Warning, "leaves 5", "IF ( CARR 1 ) 1 TO 0 END", "IF ( CARR 1 AND CARR 2 ) DROP 1 1 TO 0 2 TO 0 END"},
	{lint.WeightDrift, lint.Warning, "does not add 5", "IF ( VERB RUB ) 1 TO WITH END", "IF ( VERB RUB ) BRIN 1 GET 1 END"},
	{lint.WeightDrift, lint.Warning, "weights 5 and 0", "IF ( AVAI 1 ) 1 SWAP 2 END", "IF ( HERE 1 ) 1 SWAP 2 END"},
	{lint.Drawing, lint.Error, "above y = 175", "replace picture 1\nLINE 0,176 9,100", "replace picture 1\nLINE 9,100 0,176"},
	{lint.Drawing, lint.Warning, "over the text", "replace picture 1\nPLOT 0,47", "replace picture 1\nELLIPSE 0,47 9,0"},
	{lint.Drawing, lint.Warning, "nest 14 deep", nestedCalls(14), nestedCalls(13)},
	{lint.Fill, lint.Warning, "paints nothing", "replace picture 1\nPLOT 9,99\nFILL 9,99", "replace picture 1\nPLOT 9,99\nFILL 9,98"},
	{lint.Fill, lint.Warning, "leaks", "replace picture 1\nLINE 90,60 20,60 20,99 90,99\nFILL 30,70", "replace picture 1\nPOLYGON 90,60 20,60 20,99 90,99"},
	{lint.Drawing, lint.Error, "call itself", "replace picture 1\nCALL 1", "replace picture 1\nCALL 2\nCALL 2\npicture 2"},
	{lint.MissingGlyph, lint.Warning, "the screen shows", `char "é" "@"`, "char \"é\" \"@\"\nglyph \"é\" 0x0810384478403C00"},
}

func nestedCalls(depth int) string {
	text := fmt.Sprintf("picture %d\n", depth+1)
	for n := depth; n > 1; n-- {
		text += fmt.Sprintf("picture %d\nCALL %d\n", n, n+1)
	}
	return text + "replace picture 1\nCALL 2"
}

func porchOfRows(rows int) string {
	return `replace room 3 "Porch` + strings.Repeat(`\nMore`, rows-1) + `" picture 1`
}

func nestedSum(values int) string {
	return "PRIN " + strings.Repeat("( 1 + ", values-1) + "1" + strings.Repeat(" )", values-1) + " END"
}

func TestEachCheckFiresOnAFaultAndNotOnItsMend(t *testing.T) {
	require.Empty(t, lint.Check(compile(t, sound), nil))
	for _, c := range cases {
		t.Run(string(c.kind), func(t *testing.T) {
			text := sound + c.faulty
			found := lint.Check(compile(t, text), nil)
			require.Len(t, found, 1, c.faulty)
			assert.Equal(t, c.kind, found[0].Kind)
			assert.Equal(t, c.severity, found[0].Severity)
			assert.Contains(t, found[0].Message, c.says)
			assert.Equal(t, strings.Count(text, "\n")+1, found[0].Pos.Line)
			assert.Empty(t, lint.Check(compile(t, sound+c.mended), nil), c.mended)
		})
	}
}

func TestEveryKindHasACase(t *testing.T) {
	tested := map[lint.Kind]bool{lint.SystemMessage: true, lint.Damaged: true} // in the tests below
	for _, c := range cases {
		tested[c.kind] = true
	}
	for _, kind := range lint.Kinds {
		assert.True(t, tested[kind], kind)
	}
}

func TestOnlySystemMessagesThatCanBePrintedAreNeeded(t *testing.T) {
	missing := func(extra string) (numbers []int) {
		for n := 240; n <= 255; n++ {
			text := strings.Replace(sound, fmt.Sprintf("message %d \"System\"", n), "", 1) + extra
			for _, f := range lint.Check(compile(t, text), nil) {
				assert.Equal(t, lint.SystemMessage, f.Kind)
				assert.Equal(t, lint.Error, f.Severity)
				assert.Contains(t, f.Message, fmt.Sprint("message ", n))
				assert.Positive(t, f.Pos.Line)
				numbers = append(numbers, n)
			}
		}
		return numbers
	}
	assert.Equal(t, []int{240, 241, 242, 245, 246, 247, 248, 253, 254}, missing(""))
	assert.Len(t, missing("IF ( VERB RUB ) RESE 1 2 TO 0 FIND 2 QUIT END"), 16)
}

func TestAFaultThatCannotBeReachedIsNoError(t *testing.T) {
	found := lint.Check(compile(t, sound+"room 4 \"Attic\"\nMESS 9 END\nIF ( SET? 9 ) LF END"), nil)
	require.Len(t, found, 2)
	assert.Equal(t, []lint.Kind{lint.UnreachableRoom, lint.UndefinedMessage}, []lint.Kind{found[0].Kind, found[1].Kind})
	assert.Equal(t, lint.Warning, found[1].Severity)
}

func TestDamageDuplicatesAndAMissingStart(t *testing.T) {
	db := compile(t, sound).DB
	db.Messages = append(db.Messages, gac.Message{Number: 1})
	db.Objects = nil // lost, as far as the check can tell
	db.Low = db.Low.Push(1).Op(gac.OpObj)
	found := lint.Check(&game.Game{DB: db}, gac.Damage{{Table: gac.TableRooms, Number: 7, Reason: "is cut short"}})
	require.Len(t, found, 2)
	assert.Equal(t, []lint.Kind{lint.Damaged, lint.Duplicate}, []lint.Kind{found[0].Kind, found[1].Kind})

	db.Start = 9
	found = lint.Check(&game.Game{DB: db}, nil)
	assert.Equal(t, "the game starts in room 9, which is not defined", found[0].Message)
}
