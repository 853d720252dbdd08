package controller_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

func inEditor(t *testing.T) *controllertest.User {
	u := controllertest.Start(t, controllertest.CorpusOptions(t, "gac/gac-side-a.tzx"))
	u.Sees("Press a key for the main menu")
	u.Type(" ")
	u.Sees("FREE:23194")
	return u
}

func TestEditingKeysInTheOriginalEditor(t *testing.T) {
	u := inEditor(t)
	const text = "The quick brown fox, 1100 years old, jumps over a dozing hound's bed."
	u.Type("r1\n" + text + "XY")
	u.Press(keyboard.Backspace, keyboard.Left, keyboard.Left, keyboard.Left, keyboard.Delete, keyboard.Right, keyboard.Delete)
	u.Type("!\n\n\n")
	u.Press(keyboard.Escape)
	u.Sees("MAIN MENU")
	assert.Contains(t, u.Shown(controller.Rules, "Rooms"), strings.TrimSuffix(text, "d.")+".!")
	assert.Equal(t, []uint16{1}, mappedRooms(u))
	assert.Contains(t, u.Bar().Status, "Editor: 1 room")

	u.Type("[")
	assert.Contains(t, u.Told(), "GAC has no key for '['")
	u.Type("g1\n")
	u.Sees("128 64")
	u.Press(keyboard.Right, keyboard.Up)
	u.Sees("136 72")
	u.Press(keyboard.Escape, keyboard.Escape)
	u.Sees("MAIN MENU")

	u.Press(keyboard.F12)
	u.Type("a")
	u.Idle(4 * controller.KeepEvery)
	u.Quit()
	var summaries []string
	for _, m := range u.Options.Store.List() {
		summaries = append(summaries, m.Summary)
	}
	assert.Contains(t, strings.Join(summaries, "\n"), "Editor: 1 room", "a reset does not lose the adventure")
}

func TestLoadTestPatchAndSaveInTheOriginalEditor(t *testing.T) {
	u := inEditor(t)
	u.Drop([]string{corpus.Path(t, "gac/gac-side-b.tzx")})
	u.Wait()
	u.Type("t\n")
	u.Sees("FREE:19567")
	u.Submit(controller.Edit, `message 240 "Well then?"`)
	u.Type("\n")
	u.Sees("Well then?")
	u.Type("xyzzy\n")
	u.Until("the turn", func() bool { return state(u).Turns() == 2 })
	u.Idle(time.Second)
	assert.Equal(t, []string{"xyzzy"}, commands(u))
	u.Control('z')
	assert.EqualValues(t, 1, state(u).Turns())
	u.Press(keyboard.Escape, keyboard.Escape, keyboard.Escape)
	u.Sees("MAIN MENU")

	u.Type("srMINE\n ")
	u.Hears("MINE.tap")
	u.Sees("MAIN MENU")
	u.Shown(controller.Edit, "Export tape")
	for _, name := range []string{"MINE.tap", "gac-side-a-1.tap"} {
		game, err := host.OpenGame(t.Context(), filepath.Join(u.Options.Saves, name), host.Options{})
		require.NoError(t, err)
		assert.Equal(t, "Well then?", game.DB.Message(240).Text)
		options := u.Options
		options.File = game.Path
		controllertest.Start(t, options).Sees("Well then?")
	}
}

func TestASecondTapeGoesInOnceTheEditorHasLoaded(t *testing.T) {
	options := controllertest.CorpusOptions(t, "gac/gac-side-a.tzx")
	options.Tape = corpus.Path(t, "gac/gac-side-b.tzx")
	u := controllertest.Start(t, options)
	u.Sees("Press a key for the main menu")
	u.Says(" t", "FREE:19567")
}

func TestAWholeWalkthroughCanBePastedIntoTheOriginalEngine(t *testing.T) {
	u := controllertest.Start(t, controllertest.CorpusOptions(t, "gac/gac-side-b.tzx"))
	u.Sees("PRESS A KEY")
	u.Clipboard = string(corpus.Read(t, "gac/walkthroughs/ransom.txt"))
	u.Control('v')
	want := strings.Split(strings.TrimSpace(u.Clipboard), "\n")
	u.Until("every command", func() bool { return u.Machine().Frames()%50 == 0 && len(commands(u)) == len(want) })
	assert.Equal(t, want, commands(u))
}

func TestBASIC(t *testing.T) {
	u := controllertest.Start(t, controllertest.CorpusOptions(t, "gac/necris-dome.sna"))
	u.Press(keyboard.F12)
	u.Sees("Sinclair Research")
	assert.False(t, u.PanelShown())
	u.Clipboard = "10 PRINT AT 3,0;\"held \";INKEY$;\".\": GO TO 10\nRUN\n"
	u.Control('v')
	u.Sees("held .")
	u.Key(keyboard.Event{Key: 'Q', Action: keyboard.Press, Character: 'q'})
	u.Idle(2 * time.Second)
	assert.Contains(t, u.Screen(), "held q.")
	u.Key(keyboard.Event{Key: 'Q', Action: keyboard.Release})
	u.Press(keyboard.Escape)
	u.Sees("BREAK")

	u.Idle(2 * time.Second)
	u.Type("p6*7")
	u.Key(keyboard.Event{Key: keyboard.LeftAlt, Action: keyboard.Press})
	u.Tap(keyboard.Event{Key: 'K', Label: 'k', Modifiers: keyboard.Alt})
	u.Key(keyboard.Event{Key: keyboard.LeftAlt, Action: keyboard.Release})
	u.Press(keyboard.Tab)
	u.Says("m", "45.14159")
}
