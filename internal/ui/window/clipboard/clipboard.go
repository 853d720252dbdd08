// Package clipboard reads the text on the desktop's clipboard, and gives up if its owner does not answer.
package clipboard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	system "github.com/atotto/clipboard"
)

const (
	// maxWait is how long the program that owns the clipboard has to answer.
	maxWait = 3 * time.Second
	// maxBytes is the most that is read, which is more than can be pasted.
	maxBytes = 1 << 20
)

// Read returns the text, which is empty if the clipboard is, or holds something else.
func Read(ctx context.Context) (text string, err error) {
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	if command := pasteCommand(); command != nil {
		text, err = outputOf(ctx, command)
	} else {
		text, err = fromLibrary(ctx)
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "", errors.New("the program that holds the clipboard does not answer")
	}
	return text, err
}

// pasteCommand returns a command that prints the clipboard, or nil. The library runs the same ones, but cannot stop them.
func pasteCommand() []string {
	commands := [][]string{{"xclip", "-out", "-selection", "clipboard"}, {"xsel", "--output", "--clipboard"}}
	switch {
	case runtime.GOOS == "windows":
		return nil
	case runtime.GOOS == "darwin":
		// A program that Finder starts has no locale, and pbpaste then writes Mac Roman.
		return []string{"env", "LC_ALL=en_US.UTF-8", "pbpaste"}
	case os.Getenv("WAYLAND_DISPLAY") != "":
		commands = append([][]string{{"wl-paste", "--no-newline", "--type", "text"}}, commands...)
	}
	for _, command := range commands {
		if _, err := exec.LookPath(command[0]); err == nil {
			return command
		}
	}
	return nil
}

func outputOf(ctx context.Context, command []string) (string, error) {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	out, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	// On Wayland the owner writes to the pipe itself, and so may keep it open after the command has been killed.
	stop := context.AfterFunc(ctx, func() { _ = out.Close() })
	defer stop()
	text, readErr := io.ReadAll(io.LimitReader(out, maxBytes))
	_ = out.Close()
	err = cmd.Wait()
	switch {
	case len(text) == maxBytes:
		return "", errors.New("the clipboard holds too much text")
	case cmd.ProcessState.ExitCode() == 1 && len(text) == 0:
		// That is how xclip and wl-paste say that there is no text.
		return "", nil
	case err != nil:
		return "", fmt.Errorf("%s: %w", command[0], err)
	}
	return string(text), readErr
}

// fromLibrary serves Windows, where the call waits for as long as an owner takes to hand over its text.
func fromLibrary(ctx context.Context) (string, error) {
	if system.Unsupported {
		return "", errors.New("reading the clipboard needs xclip, xsel or wl-clipboard")
	}
	type result struct {
		text string
		err  error
	}
	done := make(chan result, 1)
	go func() {
		text, err := system.ReadAll()
		// With no text, the library returns Windows's last error, which is 0.
		if errors.Is(err, syscall.Errno(0)) {
			err = nil
		}
		done <- result{text, err}
	}()
	select {
	case r := <-done:
		return r.text, r.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
