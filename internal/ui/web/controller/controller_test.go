package controller_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/web"
	"github.com/zxgac/zxgac/internal/ui/web/controller"
)

type storage map[string]string

func (s storage) Keys() []string             { return slices.Collect(maps.Keys(s)) }
func (s storage) Get(key string) string      { return s[key] }
func (s storage) Set(key, value string) bool { s[key] = value; return true }
func (s storage) Remove(key string)          { delete(s, key) }

const (
	ifidLine = `ifid "6F1B7C52-3A90-4E0D-8B47-52C9D1E0A3F8"`
	gameKey  = "zxgac/6F1B7C52-3A90-4E0D-8B47-52C9D1E0A3F8/game"
)

// mill returns the test game, with pairs of old and new text replaced in its source.
func mill(tb testing.TB, edits ...string) *controller.Bundle {
	text, err := os.ReadFile("../testdata/mill.adv")
	require.NoError(tb, err)
	compiled, err := source.Compile(fstest.MapFS{}, "mill.adv", strings.NewReplacer(edits...).Replace(string(text)))
	require.NoError(tb, err)
	g, err := gamefile.FromSource(tb.Context(), load.Env{ROMs: load.OnlyFirmware()}, compiled, gamefile.Options{})
	require.NoError(tb, err)
	bundle, err := web.NewBundle(g)
	require.NoError(tb, err)
	encoded, err := bundle.Encode()
	require.NoError(tb, err)
	bundle, err = controller.DecodeBundle(encoded)
	require.NoError(tb, err)
	return bundle
}

// page does what the script does: it runs the game, and applies each change to its copy of the story.
type page struct {
	*controller.Controller
	t      *testing.T
	status controller.Status
	story  []controller.Paragraph
}

func open(t *testing.T, bundle *controller.Bundle, kept controller.Storage) *page {
	return openAt(t, bundle, kept, "/mill.html")
}

func openAt(t *testing.T, bundle *controller.Bundle, kept controller.Storage, address string) *page {
	c, err := controller.New(bundle, controller.Host{Storage: kept, Address: address, Seed: func() uint16 { return 1 }, Now: now})
	require.NoError(t, err)
	p := &page{Controller: c, t: t}
	p.settle()
	return p
}

func (p *page) settle() {
	for p.Phase() == controller.Busy {
		p.Run(100)
	}
	p.status = p.Status()
	change := p.status.Story
	p.story = slices.Concat(p.story[change.Drop:][:change.Keep], change.Add)
}

func (p *page) say(lines ...string) (reply string) {
	for _, line := range lines {
		require.NoError(p.t, p.Enter(line))
		p.settle()
	}
	return p.story[len(p.story)-1].Text
}

func TestAReloadChangesNothing(t *testing.T) {
	bundle := mill(t)
	lines := []string{"north", "south", "get lamp", "get piña", "look", "undo", "undo", "save", "load", "quit", "sleep", "win", "mumble", ""}
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		kept := storage{}
		steady, reloaded := open(t, bundle, storage{}), open(t, bundle, kept)
		var typed []string
		for range 40 {
			line := lines[random.IntN(len(lines))]
			typed = append(typed, line)
			steady.say(line)
			reloaded.say(line)
			reloaded = open(t, bundle, kept)
			require.Equal(t, steady.story, reloaded.story, "%q", typed)
			require.Equal(t, steady.status.Phase, reloaded.status.Phase, "%q", typed)
			require.Equal(t, steady.status.CanUndo, reloaded.status.CanUndo, "%q", typed)
			require.Equal(t, steady.Map(), reloaded.Map(), "%q", typed)
		}
	}
}

func TestLinesCanBeEnteredAhead(t *testing.T) {
	p := open(t, mill(t), storage{})
	for _, line := range []string{"sleep", "get lamp", "again", "undo", "north", "win", "south"} {
		require.NoError(t, p.Enter(line))
	}
	p.settle()
	assert.Equal(t, controller.Over, p.status.Phase)
	assert.Contains(t, p.Transcript(), "You wake.\n\n> get lamp\nDone.\n\n> north\n")
	assert.NotContains(t, p.Transcript(), "south")
}

