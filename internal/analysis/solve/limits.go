package solve

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"
)

// DefaultMemory is the memory that [New] keeps within, in bytes.
const DefaultMemory = 1536 << 20

// ProgramMemory is the part of any limit that is left for the program's own code and data.
const ProgramMemory = 24 << 20

// jobMemory is the most that one search may hold: a quarter of what the model leaves.
func (s *Solver) jobMemory() int { return (s.memory - ProgramMemory - s.model.Bytes()) / 4 }

// budget is the memory that jobs share. It is enough for two of the largest, and as much again is left for the
// problem that they share and for the garbage collector.
type budget struct {
	free    *semaphore.Weighted
	largest int
	// overhead is what a job takes besides its positions.
	overhead int
}

func (s *Solver) newBudget() *budget {
	return &budget{semaphore.NewWeighted(2 * int64(s.jobMemory())), s.jobMemory(), s.model.ScopeBytes()}
}

// reserve waits for the memory that some work may take. The amount must not depend on the number of
// cores, because the answer would then depend on it too.
func (b *budget) reserve(work int) (bytes int, release func()) {
	const bytesPerWork, least = 8, 8 << 20
	bytes = min(max(work*bytesPerWork, least), b.largest)
	return bytes, b.hold(bytes + b.overhead)
}

// hold waits for some memory, or for all that there is.
func (b *budget) hold(bytes int) (release func()) {
	weight := int64(min(bytes, 2*b.largest))
	_ = b.free.Acquire(context.Background(), weight) // the jobs that hold it stop when their context ends
	return func() { b.free.Release(weight) }
}

// Portion returns a context that has some percentage of the time that another has left.
func Portion(ctx context.Context, percent int) (context.Context, context.CancelFunc) {
	deadline, ok := ctx.Deadline()
	if !ok {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(deadline)/100*time.Duration(percent))
}
