package controller_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

func TestOtherNoticesDoNotPushABuildErrorOut(t *testing.T) {
	u := controllertest.Playing(t)
	controllertest.Rewrite(t, u.Options.File, "cold hall", "cold\" hall")
	u.Hears("tower.adv:")
	u.Press(keyboard.F3, keyboard.F2)
	u.Control('h')
	assert.Contains(t, u.Told(), "tower.adv:")
}

func TestTheFolderForSavesIsMade(t *testing.T) {
	options := controllertest.Options(t, controllertest.Tower(t))
	options.Saves = filepath.Join(options.Saves, "new", "saves")
	u := controllertest.Start(t, options)
	u.Press(keyboard.F10)
	assert.Contains(t, u.Told(), filepath.Join(options.Saves, "tower-1.png"))
}

func TestTheEditorHasNoFreeMemoryToShowAtItsTitlePage(t *testing.T) {
	u := controllertest.Start(t, controllertest.CorpusOptions(t, "gac/gac-side-a.tzx"))
	u.Sees("Press a key")
	assert.Equal(t, "Editor", u.Bar().Status)
	assert.NotContains(t, u.Shown(controller.Edit), "bytes free")
	u.Says("", "MAIN MENU")
	assert.Equal(t, "Editor: 0 rooms, 23194 bytes free", u.Bar().Status)
}

func TestABuildErrorTakesThePlaceOfTheLastBuildsNews(t *testing.T) {
	u := controllertest.Playing(t)
	controllertest.Rewrite(t, u.Options.File, "cold hall", "warm hall")
	u.Hears("is in the running game")
	controllertest.Rewrite(t, u.Options.File, "warm hall", "warm\" hall")
	// The controller's clock stands still, so that no notice runs out.
	told := u.Now
	u.Until("the error", func() bool {
		time.Sleep(time.Millisecond)
		u.Now = told
		return strings.Contains(u.Told(), "tower.adv:")
	})
	assert.NotContains(t, u.Told(), "is in the running game")
}

func TestAButtonThatOutlivesItsGameDoesNoHarm(t *testing.T) {
	u := controllertest.Playing(t)
	var buttons []tabpage.Button
	for _, tab := range []controller.Tab{controller.Story, controller.Map, controller.State, controller.Rules, controller.Edit} {
		u.Select(tab)
		buttons = append(buttons, u.Page().Tools...)
	}
	for address := 0x4000; address <= 0xffff; address++ {
		u.Machine().Poke(uint16(address), 0)
	}
	u.Until("the game to go", func() bool { return len(u.Tabs()) == 3 })
	for _, button := range buttons {
		if button.Do != nil {
			assert.NotPanics(t, func() { u.Do(button.Do) }, button.Label)
		}
	}
}
