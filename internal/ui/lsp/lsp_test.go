package lsp_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/lsp"
)

const mainFile = `include "parts/rooms.adv"
include "messages.adv"
start hall
verb GET TAKE
verb LIGHT
marker lit
counter oil
const full 9
object lamp "a lamp" room hall weight 2 nouns LAMP LANTERN
message object.lamp "It is <b>*dented*</b>."
low
  IF ( VERB GET AND NOUN LAMP ) GET lamp MESS NO1 WAIT END
  IF ( VERB LIGHT AND RES? lit )
    SET lit full CSET oil
    GOTO cellar
  END
`

const roomsFile = `room hall "A hall." picture stair
  exit DOWN cellar
room cellar "A cellar."
  exit UP hall
  IF ( VERB TAKE AND SET? lit ) PRIN CTR oil WAIT END
picture stair
  INK red
  LINE 40,48 40,80
`

const testFile = `game ../game.adv
test Down
> take lamp / d
room cellar
object lamp carried
not marker lit
counter oil < full
`

// cellar's numbers are not those that would be picked afresh.
const numbersFile = "version 1\nroom 4 vault\nroom 7 cellar\nroom 9 hall\nverb 20 GET\n"

func cave() map[string]string {
	var messages strings.Builder
	for n := 240; n <= 255; n++ {
		fmt.Fprintf(&messages, "message %d \"Message %d.\"\n", n, n)
	}
	return map[string]string{
		"game.adv": mainFile, "parts/rooms.adv": roomsFile, "messages.adv": messages.String(),
		"tests/down.test": testFile, "game.numbers": numbersFile,
	}
}

func TestDiagnosticsFollowUnsavedTextAcrossIncludes(t *testing.T) {
	e := start(t, cave())
	e.open("parts/rooms.adv")
	require.Empty(t, e.problems("parts/rooms.adv"), "the game that includes it declares its names")

	e.set("parts/rooms.adv", strings.Replace(roomsFile, "room cellar", "room celar", 1))
	assert.Equal(t, []string{"cellar: there is no room called cellar: did you mean celar?"}, e.problems("game.adv"))
	assert.Len(t, e.problems("parts/rooms.adv"), 1)

	e.set("parts/rooms.adv", roomsFile+"room attic \"Dust.\"\n")
	assert.Empty(t, e.problems("game.adv"))
	require.Len(t, e.problems("parts/rooms.adv"), 1)
	finding := e.diagnostics["parts/rooms.adv"][0]
	assert.Equal(t, `room attic "Dust."`, e.covered("parts/rooms.adv", finding.Range))
	assert.Equal(t, [2]any{2, "unreachable-room"}, [2]any{finding.Severity, finding.Code})

	e.notify("textDocument/didClose", e.document("parts/rooms.adv"))
	assert.Empty(t, e.problems("parts/rooms.adv"))
}

func TestAPatchHasOnlyItsOwnErrors(t *testing.T) {
	const patch = "room cellar text \"A vault.\"\nreplace low 2 IF ( VERB LIGHT ) SET lit GOTO cellar END\n"
	e := start(t, cave())
	e.set("fix.adv", patch)
	assert.Empty(t, e.problems("fix.adv"))
	assert.Contains(t, e.complete("fix.adv", patch+"low\n  |\n"), "GOTO")

	e.set("fix.adv", strings.Replace(patch, "GOTO", "GOOT", 1))
	assert.Equal(t, []string{"GOOT: unknown word GOOT: did you mean GOTO?"}, e.problems("fix.adv"))

	e.set("fix.adv", "message 5 \"Hello.\"\n")
	assert.Empty(t, e.problems("fix.adv"), "check would miss the rooms and the engine's messages")
	assert.NotContains(t, e.hover(e.at("fix.adv", "mess|age")), "Memory")
}

func TestEveryFileLeadsToItsGame(t *testing.T) {
	e := start(t, cave())
	for _, name := range []string{"parts/rooms.adv", "tests/down.test", "game.adv"} {
		e.open(name)
		var main struct{ URI string }
		e.ask("zxgac/mainFile", object{"uri": e.uri(name)}, &main)
		assert.Equal(t, "game.adv", e.name(main.URI), name)
	}
}

func TestAChangeOnTheDiskIsSeen(t *testing.T) {
	e := start(t, cave())
	e.open("game.adv")
	e.settle()
	require.NoError(t, os.Remove(filepath.Join(e.dir, "messages.adv")))
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{}})
	require.Len(t, e.problems("game.adv"), 1)
	assert.Contains(t, e.problems("game.adv")[0], `"messages.adv": `)
}

