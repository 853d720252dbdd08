// Zxgac is a ZX Spectrum 48K emulator that understands the Graphic Adventure Creator.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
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
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first Ctrl-C, a second one ends the program at once.
	context.AfterFunc(ctx, stop)
	root := newRoot()
	root.SetArgs(arguments(os.Args))
	os.Exit(report(root.ExecuteContext(ctx)))
}

// arguments makes a program named ungac act as `zxgac ungac`.
func arguments(args []string) []string {
	if strings.TrimSuffix(strings.ToLower(filepath.Base(args[0])), ".exe") == "ungac" {
		return append([]string{"ungac"}, args[1:]...)
	}
	return args[1:]
}

// report prints an error and returns the exit status for it.
func report(err error) int {
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.Is(err, errReported):
		return exitFailed
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(os.Stderr, "zxgac:", line)
	}
	if errors.As(err, &failure{}) {
		return exitFailed
	}
	return exitBadInput
}
