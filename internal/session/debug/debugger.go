// Package debug is the debugger: one set of commands for both levels of the machine, the Z80 and the GAC engine on it.
// A front end that can wait for each command uses [Debugger]. One that runs the machine itself uses [Attached].
//
// The Spectrum is deterministic, so its past is a few checkpoints and a log of the keys. Going back replays that on
// a second machine, which has nothing attached that could write a file or print twice, and copies the result over.
package debug

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/internal/session/symbols"
	"github.com/zxgac/zxgac/spectrum"
)

// Prompt stands before each command.
const Prompt = "(debug) "

// Options set up a debugger.
type Options struct {
	// Out takes the answers, which are plain lines of text.
	Out   io.Writer
	Files steps.Files
	// Patcher takes the argument of a patch command.
	Patcher session.Patcher
	// Script prints each command before its answer, and makes an empty line do nothing.
	Script bool
	// Seed, if set, becomes the random word of each new game.
	Seed *uint16
	// Limit is the most frames that a command may run while it waits for something. 0 means steps.DefaultLimit.
	Limit int
	// Symbols are those of an assembler's files. It may be nil.
	Symbols *symbols.Table
	// Progress may be nil.
	Progress progress.Func
}

// Debugger is one machine under examination.
type Debugger struct {
	options Options
	started *boot.Started
	runner  *steps.Runner
	bar     *progress.Bar
	out     output
	// attached is set if a front end runs the machine.
	attached *Attached
	// ctx is that of the command being obeyed.
	ctx context.Context

	// target is the machine that the user sees, and shadow the one on which its past is replayed.
	*target
	shadow  *target
	history history

	points    []*point
	lastPoint int
	symbols   *symbols.Table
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

// New takes charge of a machine, which from now on runs only when a command says so.
func New(started *boot.Started, options Options) *Debugger {
	d := newDebugger(options)
	d.attach(started, options.Files, nil)
	return d
}

func newDebugger(options Options) *Debugger {
	options.Limit = cmp.Or(options.Limit, steps.DefaultLimit)
	return &Debugger{
		options: options, out: output{w: options.Out}, ctx: context.Background(),
		symbols: cmp.Or(options.Symbols, new(symbols.Table)), ownLabels: map[string]uint16{}, ownNames: map[uint16]string{},
	}
}

// attach starts to follow a machine. It makes a typist if it is given none.
func (d *Debugger) attach(started *boot.Started, files steps.Files, typist *spectrum.Typist) {
	m := started.Machine
	d.started = started
	d.shadow = newTarget(m.Clone())
	d.target = newTarget(m)
	d.shadow.m.OnFrame(func() { d.history.setControls(d.shadow) })
	d.runner = steps.NewRunner(d.ctx, started, steps.Options{
		Out: &d.out, Notes: &d.out, Limit: d.options.Limit, Files: files, Patcher: d.options.Patcher,
		Paused: d.confirm, Yield: d.yield, Typist: typist,
	})
	// The typist must have its turn at the end of a frame before the debugger does.
	d.runner.Keyboard()
	d.onTurn = d.turnEnded
	d.onNewGame = d.plantSeed
	d.tables = tables{}
	d.history.start(d.target)
	d.attachments = append(d.attachments, m.OnFrame(d.frameEnded), d.history.follow(d.target), d.runner.Close)
}

// yield is called before the machine runs, and lets a front end have its turn if that is due.
func (d *Debugger) yield() {
	if d.attached != nil {
		d.attached.yieldIfDue()
	}
}

// yieldInReplay is called before the shadow runs a frame. It returns an error if the command has been cancelled.
func (d *Debugger) yieldInReplay() error {
	if d.attached != nil && d.shadow.m.Frames()%checkpointFrames == 0 {
		d.attached.yield()
	}
	return d.ctx.Err()
}

func (d *Debugger) turnEnded(record trace.Record) {
	d.showTurn(record)
	if d.attached != nil {
		d.attached.mark()
	}
}

func (d *Debugger) plantSeed() {
	if d.options.Seed != nil {
		d.Engine.PlantSeed(*d.options.Seed)
		d.edited()
	}
}

// edited keeps a change that running the machine again would not make.
func (d *Debugger) edited() {
	d.Find()
	d.noteState()
	d.history.save(d.target, true)
}

// ErrQuit is the error of the command quit.
var ErrQuit = errors.New("quit")

// Obey obeys one line, and returns when that is done or ctx is cancelled.
func (d *Debugger) Obey(ctx context.Context, line string) error {
	d.ctx = ctx
	d.bar = d.options.Progress.Start("running (Ctrl-C stops)")
	defer d.bar.Clear()
	return d.obey(line, !d.options.Script)
}

// Explain tells a person why a command has failed.
func (d *Debugger) Explain(err error) {
	if errors.Is(err, context.Canceled) {
		d.printf("Interrupted.\n")
		d.showInstruction()
		return
	}
	d.printf("%v\n", err)
}

// OutputErr returns the first error in writing the answers.
func (d *Debugger) OutputErr() error { return d.out.err }

func (d *Debugger) obey(line string, person bool) error {
	line = plainLine(line)
	if line == "" && person {
		line = d.repeat
	}
	if line == "" || line[0] == '#' {
		return nil
	}
	if !person {
		d.printf("%s%s\n", Prompt, line)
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

func plainLine(line string) string { return strings.TrimSpace(strings.Map(plainSpace, line)) }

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
