package controller_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

func state(u *controllertest.User) *gac.State { return new(gac.ReadState(u.Machine().Memory())) }

func commands(u *controllertest.User) (typed []string) {
	u.Select(controller.Story)
	for _, row := range u.Page().Rows {
		if row.Style == tabpage.Command {
			typed = append(typed, row.Text)
		}
	}
	return typed
}

func mappedRooms(u *controllertest.User, buttons ...string) (rooms []uint16) {
	u.Shown(controller.Map, buttons...)
	for _, box := range u.Page().Map.Layout.Boxes {
		rooms = append(rooms, box.Room.Number)
	}
	return rooms
}

func TestKeysTypedWhileTheGamePrintsAreNotLost(t *testing.T) {
	u := controllertest.Start(t, controllertest.Options(t, controllertest.Tower(t)))
	typed := []string{"look", "GET the rope!", "n", "s", "n", "aabbcc 1100", "u"}
	u.Type(strings.Join(typed, "\n") + "\n")
	u.Sees("belfry")
	assert.Equal(t, typed, commands(u))
}

func TestTranscriptHasWholeParagraphsAndNoPrompts(t *testing.T) {
	u := controllertest.Playing(t)
	u.Type("\n")
	u.Says("get rope", "Done")
	want := "You are in a cobbled yard, under a tower that leans a long way to the east. You see a rope\nget rope\nDone.\n"
	assert.Equal(t, want, u.Shown(controller.Story, "Export"))
	saved, err := os.ReadFile(filepath.Join(u.Options.Saves, "tower-1.txt"))
	require.NoError(t, err)
	assert.Contains(t, string(saved), "\n> get rope\nDone.\n")
}

func TestAKeyEndsAHold(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("sleep", "You doze")
	assert.Contains(t, u.Shown(controller.Story), "sleep\nYou doze.")
	u.Type(" ")
	u.Sees("You wake")
	u.Says("sleep", "You wake. What now? sleep You doze")
	u.Says("ring", "Dong")
	assert.Equal(t, []string{"sleep", "sleep", "ring"}, commands(u), "a space only ends the pause, and a letter is typed too")
	u.Type("sleep\nu")
	u.Idle(10 * time.Second)
	assert.True(t, strings.HasSuffix(u.Shown(controller.Story), "You doze.\n"), "a key from before the pause does not end it")
	u.Says("\nsleep\nsleep\nn", "cold hall")
}

func TestUndoGoesBackTurnByTurnAndKeepsPatches(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("get rope", "Done")
	u.Says("n", "cold hall")
	u.Submit(controller.Edit, `room 2 text "You are in a warm hall."`)
	u.Says("u", "belfry")
	u.Says("ring", "You have won")

	u.Control('z')
	assert.EqualValues(t, 3, state(u).Room())
	assert.Zero(t, state(u).Counter(0))
	u.Control('z')
	u.Control('z')
	assert.Equal(t, []string{"get rope"}, commands(u))
	assert.Equal(t, []uint16{1}, mappedRooms(u))
	u.Says("n", "warm hall")
	u.Control('z')
	u.Control('z')
	assert.False(t, state(u).Carrying(1))
	u.Control('z')
	assert.Contains(t, u.Told(), "no turn to undo")
}

func TestARunTimeErrorIsExplainedAndCanBeUndone(t *testing.T) {
	u := controllertest.Playing(t)
	u.Type("jump\n")
	u.Until("the error", func() bool { return strings.Contains(u.Shown(controller.Story), "Room not found") })
	assert.Contains(t, u.Shown(controller.Rules), "Room not found\nlow 7 | IF ( VERB JUMP ) GOTO 99 END")
	u.Control('z')
	u.Says("n", "cold hall")
}

func TestMapGivesNothingAwayUntilAsked(t *testing.T) {
	u := controllertest.Playing(t)
	assert.Equal(t, []uint16{1}, mappedRooms(u))
	u.Says("n,u", "belfry")
	assert.Equal(t, []uint16{1, 2, 3}, mappedRooms(u))
	assert.EqualValues(t, 3, u.Page().Map.Here)
	assert.Len(t, u.Page().Map.Layout.Map.Exits, 2, "only the ways that were taken")
	assert.Equal(t, []uint16{1, 2, 3, 4}, mappedRooms(u, "Everything (spoilers)"))
}

