package main

import (
	"os"
	"strings"

	"golang.org/x/sys/windows"
)

// closedStreams are kept from the garbage collector, which would close their handles after Windows has reused them.
var closedStreams []*os.File

// restoreConsole mends the standard streams. Before main begins, Ebitengine closes any console that Windows made for
// this program alone, as it does for Explorer or a shortcut. A command gets a new console, and the window does without.
func restoreConsole(isWindow bool) {
	if !isClosed(os.Stdin) || !isClosed(os.Stdout) || !isClosed(os.Stderr) {
		return
	}
	closedStreams = []*os.File{os.Stdin, os.Stdout, os.Stderr}
	input, output := os.DevNull, os.DevNull
	if !isWindow && allocConsole() {
		input, output = "CONIN$", "CONOUT$"
	}
	// A nil file, if one cannot be opened, only fails each write.
	os.Stdin, _ = os.OpenFile(input, os.O_RDWR, 0)
	os.Stdout, _ = os.OpenFile(output, os.O_RDWR, 0)
	os.Stderr = os.Stdout
}

func isClosed(stream *os.File) bool {
	kind, err := windows.GetFileType(windows.Handle(stream.Fd()))
	return err != nil || kind == windows.FILE_TYPE_UNKNOWN
}

func allocConsole() bool {
	done, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AllocConsole").Call()
	return done != 0
}

// showUnseen puts errors in a message box if there is no console that will outlast the program.
func showUnseen(lines []string) {
	text, err := windows.UTF16PtrFromString(strings.Join(lines, "\n"))
	if closedStreams != nil && len(lines) > 0 && err == nil {
		_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("zxgac"), windows.MB_ICONERROR) // there is nowhere else to tell
	}
}