func TestPositionsAreRightInAnyText(t *testing.T) {
	const line = "title \"🕯 Cañón e\u0301 👩‍👧\" # 🕯\nroom salo\u0301n \"Un salo\u0301n.\"\nregion \"🕯e\u0301\" salón, salo\u0301nn\n"
	for name, text := range map[string]string{
		"LF":       line,
		"CRLF":     strings.ReplaceAll(line, "\n", "\r\n"),
		"CR":       strings.ReplaceAll(line, "\n", "\r"),
		"CR CR LF": strings.ReplaceAll(line, "\n", "\r\r\n"),
		"BOM":      strings.ReplaceAll("\ufeff"+line, "\n", "\n\ufeff"),
	} {
		t.Run(name, func(t *testing.T) {
			e := start(t, nil)
			e.set("game.adv", text)
			assert.Equal(t, []string{"salo\u0301nn: there is no room called salónn: did you mean salón?"}, e.problems("game.adv"))
			found := e.places("textDocument/definition", e.at("game.adv", "\" sal|ón"))
			require.Len(t, found, 1)
			assert.True(t, strings.HasSuffix(found[0], " salo\u0301n"), found[0])

			at := e.at("game.adv", "salo\u0301n|n")["position"].(position)
			e.typeIn("game.adv", span{at, position{at.Line, at.Character + 1}}, "")
			e.settle()
			assert.False(t, slices.ContainsFunc(e.diagnostics["game.adv"], func(d diagnostic) bool { return d.Code == "" }))
		})
	}
}

func TestTheNearMissIsAQuickFix(t *testing.T) {
	for _, c := range [][3]string{
		{"game.adv", "GOTO cellar", "GOTO celalr"},
		{"game.adv", "GOTO cellar", "GOOT cellar"},
		{"game.adv", "VERB LIGHT", "VERB LIHGT"},
		{"game.adv", "weight 2", "wieght 2"},
		{"parts/rooms.adv", "INK red", "INK rde"},
		{"tests/down.test", "room cellar", "room celalr"},
		{"tests/down.test", "object lamp", "objcet lamp"},
	} {
		name, right := c[0], cave()[c[0]]
		e := start(t, cave())
		e.set(name, strings.Replace(right, c[1], c[2], 1))
		require.Len(t, e.problems(name), 1, c[2])
		params := e.document(name)
		params["range"], params["context"] = e.diagnostics[name][0].Range, object{"diagnostics": []object{}}
		var actions []struct {
			Kind string
			Edit workspaceEdit
		}
		e.ask("textDocument/codeAction", params, &actions)
		require.Len(t, actions, 1, c[2])
		assert.Equal(t, "quickfix", actions[0].Kind)
		assert.Equal(t, map[string]string{name: right}, e.edited(actions[0].Edit))
	}
}

func TestCompletionKnowsTheOperand(t *testing.T) {
	e := start(t, cave())
	rooms := []string{"cellar", "hall"}
	for typed, want := range map[string][]string{
		"IF ( AT hall ) GOTO |":            rooms,
		"IF ( AT hall ) GOTO ce|":          rooms,
		"IF ( AT nonsense ) GOTO |":        rooms,
		"lamp TO | END":                    rooms,
		"IF ( | IN lamp ) END":             rooms,
		"PRIN room.| END":                  rooms,
		"IF ( VERB |":                      {"D", "DOWN", "GET", "LIGHT", "TAKE", "U", "UP"},
		"IF ( NO1 = |":                     {"LAMP", "LANTERN"},
		"IF ( SET? |":                      {"lit"},
		"5 CSET |":                         {"oil"},
		"GOTO nonsense END\nGET |":         {"lamp"},
		`object key "a key" room |`:        rooms,
		`room den "A den." picture |`:      {"stair"},
		"room den \"A den.\"\n  exit UP |": {"cellar", "den", "hall"},
		`MESS "GOTO |" END`:                nil,
		"# GOTO |":                         nil,
		"room |":                           rooms,
	} {
		assert.Equal(t, want, e.complete("game.adv", mainFile+typed+"\n"), typed)
	}
	assert.Subset(t, e.complete("game.adv", mainFile+"  |\n"), []string{"IF", "GOTO", "room", "lamp"})
	assert.Subset(t, e.complete("game.adv", mainFile+"picture p\n  |\n"), []string{"LINE", "FILL"})
	assert.Subset(t, e.complete("game.adv", mainFile+"picture p\n  INK |\n"), []string{"red", "cyan"})

	e.set("game.adv", mainFile)
	assert.Equal(t, rooms, e.complete("tests/down.test", testFile+"set room |"))
	assert.Equal(t, []string{"lamp"}, e.complete("tests/down.test", testFile+"not object |"))
	assert.Subset(t, e.complete("tests/down.test", testFile+"object lamp |"), []string{"carried", "hall"})
	assert.Subset(t, e.complete("tests/down.test", testFile+"> get la|"), []string{"lamp", "lantern"})
	assert.Subset(t, e.complete("tests/down.test", testFile+"|"), []string{"expect", "script"})
}

