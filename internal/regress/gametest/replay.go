package gametest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/lockstep"
)

// Difference is the first turn that a game does not play as a trace records it.
type Difference struct {
	// Turn counts the records from 0, which is the opening. Line is where the record stands in the trace.
	Turn, Line int
	// Input is what was typed, in UTF-8.
	Input     string
	Want, Got trace.Record
	// Culprit is the condition that is responsible. Its Index is 0 if none is.
	Culprit gac.ConditionID
	// Summary names the turn. Details has a line for each thing that differs, and then says what is responsible.
	Summary string
	Details []string
}

// FirstDifference replays a trace on an engine of a game, which it restarts and gives a store of its own.
// It returns nil if every turn goes as recorded. The name stands for the trace in errors.
func FirstDifference(ctx context.Context, g *regress.Game, engine trace.Engine, name string, r io.Reader) (*Difference, error) {
	reader, err := readTrace(r)
	if err != nil {
		return nil, files.Named(name, err)
	}
	if reader == nil {
		return nil, fmt.Errorf("%s: not a trace", name)
	}
	c := comparison{game: g, engine: engine}
	return c.run(ctx, reader, name)
}

// comparison plays a trace up to the first turn that differs.
type comparison struct {
	game   *regress.Game
	engine testEngine
	played func(*trace.Record) // if not nil, is given each record that the engine makes

	turn    int
	earlier []turnFunc // the turns before this one, to be played again in looking for the culprit
}

func (c *comparison) run(ctx context.Context, reader *trace.Reader, name string) (d *Difference, err error) {
	err = replay(ctx, reader, name, func(turn int, want *trace.Record, play turnFunc) (bool, error) {
		c.turn = turn
		got, err := play(c.engine)
		var disagreement *lockstep.Disagreement
		switch {
		case errors.As(err, &disagreement):
			d = c.newDifference(reader, want, &got, disagreement.Lines())
			return false, nil
		case err != nil:
			return false, err
		case c.played != nil:
			c.played(&got)
		}
		if matches(want, &got) {
			c.earlier = append(c.earlier, play)
			return true, nil
		}
		found, err := investigate(ctx, c.game, c.earlier, want, play)
		lines := slices.Concat([]string{"the game differs from the trace"}, differences(c.game, want, &got), found.lines)
		d = c.newDifference(reader, want, &got, lines)
		d.Culprit = found.culprit
		return false, err
	})
	return d, err
}

func (c *comparison) newDifference(reader *trace.Reader, want, got *trace.Record, lines []string) *Difference {
	return &Difference{
		Turn: c.turn, Line: reader.Line(), Input: c.game.Charmap.Decode(want.Input), Want: *want, Got: *got,
		Summary: turnName(c.game, c.turn, want) + ": " + lines[0], Details: lines[1:],
	}
}

// turnFunc plays one turn of a trace on an engine that has played those before it.
type turnFunc func(testEngine) (trace.Record, error)

// turnVisitor is given each recorded turn, and says whether to go on.
type turnVisitor func(turn int, want *trace.Record, play turnFunc) (more bool, err error)

// replay reads a trace's records, and gives each to visit with a function that plays it.
func replay(ctx context.Context, reader *trace.Reader, name string, visit turnVisitor) error {
	var store *replayStore // of the engine that began the game last
	for turn := 0; ctx.Err() == nil; turn++ {
		want, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF) && turn > 0:
			return nil
		case errors.Is(err, io.EOF):
			return fmt.Errorf("%s: the trace has no records", name)
		case err != nil:
			return files.Named(name, err)
		}
		// A turnFunc may be kept, so it must not hold the whole record.
		input, loaded := want.Input, want.Loaded
		more, err := visit(turn, &want, func(engine testEngine) (trace.Record, error) {
			if turn == 0 {
				store = &replayStore{recorded: loaded}
				engine.SetStore(store)
				return engine.Restart(reader.Seed)
			}
			store.recorded = loaded
			return engine.Input(input)
		})
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, reader.Line(), err)
		}
		if !more {
			return nil
		}
	}
	return ctx.Err()
}

// replayStore gives a LOAD what the replay has saved, or else what the trace says that it was given.
type replayStore struct {
	trace.MemoryStore
	recorded *gac.State
}

func (s *replayStore) Load(name string) (gac.State, error) {
	state, err := s.MemoryStore.Load(name)
	if err != nil && s.recorded != nil {
		return *s.recorded, nil
	}
	return state, err
}

func (w *worker) engineForTrace(ctx context.Context, path string, h trace.Header) (*gameEngine, error) {
	ref := w.override(w.options.Files.refIn(path, h))
	if ref.Path == "" && !h.Demo {
		return nil, fmt.Errorf("%s: the header names no game: give --game", path)
	}
	s, err := w.engineFor(ctx, ref)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// runTrace replays a trace file as a test.
func (w *worker) runTrace(ctx context.Context, h trace.Header, result *Result) error {
	engine, err := w.engineForTrace(ctx, result.File, h)
	if err != nil {
		return err
	}
	f, err := mustOpenTrace(w.options.Files.FS, result.File)
	if err != nil {
		return err
	}
	defer f.file.Close()
	c := comparison{game: engine.game, engine: engine, played: func(r *trace.Record) {
		engine.covered.add(r)
		if w.alone && w.options.Progress != nil {
			w.options.Progress(f.file.Progress())
		}
	}}
	d, err := c.run(ctx, f.Reader, result.File)
	result.Turns = c.turn
	if d != nil {
		result.Culprit = d.Culprit
		result.fail(d.Line, d.Summary, d.Details...)
	}
	return err
}
