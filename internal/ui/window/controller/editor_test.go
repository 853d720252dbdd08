package controller_test

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/ula"
)

// withAdvinman is the editor at its main menu, with the sample adventure loaded.
func withAdvinman(t *testing.T) *controllertest.User {
	u := inEditor(t)
	u.Insert(corpus.Path(t, "gac/gac-side-b.tzx"))
	u.Wait()
	u.Says("t", "FREE:19567")
	return u
}

func typeMessage(u *controllertest.User, number, text string) {
	u.Type("m" + number + "\n" + text + "\n")
	u.Press(keyboard.Escape)
}

func messages(u *controllertest.User) string {
	u.Idle(time.Second)
	return u.Shown(controller.Rules, "Messages")
}

func TestResumingLeavesTheResumedMachineAsItWas(t *testing.T) {
	u := inEditor(t)
	typeMessage(u, "1", "A week of work")
	path := u.Quit()
	before, err := os.ReadFile(path)
	require.NoError(t, err)

	u = resumed(t, u.Options)
	require.Contains(t, messages(u), "A week of work")
	u.Type("xyy")
	u.Idle(7 * time.Second)
	require.NotContains(t, messages(u), "A week of work")
	u.Quit()
	after, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, before, after)
}

func TestWorkComesBackFromBeforeEachSlip(t *testing.T) {
	for name, slip := range map[string]string{"deleting all": "xyy", "changing it": "m2\n!!\n", "loading over it": "t\n"} {
		t.Run(name, func(t *testing.T) {
			u := inEditor(t)
			typeMessage(u, "1", "First")
			typeMessage(u, "2", "Second")
			u.Type(slip)
			u.Idle(20 * time.Second)
			require.NotContains(t, messages(u), "| Second\n")
			u.Quit()
			backups := slices.DeleteFunc(u.Options.Store.List(), func(m machinestore.Machine) bool { return !m.Backup })
			assert.Len(t, backups, 1, "adding a record needs no backup")

			u = resumed(t, u.Options)
			assert.NotContains(t, messages(u), "| Second\n", "--resume gives the latest")
			u.Select(controller.Files)
			u.ClickOn("Before a change")
			assert.Regexp(t, "First\n.*Second\n", messages(u))
		})
	}
}

func TestDrawingMoreOfAPictureNeedsNoBackup(t *testing.T) {
	u := inEditor(t)
	u.Type("g1\n")
	for range 3 {
		u.Type("d")
		u.Press(keyboard.Right)
		u.Idle(time.Second)
	}
	u.Press(keyboard.Escape, keyboard.Escape)
	u.Sees("MAIN MENU")
	u.Quit()
	assert.Len(t, u.Options.Store.List(), 1)
}

func TestTheGridIsSteadyWhileGIsHeld(t *testing.T) {
	u := inEditor(t)
	u.Type("g1\n")
	u.Sees("128 64")
	const firstAttribute = 0x5800
	memory := u.Machine().Memory()
	showsGrid := func() bool { return memory[firstAttribute] != memory[firstAttribute+1] }
	g := keyboard.Event{Key: 'G', Action: keyboard.Press, Character: 'g'}
	u.Key(g)
	u.Until("the grid", showsGrid)
	g.Action = keyboard.Repeat
	for frame := range 200 {
		if frame > 25 {
			u.Key(g)
		}
		u.Frame()
		require.True(t, showsGrid(), "frame %d", frame)
	}
	u.Key(keyboard.Event{Key: 'G', Action: keyboard.Release})
	u.Press(keyboard.Right)
	u.Sees("136 64")
	assert.False(t, showsGrid())
}

func TestEscapeDuringARedrawIsTakenAfterwards(t *testing.T) {
	u := withAdvinman(t)
	u.Type("g99\n")
	u.Sees("LAST PIC")
	u.Idle(20 * time.Second)
	u.Type("w")
	u.Idle(time.Second)
	u.Press(keyboard.Escape, keyboard.Escape)
	u.Sees("MAIN MENU")
}

func TestEscapeStillStopsALoad(t *testing.T) {
	u := inEditor(t)
	u.Shown(controller.Tape, "Eject")
	u.Type("tNOSUCH\n")
	u.Hears("waiting for a tape")
	u.Press(keyboard.Escape)
	u.Idle(time.Second)
	u.Type(" ")
	u.Sees("MAIN MENU")
}

func TestDiagnosticsAddNothingToTheStory(t *testing.T) {
	u := withAdvinman(t)
	u.Says("", "What now")
	for _, command := range []string{"xyzzy", "e"} {
		u.Type(command + "\n")
		u.Idle(10 * time.Second)
		want := u.Shown(controller.Story)
		u.Press(keyboard.Escape)
		u.Type("d")
		u.Idle(5 * time.Second)
		u.Press(keyboard.Escape)
		u.Type("k")
		u.Idle(10 * time.Second)
		require.True(t, u.Machine().Shows("What now"), u.Screen())
		assert.Equal(t, want, u.Shown(controller.Story))
	}
}

func TestAnotherAdventureGetsAFreshMap(t *testing.T) {
	u := withAdvinman(t)
	test := func(commands string) []uint16 {
		u.Type("\n" + commands)
		u.Idle(20 * time.Second)
		rooms := mappedRooms(u)
		u.Press(keyboard.Escape, keyboard.Escape, keyboard.Escape)
		u.Sees("MAIN MENU")
		return rooms
	}
	require.Equal(t, []uint16{1, 2}, test("e\n"))
	u.Type("xn")
	assert.Equal(t, []uint16{1, 2}, test(""), "it is still the same adventure")

	u.Insert(corpus.Path(t, "gac/chantie-data.tap"))
	u.Wait()
	u.Type("t\n")
	u.Idle(10 * time.Second)
	assert.Len(t, test(""), 1)
	assert.Empty(t, commands(u))
}

func TestTheTapeThatWasInTheDeckComesBack(t *testing.T) {
	u := inEditor(t)
	typeMessage(u, "1", "My own")
	u.Type("sdMINE\n ")
	u.Hears("Saved to")
	u.Type("tMINE\n")
	u.Hears("newest first")
	u.Sees("MAIN MENU")
	assert.Regexp(t, "Earlier tapes\ngac-side-a.tzx", u.Shown(controller.Tape))
	u.Quit()

	u = resumed(t, u.Options)
	u.Type("tQS\n")
	u.Hears("Playing gac-side-a.tzx again")
	u.Sees("MAIN MENU")
	assert.Contains(t, messages(u), "What now")
	assert.NotContains(t, messages(u), "My own")
}

func TestASaveThatIsStoppedIsNotCalledSaved(t *testing.T) {
	u := inEditor(t)
	options := u.Machine().Options()
	options.NoTraps = true
	u.Machine().SetOptions(options)
	blocks := 0
	u.Machine().OnSave(func([]byte) { blocks++ })
	u.Type("sdHALF\n ")
	u.Until("the header", func() bool { return blocks == 1 })
	u.Until("the report", func() bool {
		// BREAK is down on the Spectrum itself while the header sounds.
		u.Machine().SetKeys(ula.CapsShift | ula.Space)
		return u.Told() != ""
	})
	assert.Contains(t, u.Told(), "the save was stopped part way")
	assert.NotContains(t, u.Told(), "Saved to")
	assert.NotContains(t, u.Shown(controller.Tape), "HALF")
}
