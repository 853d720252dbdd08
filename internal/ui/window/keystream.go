//go:build !nowindow

package window

import (
	"errors"
	"reflect"
	"runtime"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

// keyStream has every key event in order.
//
// Ebitengine tells only which keys went down during a tick, apart from the characters typed. When drawing is slow,
// that puts Enter in the wrong place among the letters, and makes two Backspaces one. The GLFW window underneath has
// the events themselves, and no API gives it out, so it is reached by reflection. The tests under Xvfb fail if
// another version of Ebitengine keeps it elsewhere.
type keyStream struct {
	lock   sync.Mutex
	events []keyboard.Event
}

var errNoKeys = errors.New("this version of Ebitengine does not give its key events")

// attach takes over the window's key and character callbacks.
func (s *keyStream) attach() error {
	window := glfwWindow()
	if !window.IsValid() {
		return errNoKeys
	}
	var ok bool
	ebiten.RunOnMainThread(func() {
		ok = setCallback(window.MethodByName("SetKeyCallback"), 5, func(args []reflect.Value) {
			s.key(keyboard.Event{Key: keyOf(args[1].Int(), args[2].Int()), Action: keyboard.Action(args[3].Int()), Modifiers: keyboard.Modifiers(args[4].Int())})
		}) && setCallback(window.MethodByName("SetCharCallback"), 2, func(args []reflect.Value) {
			s.character(rune(args[1].Int()))
		})
	})
	if !ok {
		return errNoKeys
	}
	return nil
}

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
	if !backend.IsValid() || !backend.Addr().MethodByName("Load").IsValid() {
		return reflect.Value{}
	}
	return field(backend.Addr().MethodByName("Load").Call(nil)[0], "window")
}

// field returns a field, exported or not, of the struct that a value points to, or else the zero Value.
func field(v reflect.Value, name string) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.Kind() != reflect.Struct || !v.FieldByName(name).CanAddr() {
		return reflect.Value{}
	}
	found := v.FieldByName(name)
	return reflect.NewAt(found.Type(), found.Addr().UnsafePointer()).Elem()
}

// setCallback hands a setter a function of some arguments, and reports whether it takes one.
func setCallback(setter reflect.Value, arguments int, call func([]reflect.Value)) bool {
	if !setter.IsValid() || setter.Type().In(0).NumIn() != arguments {
		return false
	}
	setter.Call([]reflect.Value{reflect.MakeFunc(setter.Type().In(0), func(args []reflect.Value) []reflect.Value {
		call(args)
		return nil
	})})
	return true
}

func (s *keyStream) key(e keyboard.Event) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.events = append(s.events, e)
}

// character joins a character to the press that typed it. One from an input method may have none.
func (s *keyStream) character(typed rune) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if last := len(s.events) - 1; last >= 0 && s.events[last].Action != keyboard.Release && s.events[last].Character == 0 && s.events[last].Key.Prints() {
		s.events[last].Character = typed
		return
	}
	s.events = append(s.events, keyboard.Event{Key: keyboard.Unknown, Action: keyboard.Press, Character: typed})
}

func (s *keyStream) take() (events []keyboard.Event) {
	s.lock.Lock()
	defer s.lock.Unlock()
	events, s.events = s.events, nil
	return events
}
