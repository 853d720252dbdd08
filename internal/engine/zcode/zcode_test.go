package zcode_test

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/zcode"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/zcodetest"
)

// That stories give the same text as the other engines is tested in package conformance.

const hall = `version 1
start hall
verb 1 NORTH N
verb 2 COUNT
verb 3 SAVE
verb 4 LOAD
verb 5 RECALL
verb 6 DIE
verb 7 DICE
verb 8 REST
room 1 hall "A hall."
  exit NORTH yard
  IF ( VERB RECALL ) LOAD MESS "Recalled in the hall." WAIT END
room 2 yard "A yard."
message 240 ">"
message 241 "No."
message 242 "What?"
message 243 "Again?"
low
  IF ( VERB COUNT ) INCR 1 MESS "Count " PRIN CTR 1 WAIT END
  IF ( VERB SAVE ) SAVE MESS "Saved." WAIT END
  IF ( VERB RECALL ) LOAD MESS "Recalled anywhere." WAIT END
  IF ( VERB LOAD ) LOAD MESS "Loaded." WAIT END
  IF ( VERB DIE ) MESS "Dead." SET 3 EXIT END
  IF ( VERB DICE ) PRIN RAND 255 MESS " " PRIN RAND 255 WAIT END
  IF ( VERB REST ) MESS "Before." HOLD 500 MESS "After." WAIT END
`

func compile(t *testing.T, text string) *game.Game {
	t.Helper()
	g, err := source.CompileFile(fstest.MapFS{"game.adv": {Data: []byte(text)}}, "game.adv")
	require.NoError(t, err)
	return g
}

func build(t *testing.T, g *game.Game) zcode.Story {
	t.Helper()
	story, err := zcode.Build(g, zcode.Options{})
	require.NoError(t, err)
	return story
}

func write(t *testing.T, dir, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, data, 0o644))
	return path
}

// eachInterpreter gives a test a function that plays a file, and returns its text on one line.
func eachInterpreter(t *testing.T, test func(t *testing.T, play func(path string, lines ...string) string)) {
	for _, interpreter := range []zcodetest.Interpreter{zcodetest.Frotz, zcodetest.Fizmo} {
		t.Run(interpreter.Name, func(t *testing.T) {
			test(t, func(path string, lines ...string) string {
				return strings.Join(strings.Fields(interpreter.Play(t, path, lines...)), " ")
			})
		})
	}
}

func TestTheInterpreterMatchesItsSource(t *testing.T) {
	fresh := filepath.Join(t.TempDir(), "fresh.z5")
	said, err := exec.CommandContext(t.Context(), zcodetest.Find(t, "inform6"), "inform/interpreter.inf", fresh).CombinedOutput()
	require.NoError(t, err, "%s", said)
	require.NotContains(t, string(said), "Warning")
	want, err := os.ReadFile(fresh)
	require.NoError(t, err)
	got, err := os.ReadFile("interpreter.z5")
	require.NoError(t, err)
	compiler := func(story []byte) string { return string(story[0x3C:0x40]) }
	if compiler(want) != compiler(got) && os.Getenv("CI") == "" {
		t.Skipf("it was built with Inform %s, and this is %s", compiler(got), compiler(want))
	}
	require.True(t, bytes.Equal(want, got), "interpreter.z5 is out of date: run make generate")
}

func TestTheHeaderIsTrue(t *testing.T) {
	for n := range 50 {
		story := build(t, compile(t, hall+fmt.Sprintf("message 9 %q\n", strings.Repeat("x", n+1))))
		require.EqualValues(t, 5, story[0])
		require.Len(t, story, 4*int(binary.BigEndian.Uint16(story[0x1A:])))
		var sum uint16
		for _, b := range story[0x40:] {
			sum += uint16(b)
		}
		require.Equal(t, binary.BigEndian.Uint16(story[0x1C:]), sum)
		require.Regexp(t, `^[1-7]\d{5}$`, string(story[0x12:0x18]))
	}
}

func TestLoadCarriesOnFromTheLoadThatWasUsed(t *testing.T) {
	eachInterpreter(t, func(t *testing.T, play func(string, ...string) string) {
		path := write(t, t.TempDir(), "game.z5", build(t, compile(t, hall)))
		require.Equal(t, "A hall. > Count 1 > Saved. > Count 2 >", play(path, "count", "save", "a.qzl", "count"))
		require.Equal(t,
			"A hall. > Recalled in the hall. > A yard. > Recalled anywhere. > Loaded. > Count 2 >",
			play(path, "recall", "a.qzl", "n", "recall", "a.qzl", "load", "a.qzl", "count"))
		require.Contains(t, play(path, "die", "restore", "a.qzl", "count"), "QUIT.] A hall. > Count 2 >")
		require.Contains(t, play(path, "load", "none.qzl", "count"), "TAPE ERROR... Press a key. Loaded. > Count 1 >")
		require.Equal(t, "A hall. > Saved. Count 1 >", play(path, "save, count", "b.qzl"))
	})
}

