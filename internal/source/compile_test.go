package source_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/roms"
)

func compile(tb require.TestingT, text string) *game.Game {
	g, err := source.Compile(disk.FS, "game.adv", text)
	require.NoError(tb, err, text)
	return g
}

func dump(g *game.Game) string { return source.Print(g, source.Options{}) }

const declarations = `verb 7 GET TAKE
verb 8 TURN
verb 9 IN
verb 10 END
noun 1 LAMP
noun 2 ROOM
object 3 lamp "a lamp"
object 4 font "a font"
room 5 cave "A cave."
message 6 okay "Fine."
marker 11 lit
counter 12 fuel
const most 200
low
`

func TestConditions(t *testing.T) {
	for text, want := range map[string]string{
		"CTR 0 + 20 CSET 0 END":                     "8000 10 8014 21 8000 0f 3f",
		"IF ( NOT VERB 1 AND NOUN 2 ) END":          "8001 30 03 8002 2f 01 3e 3f",
		"IF ( VERB 7 AND NO1 < 5 ) END":             "8007 30 33 01 8005 19 3e 3f",
		"if(verb 7 and(no1<5))end":                  "8007 30 33 8005 19 01 3e 3f",
		"MESS ( RAND 3 + 10 ) END":                  "8003 18 800a 21 16 3f",
		"IF AVAIL 0x10 MESSAGE 1 END":               "8010 1f 3e 8001 16 3f",
		"IF ( VERB take AND NOUN lamp ) END":        "8007 30 8001 2f 01 3e 3f",
		"IF ( VERB TURN OR VERB IN ) END":           "8008 30 8009 30 02 3e 3f",
		"IF ( VERB END ) PRIN TURN END":             "800a 30 3e 23 17 3f",
		"IF VERB ( TURN ) END":                      "23 30 3e 3f",
		"IF ( NO1 = LAMP ) GET lamp END":            "33 8001 1b 3e 8003 06 3f",
		"IF ( LAMP = NO2 ) MESS okay OKAY END":      "8001 34 1b 3e 8006 16 2a 3f",
		"IF ( cave IN lamp ) lamp TO carried END":   "8005 8003 27 3e 8003 ffff 09 3f",
		"font TO nowhere END":                       "8004 8000 09 3f",
		"most CSET fuel cave CSET 1 END":            "80c8 800c 0f 8005 8001 0f 3f",
		"object.lamp CSET fuel END":                 "8003 800c 0f 3f",
		"ROOM CSET fuel END":                        "2e 800c 0f 3f",
		"name object 9 line\nlow\nLINE TO cave END": "8009 8005 09 3f",
		"IF ( CTR fuel <= most ) END":               "800c 10 80c8 1a 03 3e 3f",
		"IF(TURN>=5 AND VERB GET)END":               "23 8005 19 03 8007 30 01 3e 3f",
		"IF ( NO1 <> LAMP ) END":                    "33 8001 1b 03 3e 3f",
		"IF ( LAMP <> NO2 ) END":                    "8001 34 1b 03 3e 3f",
		"ROOM <> cave CSET fuel END":                "2e 8005 1b 03 800c 0f 3f",
		"EXIT END":                                  "2d 3f",
		"IF (\nVERB 7 AND\nNOUN 1 )\nEXIT\nEND":     "8007 30 8001 2f 01 3e 2d 3f",
		"PUSH 5 LF PRIN STACK NOP BYTES 0x7F":       "8005 3d 17 40 7f",
		"MESS \"Hi\" MESS \"Ho\" MESS \"Hi\"":       "8001 16 8002 16 8001 16",
		"IF SET? lit LF\nlow\nWAIT END":             "800b 0d 3e 3d 3f 2b 3f",
	} {
		g := compile(t, declarations+text)
		assert.Equal(t, strings.ReplaceAll(want, " ", ""), fmt.Sprintf("%x", []byte(g.DB.Low)), text)
		assert.Empty(t, g.Warnings, text)
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"GOTO cvae END":                   "15:6: there is no room called cvae: did you mean cave?",
		"GOTO lamp END":                   "15:6: there is no room called lamp, only an object",
		"GOTO roomy END":                  "15:6: there is no room called roomy",
		"IF ( VERB TAEK ) END":            "15:11: there is no verb called TAEK: did you mean TAKE?",
		"IF ( VERB 1 ) MES 1 END":         "15:15: unknown word MES: did you mean MESS?",
		"IF ( VERB 1 MESS 1 END":          "15:13: expected a closing bracket, or a word such as AND, not MESS",
		"IF ( VERB 1 END":                 "15:4: this bracket is not closed",
		"IF ( fuel > 3 ) END":             "15:6: fuel is a counter: write CTR fuel",
		"PRIN lamp END":                   "15:6: lamp has two meanings: write object.lamp or noun.lamp",
		"MESS END":                        "15:6: MESS needs a message, and END is not one",
		"5 WAIT END":                      "15:3: expected a word that takes the value before it",
		"BYTES 0x3F00":                    "15:7: byte 2 is a zero",
		"mesage 1 \"a\"":                  "did you mean message?",
		"message 256 \"a\"":               "15:9: a message must be a number from 1 to 255, not 256",
		"message 6 \"a\"":                 "15:1: message 6 (okay) is already defined at game.adv:10:1",
		"message 1 \"a\nmessage 2 \"b\"":  "15:11: this text has no closing quote",
		"message 1 \"a\n   caf☃\"":        "16:7: the Spectrum has no character '☃'",
		"verb 9 ДА":                       "15:8: the Spectrum has no key for 'Д'",
		"message 1 “a”":                   "15:11: expected a text in quotes, not “a”: texts need straight quotes",
		"message 1 \"a\\q\"":              "15:13: a backslash must start",
		"char \"é\" 64\nmessage 1 \"@\"":  "16:12: '@' cannot be used, because its code now shows 'é'",
		"object 9 \"a\" wieght 3":         "15:14: expected room, weight or nouns, not wieght: did you mean weight?",
		"room 9 turn \"a\"":               "15:8: turn cannot be a name",
		"room 9 cave \"a\"":               "15:8: cave already stands for room 5",
		"room 9 \"a\"\nexit LEFT 5":       "16:6: there is no verb called LEFT",
		"IF ( CTR 1 != 5 ) END":           "15:12: GAC has no !=: write <>",
		`object lamp "again"`:             "15:1: object lamp is already defined at game.adv:7:1",
		"IF ( >= 5 ) END":                 "15:6: >= needs a value before it",
		"IF ( CTR 1 <> LOOK ) END":        "<> needs a value",
		"IF ( AT 1 ) then LOOK END":       "15:13: GAC has no THEN",
		"room 9 “A hall”":                 "15:8: expected a text in quotes, not “A: texts need straight quotes",
		"object 9 'key'":                  "15:10: expected a text in quotes, not 'key': texts need straight quotes",
		"room great-hall \"a\"":           "15:11: a name cannot hold a hyphen",
		"room 9 \"a\" // note":            "a comment starts with #",
		"message 1 \"Say \"no\" now\"":    `15:17: the text has ended before no: write a quote inside a text as \"`,
		"screen 6911 0x0102":              "15:13: these bytes run past the end of the screen",
		"picture 1\nLIEN 1,50 2,50":       "16:1: expected a drawing command such as LINE, not LIEN: did you mean LINE?",
		"picture 1\nPLOT 300,50":          "16:6: x must be a number from 0 to 255",
		"include \"game.adv\"":            "15:9: game.adv includes itself",
		"font \"missing.ch8\"":            "15:6: missing.ch8",
		"version 2":                       "needs version 2",
		"IF " + strings.Repeat("( ", 500): "nested more than 100 deep",

		"message 1 \"" + strings.Repeat("a ", 130) + "\"": "15:1: message 1: its text is 4 words too long",
		strings.Repeat("LOOK END\n", 12000):               "game.adv: the game does not fit",
	} {
		_, err := source.Compile(disk.FS, "game.adv", declarations+text)
		assert.ErrorContains(t, err, want)
	}
}

