// Package window shows the emulator on the screen with Ebitengine, and plays its sound with oto.
//
// It only draws and gathers input. The packages below it hold all that the window shows and does, and need
// no display:
//
//   - controller runs the machine, and has its hot keys, tapes and files
//   - gamepanel makes the tabs about a GAC game
//   - debugpanel makes the Debug tab, and chooser the file chooser
//   - tabpage describes what a tab holds, and view paints it
//   - keyboard turns the host's keys into the Spectrum's
//   - machinestore keeps machines between runs
//
// With the build tag nowindow, neither library is linked and [Available] says so.
package window

import "errors"

// ErrNoDisplay is the cause of every error that says that no window can be opened.
var ErrNoDisplay = errors.New("there is no display")
