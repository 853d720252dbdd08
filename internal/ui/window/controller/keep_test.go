package controller_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

func resumed(t *testing.T, options controller.Options) *controllertest.User {
	options.Resume = true
	return controllertest.Start(t, options)
}

func TestClosingKeepsTheMachineWithItsStoryAndLastKeys(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("get rope,n", "cold hall")
	u.Type("u\nrin")
	assert.FileExists(t, u.Quit())

	options := u.Options
	options.File = ""
	u = resumed(t, options)
	assert.Equal(t, "tower.adv - zxgac", u.Title())
	assert.Equal(t, []uint16{1, 2, 3}, mappedRooms(u))
	u.Says("g", "You have won")
	assert.Equal(t, []string{"get rope,n", "u", "ring"}, commands(u))
	assert.Contains(t, u.Shown(controller.Rules), "CARR rope", "the source's names are back")
	u.Quit()
	list := options.Store.List()
	require.Len(t, list, 2)
	assert.Equal(t, list[1].ID, list[0].From, "the machine that was resumed is still there")
}

func TestALaterStartWritesOverNothing(t *testing.T) {
	first := controllertest.Playing(t)
	first.Says("n", "cold hall")
	first.Quit()
	for _, file := range []string{first.Options.File, controllertest.Tower(t)} {
		options := first.Options
		options.File = file
		later := controllertest.Start(t, options)
		later.Says("ring", "Dong")
		later.Quit()
	}

	u := controllertest.Start(t, first.Options)
	assert.Contains(t, u.Told(), "tower.adv was kept a moment ago")
	u.Control('r')
	assert.Equal(t, []string{"ring"}, commands(u))
	u.Select(controller.Files)
	rows := u.Page().Rows
	u.Click(rows[len(rows)-2])
	u.Wait()
	assert.Equal(t, []string{"n"}, commands(u))
}

func TestTwoWindowsOnOneKeptMachineBothKeepTheirWork(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("n", "cold hall")
	u.Quit()
	one, other := resumed(t, u.Options), resumed(t, u.Options)
	one.Says("u", "belfry")
	other.Says("ring,ring", "Dong")
	one.Quit()
	other.Quit()
	list := u.Options.Store.List()
	require.Len(t, list, 3)
	assert.NotEqual(t, list[0].Summary, list[1].Summary)
}

func TestOpeningAnotherFileKeepsTheMachine(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("n", "cold hall")
	u.Drop([]string{controllertest.Tower(t)})
	u.Wait()
	u.Sees("cobbled yard")
	assert.Empty(t, commands(u))
	u.Control('r')
	u.Says("u", "belfry")
}

func TestACrashLosesOnlySeconds(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("n,u", "belfry")
	u.Idle(controller.KeepEvery)
	u.Wait()
	assert.EqualValues(t, 3, state(resumed(t, u.Options)).Room())
}

func TestAStoreThatCannotBeWrittenIsNoReasonToLoseTheMachine(t *testing.T) {
	options := controllertest.Options(t, controllertest.Tower(t))
	options.Store.Folder = write(t, "not-a-folder", "")
	d, err := controller.New(t.Context(), options)
	require.NoError(t, err)
	d.SetGamepad(1)
	_, err = d.Close()
	rescued := filepath.Join(options.Saves, "tower-1.szx")
	assert.ErrorContains(t, err, "the machine is in "+rescued)
	assert.FileExists(t, rescued)
}

func TestAMachineResumesAfterItsSourceHasGone(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("n", "cold hall")
	u.Quit()
	require.NoError(t, os.Remove(u.Options.File))
	resumed(t, u.Options).Says("u", "belfry")
}

func TestAMachineThatIsReplacedIsRescuedFromAStoreThatCannotBeWritten(t *testing.T) {
	for name, replace := range map[string]func(*controllertest.User){
		"another file": func(u *controllertest.User) { u.Open(controllertest.Tower(t)) },
		"a reset":      func(u *controllertest.User) { u.Press(keyboard.F12) },
	} {
		options := controllertest.Options(t, controllertest.Tower(t))
		options.Store.Folder = write(t, "not-a-folder", "")
		u := controllertest.Start(t, options)
		u.Says("n", "cold hall")
		replace(u)
		u.Wait()
		u.Idle(30 * time.Second)
		options.File = filepath.Join(options.Saves, "tower-1.szx")
		require.Contains(t, u.Told(), "the machine is in "+options.File, name)
		assert.EqualValues(t, 2, state(controllertest.Start(t, options)).Room(), name)
	}
}

func TestResumingSaysWhyItIsNotWhereTheUserLeftOff(t *testing.T) {
	u := resumed(t, controllertest.Options(t, controllertest.Tower(t)))
	assert.Contains(t, u.Told(), "no machine to resume")
	u.Says("n", "cold hall")
	notes := strings.TrimSuffix(u.Quit(), ".szx") + ".json"
	assert.Empty(t, resumed(t, u.Options).Told())

	require.NoError(t, os.WriteFile(notes, []byte("{"), 0o600))
	assert.Contains(t, resumed(t, u.Options).Told(), notes+": it is damaged")
}

func TestAWindowFindsWhatAnotherHasKeptSinceItOpened(t *testing.T) {
	first := controllertest.Playing(t)
	second, third := controllertest.Start(t, first.Options), controllertest.Start(t, first.Options)
	first.Says("n", "cold hall")
	first.Quit()
	assert.Contains(t, second.Shown(controller.Files), "a moment ago")
	third.Control('r')
	assert.Equal(t, []string{"n"}, commands(third))
}

func TestReopeningAResumedMachineKeepsItsPart(t *testing.T) {
	options := controllertest.CorpusOptions(t, "gac/gac-side-b.tzx")
	options.Boot.Part = 1
	u := controllertest.Start(t, options)
	u.Says("look", "What now")
	want := u.Shown(controller.Rules, "Rooms")
	u.Quit()

	options.File, options.Boot.Part = "", 0
	u = resumed(t, options)
	u.Shown(controller.Files, "Reopen")
	u.Sees("What now")
	assert.Equal(t, want, u.Shown(controller.Rules, "Rooms"))
}
