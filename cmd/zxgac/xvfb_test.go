//go:build linux && !nowindow

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/view"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// windowPatience is ample for software OpenGL on a busy machine. Nothing waits for it unless a test fails.
const windowPatience = 2 * time.Minute

// monitor is just large enough for the smallest window, which is the cheapest to draw.
var monitor = image.Pt(view.LeastWidth, view.LeastHeight)

// desktop is an X server of a test's own, with an empty home folder.
type desktop struct {
	t             *testing.T
	display, home string
	// frameBuffer is a file in XWD format that the server draws in.
	frameBuffer string
	// program is what open starts.
	program string
}

func newDesktop(t *testing.T, alsoNeeds ...string) *desktop {
	for _, program := range append(alsoNeeds, "Xvfb", "xdotool") {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
	t.Parallel()
	folder := t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", folder,
		"-screen", "0", fmt.Sprintf("%dx%dx24", monitor.X, monitor.Y))
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err, "Xvfb did not start")
	return &desktop{t, ":" + strings.TrimSpace(number), t.TempDir(), filepath.Join(folder, "Xvfb_screen0"), "zxgac"}
}

func (x *desktop) environment() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + x.home, "DISPLAY=" + x.display, "LP_NUM_THREADS=1"}
}

func (x *desktop) run(program string, args ...string) string {
	x.t.Helper()
	cmd := exec.CommandContext(x.t.Context(), program, args...)
	cmd.Env = x.environment()
	out, err := cmd.CombinedOutput()
	require.NoError(x.t, err, "%s %v: %s", program, args, out)
	return strings.TrimSpace(string(out))
}

func (x *desktop) xdotool(args ...string) { x.t.Helper(); x.run("xdotool", args...) }

// keys and types send real key events, as fast as xdotool can.
func (x *desktop) keys(names ...string) {
	x.xdotool(append([]string{"key", "--delay", "1"}, names...)...)
}
func (x *desktop) types(text string) { x.xdotool("type", "--delay", "1", text) }

// pixels returns a function that gives the colours on the monitor now.
func (x *desktop) pixels() func(at image.Point) color.RGBA {
	const headerSize, bytesPerLine, colourCount, colourSize = 0, 48, 76, 12
	data, err := os.ReadFile(x.frameBuffer)
	require.NoError(x.t, err)
	field := func(offset int) int { return int(binary.BigEndian.Uint32(data[offset:])) }
	start, stride := field(headerSize)+field(colourCount)*colourSize, field(bytesPerLine)
	return func(at image.Point) color.RGBA {
		pixel := data[start+at.Y*stride+at.X*4:]
		return color.RGBA{pixel[2], pixel[1], pixel[0], 0xff}
	}
}

// testWindow is the program, running on a desktop.
type testWindow struct {
	*desktop
	process    *os.Process
	complaints bytes.Buffer
	status     int
	ended      chan struct{}
	// reader has the same fonts in memory as the program's Spectrum, and so can turn its pixels into text.
	reader *spectrum.Machine
}

// open starts the program on a file. With no ROM it is left to find none.
func (x *desktop) open(file, rom string, args ...string) *testWindow {
	var options host.Options
	options.ROM = cmp.Or(rom, "builtin")
	twin, err := host.StartOrSwitchOn(x.t.Context(), file, options)
	require.NoError(x.t, err)
	require.NoError(x.t, twin.Finish(x.t.Context(), nil))
	if file != "" {
		args = append(args, file)
	}
	if rom != "" {
		args = append(args, "--rom", rom)
	}
	w := &testWindow{desktop: x, ended: make(chan struct{}), reader: twin.Machine}
	cmd := exec.CommandContext(x.t.Context(), x.program, args...)
	cmd.Env, cmd.Dir, cmd.Stderr = x.environment(), x.home, &w.complaints
	require.NoError(x.t, cmd.Start())
	w.process = cmd.Process
	go func() {
		_ = cmd.Wait()
		w.status = cmd.ProcessState.ExitCode()
		close(w.ended)
	}()
	x.t.Cleanup(func() { <-w.ended })
	w.until("the window", func() bool { return x.pixels()(image.Pt(2, monitor.Y-2)) != color.RGBA{A: 0xff} })
	// With no window manager, keys go to the window under the pointer.
	x.xdotool("mousemove", "5", "400")
	return w
}

func (w *testWindow) until(what string, holds func() bool) {
	w.t.Helper()
	for end := time.Now().Add(windowPatience); !holds(); {
		select {
		case <-w.ended:
			w.t.Fatalf("the program ended before %s: %s", what, &w.complaints)
		case <-time.After(200 * time.Millisecond):
		}
		if time.Now().After(end) {
			screen := w.text()
			// On this signal a Go program prints where each goroutine is, which shows the cause of a freeze.
			_ = w.process.Signal(syscall.SIGQUIT)
			<-w.ended
			w.t.Fatalf("never saw %s; the screen has:\n%s\n%s", what, screen, &w.complaints)
		}
	}
}

// exit waits for the program to end and its window to go, and returns its status.
func (w *testWindow) exit() int {
	select {
	case <-w.ended:
	case <-time.After(windowPatience):
		w.t.Fatal("the program did not end")
	}
	for w.pixels()(image.Pt(2, monitor.Y-2)) != (color.RGBA{A: 0xff}) {
		time.Sleep(50 * time.Millisecond)
	}
	return w.status
}

// paper returns a function that gives the colours of the Spectrum's paper, as the window has it with its side panel.
func (w *testWindow) paper() func(x, y int) color.RGBA {
	pixels, screen := w.pixels(), view.Arrange(monitor, 1, true, false).Screen
	return func(x, y int) color.RGBA {
		return pixels(image.Pt(ula.PaperLeft+x, ula.PaperTop+y).Mul(screen.Dx() / ula.Width).Add(screen.Min))
	}
}

// read puts what the monitor shows in the reader's screen. Which colour is ink does not matter to it.
func (w *testWindow) read() *spectrum.Machine {
	paper := w.paper()
	var screen ula.Screen
	for y := range 192 {
		for x := range 256 {
			if paper(x, y) != paper(x&^7, y&^7) {
				screen[ula.PixelRow(y)+x/8] |= 0x80 >> (x % 8)
			}
		}
	}
	copy(w.reader.Screen()[:6144], screen[:])
	return w.reader
}

func (w *testWindow) text() string {
	rows := w.read().Text()
	return strings.Join(rows[:], "\n")
}

func (w *testWindow) shows(text string) bool { return w.read().Shows(text) }

func (w *testWindow) sees(text string) {
	w.t.Helper()
	w.until(text, func() bool { return w.shows(text) })
}

// showsPicture waits for the top two thirds of the paper to be just as in a screen.
func (w *testWindow) showsPicture(screen *ula.Screen) {
	w.t.Helper()
	want := ula.Picture(screen, 0)
	w.until("the picture", func() bool {
		paper := w.paper()
		for i := range 256 * 128 {
			if x, y := i%256, i/256; paper(x, y) != color.RGBAModel.Convert(want.At(ula.PaperLeft+x, ula.PaperTop+y)) {
				return false
			}
		}
		return true
	})
}
