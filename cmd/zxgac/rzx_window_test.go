//go:build linux && !nowindow

package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
)

func TestRZXFromTheWindowPlaysInFuseThroughALoadAPokeAndARewind(t *testing.T) {
	x := newDesktop(t, "fuse-sdl")
	w := x.open(controllertest.Tower(t), "")
	w.sees("What now?")
	w.keys("shift+F10")
	w.types("n\nsave\nhall\n ")
	w.until("the saved position", func() bool {
		found, _ := filepath.Glob(filepath.Join(x.home, "hall.tap"))
		return len(found) == 1
	})
	w.types("u\n")
	w.sees("belfry")
	w.types("load\nhall\n")
	w.until("the loaded position", func() bool { return w.shows("cold hall") && !w.shows("belfry") })

	w.types("xyzzy")
	w.sees("xyzzy")
	w.keys("F5")
	w.until("the rewind", func() bool { w.keys("F4"); return !w.shows("xyzzy") })
	w.keys("F5", "ctrl+7", "ctrl+l")
	w.types("poke 65000 77\n")
	w.keys("Escape")
	w.types("\nplugh")
	w.sees("plugh")
	w.keys("shift+F10", "ctrl+q")
	require.Equal(t, 0, w.exit())

	path := filepath.Join(x.home, "tower-1.rzx")
	played := playBack(t, path, "builtin")
	assert.True(t, played.Shows("plugh"))
	assert.False(t, played.Shows("xyzzy"))
	assert.EqualValues(t, 77, played.Memory()[65000])
	played.requireFuseAgrees(t, path, "")
}