func TestAWordThatCannotBeTypedIsOneError(t *testing.T) {
	_, err := source.Compile(nil, "game.adv", `object 1 "a sword" nouns МЕЧ`)
	require.EqualError(t, err, "game.adv:1:26: the Spectrum has no key for 'М': give it one with a char line")
}

func TestSeveralErrorsComeAtOnceInOrder(t *testing.T) {
	_, err := source.Compile(disk.FS, "game.adv", "low\nGOTO a END\nIF ( 1\nIF 1 GOTO b END\nobject 300 \"x\"\n")
	var failure *source.Error
	require.ErrorAs(t, err, &failure)
	var lines []int
	for _, d := range failure.Diagnostics {
		lines = append(lines, d.Pos.Line)
	}
	assert.Equal(t, []int{2, 4, 4, 5}, lines)
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"message 1 \"McDonald\"":      "would lose the case of McDonald and make it Mcdonald",
		"IF 1 LOOK\nIF 2 LOOK END":    "this IF has no END",
		"LOOKOUT END":                 "LOOKOUT is read as LOOK",
		"IF ( NO1 = ROOM ) END":       "ROOM is taken for the noun",
		"IF ( NO1 = noun.ROOM ) END":  "",
		"IF ( NO1 = ( ROOM ) ) END":   "",
		"HOLD 40000 END":              "40000 is stored as 7232",
		"case keep\nmessage 1 \"aB\"": "",
	} {
		if got := compile(t, declarations+text).Warnings; want == "" {
			assert.Empty(t, got)
		} else if assert.Len(t, got, 1, text) {
			assert.Contains(t, got[0].Message, want)
		}
	}
}