func TestHover(t *testing.T) {
	e := start(t, cave())
	e.open("game.adv")
	assert.Regexp(t, `(?s)GET object.*Takes the object.*Beware`, e.hover(e.at("game.adv", ") G|ET lamp")))
	assert.Regexp(t, `(?s)verb 20.*GET TAKE`, e.hover(e.at("game.adv", "VERB G|ET")))
	assert.Contains(t, e.hover(e.at("game.adv", "mess|age object.lamp")), "```text\nIt is <b>*dented*</b>.\n```")
	assert.Contains(t, e.hover(e.at("game.adv", "marker l|it")), "set by: game.adv:14\ntested by: rooms.adv:5, game.adv:13")
	assert.Regexp(t, `Memory: \d+ bytes used, 2\d{4} free`, e.hover(e.at("game.adv", "|start")))
	assert.Contains(t, e.hover(e.at("parts/rooms.adv", "LI|NE")), "chain of lines")
	assert.Contains(t, e.hover(e.at("tests/down.test", "room cel|lar")), "A cellar.")
	assert.Empty(t, e.hover(e.at("game.adv", `"a l|amp"`)))

	image := regexp.MustCompile(`\(data:image/png;base64,(.*)\)`).FindStringSubmatch(e.hover(e.at("parts/rooms.adv", "picture st|air")))
	require.NotNil(t, image)
	picture, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(image[1])))
	require.NoError(t, err)
	red, green, _, _ := picture.At(40, 120).RGBA()
	assert.True(t, red > 0 && green == 0, "the line is red")
}

func TestHoverTakesBothHalvesOfAnOperator(t *testing.T) {
	e := start(t, cave())
	e.set("game.adv", mainFile+"low\nIF ( TURN >= 2 AND ( NO1 <> LAMP ) AND ( TURN > 1 ) ) LF END\n")
	assert.Contains(t, e.hover(e.at("game.adv", "TURN |>= 2")), "at least")
	assert.Contains(t, e.hover(e.at("game.adv", "TURN >|= 2")), "at least")
	assert.Contains(t, e.hover(e.at("game.adv", "NO1 <|> LAMP")), "differs")
	assert.Contains(t, e.hover(e.at("game.adv", "<> LA|MP")), "noun")
	assert.Contains(t, e.hover(e.at("game.adv", "TURN |> 1")), "x > y")
}

func TestDefinitionsAndReferences(t *testing.T) {
	e := start(t, cave())
	e.open("game.adv")
	for _, c := range [][3]string{
		{"game.adv", "GOTO |cellar", "parts/rooms.adv:3 cellar"},
		{"game.adv", "GOTO cellar|", "parts/rooms.adv:3 cellar"},
		{"game.adv", "NOUN LA|MP", "game.adv:9 LAMP"},
		{"game.adv", "GET la|mp", "game.adv:9 lamp"},
		{"game.adv", "object.la|mp", "game.adv:9 lamp"},
		{"game.adv", "fu|ll CSET", "game.adv:8 full"},
		{"game.adv", `"parts/|rooms`, "parts/rooms.adv:1 "},
		{"parts/rooms.adv", "VERB TA|KE", "game.adv:4 TAKE"},
		{"tests/down.test", "room cel|lar", "parts/rooms.adv:3 cellar"},
		{"tests/down.test", "> ta|ke", "game.adv:4 TAKE"},
		{"tests/down.test", "game ../g|ame", "game.adv:1 "},
	} {
		assert.Equal(t, []string{c[2]}, e.places("textDocument/definition", e.at(c[0], c[1])), c[1])
	}
	params := e.at("game.adv", "GOTO |cellar")
	params["context"] = object{"includeDeclaration": true}
	assert.Equal(t,
		[]string{"parts/rooms.adv:3 cellar", "game.adv:15 cellar", "parts/rooms.adv:2 cellar", "tests/down.test:4 cellar"},
		e.places("textDocument/references", params))

	// Errors all round, and even earlier in the condition, hide nothing.
	e.set("game.adv", strings.Repeat("rubbish\n", 40)+mainFile+"IF ( VERB NONE ) GOTO 7 GOTO hall END\nGOTO 7 END\n")
	assert.Equal(t, []string{"parts/rooms.adv:1 hall"}, e.places("textDocument/definition", e.at("game.adv", "7 GOTO h|all")))
	assert.Equal(t, []string{"parts/rooms.adv:3 cellar"}, e.places("textDocument/definition", e.at("game.adv", "\nGOTO |7")))
}