func TestTheScreenEchoesADraftThatIsNoPartOfTheStory(t *testing.T) {
	p := open(t, mill(t), storage{})
	blank, _ := p.Screen()
	story := slices.Clone(p.story)
	p.Draft("get rope")
	p.settle()
	typed, changed := p.Screen()
	require.True(t, changed)
	assert.NotEqual(t, blank, typed)
	assert.Equal(t, story, p.story)
	assert.Equal(t, "Done.", p.say("get lamp"))
	assert.ErrorContains(t, p.Enter("北"), "cannot be typed")
}

func TestThePictureIsTheRoomsOwn(t *testing.T) {
	bundle, kept := mill(t, "MESS 99", "RESE 1 LOOK WAIT"), storage{}
	p := open(t, bundle, kept)
	assert.EqualValues(t, 1, p.status.Picture)
	assert.Len(t, p.Picture(1).Phases, 1)
	p.say("north")
	assert.Zero(t, p.status.Picture)
	p.say("south", "up", "get lamp")
	assert.EqualValues(t, 2, open(t, bundle, kept).status.Picture)
	assert.Len(t, p.Picture(2).Phases, 2, "it flashes")
	assert.Equal(t, "Dark.", p.say("mumble"))
	assert.Zero(t, p.status.Picture)
}

func TestChoicesAndTheMap(t *testing.T) {
	p := open(t, mill(t, ifidLine, ifidLine+"\nstring no \"K\""), storage{})
	assert.Equal(t, []controller.Choice{{Label: "N", Command: "north"}, {Label: "S", Command: "south"}, {Label: "Up", Command: "up"}}, p.status.Choices)
	p.say("north", "quit")
	assert.Equal(t, "Done.", p.say(p.status.Choices[1].Command))

	rooms := p.Map().Rooms
	require.Len(t, rooms, 2)
	assert.Equal(t, []string{"north to Yard"}, rooms[0].Exits)
	assert.True(t, rooms[1].Here)
}

func TestAnErrorCanBeUndone(t *testing.T) {
	p := open(t, mill(t), storage{})
	assert.Contains(t, p.say("mumble"), "Message not found")
	assert.Equal(t, controller.Over, p.status.Phase)
	assert.Equal(t, []string{"The game has stopped with an error."}, p.status.Notices)
	assert.Equal(t, "You are in the yard. You see una piña", p.say("undo", "north"))
}

func TestTheStoryAndSavesKeepTheAccentsThatWereTyped(t *testing.T) {
	p := open(t, mill(t), storage{})
	p.say("save", "año", "north", "get PIÑA", "save", "ano", "get pina")
	assert.Contains(t, p.Transcript(), "> get PIÑA\nDone.")
	assert.Contains(t, p.Transcript(), "> get pina\nYou have it.")
	assert.Len(t, p.Saves(), 2)
	assert.Contains(t, p.say("load", "año"), "You are in the mill.")
	assert.Equal(t, []string{"Restored “año”."}, p.status.Notices)
}

type fullStorage struct{ storage }

func (s fullStorage) Set(key, value string) bool { return !s.storage.Set(key, value) }

func TestEachSaveThatIsNotStoredSaysSo(t *testing.T) {
	p := open(t, mill(t), fullStorage{storage{}})
	for _, name := range []string{"one", "two"} {
		p.say("save", name)
		assert.Contains(t, p.status.Notices[0], "will not store “"+name+"”")
	}
	assert.NoError(t, p.Restore("one"))
}

func TestAPictureThatNeverEndsCanBeUndone(t *testing.T) {
	bundle, kept := mill(t, "FLASH 1", "CALL 2"), storage{}
	p := open(t, bundle, kept)
	p.say("up")
	require.Equal(t, controller.Over, p.status.Phase)
	assert.Equal(t, []string{"The game has stopped with an error."}, p.status.Notices)
	assert.Equal(t, "Done.", open(t, bundle, kept).say("undo", "get lamp"))
}

