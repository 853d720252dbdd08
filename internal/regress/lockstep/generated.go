package lockstep

import (
	"context"
	"fmt"
	"sync"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/randomgame"
)

// VerifyGenerated verifies, on all cores, generated games whose seeds count up from v.Seed. Each gets v.Turns turns.
// They take the place of the host's database in its engines. Of several failures it returns the first game's.
func VerifyGenerated(ctx context.Context, host *regress.Game, games int, v Verification) (Tally, error) {
	b := &batch{failed: games, running: map[int]context.CancelFunc{}}
	regress.InParallel(games, func() func(int) bool {
		z80, err := host.NewZ80()
		goEngine := host.NewGo()
		return func(job int) bool {
			if err != nil {
				return b.finish(job, &Tally{}, err)
			}
			own := v
			own.Seed += uint16(job)
			tally, err := verifyGenerated(b.start(ctx, job), z80, goEngine, own)
			if err != nil {
				err = fmt.Errorf("generated game %d: %w", own.Seed, err)
			}
			return b.finish(job, &tally, err)
		}
	})
	return b.total, b.failure
}

// batch gathers the outcomes of generated games.
type batch struct {
	mutex   sync.Mutex
	total   Tally
	failure error
	failed  int // the job whose failure that is
	running map[int]context.CancelFunc
}

func (b *batch) start(ctx context.Context, job int) context.Context {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	ctx, b.running[job] = context.WithCancel(ctx)
	return ctx
}

// finish reports whether the job went well. A failure stops the later jobs, whose own would not be reported.
func (b *batch) finish(job int, tally *Tally, err error) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.total.add(tally)
	if err != nil && job < b.failed {
		b.failed, b.failure = job, err
	}
	for other, cancel := range b.running {
		if other == job || other > b.failed {
			cancel()
			delete(b.running, other)
		}
	}
	return err == nil
}

func verifyGenerated(ctx context.Context, z80, goEngine trace.Engine, v Verification) (Tally, error) {
	db := randomgame.New(uint64(v.Seed))
	for _, e := range []trace.Engine{z80, goEngine} {
		// The last game may have been left at a question.
		if err := e.SetPosition(e.Position()); err != nil {
			return Tally{}, err
		}
		if err := e.SetDatabase(db); err != nil {
			return Tally{}, err
		}
	}
	return verify(ctx, z80, goEngine, db, v)
}
