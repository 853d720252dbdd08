//go:build linux && !nowindow

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/examples"
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/ula"
)

func TestWindowShowsRansomAndTakesCommandsWithNoSoundDevice(t *testing.T) {
	want := ula.Screen(corpus.Read(t, "gac/pictures/ransom-2.scr"))
	x := newDesktop(t)
	w := x.open(corpus.Path(t, "gac/gac-side-b.tzx"), corpus.Path(t, "roms/48.rom"))
	w.sees("PRESS A KEY TO START")
	w.keys("space")
	w.showsPicture(&want)
	w.types("get lamp\n")
	w.sees("get lamp Okay")
	w.keys("ctrl+q")
	assert.Equal(t, 0, w.exit())
}

func TestWindowResumesAnUnsavedAdventureInTheEditor(t *testing.T) {
	rom, tape := corpus.Path(t, "roms/48.rom"), corpus.Path(t, "gac/gac-side-a.tzx")
	const room = "A 100-foot hall, all green!"
	x := newDesktop(t)
	w := x.open(tape, rom)
	w.sees("Press a key for the main menu")
	w.keys("space")
	w.sees("FREE:23194")
	w.types("r1\n" + room + "??")
	w.keys("BackSpace", "BackSpace", "Return", "Return", "Return", "Escape")
	w.sees("MAIN MENU Adverbs FREE:231")
	require.NoError(t, w.process.Signal(syscall.SIGTERM))
	assert.Equal(t, exitInterrupted, w.exit())
	assert.Contains(t, w.complaints.String(), "zxgac --resume")

	w = x.open(controllertest.Tower(t), rom)
	w.types("n\n")
	w.sees("cold hall")
	w.keys("ctrl+q")
	assert.Equal(t, 0, w.exit())

	w = x.open(tape, rom, "--resume")
	w.sees("MAIN MENU")
	w.types("r1\n")
	w.sees("Room #1 is... " + room)
}

func TestWindowFollowsItsSourceFileAndRewinds(t *testing.T) {
	path := controllertest.Tower(t)
	w := newDesktop(t).open(path, "")
	w.types("get rope\nn\n")
	w.sees("cold hall")
	controllertest.Rewrite(t, path, "cold hall", "marble hall")
	w.until("the new text", func() bool { w.types("look\n"); return w.shows("marble hall") })

	w.types("u\nring\n")
	w.sees("You have won")
	// In a pause, each tap goes back one step, however slowly the window is drawn.
	w.keys("F5")
	indoors := func() bool { return w.shows("hall") || w.shows("belfry") }
	w.until("the game before its end", func() bool { w.keys("F4"); return indoors() && !w.shows("You have won") })
	w.xdotool("keydown", "F4")
	w.until("the game before the first move", func() bool { return !indoors() })
	w.xdotool("keyup", "F4")
	w.keys("F5")
	w.types("\nn\nlook\n")
	w.sees("marble hall")
}

func TestWindowOpensOnTheDemoWithNoROM(t *testing.T) {
	x := newDesktop(t)
	w := x.open("", "")
	demo, err := source.CompileFile(examples.FS, "sign-of-four/sign-of-four.adv")
	require.NoError(t, err)
	copy(w.reader.Memory()[gac.FontAddress:], demo.Font)
	w.reader.SetWord(gac.CharsAddress, gac.FontAddress-256)
	w.sees("THE SIGN OF FOUR")
	w.until("a command", func() bool { w.types("\nxyzzy 1895\n"); return w.shows("xyzzy 1895") })
	w.keys("F10")
	w.until("the screenshot", func() bool {
		found, _ := filepath.Glob(filepath.Join(x.home, "*-1.png"))
		return len(found) == 1
	})
}

func TestWindowTakesKeysWhenItCannotReachGLFW(t *testing.T) {
	x := newDesktop(t, "go")
	x.program = filepath.Join(t.TempDir(), "zxgac")
	const breakReflection = "-ldflags=-s -X github.com/zxgac/zxgac/internal/ui/window.glfwField=missing"
	out, err := exec.CommandContext(t.Context(), "go", "build", breakReflection, "-o", x.program, ".").CombinedOutput()
	require.NoError(t, err, "%s", out)

	w := x.open(controllertest.Tower(t), "")
	// xdotool types a line end as the Linefeed key. Only GLFW's events have that, so this proves that they are not in use.
	w.types("Good\n 12?!x")
	w.sees("Good 12?!x")
	w.keys("BackSpace")
	w.until("the deletion", func() bool { return !w.shows("12?!x") })
	w.types("y")
	w.sees("Good 12?!y")
	w.keys("Return")
	w.until("the move", func() bool { w.keys("n", "Return"); return w.shows("cold hall") })
	w.keys("ctrl+q")
	assert.Equal(t, 0, w.exit())
}

func TestWindowPastesAndMapsKeysByCharacter(t *testing.T) {
	x := newDesktop(t, "xclip", "setxkbmap")
	x.run("setxkbmap", "fr")
	owner := exec.CommandContext(t.Context(), "xclip", "-quiet", "-selection", "clipboard")
	owner.Env, owner.Stdin = x.environment(), strings.NewReader("get rope\r\nn\r\n")
	require.NoError(t, owner.Start())
	t.Cleanup(func() { _ = owner.Wait() })
	w := x.open(controllertest.Tower(t), "")
	w.types("Qaz wm 12?!@\n")
	w.sees("Qaz wm 12?!@")
	w.until("the clipboard", func() bool {
		reader := exec.Command("xclip", "-out", "-selection", "clipboard")
		reader.Env = x.environment()
		return reader.Run() == nil
	})
	w.keys("ctrl+v")
	w.sees("cold hall")
	w.keys("ctrl+z")
	w.until("the undo", func() bool { return !w.shows("cold hall") })
}
