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

// means is what the jobs of one call share.
type means struct {
	Options
	meter *meter
	room  *semaphore.Weighted
}

// newMeans leaves half of the memory to the garbage collector.
func newMeans(o Options) *means {
	o.Memory, o.Workers, o.work = cmp.Or(o.Memory, DefaultMemory), cmp.Or(o.Workers, runtime.GOMAXPROCS(0)), cmp.Or(o.work, baseWork)
	return &means{o, &meter{report: o.Progress}, semaphore.NewWeighted(int64(o.Memory / 2))}
}

// reserve waits for the memory that some work may take. That does not depend on the number of cores, or the
// answer would.
func (m *means) reserve(work int) (bytes int, release func()) {
	const bytesPerWork, least = 8, 8 << 20
	bytes = min(max(work*bytesPerWork, least), m.Memory/4)
	_ = m.room.Acquire(context.Background(), int64(bytes)) // the jobs that hold it stop when their context ends
	return bytes, func() { m.room.Release(int64(bytes)) }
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
		if p.Positions += positions; best != nil && (p.Left == 0 || best.left+1 < p.Left) {
			p.Left = best.left + 1
		}
	})
}

func (m *meter) found(length int) {
	m.update(func(p *Progress) { p.Length = min(length, cmp.Or(p.Length, length)) })
}
