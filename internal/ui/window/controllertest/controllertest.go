// Package controllertest drives a controller as a person would, with no display and on a clock of its own.
package controllertest

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// maxSteps is how many steps a condition is waited for.
const maxSteps = 20_000

// Tower copies the tests' own game into a new folder, and returns its path.
func Tower(tb testing.TB) string {
	tb.Helper()
	text, err := os.ReadFile(filepath.Join(corpus.Root(tb), "internal", "ui", "window", "testdata", "tower.adv"))
	require.NoError(tb, err)
	path := filepath.Join(tb.TempDir(), "tower.adv")
	require.NoError(tb, os.WriteFile(path, text, 0o600))
	return path
}

// Rewrite replaces some text in a file, as a save in an editor does.
func Rewrite(tb testing.TB, path, old, replacement string) {
	tb.Helper()
	text, err := os.ReadFile(path)
	require.NoError(tb, err)
	require.Contains(tb, string(text), old)
	require.NoError(tb, os.WriteFile(path, []byte(strings.Replace(string(text), old, replacement, 1)), 0o600))
}

// Options returns options for a file, with folders of their own and the built-in firmware.
func Options(tb testing.TB, file string) controller.Options {
	options := controller.Options{
		File:  file,
		Saves: tb.TempDir(),
		Store: machinestore.Store{Folder: filepath.Join(tb.TempDir(), "kept")},
	}
	options.Recent.Path = filepath.Join(tb.TempDir(), "recent.json")
	options.Boot.ROM = "builtin"
	options.Boot.Machine.Printer = true
	options.Boot.Machine.Kempston = true
	return options
}

// CorpusOptions returns options for a file of the corpus, with Sinclair's ROM. It skips the test without them.
func CorpusOptions(tb testing.TB, name string) controller.Options {
	options := Options(tb, corpus.Path(tb, name))
	options.Boot.ROM = corpus.Path(tb, "roms/48.rom")
	return options
}

// User is a person using the window.
type User struct {
	*controller.Controller
	Options controller.Options
	// Clipboard is what a paste gives.
	Clipboard string
	Pacer     controller.Pacer
	Now       time.Time

	tb     testing.TB
	closed bool
}

// Start opens a controller, which is closed when the test ends.
func Start(tb testing.TB, options controller.Options) *User {
	tb.Helper()
	u := &User{Options: options, Now: time.Now(), tb: tb}
	if options.Clipboard == nil {
		options.Clipboard = func(context.Context) (string, error) { return u.Clipboard, nil }
	}
	var err error
	u.Controller, err = controller.New(tb.Context(), options)
	require.NoError(tb, err)
	u.Pacer.Controller = u.Controller
	tb.Cleanup(func() { u.Quit() })
	return u
}

// Playing starts the tests' own game, and waits for its prompt.
func Playing(tb testing.TB) *User {
	tb.Helper()
	u := Start(tb, Options(tb, Tower(tb)))
	u.Sees("What now?")
	return u
}

// Quit closes the window, and returns the file that the machine was kept in.
func (u *User) Quit() string {
	u.tb.Helper()
	if u.closed {
		return ""
	}
	u.closed = true
	path, err := u.Close()
	require.NoError(u.tb, err)
	return path
}

// Step lets the pacer take one step, and the time that it asks for pass.
func (u *User) Step() { u.Now = u.Now.Add(max(u.Pacer.Step(u.Now), time.Millisecond)) }

// Idle lets some time pass.
func (u *User) Idle(span time.Duration) {
	for end := u.Now.Add(span); u.Now.Before(end); {
		u.Step()
	}
}

// Until lets time pass until something holds.
func (u *User) Until(what string, holds func() bool) {
	u.tb.Helper()
	for range maxSteps {
		if holds() {
			return
		}
		u.Step()
	}
	u.tb.Fatalf("never saw %s; notices: %s\nscreen:\n%s", what, u.Told(), u.Screen())
}

