//go:build !nowindow

package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/zxgac/zxgac/internal/ui/window/clipboard"
	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/view"
)

// Available says why no window can be opened, if that is known without trying.
func Available() error {
	// Wayland desktops run X programs too, and set DISPLAY.
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return fmt.Errorf("%w: DISPLAY is not set", ErrNoDisplay)
	}
	return nil
}

// Run opens the window, on the main goroutine, until it is closed or ctx ends. However it ends, the machine is
// kept if it was used, and Run says in which file.
func Run(ctx context.Context, options controller.Options) (keptIn string, err error) {
	if err := Available(); err != nil {
		return "", err
	}
	options.Clipboard = clipboard.Read
	c, err := controller.New(ctx, options)
	if err != nil {
		return "", err
	}
	w := &window{ctx: ctx, controller: c, view: view.New(c)}
	defer func() {
		// The search for a sound device may be only just ending.
		w.lock.Lock()
		defer w.lock.Unlock()
		var closing error
		keptIn, closing = c.Close()
		if closing != nil {
			err = closing
		}
	}()
	return "", w.run()
}

// window is the ebiten.Game. The machine runs on another goroutine, so that slow drawing breaks no sound.
type window struct {
	ctx context.Context
	// lock guards the controller and the view.
	lock       sync.Mutex
	controller *controller.Controller
	view       *view.View

	input   input
	display display
	size    image.Point
	density float64
	// start sets the machine running, once there is a window to see it in.
	start      func()
	started    bool
	title      string
	fullScreen bool
}

func (w *window) run() error {
	running, stop := context.WithCancel(w.ctx)
	var emulation sync.WaitGroup
	defer emulation.Wait()
	defer stop()
	w.start = func() { emulation.Go(func() { w.emulate(running) }) }

	size := image.Pt(view.LeastWidth, view.LeastHeight)
	if monitor := ebiten.Monitor(); monitor != nil {
		size = view.FirstSize(image.Pt(monitor.Size()))
	}
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowSizeLimits(view.LeastWidth, view.LeastHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowTitle(w.controller.Title())
	ebiten.SetWindowIcon(view.Icons())
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "zxgac", X11InstanceName: "zxgac"})
	switch {
	case err == nil || w.started:
		return errors.Join(err, w.ctx.Err())
	case strings.Contains(err.Error(), "failed to open display"):
		return fmt.Errorf("%w: DISPLAY is %q, which cannot be opened", ErrNoDisplay, os.Getenv("DISPLAY"))
	}
	return fmt.Errorf("%w: %w", ErrNoDisplay, err)
}

func (w *window) emulate(ctx context.Context) {
	pacer := controller.Pacer{Controller: w.controller}
	go func() {
		speaker, err := openSpeaker()
		w.lock.Lock()
		defer w.lock.Unlock()
		if err != nil && ctx.Err() == nil {
			w.controller.SetSoundFault(err)
		} else if err == nil {
			pacer.Speaker = speaker
		}
	}()
	for ctx.Err() == nil {
		w.lock.Lock()
		wait := pacer.Step(time.Now())
		w.lock.Unlock()
		time.Sleep(wait)
	}
}

// Update gathers the input, and takes a copy of whatever has changed.
func (w *window) Update() error {
	if !w.started {
		w.input.source = openEvents()
		w.started = true
		w.start()
	}
	events := w.input.gather(w.density)
	w.lock.Lock()
	changed := false
	paint := func() { changed = w.view.Paint(w.size, w.density) || changed }
	events.deliver(w.controller, w.view, paint)
	paint()
	w.display.update(w.controller, w.view, changed)
	title := w.controller.Title()
	fullScreen := w.controller.FullScreen()
	quitting := w.controller.Quitting()
	overButton := w.view.OverButton()
	overSheet := w.view.OverSheet()
	w.lock.Unlock()

	if quitting || w.ctx.Err() != nil {
		return ebiten.Termination
	}
	if title != w.title {
		w.title = title
		ebiten.SetWindowTitle(title)
	}
	// The desktop may have changed it too, so each press of the key means the other way.
	if fullScreen != w.fullScreen {
		w.fullScreen = fullScreen
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}
	shape := ebiten.CursorShapeDefault
	if overButton {
		shape = ebiten.CursorShapePointer
	} else if overSheet {
		shape = ebiten.CursorShapeCrosshair
	}
	ebiten.SetCursorShape(shape)
	return nil
}

// Draw shows what Update took.
func (w *window) Draw(screen *ebiten.Image) { w.display.draw(screen) }

// Layout asks for the display's own pixels, so that nothing is scaled twice.
func (w *window) Layout(width, height int) (int, int) {
	x, y := w.LayoutF(float64(width), float64(height))
	return int(x), int(y)
}

// LayoutF is Layout for a display whose density is not a whole number.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	w.density = ebiten.Monitor().DeviceScaleFactor()
	w.size = image.Pt(max(int(width*w.density+0.5), 1), max(int(height*w.density+0.5), 1))
	return float64(w.size.X), float64(w.size.Y)
}
