package controller_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load/media/rzx"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

func TestRecordingIsWrittenHoweverItEnds(t *testing.T) {
	u := controllertest.Playing(t)
	toggle := func() { u.Tap(keyboard.Event{Key: keyboard.F10, Modifiers: keyboard.Shift}) }
	toggle()
	assert.Equal(t, "Recording", u.Bar().Buttons[0].Label)
	u.Says("n", "cold hall")
	toggle()
	u.Hears("Recording written to " + filepath.Join(u.Options.Saves, "tower-1.rzx"))
	assert.NotEqual(t, "Recording", u.Bar().Buttons[0].Label)

	toggle()
	u.Says("u", "belfry")
	u.Open(filepath.Join(u.Options.Saves, "tower-1.rzx"))
	u.Hears("tower-2.rzx")
	u.Sees("cold hall")

	u.Open(u.Options.File)
	u.Wait()
	toggle()
	u.Says("n", "cold hall")
	u.Quit()
	for _, name := range []string{"tower-1.rzx", "tower-2.rzx", "tower-3.rzx"} {
		data, err := os.ReadFile(filepath.Join(u.Options.Saves, name))
		require.NoError(t, err)
		recording, err := rzx.Decode(data, nil)
		require.NoError(t, err)
		assert.Greater(t, recording.Frames(), 25, name)
		assert.Len(t, recording.Sessions, 1, "typing needs no snapshots")
	}
}
