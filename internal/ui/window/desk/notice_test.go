package desk_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/zxgac/zxgac/internal/ui/window/desk"
	"github.com/zxgac/zxgac/internal/ui/window/desktest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

func TestOtherNoticesDoNotPushABuildErrorOut(t *testing.T) {
	u := desktest.Playing(t)
	desktest.Rewrite(t, u.Options.File, "cold hall", "cold\" hall")
	u.Hears("tower.adv:")
	u.Press(keyboard.F3, keyboard.F2)
	u.Control('h')
	assert.Contains(t, u.Told(), "tower.adv:")
}

func TestTheFolderForSavesIsMade(t *testing.T) {
	options := desktest.Options(t, desktest.Tower(t))
	options.Saves = filepath.Join(options.Saves, "new", "saves")
	u := desktest.Start(t, options)
	u.Press(keyboard.F10)
	assert.Contains(t, u.Told(), filepath.Join(options.Saves, "tower-1.png"))
}

func TestTheEditorHasNoFreeMemoryToShowAtItsTitlePage(t *testing.T) {
	u := desktest.Start(t, desktest.CorpusOptions(t, "gac/gac-side-a.tzx"))
	u.Sees("Press a key")
	assert.Equal(t, "Editor", u.Bar().Status)
	assert.NotContains(t, u.Shown(desk.Edit), "bytes free")
	u.Says("", "MAIN MENU")
	assert.Equal(t, "Editor: 0 rooms, 23194 bytes free", u.Bar().Status)
}
