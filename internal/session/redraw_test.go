package session_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/session/patching"
)

func TestAPatchRedrawsThePictureOnTheScreen(t *testing.T) {
	p := play(t, session.Options{Patcher: patching.Text(fstest.MapFS{})})
	patch := func(text string) session.Patched {
		patched, err := p.Patch(text)
		require.NoError(t, err)
		return patched
	}
	text := *p.machine.Screen()
	patch("picture 1\nRECT 8,60 99,99\nroom yard picture 1\nroom hall picture 1")
	patch("picture 1\nRECT 8,60 99,120")
	require.Equal(t, text, *p.machine.Screen(), "no picture is showing")

	p.say("N")
	for _, change := range []string{"picture 1\nPAPER red\nPOLYGON SHADE 8,60 99,60 50,150", "picture 2\nFILL 9,99\nroom hall picture 2"} {
		want := picture.Screen(*p.machine.Screen())
		db := patch(change).Game.DB
		picture.NewSet(db.Pictures).Draw(&want, 0, db.Room(2).Picture)
		require.Equal(t, want, picture.Screen(*p.machine.Screen()))
	}
}
