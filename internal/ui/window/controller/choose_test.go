package controller_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

func TestTheChooserOpensAFileAndOffersItInALaterRun(t *testing.T) {
	u := controllertest.Playing(t)
	other := filepath.Join(filepath.Dir(u.Options.File), "more", "keep.adv")
	require.NoError(t, os.Mkdir(filepath.Dir(other), 0o700))
	require.NoError(t, os.Rename(controllertest.Tower(t), other))

	u.Control('o')
	require.Equal(t, "Open a file", u.Choosing())
	u.Type("mo\nEEP\n")
	u.Wait()
	assert.Empty(t, u.Choosing())
	assert.Equal(t, "keep.adv - zxgac", u.Title())
	u.Says("n", "cold hall")
	assert.Equal(t, []string{"n"}, commands(u), "no key of the chooser's reached the game")
	u.Quit()

	options := u.Options
	options.File = ""
	u = controllertest.Start(t, options)
	u.Shown(controller.Files, "Open…")
	assert.Regexp(t, "^Recent\n. keep.adv.*\ntower.adv", u.Page().String())
	u.ClickOn("tower.adv")
	assert.Equal(t, "tower.adv - zxgac", u.Title())
}

func TestTheChooserInsertsATape(t *testing.T) {
	u := controllertest.Playing(t)
	u.Shown(controller.Edit, "Export tape")
	before := u.Machine()
	u.Press(keyboard.F7)
	u.Control('o')
	require.Equal(t, "Insert a tape", u.Choosing())
	assert.NotContains(t, u.Page().String(), "tower.adv")
	u.Clipboard = u.Options.Saves + "/\n"
	u.Control('v')
	u.ClickOn("tower-1.tap")
	assert.Same(t, before, u.Machine())
	assert.Contains(t, u.Shown(controller.Tape), "tower-1.tap")
}

// atBASIC starts Sinclair's ROM with no file.
func atBASIC(t *testing.T) *controllertest.User {
	options := controllertest.CorpusOptions(t, "roms/48.rom")
	options.File = ""
	options.BASIC = true
	u := controllertest.Start(t, options)
	u.Sees("Sinclair Research")
	return u
}

func TestAMachineThatStartsAtBASICResumesAndReopensAsOne(t *testing.T) {
	u := atBASIC(t)
	u.Says("p6*7", "42")
	u.Quit()
	options := u.Options
	options.BASIC = false
	u = resumed(t, options)
	u.Sees("42")
	u.Shown(controller.Files, "Reopen")
	u.Sees("Sinclair Research")

	u.Open(controllertest.Tower(t))
	u.Wait()
	u.Shown(controller.Files, "BASIC")
	assert.Equal(t, "BASIC - zxgac", u.Title())
}

func TestWithNoBASICTheButtonSaysWhereToGetIt(t *testing.T) {
	u := controllertest.Playing(t)
	u.Shown(controller.Files, "BASIC")
	assert.Contains(t, u.Told(), "zxgac rom fetch")
	u.Says("n", "cold hall")
}