func TestTexts(t *testing.T) {
	g := compile(t, `char "é" "@"
message 1 "One  
      two # not a comment\n
	three"  # a comment
  " \"four\" \\ £é\x07"`)
	assert.Equal(t, "One two # not a comment\r\nthree \"four\" \\ `@\x07", g.DB.Messages[0].Text)
	assert.Equal(t, "One two # not a comment\nthree \"four\" \\ £é\\x07", g.Charmap.Decode(g.DB.Messages[0].Text))
}

func TestVocabularyOrder(t *testing.T) {
	spellings := func(text string) (all []string) {
		for _, w := range compile(t, text).DB.Verbs {
			all = append(all, w.Text)
		}
		return all
	}
	assert.Equal(t, []string{"CAF[", "N", "NORTH"}, spellings("char \"é\" 123\nverb 1 north, n\nverb 2 café"))
	assert.Equal(t, []string{"NORTH", "N", "N"}, spellings("unsorted verbs\nverb 1 NORTH N\nverb 2 N"))
}

func TestTheManualsExampleCompilesAndItsDumpIsTheSameGame(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(corpus.Root(t), "docs", "source.md"))
	require.NoError(t, err)
	g := compile(t, strings.Split(string(page), "```")[1])
	assert.Empty(t, g.Warnings)
	assert.Equal(t, g.DB.Objects[0].Number, g.DB.Nouns[0].Number)
	assert.Len(t, g.DB.Pictures[0].Commands, 5)
	assert.Contains(t, dump(g), "IF ( VERB GET AND NOUN LAMP ) GET lamp OKAY END")
	assert.Equal(t, dump(g), dump(compile(t, dump(g))))
}

func TestSourceAsPeopleSaveIt(t *testing.T) {
	const clean = "start 1\nverb 1 UP\nroom 1 \"A hall\n    of stone.\" picture 2\n  exit UP 1\n  IF ( VERB 1 ) WAIT END\npicture 2\n  LINE 0,48 9,99\n"
	utf16 := "\xFF\xFE" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"
	for name, text := range map[string]string{
		"CRLF":       strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":         strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":        "\uFEFF" + clean,
		"UTF-16":     utf16,
		"tabs":       strings.NewReplacer("  ", "\t", "verb 1 ", "verb\t1\t").Replace(clean),
		"spaces":     strings.ReplaceAll(clean, "\n", "  \n"),
		"no end":     strings.TrimSpace(clean),
		"other case": strings.NewReplacer("start", "START", "room", "Room", "exit UP", "EXIT up", "IF", "if", "END", "End", "LINE", "line").Replace(clean),
	} {
		assert.Equal(t, dump(compile(t, clean)), dump(compile(t, text)), name)
	}
}