func TestStateMarksWhatTheLastTurnChanged(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("get rope", "Done")
	assert.Contains(t, u.Shown(controller.State), "Carried | weight 7 of 250\n* 1 | a rope | yard → carried\n")
	u.Says("ring", "Dong")
	shown := u.Shown(controller.State)
	assert.Contains(t, shown, "\n1 | a rope | carried\n")
	assert.Contains(t, shown, "* 10 | marker rung | off → on\n* 1 | counter chimes | 0 → 1\n")
}

func TestEveryPartOfTheStateCanBeEdited(t *testing.T) {
	u := controllertest.Playing(t)
	u.Shown(controller.State, "Markers")
	u.ClickOn("rung")
	assert.True(t, state(u).Marker(10))
	u.Shown(controller.State, "Counters")
	u.ClickOn("chimes")
	u.Type("0x10\n")
	assert.EqualValues(t, 16, state(u).Counter(1))
	assert.False(t, u.Focused(), "the keys go back to the game")

	u.Submit(controller.State, "object rope carried")
	u.Submit(controller.State, "Object 2 = carried")
	u.Submit(controller.State, "object bell room crypt")
	assert.EqualValues(t, 7, state(u).Weight())
	assert.EqualValues(t, 4, state(u).Location(2))
	u.Submit(controller.State, "room belfry")
	u.Says("ring", "You have won")
}

func TestABadEditChangesNothing(t *testing.T) {
	u := controllertest.Playing(t)
	before := *state(u)
	for line, want := range map[string]string{
		"room 9": "no room 9", "object 7 here": "no object 7", "counter 1 256": "256", "counter 200 1": "200",
		"marker 1 maybe": "write room", "object rope attic": "attic", "=": "write room",
	} {
		u.Submit(controller.State, line)
		assert.Contains(t, u.Told(), want, line)
		assert.Equal(t, line, string(u.Line().Text), "the line stays to be mended")
	}
	assert.Equal(t, before, *state(u))
}

func TestRulesShowWhatFiredAndEveryTable(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("ring", "Dong")
	assert.Contains(t, u.Shown(controller.Rules), "After ring | 1 condition\nlow 3 | IF ( VERB RING ) SET rung INCR chimes")
	for table, want := range map[string]string{
		"High": "Nothing", "Here": "east. | NORTH 2 · picture 1", "Low": "* low 3 |", "Rooms": "room 3 condition 1 (belfry) | IF ( VERB RING AND CARR rope )",
		"Objects": "2 | a bell | bell · starts: belfry · weight 200", "Messages": "254 | Done.", "Words": "5 | GET TAKE", "Pictures": "FILL 120,100",
	} {
		assert.Contains(t, u.Shown(controller.Rules, table), want)
	}
}

func TestAClickOnAnyRecordGivesAPatchThatChangesNothing(t *testing.T) {
	u := controllertest.Playing(t)
	tables := []string{"Low", "Rooms", "Objects", "Messages", "Words", "Pictures"}
	all := func() (text string) {
		for _, table := range tables {
			text += u.Shown(controller.Rules, table)
		}
		return text
	}
	before := all()
	for _, table := range tables {
		u.Shown(controller.Rules, table)
		for _, row := range u.Page().Rows {
			u.Click(row)
			if row.Fill != "" {
				u.Press(keyboard.Enter)
				require.False(t, u.Focused(), "%s: %s", row.Fill, u.Told())
			}
		}
	}
	assert.Equal(t, before, all())
}

func TestPatchLineAndExports(t *testing.T) {
	u := controllertest.Playing(t)
	u.Submit(controller.Edit, "message 254")
	assert.Contains(t, u.Told(), "patch:1:")
	u.Submit(controller.Edit, `message 254 "Got it."`)
	u.Says("get rope", "Got it")
	u.Shown(controller.Edit, "Export source", "Export tape", "Editor data")
	for name, kind := range map[string]gamefile.Kind{"tower-1.adv": gamefile.Source, "tower-1.tap": gamefile.Runnable, "tower-2.tap": gamefile.DataFile} {
		game, err := host.OpenGame(t.Context(), filepath.Join(u.Options.Saves, name), host.Options{})
		require.NoError(t, err)
		assert.Equal(t, kind, game.Kind)
		assert.Equal(t, "Got it.", game.DB.Message(254).Text)
		assert.Equal(t, kind == gamefile.Source, game.Names.Name(gac.RefRoom, 1) == "yard")
	}
}

