package host

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes makes the classic console act on escape sequences, and reports whether it can. Package term
// does that only for input.
func enableEscapes(terminal *os.File) bool {
	console := windows.Handle(terminal.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return false
	}
	return windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
