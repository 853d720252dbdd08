// Package window shows a desk on the screen with Ebitengine, and plays its sound with oto.
//
// It only draws and gathers input. The packages below it hold all that the window shows and does, and need
// no display:
//
//   - desk is the machine with its hot keys, tapes, files and pace
//   - guide follows a GAC game and makes the pages about it
//   - page is what a tab holds, and view paints it
//   - keyboard is the keys, and kept the store of machines
//
// With the build tag nowindow, neither library is linked and [Available] says so.
package window

import "errors"

// ErrNoDisplay is the cause of every error that says that no window can be opened.
var ErrNoDisplay = errors.New("there is no display")
