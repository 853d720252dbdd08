//go:build !nowindow

package window

import (
	"image"
	"reflect"
	"runtime"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/view"
)

// eventStream has every event of the keys and the mouse buttons, in order.
//
// Ebitengine tells only which keys went down during a tick, apart from the characters typed. When drawing is slow,
// that puts Enter in the wrong place among the letters, and makes two Backspaces one. Nor does it tell where the mouse
// was as a button went down, so a quick stroke would start in the wrong place. The GLFW window underneath has
// the events themselves, and no API gives it out, so it is reached by reflection. If another version of Ebitengine
// keeps it elsewhere, the window uses polledEvents, and the tests under Xvfb that type quickly fail.
type eventStream struct {
	lock   sync.Mutex
	events []event
	// mouse is the state after the latest event. Its place is in GLFW's units, and is known once hasMoved is set.
	mouse    view.Pointer
	hasMoved bool
}

// glfwField is the field of Ebitengine's backend that holds the GLFW window.
// It is a variable so that a test can make the reflection fail, with the linker's -X flag.
var glfwField = "window"

// attach takes over the window's callbacks, and reports whether it could.
// Reflection panics on whatever it does not find, which here only means failure.
func (s *eventStream) attach() (attached bool) {
	defer func() { _ = recover() }()
	window := glfwWindow()
	// All are checked before any is set, since polling needs Ebitengine's own callbacks.
	setKey, keyFits := callbackSetter(window.MethodByName("SetKeyCallback"), 4, s.keyCallback)
	setCharacter, characterFits := callbackSetter(window.MethodByName("SetCharCallback"), 1, s.characterCallback)
	setButton, buttonFits := callbackSetter(window.MethodByName("SetMouseButtonCallback"), 3, s.buttonCallback)
	setCursor, cursorFits := callbackSetter(window.MethodByName("SetCursorPosCallback"), 2, s.cursorCallback)
	if !keyFits || !characterFits || !buttonFits || !cursorFits {
		return false
	}
	ebiten.RunOnMainThread(func() {
		defer func() { _ = recover() }()
		setKey()
		setCharacter()
		setButton()
		setCursor()
		attached = true
	})
	return attached
}

func (s *eventStream) keyCallback(args []int64) {
	s.key(keyboard.Event{
		Key:       keyOf(args[0], args[1]),
		Action:    keyboard.Action(args[2]),
		Modifiers: keyboard.Modifiers(args[3]),
	})
}

func (s *eventStream) characterCallback(args []int64) { s.character(rune(args[0])) }

// keyOf takes X11's Linefeed key, which programs that type for the user send for a line end, for Enter.
func keyOf(key, scanCode int64) keyboard.Key {
	const linefeed = 109
	if keyboard.Key(key) == keyboard.Unknown && scanCode == linefeed && runtime.GOOS == "linux" {
		return keyboard.Enter
	}
	return keyboard.Key(key)
}

// glfwWindow follows any image to the user interface that owns it, and that to its window.
func glfwWindow() reflect.Value {
	probe := ebiten.NewImage(1, 1)
	defer probe.Deallocate()
	backend := field(field(field(reflect.ValueOf(probe), "image"), "ui"), "backend")
	return field(backend.Addr().MethodByName("Load").Call(nil)[0], glfwField)
}

// field returns a field, exported or not, of the struct that a value points to.
func field(v reflect.Value, name string) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	found := v.FieldByName(name)
	return reflect.NewAt(found.Type(), found.Addr().UnsafePointer()).Elem()
}

// callbackSetter returns a function that installs call with one of GLFW's setters. It reports whether the setter
// takes a callback of the expected form: the window, then count numbers, and no result. Fractions are dropped.
func callbackSetter(setter reflect.Value, count int, call func([]int64)) (set func(), fits bool) {
	signature := setter.Type().In(0)
	if setter.Type().NumIn() != 1 || signature.NumIn() != 1+count || signature.NumOut() != 0 {
		return nil, false
	}
	for i := range count {
		if zero := reflect.Zero(signature.In(1 + i)); !zero.CanInt() && !zero.CanFloat() {
			return nil, false
		}
	}
	callback := reflect.MakeFunc(signature, func(args []reflect.Value) []reflect.Value {
		integers := make([]int64, count)
		for i := range integers {
			integers[i] = args[1+i].Convert(reflect.TypeFor[int64]()).Int()
		}
		call(integers)
		return nil
	})
	return func() { setter.Call([]reflect.Value{callback}) }, true
}

func (s *eventStream) key(e keyboard.Event) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.events = append(s.events, event{key: e})
}

// character joins a character to the press that typed it. One from an input method may have none.
func (s *eventStream) character(typed rune) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if len(s.events) > 0 {
		last := &s.events[len(s.events)-1].key
		if last.Action != keyboard.Release && last.Character == 0 && last.Key.Prints() {
			last.Character = typed
			return
		}
	}
	s.events = append(s.events, event{key: keyboard.Event{Key: keyboard.Unknown, Action: keyboard.Press, Character: typed}})
}

func (s *eventStream) cursorCallback(args []int64) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.mouse.At = image.Pt(int(args[0]), int(args[1]))
	s.hasMoved = true
}

func (s *eventStream) buttonCallback(args []int64) {
	const left, right = 0, 1
	s.lock.Lock()
	defer s.lock.Unlock()
	isPress := keyboard.Action(args[1]) == keyboard.Press
	switch args[0] {
	case left:
		s.mouse.Down = isPress
	case right:
		s.mouse.RightDown = isPress
	}
	pointer := s.mouse
	pointer.Clicked = isPress && args[0] == left
	pointer.RightClicked = isPress && args[0] == right
	s.events = append(s.events, event{pointer: &pointer})
}

func (s *eventStream) take(polled view.Pointer, density float64) []event {
	s.lock.Lock()
	defer s.lock.Unlock()
	events := s.events
	s.events = nil
	for _, e := range events {
		switch {
		case e.pointer == nil:
		case !s.hasMoved:
			e.pointer.At = polled.At
		case runtime.GOOS == "darwin":
			// There GLFW counts in points, and elsewhere in the display's pixels.
			e.pointer.At = image.Pt(int(float64(e.pointer.At.X)*density), int(float64(e.pointer.At.Y)*density))
		}
	}
	now := view.Pointer{At: polled.At, Wheel: polled.Wheel, Down: s.mouse.Down, RightDown: s.mouse.RightDown}
	return append(events, event{pointer: &now})
}
