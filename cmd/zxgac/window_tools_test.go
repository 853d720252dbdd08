//go:build linux && !nowindow

package main

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
)

// writes waits for a file in the home folder to hold a text.
func (w *testWindow) writes(name, text string) {
	w.t.Helper()
	w.until(name, func() bool {
		data, _ := os.ReadFile(filepath.Join(w.home, name))
		return string(data) == text
	})
}

func TestWindowChoosesAFileAndDebugsIt(t *testing.T) {
	first := controllertest.Tower(t)
	second := filepath.Join(filepath.Dir(first), "second.adv")
	require.NoError(t, os.Rename(controllertest.Tower(t), second))
	controllertest.Rewrite(t, second, "cobbled", "muddy")
	w := newDesktop(t).open(first, "")
	w.sees("cobbled")
	w.keys("ctrl+o")
	w.types("sec\n")
	w.sees("muddy")
	w.types("n\nundo\nring\nagain\n")
	w.sees("again Dong")
	assert.False(t, w.shows("cold hall"))

	w.keys("ctrl+b")
	w.types("set room belfry\nenter look\n")
	w.sees("belfry")
	// The window closes while a command is under way.
	w.types("continue\n")
	w.keys("Escape")
	w.types("d\n")
	w.sees("cold hall")
	w.keys("ctrl+q")
	assert.Equal(t, 0, w.exit(), w.complaints.String())
}

func TestWindowStartsAtBASICWithItsAddOnsAndPrints(t *testing.T) {
	x := newDesktop(t)
	require.NoError(t, os.WriteFile(filepath.Join(x.home, "a.sym"), []byte("answer EQU 09C40H\n"), 0o600))
	w := x.open("", corpus.Path(t, "roms/48.rom"),
		"--basic", "--ay", "--no-snow", "--joystick", "cursor", "--fit", "--symbols", "a.sym")
	w.keys("F9")
	w.sees("Sinclair Research")
	w.keys("ctrl+b")
	w.types("poke answer 77\n")
	w.types(`type OUT 65533,0: OUT 49149,PEEK 40000: LPRINT IN 65533\n` + "\n")
	w.sees("0 OK")
	w.types("quit\n")
	w.writes("basic-printout-1.txt", "77\n")
	assert.FileExists(t, filepath.Join(w.home, "basic-printout-1.png"))

	// At two and a half times its size the screen covers this point, and at twice its size it does not.
	showsBorder := func() bool { return w.pixels()(image.Pt(140, 300)) == color.RGBA{0xd7, 0xd7, 0xd7, 0xff} }
	w.keys("F9", "shift+F11")
	w.xdotool("search", "--class", "zxgac", "windowsize", "1060", "632")
	w.until("a whole multiple", func() bool { return !showsBorder() })
	w.keys("shift+F11")
	w.until("the fitted screen", showsBorder)
}
