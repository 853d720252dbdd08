package solve

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// DefaultMemory is the memory for searching, in bytes, unless Options says otherwise.
const DefaultMemory = 1536 << 20

// Options says how to search. The time allowed is the context's.
type Options struct {
	Seed     uint16
	Memory   int // bytes
	Workers  int // 0 for one on each core
	Progress func(Progress)

	jobs int // how many to run at most, or 0
	work int // for the least of them, or 0 for baseWork
}

// Progress tells how far the work has got. Calls come one at a time.
type Progress struct {
	Positions int
	Left      int // the fewest things left to do in any position so far, by estimate
	Length    int // of the best solution so far, or 0
	// Done and Total count conditions while exploring.
	Done, Total int
}

// String says in a few words how far the work has got.
func (p Progress) String() string {
	switch {
	case p.Total > 0:
		return fmt.Sprintf("exploring, %d of %d conditions fired", p.Done, p.Total)
	case p.Length > 0:
		return fmt.Sprintf("solved in %s, shortening", plaintext.Count(p.Length, "command"))
	}
	return fmt.Sprintf("searching, %s seen, about %s left to do",
		plaintext.Count(p.Positions, "position"), plaintext.Count(p.Left, "thing"))
}

// resources are the options, the progress meter and the memory that the jobs of one call share.
type resources struct {
	Options
	meter  *meter
	budget *semaphore.Weighted
}

// newResources leaves half of the memory to the garbage collector.
func newResources(o Options) *resources {
	o.Memory = cmp.Or(o.Memory, DefaultMemory)
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	o.work = cmp.Or(o.work, baseWork)
	return &resources{o, &meter{report: o.Progress}, semaphore.NewWeighted(int64(o.Memory / 2))}
}

// reserve waits for the memory that some work may take. The amount must not depend on the number of
// cores, because the answer would then depend on it too.
func (m *resources) reserve(work int) (bytes int, release func()) {
	const bytesPerWork, least = 8, 8 << 20
	bytes = min(max(work*bytesPerWork, least), m.Memory/4)
	_ = m.budget.Acquire(context.Background(), int64(bytes)) // the jobs that hold it stop when their context ends
	return bytes, func() { m.budget.Release(int64(bytes)) }
}

type meter struct {
	lock   sync.Mutex
	now    Progress
	report func(Progress)
}

func (m *meter) update(change func(*Progress)) {
	if m.report != nil {
		m.lock.Lock()
		defer m.lock.Unlock()
		change(&m.now)
		m.report(m.now)
	}
}

func (m *meter) searched(positions int, best *node) {
	m.update(func(p *Progress) {
		p.Positions += positions
		if best != nil && (p.Left == 0 || best.left+1 < p.Left) {
			p.Left = best.left + 1
		}
	})
}

func (m *meter) found(length int) {
	m.update(func(p *Progress) { p.Length = min(length, cmp.Or(p.Length, length)) })
}