// Sees waits for the screen to show a text, and then for a moment more.
func (u *User) Sees(text string) {
	u.tb.Helper()
	u.Until(text, func() bool { return u.Machine().Frames()%4 == 0 && u.Machine().Shows(text) })
	u.Idle(time.Second / 2)
}

// Hears waits for a notice, giving work in the background real time to end.
func (u *User) Hears(text string) {
	u.tb.Helper()
	u.Eventually("the notice "+text, func() bool { return strings.Contains(u.Told(), text) })
}

// Eventually is Until, but gives work in the background real time to end.
func (u *User) Eventually(what string, holds func() bool) {
	u.tb.Helper()
	u.Until(what, func() bool {
		time.Sleep(time.Millisecond)
		return holds()
	})
}

// Screen returns the text on the Spectrum's screen.
func (u *User) Screen() string {
	rows := u.Machine().Text()
	return strings.Join(rows[:], "\n")
}

// Told returns the notices on show, a line each.
func (u *User) Told() string {
	var told strings.Builder
	for _, notice := range u.Notices() {
		told.WriteString(notice.Text + "\n")
	}
	return told.String()
}

// Tap presses a key and lets it go.
func (u *User) Tap(e keyboard.Event) {
	e.Action = keyboard.Press
	u.Key(e)
	u.Key(keyboard.Event{Key: e.Key, Action: keyboard.Release})
}

// Press taps some keys that print nothing.
func (u *User) Press(keys ...keyboard.Key) {
	for _, key := range keys {
		u.Tap(keyboard.Event{Key: key})
	}
}

// Control taps a letter or digit with Ctrl, and waits for any work that it starts.
func (u *User) Control(label rune) {
	u.Tap(keyboard.Event{Key: keyboard.Key(unicode.ToUpper(label)), Label: label, Modifiers: keyboard.Control})
	u.Wait()
}

// Type types a text all at once, with no time between the keys.
func (u *User) Type(text string) {
	for _, character := range text {
		if character == '\n' {
			u.Press(keyboard.Enter)
		} else {
			u.Tap(keyboard.Event{Key: keyboard.Key(unicode.ToUpper(character)), Character: character})
		}
	}
}

// Says types a command, and waits for some text.
func (u *User) Says(command, answer string) {
	u.tb.Helper()
	u.Type(command + "\n")
	u.Sees(answer)
}

// Shown returns the text of a tab, after clicking any of its buttons.
func (u *User) Shown(tab controller.Tab, buttons ...string) string {
	u.tb.Helper()
	u.Select(tab)
	require.Equal(u.tb, tab, u.Tab())
	for _, label := range buttons {
		u.Push(label)
	}
	return u.Page().String()
}

// Push clicks a button of the page on show.
func (u *User) Push(label string) {
	u.tb.Helper()
	u.Do(u.button(label).Do)
	u.Wait()
}

func (u *User) button(label string) tabpage.Button {
	u.tb.Helper()
	for _, b := range u.Page().Tools {
		if b.Label == label && b.Do != nil {
			return b
		}
	}
	u.tb.Fatalf("the tab %v has no working button called %s", u.Tab(), label)
	return tabpage.Button{}
}

// ClickOn clicks the first row of the tab on show that holds a text.
func (u *User) ClickOn(text string) {
	u.tb.Helper()
	for _, row := range u.Page().Rows {
		if strings.Contains(tabpage.Page{Rows: []tabpage.Row{row}}.String(), text) && (row.Do != nil || row.Fill != "") {
			u.Click(row)
			u.Wait()
			return
		}
	}
	u.tb.Fatalf("nothing to click holds %q:\n%s", text, u.Page())
}

// Submit types a line in a tab's field.
func (u *User) Submit(tab controller.Tab, text string) {
	u.Select(tab)
	u.Control('l')
	u.Line().Set("")
	u.Type(text + "\n")
	u.Wait()
	u.Focus(false)
}