func TestStoriesWithOneIFIDShareTheirSavedGames(t *testing.T) {
	const ifid = "ifid \"0A1B2C3D-0000-4000-8000-000000000001\"\n"
	sequel := strings.Replace(hall, "verb 8 REST", "verb 8 REST RELAX PAUSE", 1) + "message 9 \"Many more words.\"\n"
	eachInterpreter(t, func(t *testing.T, play func(string, ...string) string) {
		dir := t.TempDir()
		play(write(t, dir, "one.z5", build(t, compile(t, hall+ifid))), "count", "count", "save", "a.qzl")
		same := write(t, dir, "two.z5", build(t, compile(t, sequel+ifid)))
		require.Equal(t, "A hall. > Loaded. > Count 3 >", play(same, "load", "a.qzl", "count"))
		other := write(t, dir, "other.z5", build(t, compile(t, sequel)))
		require.Contains(t, play(other, "load", "a.qzl", "count"), "Loaded. > Count 1 >")
	})
}

func TestUndo(t *testing.T) {
	eachInterpreter(t, func(t *testing.T, play func(string, ...string) string) {
		path := write(t, t.TempDir(), "game.z5", build(t, compile(t, hall)))
		require.Equal(t,
			"A hall. > [Nothing can be undone.] > Count 1 > Count 2 Count 3 > > [Undone.] > [Undone.] > Count 1 >",
			play(path, "undo", "count", "count and count", "", " UNDO ", "undo", "count"))
		require.Contains(t, play(path, "count", "die", "undo", "count"), "QUIT.] [Undone.] > Count 2 >")
		require.Contains(t, play(path, "count", "die", "", "count"), "QUIT.] A hall. > Count 1 >")
		require.True(t, strings.HasSuffix(play(path, "die", "quit", "count"), "QUIT.]"))
	})
}

func TestTheGameKeepsItsOwnWords(t *testing.T) {
	eachInterpreter(t, func(t *testing.T, play func(string, ...string) string) {
		path := write(t, t.TempDir(), "game.z5", build(t, compile(t, hall+"verb 20 UNDO\nnoun 1 SCRIPTURE\n")))
		require.Equal(t, "A hall. > No. > No. > [The transcript is off.] >", play(path, "undo", "script", "transcript off"))
	})
}

func TestTranscript(t *testing.T) {
	dir := t.TempDir()
	path := write(t, dir, "game.z5", build(t, compile(t, hall)))
	zcodetest.Frotz.Play(t, path, "count", "script", "log.txt", "count", "script off", "count")
	text, err := os.ReadFile(filepath.Join(dir, "log.txt"))
	require.NoError(t, err)
	require.Equal(t, "[The transcript is on.]\n\n> count\nCount 2\n\n> script off\n", string(text))
}

func TestAHoldTakesNothingFromAScript(t *testing.T) {
	eachInterpreter(t, func(t *testing.T, play func(string, ...string) string) {
		path := write(t, t.TempDir(), "game.z5", build(t, compile(t, hall)))
		require.Equal(t, "A hall. > Before. After. > Count 1 > Before. After. >", play(path, "rest", "count", "rest"))
	})
}

func TestOnlyASeedMakesLuckRepeat(t *testing.T) {
	seed := uint16(7)
	fixed, err := zcode.Build(compile(t, hall), zcode.Options{Seed: &seed})
	require.NoError(t, err)
	rolls := func(story zcode.Story) map[string]bool {
		lines := strings.Fields(strings.Repeat("dice die again ", 8))
		text := zcodetest.Frotz.Play(t, write(t, t.TempDir(), "game.z5", story), lines...)
		seen := map[string]bool{}
		for line := range strings.Lines(text) {
			if strings.ContainsAny(line, "0123456789") {
				seen[line] = true
			}
		}
		return seen
	}
	require.Len(t, rolls(fixed), 1)
	require.Greater(t, len(rolls(build(t, compile(t, hall)))), 1)
}

func TestAccentsPrintAndCanBeTyped(t *testing.T) {
	const chars = "char \"ñ\" 123\nchar \"Ł\" 36\nchar \"ł\" 37\nchar \"ж\" 38\n"
	const rules = `verb 20 AÑO YEAR
verb 21 ŁUK BOW
low
  IF ( VERB 20 ) MESS "Un año, £5 ©" END
  IF ( VERB 21 ) MESS "Łuk, łuk, ж" END
`
	path := write(t, t.TempDir(), "game.z5", build(t, compile(t, strings.Replace(hall, "start hall\n", "start hall\n"+chars, 1)+rules)))
	// Fizmo's console shows and reads only ASCII.
	play := func(lines ...string) string {
		return strings.Join(strings.Fields(zcodetest.Frotz.Play(t, path, lines...)), " ")
	}
	require.Equal(t, "A hall. > Un año, £5 © > Łuk, łuk, ж >", play("year", "bow"))
	require.Equal(t, "A hall. > Un año, £5 © > Un año, £5 © > What? >", play("año", "AÑO", "añé"))
}

