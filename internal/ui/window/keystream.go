//go:build !nowindow

package window

import (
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
// the events themselves, and no API gives it out, so it is reached by reflection. If another version of Ebitengine
// keeps it elsewhere, the window uses polledKeys, and the tests under Xvfb that type quickly fail.
type keyStream struct {
	lock   sync.Mutex
	events []keyboard.Event
}

// glfwField is the field of Ebitengine's backend that holds the GLFW window.
// It is a variable so that a test can make the reflection fail, with the linker's -X flag.
var glfwField = "window"

// attach takes over the window's key and character callbacks, and reports whether it could.
// Reflection panics on whatever it does not find, which here only means failure.
func (s *keyStream) attach() (attached bool) {
	defer func() { _ = recover() }()
	window := glfwWindow()
	// Both are checked before either is set, since polling needs Ebitengine's own callbacks.
	setKey, keyFits := callbackSetter(window.MethodByName("SetKeyCallback"), 4, s.keyCallback)
	setCharacter, characterFits := callbackSetter(window.MethodByName("SetCharCallback"), 1, s.characterCallback)
	if !keyFits || !characterFits {
		return false
	}
	ebiten.RunOnMainThread(func() {
		defer func() { _ = recover() }()
		setKey()
		setCharacter()
		attached = true
	})
	return attached
}

func (s *keyStream) keyCallback(args []int64) {
	s.key(keyboard.Event{
		Key:       keyOf(args[0], args[1]),
		Action:    keyboard.Action(args[2]),
		Modifiers: keyboard.Modifiers(args[3]),
	})
}

func (s *keyStream) characterCallback(args []int64) { s.character(rune(args[0])) }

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
// takes a callback of the expected form: the window, then count integers, and no result.
func callbackSetter(setter reflect.Value, count int, call func([]int64)) (set func(), fits bool) {
	signature := setter.Type().In(0)
	if setter.Type().NumIn() != 1 || signature.NumIn() != 1+count || signature.NumOut() != 0 {
		return nil, false
	}
	for i := range count {
		if !reflect.Zero(signature.In(1 + i)).CanInt() {
			return nil, false
		}
	}
	callback := reflect.MakeFunc(signature, func(args []reflect.Value) []reflect.Value {
		integers := make([]int64, count)
		for i := range integers {
			integers[i] = args[1+i].Int()
		}
		call(integers)
		return nil
	})
	return func() { setter.Call([]reflect.Value{callback}) }, true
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
	if len(s.events) > 0 {
		last := &s.events[len(s.events)-1]
		if last.Action != keyboard.Release && last.Character == 0 && last.Key.Prints() {
			last.Character = typed
			return
		}
	}
	s.events = append(s.events, keyboard.Event{Key: keyboard.Unknown, Action: keyboard.Press, Character: typed})
}

func (s *keyStream) take() []keyboard.Event {
	s.lock.Lock()
	defer s.lock.Unlock()
	events := s.events
	s.events = nil
	return events
}