func TestOutlineAndFolding(t *testing.T) {
	e := start(t, cave())
	outline := func(name string) (names []string, folds [][2]int) {
		var symbols []struct{ Name string }
		e.ask("textDocument/documentSymbol", e.document(name), &symbols)
		for _, s := range symbols {
			names = append(names, s.Name)
		}
		var ranges []struct{ StartLine, EndLine int }
		e.ask("textDocument/foldingRange", e.document(name), &ranges)
		for _, r := range ranges {
			folds = append(folds, [2]int{r.StartLine + 1, r.EndLine + 1})
		}
		return names, folds
	}
	e.open("game.adv")
	names, folds := outline("parts/rooms.adv")
	assert.Equal(t, []string{"hall", "cellar", "stair"}, names)
	assert.Equal(t, [][2]int{{1, 2}, {3, 5}, {6, 8}}, folds)
	names, folds = outline("game.adv")
	assert.Subset(t, names, []string{"GET", "lit", "full", "lamp", "low"})
	assert.Equal(t, [][2]int{{11, 16}, {13, 16}}, folds)
	names, folds = outline("tests/down.test")
	assert.Equal(t, []string{"Down"}, names)
	assert.Equal(t, [][2]int{{2, 7}}, folds)
}

func TestTestFilesAreChecked(t *testing.T) {
	e := start(t, cave())
	e.set("tests/down.test", testFile+"marker dark\nmessage 99\nfired low 9\nscript none.txt\ntest Idle\ntest Other\ngame none.tap\n> n\n")
	problems := e.problems("tests/down.test")
	require.Len(t, problems, 6)
	for i, want := range []string{
		"dark: there is no marker called dark", "message 99: the game has no message 99", "the game has no low 9",
		"none.txt: no such file", "test Idle: the test has no commands", "none.tap: no such file",
	} {
		assert.Contains(t, problems[i], want)
	}
	e.set("game.adv", mainFile+"marker dark\n")
	assert.Len(t, e.problems("tests/down.test"), 5)
}

// built compiles a game from some files, and returns its bytes.
func built(t *testing.T, files map[string]string, main string) []byte {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	g, err := source.CompileFile(fsys, main)
	require.NoError(t, err)
	data, err := g.DB.Encode()
	require.NoError(t, err)
	return data
}

func TestRenameKeepsTheNumber(t *testing.T) {
	for _, c := range [][4]string{
		{"game.adv", "GOTO cel|lar", "crypt", "game.adv game.numbers parts/rooms.adv tests/down.test"},
		{"tests/down.test", "room cel|lar", "Vault", "game.adv game.numbers parts/rooms.adv tests/down.test"},
		{"game.adv", "object.la|mp", "farol_ñ", "game.adv game.numbers tests/down.test"},
		{"game.adv", "marker l|it", "shining", "game.adv game.numbers parts/rooms.adv tests/down.test"},
		{"game.adv", "const f|ull", "brim", "game.adv tests/down.test"},
	} {
		files := cave()
		files["parts/rooms.adv"] = "\ufeff" + strings.ReplaceAll(roomsFile, "\n", "\r\n")
		e := start(t, files)
		e.open(c[0])
		changed, refusal := e.rename(e.at(c[0], c[1]), c[2])
		require.Empty(t, refusal)
		assert.Equal(t, c[3], strings.Join(slices.Sorted(maps.Keys(changed)), " "))
		for name, text := range files {
			onDisk, err := os.ReadFile(filepath.Join(e.dir, name))
			require.NoError(t, err)
			require.Equal(t, text, string(onDisk), "the server writes nothing")
		}
		before := built(t, files, "game.adv")
		maps.Copy(files, changed)
		assert.Equal(t, before, built(t, files, "game.adv"), c[2])
		for name, text := range changed {
			e.set(name, text)
		}
		assert.Empty(t, e.problems("tests/down.test"))
	}
}

