package listing_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/gamemap"
	"github.com/zxgac/zxgac/internal/analysis/listing"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
)

const cellar = `start 1
verb 1 N NORTH
verb 2 GET TAKE
noun 1 LAMP
adverb 1 GENTLY
marker 5 lit
message 1 "It costs £5."
message 2 "Two\nlines."
object 1 "a lamp" room 2 weight 3
room 1 "A hall." picture 1
  exit N 2
  IF ( SET? lit ) MESS ( RAND 2 + 1 ) END
room 2 "A cellar."
high
  IF ( 2 IN 1 ) INCR 0 END
low
  IF ( VERB GET AND ( NO1 = 1 ) ) GET 1 SET lit MESS 1 OKAY END
picture 1
  INK 2
  LINE 0,48 255,175
  CALL 300
picture 300
  FILL 9,100
`

func compile(tb testing.TB) *game.Game {
	tb.Helper()
	g, err := source.Compile(disk.FS, "cellar.adv", cellar)
	require.NoError(tb, err)
	return g
}

func page(tb testing.TB, g *game.Game, damage gac.Damage) string {
	tb.Helper()
	var out strings.Builder
	require.NoError(tb, listing.HTML(tb.Context(), &out, g, damage))
	return out.String()
}

func TestEachSkipLetterLeavesOutItsSectionAlone(t *testing.T) {
	g := compile(t)
	g.Font = make([]byte, game.FontSize)
	headings := map[string]string{
		"A": "Adverbs", "B": "First room", "C": "Local conditions", "F": "User-defined font", "G": "Location graphics", "H": "High-priority conditions",
		"L": "Low-priority conditions", "M": "Messages", "N": "Nouns", "O": "Objects", "R": "Rooms", "V": "Verbs",
	}
	for letter := range headings {
		options, _, err := listing.ParseUnGAC([]string{"-s" + strings.ToLower(letter)})
		require.NoError(t, err)
		text := "\n" + listing.UnGAC(g, nil, options)
		for other, heading := range headings {
			assert.Equal(t, other != letter, strings.Contains(text, "\n"+heading+"\n="), "-S%s and %s", letter, heading)
		}
	}
}

func TestVerboseListing(t *testing.T) {
	assert.Equal(t, `Low-priority conditions
=======================
    PUSH 2
    VERB                        ; GET/TAKE
    NO1
    PUSH 1
    =                           ; LAMP
    AND
    IF
    PUSH 1
    GET                         ; a lamp
    PUSH 5
    SET                         ; lit
    PUSH 1
    MESS                        ; It costs £5.
    OKAY
    END

Rooms
=====
   1: A hall.
      Graphic 1
      Verb 1 to room 2          ; N/NORTH -> A cellar.
   2: A cellar.
      Graphic 0
`, listing.UnGAC(compile(t), nil, listing.UnGACOptions{Verbose: true, Skip: "ABCFGHMNOV"}))
	assert.NotContains(t, listing.UnGAC(compile(t), nil, listing.UnGACOptions{}), ";")
}

func TestTheFontIsAnXBitmap(t *testing.T) {
	g := compile(t)
	g.Font = make([]byte, game.FontSize)
	g.Font[8], g.Font[9] = 0x80, 0x03
	_, bitmap, _ := strings.Cut(listing.UnGAC(g, nil, listing.UnGACOptions{Skip: "ABCGHLMNORV"}), "=\n")
	assert.Contains(t, bitmap, "\n   0x01, 0xc0, 0x00,")

	if _, err := exec.LookPath("convert"); err != nil {
		t.Skip("no ImageMagick to read the bitmap back")
	}
	cmd := exec.Command("convert", "xbm:-", "pbm:-")
	cmd.Stdin = strings.NewReader(bitmap)
	out, err := cmd.Output()
	require.NoError(t, err)
	assert.Equal(t, append([]byte("P4\n8 768\n"), g.Font...), out)
}

func TestJSON(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, listing.JSON(&out, compile(t), gac.Damage{{Table: gac.TableRooms, Number: 7, Address: 43000, Reason: "is cut short"}}))
	var doc map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(out.Bytes(), &doc))
	for key, want := range map[string]string{
		"schema":   `1`,
		"start":    `1`,
		"nouns":    `[{"number": 1, "text": "LAMP"}]`,
		"objects":  `[{"number": 1, "text": "a lamp", "room": 2, "weight": 3}]`,
		"messages": `[{"number": 1, "text": "It costs £5."}, {"number": 2, "text": "Two\nlines."}]`,
		"rooms": `[{"number": 1, "text": "A hall.", "picture": 1, "exits": [{"verb": 1, "room": 2}]},
			{"number": 2, "text": "A cellar.", "picture": 0, "exits": []}]`,
		"pictures": `[{"number": 1, "commands": [{"op": "INK", "args": [2]}, {"op": "LINE", "args": [0, 48, 255, 175]}, {"op": "CALL", "args": [300]}]},
			{"number": 300, "commands": [{"op": "FILL", "args": [9, 100]}]}]`,
		"regions": `[]`,
		"damage":  `[{"table": "rooms", "number": 7, "address": 43000, "reason": "is cut short"}]`,
	} {
		assert.JSONEq(t, want, string(doc[key]), key)
	}
	var conditions []json.RawMessage
	require.NoError(t, json.Unmarshal(doc["conditions"], &conditions))
	require.Len(t, conditions, 3)
	assert.JSONEq(t, `{"table": "local", "room": 1, "index": 1, "source": "IF ( SET? lit ) MESS ( RAND 2 + 1 ) END",
		"bytes": "80050d3e800218800121163f", "references": [{"op": "SET?", "kind": "marker", "number": 5}]}`, string(conditions[1]))
}