func TestSavingTheSourcePatchesTheRunningGame(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("get rope,n", "cold hall")
	u.Press(keyboard.F2)
	controllertest.Rewrite(t, u.Options.File, "cold hall", "marble hall")
	u.Hears("tower.adv is in the running game")
	u.Says("look", "marble hall")
	assert.True(t, state(u).Carrying(1))

	controllertest.Rewrite(t, u.Options.File, "exit DOWN hall", "exit DOWN hull")
	u.Hears("tower.adv:30:")
	u.Idle(time.Minute)
	assert.Contains(t, u.Told(), "hull", "a build error stays until it is mended")
	assert.Contains(t, u.Shown(controller.Edit), "hull")
	u.Says("u", "belfry")

	controllertest.Rewrite(t, u.Options.File, `exit DOWN hull`, "exit DOWN crypt")
	u.Hears("is in the running game")
	assert.NotContains(t, u.Told(), "hull")
	u.Says("d", "secret crypt")

	u.Press(keyboard.F3)
	u.Says("look", "marble hall")
}

func TestInstantPicturesShowNoHalfDrawnPicture(t *testing.T) {
	stages := func(instant bool) int {
		path := controllertest.Tower(t)
		controllertest.Rewrite(t, path, `cold hall."`, `cold hall." picture 2`)
		controllertest.Rewrite(t, path, "message 240", "picture 2\n INK green\n SHADE 10,100\nmessage 240")
		u := controllertest.Start(t, controllertest.Options(t, path))
		u.Sees("What now?")
		if instant {
			u.Shown(controller.Story, "Instant pictures")
		}
		seen := map[string]bool{}
		u.Type("n\n")
		u.Until("the hall", func() bool {
			picture, _ := u.Picture()
			const green = 4
			if top := picture.Pix[picture.PixOffset(0, 24):picture.PixOffset(0, 150)]; slices.Contains(top, green) {
				seen[string(top)] = true
			}
			return u.Machine().Shows("cold hall")
		})
		return len(seen)
	}
	assert.Equal(t, 1, stages(true))
	assert.Greater(t, stages(false), 2)
}

func TestSaveGoesToANamedFileAndLoadFindsIt(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("get rope", "Done")
	u.Says("save", "name")
	u.Type("first\n ")
	u.Hears("Saved to " + filepath.Join(u.Options.Saves, "first.tap"))
	u.Idle(10 * time.Second)
	u.Says("n", "cold hall")
	u.Type("save\nsecond\n ")
	u.Hears("second.tap")
	u.Idle(10 * time.Second)
	u.Says("u", "belfry")
	u.Type("load\nfirst\n")
	u.Until("the first position", func() bool { return state(u).Room() == 1 })
	assert.True(t, state(u).Carrying(1))
	assert.Contains(t, u.Shown(controller.Tape), "Saved by the Spectrum\nsecond.tap")

	other := controllertest.Playing(t)
	other.Type("load\nsecond\n")
	other.Hears("waiting for a tape")
	other.Open(filepath.Join(u.Options.Saves, "second.tap"))
	other.Wait()
	other.Sees("cold hall")
	assert.NotContains(t, other.Told(), "waiting")
}

func TestTheDemosWalkthroughCanBePasted(t *testing.T) {
	walkthrough, err := os.ReadFile(filepath.Join(corpus.Root(t), "examples", "sign-of-four", "tests", "walkthrough.txt"))
	require.NoError(t, err)
	u := controllertest.Start(t, controllertest.Options(t, ""))
	u.Clipboard = string(walkthrough)
	u.Control('v')
	u.Until("the last turn", func() bool { return state(u).Counter(0) == 100 })
	assert.Greater(t, len(mappedRooms(u)), 15)
}

func TestHints(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("n", "cold hall")
	u.Control('h')
	assert.Regexp(t, `cold hall.\n\* Try: (?i)s`, u.Shown(controller.Story))
	u.Submit(controller.State, "object rope nowhere")
	u.Control('h')
	assert.Contains(t, u.Told(), "can no longer be won")
}

func TestTranslatedLettersCanBeTyped(t *testing.T) {
	path := controllertest.Tower(t)
	controllertest.Rewrite(t, path, "verb 7 RING", "char \"Ñ\" 35\nverb 7 RING TAÑER")
	u := controllertest.Start(t, controllertest.Options(t, path))
	u.Says("taÑer", "Dong")
	assert.Equal(t, []string{"taÑer"}, commands(u))
	u.Type("Ж")
	assert.Contains(t, u.Told(), "no key for 'Ж'")
}