func TestRenamingAWordChangesOnlyThatSpelling(t *testing.T) {
	e := start(t, cave())
	e.open("game.adv")
	changed, _ := e.rename(e.at("game.adv", "verb GET T|AKE"), "GRAB")
	assert.Equal(t, strings.Replace(mainFile, "TAKE", "GRAB", 1), changed["game.adv"])
	assert.Contains(t, changed["tests/down.test"], "> grab lamp")
	changed, _ = e.rename(e.at("game.adv", "verb G|ET"), "GRAB")
	assert.Contains(t, changed["game.adv"], "IF ( VERB GRAB AND NOUN LAMP ) GET lamp")
	assert.Contains(t, changed["game.numbers"], "verb 20 GRAB\n")
}

func TestRenameReachesEveryGameThatSharesTheFile(t *testing.T) {
	files := map[string]string{
		"shared.adv":     "marker lit\n",
		"one.adv":        "include \"shared.adv\"\nlow SET lit END\n",
		"two/two.adv":    "marker first\ninclude \"../shared.adv\"\nlow SET lit END\n",
		"unrelated.adv":  "marker lit\n",
		"unrelated.test": "game unrelated.adv\nmarker lit\n",
	}
	e := start(t, files)
	e.open("one.adv")
	changed, _ := e.rename(e.at("one.adv", "SET l|it"), "on")
	assert.Equal(t, []string{"one.adv", "shared.adv", "two/two.adv"}, slices.Sorted(maps.Keys(changed)))
}

func TestRenameRefusesWhatWouldBreakTheGame(t *testing.T) {
	e := start(t, cave())
	e.open("game.adv")
	for _, c := range [][3]string{
		{"GOTO cel|lar", "hall", "hall already stands for room 9"},
		{"GOTO cel|lar", "two words", "only letters"},
		{"GOTO cel|lar", "turn", "turn cannot be a name"},
		{"verb L|IGHT", "take", "take already stands for verb 20"},
		{"GO|TO", "jump", "no name here"},
	} {
		_, refusal := e.rename(e.at("game.adv", c[0]), c[1])
		assert.Contains(t, refusal, c[2])
	}
	_, refusal := e.rename(e.at("parts/rooms.adv", "exit DO|WN"), "BELOW")
	assert.Contains(t, refusal, "DOWN is not declared")

	e.set("game.adv", mainFile+"GOTO full END\n")
	_, refusal = e.rename(e.at("game.adv", "GOTO cel|lar"), "full")
	assert.Contains(t, refusal, "would change the meaning of")

	e.set("game.adv", mainFile+"IF ( nonsense AND cellar IN lamp ) END\n")
	_, refusal = e.rename(e.at("game.adv", "GOTO cel|lar"), "crypt")
	assert.Contains(t, refusal, "game.adv:17:19: an error hides what cellar means here")
	changed, _ := e.rename(e.at("game.adv", "start h|all"), "lobby")
	assert.Contains(t, changed["game.adv"], "start lobby", "an error elsewhere is no obstacle")
}

func TestABadMessageDoesNotEndTheServer(t *testing.T) {
	e := start(t, cave())
	e.open("game.adv")
	for _, raw := range []string{
		framed("{nonsense"), framed("[]"), framed(`{"id":1}`), framed(""), "rubbish\r\n\r\n",
		"Content-Length: many\r\n\r\n{}", "Content-Length: 99999999999\r\n\r\n{}", "Content-Length: 3\r\n\r\n{\"a\":1}",
		strings.Repeat("x", 100_000),
		framed(`{"jsonrpc":"2.0","method":"textDocument/didOpen","params":7}`),
		framed(`{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDocument":{"uri":"file:///none"}}}`),
		framed(`{"jsonrpc":"2.0","id":0,"method":"textDocument/hover"}`),
	} {
		e.write(raw)
		require.NotEmpty(t, e.hover(e.at("game.adv", "|start")), raw)
	}
	assert.Equal(t, -32602, e.try("textDocument/hover", object{"position": "here"}, nil).Code)
	assert.Equal(t, -32601, e.try("textDocument/unheardOf", nil, nil).Code)
	assert.NotContains(t, e.log.String(), "panic")

	e.ask("shutdown", nil, nil)
	e.notify("exit", nil)
	require.NoError(t, <-e.ended)

	e = start(t, nil)
	e.notify("exit", nil)
	require.ErrorIs(t, <-e.ended, lsp.ErrNoShutdown)
}

func TestADocumentThatWasNeverSaved(t *testing.T) {
	e := start(t, nil)
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:Untitled-1", "text": "rooom"}})
	var params struct{ URI string }
	require.NoError(t, json.Unmarshal(e.next().Params, &params))
	assert.Equal(t, "untitled:Untitled-1", params.URI)
}