func TestThePageCrossReferences(t *testing.T) {
	html := page(t, compile(t), nil)
	for anchor, want := range map[string]string{
		"marker-5":    `Tested by <a href="#local-1-1">room 1 condition 1</a></div><div>Set by <a href="#low-1">low 1</a>`,
		"message-2":   `Printed by <a href="#local-1-1">`,
		"high-1":      `<a href="#room-2">2</a> IN <a href="#object-1">1</a> ) INCR <a href="#counter-0">0</a> END`,
		"low-1":       `VERB <a href="#verb-2">GET</a> AND ( NO1 = <a href="#noun-1">1</a> ) ) GET <a href="#object-1">1</a>`,
		"picture-300": `Called by <a href="#picture-1">`,
	} {
		assert.Contains(t, regexp.MustCompile(`(?s)id="`+anchor+`".*?(<tr|</table|</figure)`).FindString(html), want)
	}
	assert.Equal(t, 2, strings.Count(html, "data:image/png;base64,"))
	requireSoundPage(t, html)
}

func TestThePageNamesThingsAndShowsTheFindings(t *testing.T) {
	g, err := source.Compile(nil, "some/folder/game.adv", `verb 1 RUB
room 1 "You are in a hall."
object 1 "a brass lamp" room 1
message 1 "A <secret> ending, which is far too long for any excerpt to hold."
message 2 "A second one."
low
IF ( VERB 1 AND ( TURN >= 2 ) ) GET 1 MESS 9 END`)
	require.NoError(t, err)
	html := page(t, &game.Game{DB: g.DB}, nil)
	requireSoundPage(t, html)
	section := func(id string) string { return regexp.MustCompile(`(?s)id="` + id + `".*?</table`).FindString(html) }
	assert.Contains(t, section("low-1"), `VERB <a href="#verb-1">RUB</a> AND NOT ( TURN &lt; 2 ) ) GET <a href="#object-1">brass_lamp</a>`)
	assert.Contains(t, section("low-1"), "error: <code>MESS 9</code> stops the engine")
	assert.Contains(t, section("findings"), `<a href="#low-1">low 1</a>: <code>MESS 9</code> stops the engine`)
	assert.Contains(t, section("unused"), "A &lt;secret&gt; ending, which is far too long for any excerpt to hold.")
	assert.Contains(t, section("unused"), "A second one.")

	g.Names.Add(gac.RefRoom, "hall", 1)
	html = page(t, g, nil)
	assert.Contains(t, section("low-1"), `( TURN &gt;= 2 ) ) GET <a href="#object-1">1</a>`, "a source with names is quoted")
	assert.Contains(t, section("findings"), "game.adv:7")
	assert.NotContains(t, html, "folder")
}

var (
	idPattern   = regexp.MustCompile(` id="([^"]*)"`)
	linkPattern = regexp.MustCompile(` (?:href|src)="([^"]*)"`)
)

// requireSoundPage checks that every link leads to one place on the page, and none off it.
func requireSoundPage(tb testing.TB, html string) {
	tb.Helper()
	ids := map[string]int{}
	for _, match := range idPattern.FindAllStringSubmatch(html, -1) {
		ids["#"+match[1]]++
	}
	for _, match := range linkPattern.FindAllStringSubmatch(html, -1) {
		if ids[match[1]] != 1 && !strings.HasPrefix(match[1], "data:") {
			tb.Fatalf("%d places are called %s", ids[match[1]], match[1])
		}
	}
}

func requireWellFormed(tb testing.TB, svg string) {
	tb.Helper()
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			tb.Fatal(err)
		}
	}
}

func requirePrintable(tb testing.TB, text string) {
	tb.Helper()
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
		tb.Fatalf("unprintable: %q", text)
	}
}

func TestTextStaysText(t *testing.T) {
	const markup = `<x a="1">'&lt;]]></style></title>-->\N\"];{{.}}\`
	const text = markup + "\x1b[2J\x07\x08\x9b"
	g := compile(t)
	db := g.DB
	g.Title, g.Regions = markup, []game.Region{{Name: markup, Rooms: []uint16{1}}}
	db.Rooms[0].Text, db.Objects[0].Text, db.Messages[0].Text, db.Verbs[0].Text, db.Nouns[0].Text = text, text, text, text, text
	db.Rooms[1].Exits = []gac.Exit{{Verb: db.Verbs[0].Number, Room: 1}}
	layout := gamemap.New(g).Layout()

	html, svg := page(t, g, nil), layout.SVG(false)
	assert.NotContains(t, html+svg, "<x")
	assert.Contains(t, html, "&lt;x a=")
	requireWellFormed(t, svg)
	for _, output := range []string{html, svg, layout.DOT(), layout.Text(1, 80), listing.UnGAC(g, nil, listing.UnGACOptions{Verbose: true})} {
		requirePrintable(t, output)
	}

	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("no Graphviz to read the DOT back")
	}
	cmd := exec.Command("dot", "-Tsvg")
	cmd.Stdin = strings.NewReader(layout.DOT())
	out, err := cmd.Output()
	require.NoError(t, err)
	var drawn struct {
		Title string `xml:"g>text"`
	}
	require.NoError(t, xml.Unmarshal(out, &drawn))
	assert.Equal(t, markup, drawn.Title)
}
