// Package debugger is `zxgac debug`: it opens a file, and gives the lines of a terminal or a script to package debug.
package debugger

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/session/debug"
	"github.com/zxgac/zxgac/internal/session/patching"
	"github.com/zxgac/zxgac/internal/session/symbols"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// Console is where commands come from and answers go.
type Console interface {
	io.Writer
	// ReadLine returns the next line, or io.EOF. The context is for obeying it, and is cancelled by Ctrl-C.
	ReadLine(prompt string) (string, context.Context, error)
	// Person reports whether someone is typing, who may make mistakes and carry on.
	Person() bool
	// Place names the last line read.
	Place() string
}

// Options say what to debug.
type Options struct {
	// File is empty for a machine that has just been switched on.
	File string
	Boot host.Options
	// Restart stands at the entry of a new game, whatever state the file was saved in.
	Restart bool
	// Seed, if set, becomes the random word of each new game.
	Seed *uint16
	// NoLoad stands at the start of a tape's loading, and not at its end.
	NoLoad bool
	// Limit is the most frames that a command may run while it waits for something.
	Limit int
	// Symbols are an assembler's symbol files.
	Symbols []string
	// Notes takes progress bars.
	Notes io.Writer
}

// Debugger is a stopped machine that waits for a console.
type Debugger struct {
	started *boot.Started
	options debug.Options
}

// Open starts a machine on a file, and stops it before its first instruction or, for a tape, once that has loaded.
func Open(ctx context.Context, options Options) (*Debugger, error) {
	access := new(host.StepFiles)
	table, err := symbols.Open(access.ReadText, options.Symbols...)
	if err != nil {
		return nil, err
	}
	started, err := start(ctx, options)
	if err != nil {
		return nil, err
	}
	if !options.NoLoad {
		if err := started.Finish(ctx, host.NewBar(options.Notes, "loading")); err != nil {
			return nil, err
		}
	}
	return &Debugger{started: started, options: debug.Options{
		Files:    access,
		Symbols:  table,
		Patcher:  patching.FileOrText(disk.FS),
		Seed:     options.Seed,
		Limit:    options.Limit,
		Progress: func(label string) *progress.Bar { return host.NewBar(options.Notes, label) },
	}}, nil
}

func start(ctx context.Context, options Options) (*boot.Started, error) {
	if !options.Restart {
		return host.StartOrSwitchOn(ctx, options.File, options.Boot)
	}
	if options.File == "" {
		return nil, errors.New("--restart and --seed need a FILE with a game in it")
	}
	opened, err := host.OpenGame(ctx, options.File, options.Boot)
	if err != nil {
		return nil, err
	}
	return boot.StartGame(opened.Restarted(), options.Boot.Machine)
}

// Run obeys commands until there are no more. A script stops at its first error.
func (d *Debugger) Run(ctx context.Context, console Console) error {
	d.options.Out = console
	d.options.Script = !console.Person()
	core := debug.New(d.started, d.options)
	if console.Person() {
		fmt.Fprintln(console, "help lists the commands. Ctrl-C stops a run, and Ctrl-D leaves.")
		core.ShowPlace()
	}
	for {
		line, lineCtx, err := console.ReadLine(debug.Prompt)
		if err == nil {
			err = core.Obey(lineCtx, line)
		}
		switch {
		case core.OutputErr() != nil:
			return files.Named("standard output", core.OutputErr())
		case errors.Is(err, io.EOF), errors.Is(err, debug.ErrQuit):
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
		case !console.Person():
			return fmt.Errorf("%s: %w", console.Place(), err)
		default:
			core.Explain(err)
		}
	}
}
