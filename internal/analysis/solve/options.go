package solve

import (
	"cmp"
	"fmt"
	"runtime"
	"sync"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Options says how to search. The time allowed is the context's.
type Options struct {
	Seed     uint16
	Workers  int // 0 for one on each core
	Progress func(Progress)

	jobs  int  // how many to run at most, or 0
	rough bool // a solution need not be shortened
	work  int  // for the least of them, or 0 for baseWork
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
	*budget
	meter *meter
}

func (s *Solver) newResources(o Options) *resources {
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	o.work = cmp.Or(o.work, baseWork)
	return &resources{o, s.newBudget(), &meter{report: o.Progress}}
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
