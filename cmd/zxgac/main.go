// Zxgac is a ZX Spectrum 48K emulator that understands the Graphic Adventure Creator.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
)

// Exit statuses, which scripts rely on.
const (
	exitDone        = 0
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// failure says that the thing checked does not hold. Every other error is bad usage or bad input.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// errReported is a failure that the command has already put into words.
var errReported = failure{errors.New("failed")}

func main() {
	root, args := newRoot(), arguments(os.Args)
	chosen, _, _ := root.Find(args) // an error comes again when the command is run
	restoreConsole(chosen == root)
	ctx, stop := untilStopped()
	disk.GuardInput(os.Stdin)
	out := &stream{file: os.Stdout, name: "standard output", onClosed: stop}
	notes := &stream{file: os.Stderr, name: "standard error", onClosed: stop}
	root.SetArgs(args)
	root.SetOut(out)
	root.SetErr(notes)
	err := root.ExecuteContext(ctx)
	os.Exit(finish(ctx, err, out, notes))
}

// arguments makes a program named ungac act as `zxgac ungac`.
func arguments(args []string) []string {
	if strings.TrimSuffix(strings.ToLower(filepath.Base(args[0])), ".exe") == "ungac" {
		return append([]string{"ungac"}, args[1:]...)
	}
	return args[1:]
}

// finish prints what went wrong and returns the exit status. What could not be printed makes a command fail, unless
// its reader has gone or it was stopped anyway.
func finish(ctx context.Context, err error, streams ...*stream) int {
	status, lines := outcome(err)
	for _, s := range streams {
		lost := s.err()
		if lost == nil {
			continue
		}
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, lost.Error()) })
		if ctx.Err() == nil {
			lines = append(lines, lost.Error())
			status = exitBadInput
		} else if len(lines) == 0 {
			status = exitInterrupted
		}
	}
	for _, line := range lines {
		fmt.Fprintln(os.Stderr, "zxgac:", line)
	}
	showUnseen(lines)
	return status
}

// outcome returns the exit status for an error, and the lines to print.
func outcome(err error) (status int, lines []string) {
	switch {
	case err == nil:
		return exitDone, nil
	case errors.Is(err, context.Canceled):
		return exitInterrupted, nil
	case errors.Is(err, errReported):
		return exitFailed, nil
	case errors.As(err, &failure{}):
		return exitFailed, strings.Split(err.Error(), "\n")
	}
	return exitBadInput, strings.Split(err.Error(), "\n")
}