// The player refuses any one picture that is too slow, so it takes many to reach the page's own limit.
func TestATurnThatGoesOnTooLongIsStopped(t *testing.T) {
	slow := strings.Repeat("LINE 0,48 255,175\n", 250)
	p := open(t, mill(t, "FLASH 1", slow, "MESS 99", strings.Repeat("DESC 3 ", 200)), storage{})
	p.say("mumble")
	require.Equal(t, controller.Over, p.status.Phase)
	assert.Equal(t, []string{"The game is in an endless loop, so it has been stopped."}, p.status.Notices)
	assert.Equal(t, "Done.", p.say("undo", "get lamp"))
}

func TestWhichGamesShareSaves(t *testing.T) {
	const title = `title "The Mill"`
	for name, c := range map[string]struct {
		first, second []string
		address       string
		shared        bool
	}{
		"one IFID":                  {nil, []string{"The Mill", "Mill II"}, "/new.html", true},
		"two IFIDs":                 {nil, []string{"6F1B", "0000"}, "/mill.html", false},
		"one title":                 {[]string{ifidLine, ""}, []string{ifidLine, "", "the yard", "a yard"}, "/new.html", true},
		"two titles":                {[]string{ifidLine, ""}, []string{ifidLine, "", "The Mill", "Mill II"}, "/mill.html", false},
		"no title, and one address": {[]string{ifidLine, "", title, ""}, []string{ifidLine, "", title, ""}, "/mill.html", true},
		"no title, and two":         {[]string{ifidLine, "", title, ""}, []string{ifidLine, "", title, ""}, "/new.html", false},
	} {
		kept := storage{}
		open(t, mill(t, c.first...), kept).say("save", "one")
		second := openAt(t, mill(t, c.second...), kept, c.address)
		assert.Equal(t, c.shared, len(second.Saves()) == 1, name)
		assert.Equal(t, c.shared, second.Begun(), name)
	}
}

func TestANewBuildFitsOldSavesToItself(t *testing.T) {
	kept := storage{}
	open(t, mill(t), kept).say("get lamp", "save", "mill", "up", "save", "loft")

	p := open(t, mill(t, "room 3 \"", "room 4 \"", "UP 3", "UP 4", "object 2 ", "object 3 \"a sack\" room 1\nobject 2 "), kept)
	assert.Contains(t, p.status.Notices[0], "room 3, which this game does not have")
	assert.Error(t, p.Restore("loft"))
	require.NoError(t, p.Restore("mill"))
	assert.Equal(t, "You are in the mill. You see a sack", p.say("look"))
}

func TestStorageOfVersion1Opens(t *testing.T) {
	text, err := os.ReadFile("../testdata/storage-1.json")
	require.NoError(t, err)
	var kept storage
	require.NoError(t, json.Unmarshal(text, &kept))
	p := open(t, mill(t), kept)
	assert.Equal(t, controller.Confirm, p.status.Phase)
	assert.Equal(t, "You have it.", p.say("n", "get piña"))
	assert.Equal(t, "Done.", p.say("undo", "undo", "undo", "get piña"))
	require.NoError(t, p.Restore("Mill"))
	assert.Equal(t, "You have it.", p.say("get lamp"))
}

func TestUploadsAreChecked(t *testing.T) {
	p := open(t, mill(t), storage{})
	assert.ErrorContains(t, p.Import("game.tap", p.Tape()), "no sound saved position")
	assert.ErrorContains(t, p.Import("big.tap", make([]byte, controller.MaxUpload+1)), "larger than 4 MB")
	assert.ErrorContains(t, p.Save(strings.Repeat("x", controller.MaxSaveName+1)), "40 characters")
}

func FuzzStoredGame(f *testing.F) {
	bundle := mill(f)
	text, err := os.ReadFile("../testdata/storage-1.json")
	require.NoError(f, err)
	var kept storage
	require.NoError(f, json.Unmarshal(text, &kept))
	for _, seed := range []string{kept[gameKey], "{", `{"Version":2}`, `{"Version":1,"Objects":"AQ==","Turns":[{"Position":"AA=="}]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, stored string) {
		p := open(t, bundle, storage{gameKey: stored})
		p.Map()
		p.Restart()
		assert.Equal(t, "Done.", p.say("get lamp"))
	})
}

func now() int64 { return time.Now().UnixMilli() }
