// Package console plays a GAC game as text: at a terminal, through pipes, or from a script.
package console

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math/rand/v2"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// Options say how to play.
type Options struct {
	// File and Source are where the game came from, as a trace names it. File is empty for the demo.
	File   string
	Source host.Options

	engines.Start
	// AnySeed lets a person at a terminal have a different game each time.
	AnySeed bool

	// Script is a file of lines to play in place of In.
	Script string
	// Trace is a file to record the game in, with every opcode if Opcodes is set.
	Trace   string
	Opcodes bool
	// Saves is the folder for positions.
	Saves string
	// Width is where lines are broken. With 0 that is the terminal's edge, or nowhere.
	Width    int
	Pictures When

	In  io.Reader
	Out io.Writer
	// Notes takes warnings.
	Notes io.Writer
}

// Fault is the error of a game that ended in a run-time error or an endless loop.
type Fault struct{ error }

// Play plays a game until its input ends, or a script's game does.
func Play(ctx context.Context, factory *engines.Factory, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if options.Opcodes && options.Trace == "" {
		return errors.New("--opcodes adds to a trace, so it needs --trace")
	}
	s := &textSession{Options: options, ctx: ctx, factory: factory}
	defer s.history.journal.close()
	defer s.recording.close()
	if options.Trace == "" {
		return s.play(cancel)
	}
	if err := disk.Reserve(options.Trace, "--trace"); err != nil {
		return err
	}
	s.Restart = true
	outcome := s.play(cancel)
	if s.engine == nil {
		return outcome
	}
	// A game that fails or is interrupted still leaves its trace.
	err := disk.WriteFunc(options.Trace, func(w io.Writer) error {
		_, err := io.Copy(w, s.recording.from(0))
		return err
	})
	return cmp.Or(err, outcome)
}

func (s *textSession) play(interrupt func()) error {
	s.screen = newScreen(s.Out, s.Width, s.Pictures)
	defer s.screen.close()
	var err error
	s.input, err = openInput(s.Options, s.screen, interrupt)
	if err != nil {
		return err
	}
	defer s.input.close()
	if s.AnySeed && s.input.person() {
		s.Seed = uint16(rand.Uint32())
	}
	if s.Trace != "" {
		header := gamefile.RefTo(s.File, s.Source.Options).MapPaths(disk.RelativeTo(s.Trace)).Header(s.Seed)
		s.tracer, err = trace.NewWriter(&s.recording, header)
		if err != nil {
			return err
		}
	}
	if err := s.begin(); err != nil {
		return err
	}
	return errors.Join(s.loop(), s.screen.flush())
}
