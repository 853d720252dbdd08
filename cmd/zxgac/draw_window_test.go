//go:build linux && !nowindow

package main

import (
	"image"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/view"
	"github.com/zxgac/zxgac/ula"
)

// sheet works the Draw tab with the mouse.
type sheet struct {
	*testWindow
	// twin is laid out as the window is.
	twin *view.View
}

func (s sheet) place(x, y int) []string {
	at := s.twin.PlaceOf(image.Pt(x, y))
	return []string{"mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y)}
}

// stroke presses the button at the first point and lets it go at the second, as fast as xdotool can.
func (s sheet) stroke(fromX, fromY, toX, toY int) {
	s.xdotool(append(append(append(s.place(fromX, fromY), "mousedown", "1"), s.place(toX, toY)...), "mouseup", "1")...)
}

func (s sheet) click(x, y int) { s.stroke(x, y, x, y) }

func TestTheMouseDrawsAPictureAndOnlyItsLinesChange(t *testing.T) {
	x := newDesktop(t)
	path := controllertest.Tower(t)
	const last = "  SHADE 200,140  # the sun\r\n"
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	before := "\ufeff" + strings.NewReplacer("  SHADE 200,140\n", last, "\n", "\r\n").Replace(string(text))
	require.Contains(t, before, last)
	require.NoError(t, os.WriteFile(path, []byte(before), 0o600))

	u := controllertest.Playing(t)
	u.Control('d')
	s := sheet{x.open(path, ""), view.New(u.Controller)}
	s.twin.Paint(monitor, 1)
	s.sees("What now?")
	s.keys("ctrl+d")
	blue := s.twin.PlaceOf(image.Pt(125, 52))
	s.until("the canvas", func() bool { return s.pixels()(blue) == ula.Palette()[1] })
	added := ""
	adds := func(line string) {
		added += "  " + line + "\r\n"
		s.until(line, func() bool {
			now, err := os.ReadFile(path)
			return err == nil && string(now) == strings.Replace(before, last, last+added, 1)
		})
	}
	s.keys("r")
	s.stroke(10, 60, 60, 100)
	adds("RECT 10,60 60,100")
	s.keys("s")
	s.click(30, 80)
	adds("SHADE 30,80")
	s.keys("p")
	s.click(5, 101)
	s.click(65, 101)
	s.click(35, 130)
	s.xdotool("click", "3")
	adds("POLYGON 5,101 65,101 35,130")
	s.keys("e")
	s.stroke(200, 70, 230, 80)
	s.keys("v")
	s.stroke(170, 70, 175, 75)
	adds("ELLIPSE 205,75 235,85")
	s.keys("l")
	s.stroke(0, 48, 255, 175)
	s.keys("ctrl+z", "d")
	s.click(3, 170)
	adds("PLOT 3,170")

	g, err := source.CompileFile(disk.FS, path)
	require.NoError(t, err)
	screen, _ := picture.NewSet(g.DB.Pictures).Render(1)
	s.keys("ctrl+d")
	s.showsPicture((*ula.Screen)(screen))
}