func TestNamesKeepTheirNumbersAcrossEdits(t *testing.T) {
	disk := fstest.MapFS{}
	build := func(text string) *game.Game {
		disk["game.adv"] = &fstest.MapFile{Data: []byte(text)}
		g, err := source.CompileFile(disk, "game.adv")
		require.NoError(t, err)
		if g.Numbers != "" {
			disk["game.numbers"] = &fstest.MapFile{Data: []byte(g.Numbers)}
		}
		return g
	}
	numbers := func(g *game.Game, ref gac.Ref, names ...string) (all []int) {
		for _, name := range names {
			n, err := g.Resolve(ref, name)
			require.NoError(t, err)
			all = append(all, n)
		}
		return all
	}
	g := build("room a \"A\"\nroom b \"B\"\nmarker m n\nverb GET\nverb PUT\nlow\nSET 4 MESS \"kept\" END")
	assert.Equal(t, []int{5, 6}, numbers(g, gac.RefMarker, "m", "n"), "marker 4 is in use")

	edited := "room c \"C\"\nroom b \"B\"\nmarker o n\nverb DROP PUT\nlow\nMESS \"new\" MESS \"kept\" END"
	g = build(edited)
	assert.Equal(t, []int{3, 2}, numbers(g, gac.RefRoom, "c", "b"), "room a's number is held back")
	assert.Equal(t, []int{4, 6}, numbers(g, gac.RefMarker, "o", "n"))
	assert.Equal(t, []int{2}, numbers(g, gac.RefVerb, "DROP"))
	assert.Equal(t, "kept", g.DB.Message(1).Text)
	assert.Empty(t, build(edited).Numbers, "nothing new was chosen")

	g = build("room b \"B\"\nroom 2 \"Usurper\"")
	require.Len(t, g.Warnings, 1)
	assert.Contains(t, g.Warnings[0].Message, "b was room 2")
}

func TestIncludesRegionsAndPlaces(t *testing.T) {
	g, err := source.CompileFile(fstest.MapFS{
		"game.adv":      {Data: []byte("include \"lib/words.adv\"\ninclude \"lib\\words.adv\"\nreplace message 1 \"mine\"\nregion \"Caves\"\nroom 1 \"A\"\n  picture 2\n  exit UP 1\n  LOOK END\n\n  IF 1\n    WAIT END\n")},
		"lib/words.adv": {Data: []byte("verb 1 UP\nmessage 1 \"theirs\"\nfont \"a.ch8\"\nglyph \"!\" 0x0102030405060708\n")},
		"lib/a.ch8":     {Data: make([]byte, game.FontSize)},
	}, "game.adv")
	require.NoError(t, err)
	assert.Equal(t, "mine", g.DB.Message(1).Text)
	assert.Equal(t, []game.Region{{Name: "Caves", Rooms: []uint16{1}}}, g.Regions)
	assert.EqualValues(t, 2, g.DB.Room(1).Picture)
	assert.EqualValues(t, 8, g.Font[15])
	assert.Equal(t, filepath.FromSlash("lib/words.adv:1:1"), source.Locate(g).Where(gac.RefVerb, 1).String())
	assert.Equal(t, "game.adv:7:8", source.Locate(g).WhereExit(1, 0).String())
	second := gac.ConditionID{Table: gac.TableLocal, Room: 1, Index: 2}
	assert.Equal(t, "game.adv:10:3", source.Locate(g).WhereCondition(second).String())

	decoded := &game.Game{DB: g.DB, Name: "game.tap"}
	assert.Equal(t, "  IF ( 1 ) WAIT END", strings.Split(dump(decoded), "\n")[source.Locate(decoded).WhereCondition(second).Line-1])
}

