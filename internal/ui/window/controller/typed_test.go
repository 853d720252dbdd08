package controller_test

import (
	"testing"
	"time"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

func TestUndoAndAgainCanBeTypedHoweverFast(t *testing.T) {
	u := controllertest.Playing(t)
	u.Type("again\n")
	u.Hears("there is no command to repeat")
	u.Type("undo\n")
	u.Hears("there is no turn to undo")
	require.Empty(t, commands(u))
	turns := state(u).Turns()

	u.Says("ring\nAGAIN\nagain\nundo\nn\nu\nundo\nundo\nget rope", "Done")
	assert.Equal(t, []string{"ring", "ring", "get rope"}, commands(u))
	assert.EqualValues(t, 2, state(u).Counter(1))
	assert.Equal(t, turns+3, state(u).Turns())
	assert.NotContains(t, u.Screen(), "hall")
}

func TestUndoAndAgainOnTheOriginalEngine(t *testing.T) {
	u := controllertest.Start(t, controllertest.CorpusOptions(t, "gac/gac-side-b.tzx"))
	u.Sees("PRESS A KEY")
	u.Says(" get lamp", "Okay")
	turns := state(u).Turns()
	u.Type("inventory\nagain\ndrop lamp\nundo\n")
	u.Idle(5 * time.Second)
	assert.Equal(t, []string{"get lamp", "inventory", "inventory"}, commands(u))
	assert.Equal(t, turns+2, state(u).Turns())
	assert.NotContains(t, u.Screen(), "drop")
}

func TestUndoGoesToAGameThatHasTheWordAndFromTheDebugger(t *testing.T) {
	u := controllertest.Playing(t)
	u.Submit(controller.Edit, "verb 7 AGAIN")
	u.Says("again", "Dong")
	u.Control('b')
	obey(u, "enter undo")
	assert.Equal(t, []string{"again", "undo"}, commands(u))
}

func TestKeysThatAreHeldForAWhileAppearAsTheyAreTyped(t *testing.T) {
	u := controllertest.Playing(t)
	const text = "examine"
	for i, letter := range text {
		key := keyboard.Key(unicode.ToUpper(letter))
		u.Key(keyboard.Event{Key: key, Action: keyboard.Press, Character: letter})
		u.Idle(150 * time.Millisecond)
		u.Key(keyboard.Event{Key: key, Action: keyboard.Release})
		u.Idle(100 * time.Millisecond)
		require.Contains(t, u.Screen(), "What now? "+text[:i+1])
	}
}
