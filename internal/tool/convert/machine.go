package convert

import (
	"cmp"
	"context"
	"slices"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
)

// longestPause is how many frames a loader may spend showing a title before it loads on.
const longestPause = 1500

// snapshotOf returns a file's own snapshot, or else loads the file into a Spectrum.
func (j Job) snapshotOf(ctx context.Context, in *media.File) (*snapshot.Snapshot, *gamefile.Game, error) {
	switch {
	case j.needsMachine():
	case in.Kind == media.Snapshot:
		return in.Snapshot, nil, nil
	case in.Kind == media.Recording && in.Recording.Sessions[0].Snapshot != nil:
		return in.Recording.Sessions[0].Snapshot, nil, nil
	}
	started, err := boot.Start(ctx, j.Env, in, j.Choice, j.Machine)
	if err != nil {
		return nil, nil, err
	}
	if err := j.run(ctx, started); err != nil {
		return nil, nil, err
	}
	if in.Kind == media.Tape {
		j.warnOfUnfinishedLoad(in, started.Machine.Deck())
	}
	return romswap.Snapshot(started.Machine), started.Game, nil
}

// needsMachine reports whether the options ask for more than the file's own snapshot.
func (j Job) needsMachine() bool {
	return j.Frames > 0 || j.Machine != spectrum.Options{} || j.Choice.AsksForGame()
}

func (j Job) run(ctx context.Context, started *boot.Started) error {
	m, bar := started.Machine, j.Env.Progress.Start("Running")
	defer bar.Clear()
	if err := started.Finish(ctx, bar); err != nil {
		return err
	}
	// A snapshot has no tape, so one taken in a PAUSE between two parts could never go on.
	for wait := framesToNextPart(m); wait > 0; wait = framesToNextPart(m) {
		m.RunFrames(wait)
		if err := cmp.Or(started.Fault(), m.FinishLoad(ctx), started.Fault()); err != nil {
			return err
		}
	}
	for frame := range j.Frames {
		m.RunFrame()
		if err := cmp.Or(ctx.Err(), started.Fault()); err != nil {
			return err
		}
		bar.Set(int64(frame), int64(j.Frames))
	}
	return nil
}

// framesToNextPart returns how soon the deck starts again with no key pressed, or 0 if it does not.
func framesToNextPart(m *spectrum.Machine) int {
	if deck := m.Deck(); deck.Tape == nil || deck.Ended {
		return 0
	}
	ahead := m.Clone()
	for frame := range longestPause {
		ahead.RunFrame()
		if ahead.Deck().Playing {
			return frame + 1
		}
	}
	return 0
}

func (j Job) warnOfUnfinishedLoad(in *media.File, deck spectrum.DeckStatus) {
	if deck.Ended && deck.Listening {
		j.warn(in, "the tape has ended, and the loader is still waiting")
	}
	if deck.Tape == nil || deck.Block >= len(deck.Tape.Blocks) {
		return
	}
	later := deck.Tape.Blocks[deck.Block+1:]
	if i := slices.IndexFunc(later, func(b tape.Block) bool { return b.Data() != nil }); i >= 0 {
		j.warn(in, "loading ended before block %d, so the rest of the tape is not in %s", deck.Block+2+i, plaintext.Printable(j.Output))
	}
}
