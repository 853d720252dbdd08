package steps

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// Limits, in frames.
const (
	// DefaultLimit is how long a step waits for something: 33 minutes of the Spectrum's time.
	DefaultLimit = 100_000
	// MaxFrames is the longest wait: 231 days of the Spectrum's time.
	MaxFrames = 1_000_000_000
)

// Unmet is the error of an expectation that did not come true, as against one of bad input.
type Unmet struct{ Err error }

func (u Unmet) Error() string { return u.Err.Error() }

func (u Unmet) Unwrap() error { return u.Err }

// Options set up a Runner.
type Options struct {
	// Out takes results, and Notes remarks.
	Out, Notes io.Writer
	// Limit is how many frames a step waits for something.
	Limit int
	Files Files
	// Patcher takes the argument of a patch step.
	Patcher session.Patcher
	// Bar shows progress. It may be nil.
	Bar *progress.Bar
	// Paused, if set, is asked when something stops the machine. If it says yes, the step ends with ErrPaused.
	Paused func() bool
	// Yield, if set, is called before a step runs a frame. A front end may do other work in it.
	Yield func()
	// NoLoad makes Run begin the steps at once, while a tape has yet to load.
	NoLoad bool
	// Begin, if set, is called by Run just before the first step.
	Begin func()
	// Typist, if set, is one that the machine has already. Two would let go of each other's keys.
	Typist *spectrum.Typist
}

// ErrPaused says that a step was cut short, as by a breakpoint. What it had yet to type stays queued.
var ErrPaused = errors.New("paused")

// Runner does steps on one machine.
type Runner struct {
	Options
	// Tables is the game in memory as it was last read, with the names that patches have brought in.
	Tables *session.Tables

	ctx     context.Context
	started *boot.Started
	machine *spectrum.Machine
	patched bool
	// held are the keys that hold has pressed.
	held ula.Keys
	// unhook removes what the runner has attached to the machine.
	unhook []func()
}

// NewRunner returns a Runner that stops when ctx does.
func NewRunner(ctx context.Context, started *boot.Started, options Options) *Runner {
	known := &game.Game{DB: new(gac.Database), Name: started.Name}
	if started.Game != nil {
		known = started.Game.Game
	}
	r := &Runner{Options: options, Tables: session.NewTables(known), ctx: ctx, started: started, machine: started.Machine}
	r.unhook = append(r.unhook, r.machine.OnSave(options.Files.AddBlock))
	return r
}

// Started returns the machine and what was opened on it.
func (r *Runner) Started() *boot.Started { return r.started }

// Close detaches the runner from the machine.
func (r *Runner) Close() {
	for _, remove := range r.unhook {
		remove()
	}
}

// yield gives a front end its turn, and returns an error if the step has been cancelled.
func (r *Runner) yield() error {
	if r.Yield != nil {
		r.Yield()
	}
	return r.ctx.Err()
}

// Run lets a tape load, does the steps up to the first that fails, and then runs some more frames.
// Whatever the Spectrum has saved is written even after a failure.
func (r *Runner) Run(steps []Step, frames int) error {
	defer r.Bar.Clear()
	var err error
	if !r.NoLoad {
		err = r.started.Finish(r.ctx, r.Bar)
	}
	if deck := r.machine.Deck(); err == nil && deck.Ended && deck.Listening {
		fmt.Fprintf(r.Notes, "zxgac: warning: %s: the tape has ended, and the loader is still waiting\n",
			plaintext.Printable(r.started.Name))
	}
	if r.Begin != nil {
		r.Begin()
	}
	for _, step := range steps {
		if err != nil {
			break
		}
		err = r.Do(r.ctx, step)
		if err != nil {
			return fmt.Errorf("%s: %w", step.place, err)
		}
	}
	if err == nil {
		err = r.wait(frames)
	}
	if err == nil && len(steps) == 0 && frames == 0 {
		err = r.playOut()
	}
	return errors.Join(err, r.Flush())
}

// Do does one step under a context of its own. It does not wait for a tape to load.
func (r *Runner) Do(ctx context.Context, step Step) error {
	defer r.Bar.Clear()
	r.ctx = ctx
	return errors.Join(step.do(r), r.Flush())
}

// playOut runs a recording to its end.
func (r *Runner) playOut() error {
	_, err := r.runUntil(MaxFrames, func() bool {
		playing, _ := r.machine.Replaying()
		return !playing
	})
	return err
}

// Flush writes what the Spectrum has saved.
func (r *Runner) Flush() error {
	chosen, err := r.Files.Flush()
	if chosen != "" {
		r.Bar.Clear()
		fmt.Fprintf(r.Notes, "zxgac: what the Spectrum saves is going to %s\n", chosen)
	}
	return err
}

// runUntil runs frames until done, which is asked before each, and reports whether that came within the limit.
func (r *Runner) runUntil(limit int, done func() bool) (bool, error) {
	const framesBetweenUpdates = 256
	for frame := 0; !done(); frame++ {
		if frame == limit {
			return false, nil
		}
		if err := r.yield(); err != nil {
			return false, err
		}
		if frame%framesBetweenUpdates == 0 {
			r.Bar.Set(int64(frame), int64(limit))
		}
		if !r.machine.RunFrame() {
			if err := r.started.Fault(); err != nil {
				return false, Unmet{Err: err}
			}
			if r.Paused != nil && r.Paused() {
				return false, ErrPaused
			}
		}
	}
	return true, nil
}

func (r *Runner) wait(frames int) error {
	_, err := r.runUntil(frames, func() bool { return false })
	return err
}

// waitFor is runUntil with the step limit, past which it fails with a complaint.
func (r *Runner) waitFor(complaint string, done func() bool) error {
	met, err := r.runUntil(r.Limit, done)
	if err == nil && !met {
		return Unmet{Err: fmt.Errorf("%s in %d frames", complaint, r.Limit)}
	}
	return err
}

func (r *Runner) characters() session.Characters { return r.Tables.Characters(r.machine) }

// Keyboard returns the typist, which is attached only once it is needed, since its watches cost time.
func (r *Runner) Keyboard() *spectrum.Typist {
	if r.Typist == nil {
		r.Typist = spectrum.NewTypist(r.machine)
		r.unhook = append(r.unhook, r.Typist.Close)
	}
	return r.Typist
}