func TestTheLayoutForThirtyTwoColumnsIsTakenOut(t *testing.T) {
	const texts = `verb 20 READ
object 1 "a cup" room yard
object 2 "a mug" room yard
message 253 "You see "
low
  IF ( VERB READ ) MESS "A heading                       Two  spaces, and a line that is much longer than a row." LF LF LF MESS "End" END
`
	path := write(t, t.TempDir(), "game.z5", build(t, compile(t, hall+texts)))
	require.Equal(t,
		"A hall.\n\n> A yard. You see a cup, a mug\n\n> A heading\nTwo spaces, and a line that is much longer than a row.\n\nEnd\n\n>",
		strings.TrimSpace(zcodetest.Frotz.Play(t, path, "n", "read")))
}

func TestAFullDatabasePlays(t *testing.T) {
	g := compile(t, hall)
	word := func(n int) string { return fmt.Sprintf("w%05d", n) }
	last := 0
	for ; ; last++ {
		room := gac.Room{Number: uint16(last + 3), Text: word(3*last) + " " + word(3*last+1) + " " + word(3*last+2)}
		g.DB.Rooms = append(g.DB.Rooms, room)
		if last < 600 {
			continue
		}
		if _, _, err := g.DB.Fit(gac.MaxSize); err != nil {
			g.DB.Rooms = g.DB.Rooms[:len(g.DB.Rooms)-1]
			break
		}
	}
	top := g.DB.Rooms[len(g.DB.Rooms)-1]
	g.DB.Start = top.Number
	story := build(t, g)
	require.Greater(t, len(story), 0x8000, "some addresses must be negative")
	eachInterpreter(t, func(t *testing.T, play func(string, ...string) string) {
		path := write(t, t.TempDir(), "game.z5", story)
		require.Equal(t, top.Text+" > Saved. > Loaded. > Count 1 >", play(path, "save", "a.qzl", "load", "a.qzl", "count"))
	})
}

// chunksOf reads a Blorb, and checks that its index points at its chunks.
func chunksOf(t *testing.T, blorb []byte) map[string][]byte {
	require.Equal(t, "FORM", string(blorb[:4]))
	require.Len(t, blorb, 8+int(binary.BigEndian.Uint32(blorb[4:])))
	require.Equal(t, "IFRSRIdx", string(blorb[8:16]))
	chunks := map[string][]byte{}
	for at := 12; at < len(blorb); {
		size := int(binary.BigEndian.Uint32(blorb[at+4:]))
		chunks[string(blorb[at:at+4])] = blorb[at+8:][:size]
		at += 8 + size + size%2
	}
	for entry := chunks["RIdx"][4:]; len(entry) > 0; entry = entry[12:] {
		kind := string(blorb[binary.BigEndian.Uint32(entry[8:]):][:4])
		require.Equal(t, map[string]string{"Exec": "ZCOD", "Pict": "PNG "}[string(entry[:4])], kind)
	}
	return chunks
}

type ifindex struct {
	IFID   string `xml:"story>identification>ifid"`
	Title  string `xml:"story>bibliographic>title"`
	Author string `xml:"story>bibliographic>author"`
}

func TestBlorb(t *testing.T) {
	g := compile(t, hall+"author \"A & <b>B</b>\"\nifid \"0a1b2c3d-0000-4000-8000-000000000001\"\npicture 1\n  LINE 0 48 255 175\n")
	pack := func() (record ifindex, chunks map[string][]byte, blorb []byte) {
		story := build(t, g)
		blorb, err := zcode.Blorb(story, g, "</title> Ñ")
		require.NoError(t, err)
		chunks = chunksOf(t, blorb)
		require.Equal(t, []byte(story), chunks["ZCOD"])
		require.NoError(t, xml.Unmarshal(chunks["IFmd"], &record))
		return record, chunks, blorb
	}
	coverSize := func(chunks map[string][]byte) [2]int {
		require.Equal(t, []byte{0, 0, 0, 1}, chunks["Fspc"])
		cover, err := png.Decode(bytes.NewReader(chunks["PNG "]))
		require.NoError(t, err)
		return [2]int{cover.Bounds().Dx(), cover.Bounds().Dy()}
	}

	record, chunks, _ := pack()
	assert.Equal(t, ifindex{"0A1B2C3D-0000-4000-8000-000000000001", "</title> Ñ", "A & <b>B</b>"}, record)
	assert.Contains(t, string(chunks["ZCOD"]), "UUID://"+record.IFID+"//")
	assert.NotContains(t, chunks, "Fspc", "no room shows the picture")

	g.DB.Rooms[1].Picture = 1
	_, chunks, _ = pack()
	assert.Equal(t, [2]int{768, 384}, coverSize(chunks))

	g.Screen = make([]byte, game.ScreenSize)
	g.Metadata = game.Metadata{}
	record, chunks, blorb := pack()
	assert.Equal(t, [2]int{960, 720}, coverSize(chunks))
	assert.Regexp(t, `^ZCODE-1-\d{6}-[0-9A-F]{4}$`, record.IFID)
	eachInterpreter(t, func(t *testing.T, play func(string, ...string) string) {
		require.Contains(t, play(write(t, t.TempDir(), "game.zblorb", blorb), "count"), "A hall. > Count 1 >")
	})
}
