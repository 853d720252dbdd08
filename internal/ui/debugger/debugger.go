// Package debugger is `zxgac debug`: one prompt for both levels of the machine, the Z80 and the GAC engine on it.
//
// The Spectrum is deterministic, so its past is a few checkpoints and a log of the keys. Going back replays that on
// a second machine, which has nothing attached that could write a file or print twice, and copies the result over.
package debugger

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/session/patching"
	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/internal/ui/host"
)

const prompt = "(debug) "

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
	// Inputs are further files that no output may replace.
	Inputs []string
	// Notes takes progress bars.
	Notes io.Writer
}

// Debugger is one machine under examination.
type Debugger struct {
	Options
	started *boot.Started
	files   *host.StepFiles
	runner  *steps.Runner
	bar     *progress.Bar
	out     output
	// ctx is that of the command being obeyed.
	ctx context.Context

	// target is the machine that the user sees, and shadow the one on which its past is replayed.
	*target
	shadow  *target
	history history

	points    []*point
	lastPoint int
	ownLabels map[string]uint16
	ownNames  map[uint16]string
	tables    tables
	// lines wait for the game to ask for them.
	lines []string
	// printed is how much of the game's text in this turn has been shown.
	printed int
	// repeat is what an empty line does.
	repeat string
}

// Open starts a machine on a file, and stops it before its first instruction or, for a tape, once that has loaded.
func Open(ctx context.Context, options Options) (*Debugger, error) {
	started, err := start(ctx, options)
	if err != nil {
		return nil, err
	}
	d := &Debugger{Options: options, started: started, ctx: ctx, ownLabels: map[string]uint16{}, ownNames: map[uint16]string{}}
	if !options.NoLoad {
		if err := started.Finish(ctx, host.NewBar(options.Notes, "loading")); err != nil {
			return nil, err
		}
	}
	d.Inputs = slices.Concat(d.Inputs, []string{options.File}, options.Boot.Files())
	if started.Game != nil {
		d.Inputs = append(d.Inputs, started.Game.Files...)
	}
	d.attach()
	return d, nil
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

func (d *Debugger) attach() {
	m := d.started.Machine
	d.shadow = newTarget(m.Clone())
	d.target = newTarget(m)
	d.shadow.m.OnFrame(func() { d.history.setControls(d.shadow) })
	d.files = &host.StepFiles{Inputs: d.Inputs}
	d.runner = steps.NewRunner(d.ctx, d.started, steps.Options{
		Out: &d.out, Notes: &d.out, Limit: d.Limit, Paused: d.confirm,
		Files: d.files, Patcher: patching.FileOrText(disk.FS),
	})
	// The typist must have its turn at the end of a frame before the debugger does.
	d.runner.Keyboard()
	m.OnFrame(d.frameEnded)
	d.onTurn = d.showTurn
	d.onNewGame = d.plantSeed
	d.history.follow(d.target)
}

func (d *Debugger) plantSeed() {
	if d.Seed != nil {
		d.Engine.PlantSeed(*d.Seed)
		d.edited()
	}
}

// edited keeps a change that running the machine again would not make.
func (d *Debugger) edited() {
	d.Find()
	d.noteState()
	d.history.save(d.target, true)
}

var errQuit = errors.New("quit")

// Run obeys commands until there are no more. A script stops at its first error.
func (d *Debugger) Run(ctx context.Context, console Console) error {
	d.out.w = console
	if console.Person() {
		d.printf("help lists the commands. Ctrl-C stops a run, and Ctrl-D leaves.\n")
		d.showPlace()
	}
	for {
		line, lineCtx, err := console.ReadLine(prompt)
		if err == nil {
			d.ctx = lineCtx
			d.bar = host.NewBar(d.Notes, "running (Ctrl-C stops)")
			err = d.obey(line, console.Person())
			d.bar.Clear()
		}
		switch {
		case d.out.err != nil:
			return files.Named("standard output", d.out.err)
		case errors.Is(err, io.EOF), errors.Is(err, errQuit):
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
		case !console.Person():
			return fmt.Errorf("%s: %w", console.Place(), err)
		case errors.Is(err, context.Canceled):
			d.printf("Interrupted.\n")
			d.showInstruction()
		default:
			d.printf("%v\n", err)
		}
	}
}

func (d *Debugger) obey(line string, person bool) error {
	line = strings.TrimSpace(strings.Map(plainSpace, line))
	if line == "" && person {
		line = d.repeat
	}
	if line == "" || line[0] == '#' {
		return nil
	}
	if !person {
		d.printf("%s%s\n", prompt, line)
	}
	d.repeat = ""
	name, argument := cutWord(line)
	c, err := findCommand(name)
	if err != nil {
		return err
	}
	if c.usage == "" && argument != "" {
		return fmt.Errorf("nothing may follow %s", c.name)
	}
	if c.repeats {
		d.repeat = line
	}
	d.Find()
	if err := errors.Join(c.do(d, argument), d.runner.Flush()); err != nil {
		d.repeat = ""
		return fmt.Errorf("%s: %w", c.name, err)
	}
	return nil
}

// plainSpace makes a space of a tab, or of the no-break space that comes with text pasted from a web page.
func plainSpace(r rune) rune {
	if unicode.IsSpace(r) {
		return ' '
	}
	return r
}

// showProgress turns a spinner, since a point may end the work at any time.
func (d *Debugger) showProgress() { d.bar.Set(int64(d.m.Frames()), 0) }

// cutWord returns the first word in lower case, and the rest as it is.
func cutWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(text), " ")
	return strings.ToLower(word), strings.TrimSpace(rest)
}

// output remembers its first error, so that a closed pipe ends the run.
type output struct {
	w   io.Writer
	err error
}

func (o *output) Write(p []byte) (int, error) {
	if o.err == nil {
		_, o.err = o.w.Write(p)
	}
	return len(p), o.err
}

// printf prints text that may hold a game's own, so no escape code passes.
func (d *Debugger) printf(format string, values ...any) {
	d.bar.Clear()
	fmt.Fprint(&d.out, plaintext.PrintableLines(fmt.Sprintf(format, values...)))
}