func FuzzCompile(f *testing.F) {
	f.Add(declarations + "IF ( VERB GET AND ( NO1 < 5 ) ) MESS \"a\n  b\" lamp TO cave END\npicture p\n CALL p LINE 1,2 3,4 5,6")
	f.Add("char \"é\" 64\nglyph \"é\" 0x0102030405060708\nstring nothing \"é\"\nregion r a\nroom a \"x\"\nexit 1 a, 2 a\nmarker m n\nmessage object.o \"y\"\nobject o \"z\" nouns Z")
	f.Add("replace low 1 WAIT END\ninsert room 5 condition 1 LF END\ndelete room 5\ndelete verb 7\nobject 3 weight 2\nunsorted nouns\ndictionary \"A\" 0xC2\nduplicate local 5\ntail low 0x00")
	f.Add(declarations + "IF ( VERB GET ) STRE ( RAND 9 ) GET NO1 OKAY END\nfeature f\nnoun 3 X\nroom cave\nscenery A LAMP \"a\"\nexit 7 5\n" +
		"expand all GET ROOM here \":\" else \"n\"\nexpand pronoun IN GET fuel\nexpand exits END \"e\" else \"n\"\n" +
		"expand descriptions TURN \"d\"\nexpand scenery GET \"s\"\nfeature g\nwithout g")
	base := compile(f, declarations+"LOOK END")
	f.Fuzz(func(t *testing.T, text string) {
		lower := strings.ToLower(text)
		if strings.Contains(lower, "include") || strings.Contains(lower, "/") || strings.Contains(lower, `\`) && strings.Contains(lower, "font") {
			t.Skip("it would read other files")
		}
		if g, err := source.Compile(disk.FS, "game.adv", text); err == nil {
			require.Empty(t, source.Diff(g, compile(t, dump(g))))
		}
		if g, err := source.Patch(disk.FS, base, "patch.adv", text); err == nil {
			require.Empty(t, source.Diff(g, compile(t, dump(g))))
		}
	})
}

func TestOneGlyphChangesTheProjectsOwnFont(t *testing.T) {
	g := compile(t, "char \"é\" \"!\"\nglyph \"é\""+strings.Repeat("\n  \"X......X\"", 8))
	want := roms.Font()
	copy(want[8:], strings.Repeat("\x81", 8))
	assert.Equal(t, want, g.Font)
}

func TestBorrowedNumbers(t *testing.T) {
	g := compile(t, `message 1 "Taken"
message noun.DESK "Oak."
message object.pen "Blue."
message noun.WALL "Damp."
noun DESK
noun 12 WALL
object pen "a pen" nouns PEN`)
	for word, want := range map[string]string{"DESK": "Oak.", "PEN": "Blue.", "WALL": "Damp."} {
		n, err := g.Resolve(gac.RefNoun, word)
		require.NoError(t, err)
		assert.Equal(t, want, g.DB.Message(n).Text)
	}
	_, err := source.Compile(disk.FS, "game.adv", "room cave \"a\"\nobject room.cave \"b\"\nmessage noun.X \"c\"")
	assert.ErrorContains(t, err, "2:8: to lend its number to an object, room cave must be declared with one")
	assert.ErrorContains(t, err, "3:9: there is no noun called X")
}

func TestDirectionsNeedNoDeclaration(t *testing.T) {
	g := compile(t, "verb 7 GET\nverb 8 W\nroom 1 \"a\"\n exit EAST 2, n 3 WEST 4 2 5\n IF ( VERB 1 ) LOOK END\nroom 2 \"b\"\n exit E 1\n")
	assert.Empty(t, g.Warnings)
	assert.Equal(t, []gac.Exit{{Verb: 3, Room: 2}, {Verb: 4, Room: 3}, {Verb: 8, Room: 4}, {Verb: 2, Room: 5}}, g.DB.Room(1).Exits)
	assert.Equal(t, []gac.Exit{{Verb: 3, Room: 1}}, g.DB.Room(2).Exits)
	assert.Equal(t, []string{"E", "EAST"}, g.DB.Synonyms(gac.TableVerbs, 3))
	assert.Equal(t, []string{"W"}, g.DB.Synonyms(gac.TableVerbs, 8))
	assert.Contains(t, g.Numbers, "EAST")

	patched, err := source.Patch(disk.FS, g, "p.adv", "room 2\n exit UP 1, NORTH 1")
	require.NoError(t, err)
	assert.Equal(t, []gac.Exit{{Verb: 3, Room: 1}, {Verb: 5, Room: 1}, {Verb: 4, Room: 1}}, patched.DB.Room(2).Exits)
	require.Len(t, patched.Warnings, 1)
	assert.Equal(t, "p.adv:2:7: the game has no verb UP or U, so it is added", patched.Warnings[0].String())
}

func TestDumpKeepsTheLoadingScreen(t *testing.T) {
	g := compile(t, `room 1 "a"`)
	assert.Nil(t, compile(t, dump(g)).Screen)
	g.Screen = make([]byte, game.ScreenSize)
	assert.Equal(t, g.Screen, compile(t, dump(g)).Screen)
	g.Screen[100], g.Screen[game.ScreenSize-1] = 0xAA, 0x38
	assert.Equal(t, g.Screen, compile(t, dump(g)).Screen)
}

func TestAMissingIncludeIsReportedBeforeWhatItCauses(t *testing.T) {
	_, err := source.Compile(fstest.MapFS{}, "game.adv", "start hall\ninclude \"rooms.adv\"\n")
	require.Error(t, err)
	assert.Regexp(t, `^game.adv:2:9: rooms.adv: .*\ngame.adv:1:7: there is no room called hall$`, err.Error())
}

func TestAnOversizedNumbersFileIsRefused(t *testing.T) {
	numbers := "version 1\n" + strings.Repeat("\n", source.MaxSource) + "room 7 hall\n"
	_, err := source.Compile(fstest.MapFS{"game.numbers": {Data: []byte(numbers)}}, "game.adv", `room hall "A hall."`)
	assert.ErrorContains(t, err, "game.numbers")
	assert.ErrorContains(t, err, "larger than the limit of 1 MB")
}
