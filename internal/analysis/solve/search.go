package solve

import (
	"context"
	"math/rand/v2"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
)

// style is one way to search. None suits every game.
type style struct {
	weights relax.Estimate // what each kind of step counts for
	learns  bool           // start again with a precaution when the search stalls
	hasty   bool           // dive after the first task that makes progress, and not after the best
	// orders says which queue gives each node in turn.
	orders []order
	// patience is how many leads that the plan does not ask for are looked at for each expansion.
	patience int
}

type order uint8

const (
	byNovelty order = iota
	byEstimate
	byChance
	byCounting // see isAhead
	byLength   // of the whole solution, by estimate; it suits a race against a clock
)

// node is a state that has been reached and estimated.
type node struct {
	state           gac.State
	trail           *trail
	estimate        int
	left            int // to do, besides walking and waiting
	counts          int // of those, the steps of counters
	novel, expanded bool
}

// pending is a successor that has not been played yet.
type pending struct {
	from  *node
	trail *trail
	taken bool
}

// search is a best-first search whose steps are the successors from expansions.
type search struct {
	expansion
	style
	rng      *rand.Rand
	novelty  *novelty
	cautious *relax.Estimator
	seen     map[uint64]struct{}
	tried    map[uint64]int // how often an effect has been on offer in a group

	novel, near, short queue[*node]
	ahead              queue[*node] // see isAhead
	anyNode            lottery[*node]
	successorQueue     queue[*pending]
	anySuccessor       lottery[*pending]

	best       *node
	bestAt     int   // the work done when it was found
	frontier   []int // deaths near it, by condition
	diving     *node // is expanded next
	estimated  *node // the one whose plan the estimator holds
	turns      int   // of the orders
	record     *record
	memory     int
	expansions int // since the best was found
}

// Memory for each node, and for each lead with its share of a trail.
const (
	nodeBytes      = 1100
	successorBytes = 150
)

func (p *problem) newSearch(st style, seed uint64) *search {
	s := &search{
		style: st, rng: rand.New(rand.NewPCG(seed, 1)), novelty: newNovelty(p),
		seen: map[uint64]struct{}{}, tried: map[uint64]int{}, frontier: make([]int, len(p.conditions)),
		record: newRecord(len(p.conditions)),
	}
	s.expansion = expansion{problem: p, stepper: p.newStepper(p.goal), halted: func() bool { return false }}
	s.stepper.record = s.record
	s.random = s.rng
	s.plan = p.scope.NewEstimator(s.random)
	if p.caution != nil {
		s.cautious = p.caution.NewEstimator(nil)
	}
	s.add(&node{state: p.start})
	return s
}

// work measures what has been done, in units of about one command played.
func (s *search) work() int { return s.steps + s.plan.Work/32 }

// run searches until it has a winner, nothing is left to try, or a limit is reached.
func (s *search) run(ctx context.Context, work, memory int) (exhausted bool) {
	s.halted = func() bool { return s.full(memory) || ctx.Err() != nil }
	for s.winner == nil && s.work() < work && !s.halted() {
		n := s.diving
		if n == nil {
			s.turns++
			n = s.pick(s.nextOrder())
		}
		if n == nil && len(s.successorQueue) == 0 {
			return true
		}
		if n != nil {
			s.expand(n)
		}
		for i := 0; i < s.patience && s.diving == nil && !s.halted(); i++ {
			s.takeSuccessor(i%4 == 3)
		}
	}
	return false
}

// nextOrder gives half the turns to the positions that are ahead, and once progress has slowed, half the rest to the
// shortest ways.
func (s *search) nextOrder() order {
	const pause, slow = 8, 500
	if s.expansions > pause && len(s.ahead) > 0 && s.rng.IntN(2) == 0 {
		return byCounting
	}
	if s.expansions > slow && s.rng.IntN(2) == 0 {
		return byLength
	}
	return s.orders[s.turns%len(s.orders)]
}

func (s *search) stalled() bool {
	const least = 400_000
	return s.best != nil && s.work()-s.bestAt > least
}

func (s *search) full(memory int) bool {
	return s.memory+s.novelty.bytes()+s.workingBytes() > memory
}

func (s *search) pick(o order) *node {
	for {
		var n *node
		switch o {
		case byNovelty:
			n, _ = s.novel.pop()
		case byEstimate:
			n, _ = s.near.pop()
		case byCounting:
			if n, _ = s.ahead.pop(); n == nil {
				o = byEstimate
				continue
			}
		case byLength:
			n, _ = s.short.pop()
		default:
			n, _ = s.anyNode.pop(s.rng)
		}
		if n == nil || !n.expanded {
			return n
		}
	}
}

// expand takes up the leads that the plan asks for, nearest first. If one makes progress into a new
// situation, that is expanded next.
func (s *search) expand(n *node) {
	n.expanded, s.diving = true, nil
	s.expansions++
	if s.estimated != n {
		s.plan.Estimate(&n.state)
	}
	s.deaths = nil
	if n.left <= s.best.left+2 {
		s.deaths = s.frontier
	}
	s.expansion.run(&n.state, n.trail)
	if s.hasty && s.rng.IntN(4) == 0 {
		s.rng.Shuffle(len(s.successors), func(i, j int) { s.successors[i], s.successors[j] = s.successors[j], s.successors[i] })
	}
	for _, l := range s.successors {
		if s.halted() {
			return
		}
		p := &pending{from: n, trail: l.trail}
		if l.rank == rankHelpful && (!s.hasty || s.diving == nil) {
			s.take(p)
			continue
		}
		key := mix(l.effect, uint64(n.left))
		times := s.tried[key]
		s.tried[key]++
		s.successorQueue.push(sortKey(min(times+int(l.rank), 0xFF), n.estimate, l.trail.len()), p)
		s.anySuccessor.push(n.left*4+int(l.rank), p)
		s.memory += successorBytes
	}
}

func sortKey(class, estimate, length int) uint64 {
	return uint64(class)<<56 | uint64(estimate)<<28 | uint64(length)
}

func (s *search) takeSuccessor(atRandom bool) {
	for !s.halted() {
		var p *pending
		if atRandom {
			p, _ = s.anySuccessor.pop(s.rng)
		} else {
			p, _ = s.successorQueue.pop()
		}
		if p == nil || !p.taken && s.take(p) {
			return
		}
	}
}

// take plays a successor, and reports whether it led somewhere new.
func (s *search) take(p *pending) bool {
	p.taken = true
	n := &node{state: p.from.state, trail: p.trail}
	for _, c := range p.trail.since(p.from.trail) {
		s.play(&n.state, c)
	}
	fresh := s.add(n)
	if n.novel && n.left < p.from.left && (s.diving == nil || n.estimate < s.diving.estimate) {
		s.diving = n
	}
	return fresh
}

func (s *search) add(n *node) bool {
	key := s.whole.hash(&n.state)
	if _, seen := s.seen[key]; seen {
		return false
	}
	s.seen[key] = struct{}{}
	s.record.note(&n.state, s.scope.Relevant)
	left, possible := s.plan.Estimate(&n.state)
	s.estimated = n
	if !possible {
		return true
	}
	w, extra := s.weights, s.unprepared(&n.state)
	left.Moves += extra.Moves
	left.Acts += extra.Acts
	n.estimate = w.Acts*left.Acts + w.Counts*left.Counts + w.Moves*left.Moves + w.Ticks*left.Ticks
	n.left, n.counts = left.Acts+left.Counts, left.Counts
	group := n.left
	if s.isAhead(n) {
		group = -n.left
	}
	novelty := s.novelty.judge(&n.state, group)
	if s.isAhead(n) {
		s.ahead.push(sortKey(min(n.counts*(stale+1)+novelty, 0xFF), n.estimate, n.trail.len()), n)
	}
	n.novel = novelty < stale
	s.novel.push(sortKey(novelty, n.estimate, n.trail.len()), n)
	s.near.push(sortKey(0, n.estimate, n.trail.len()), n)
	s.short.push(sortKey(0, n.trail.len()+left.Acts+left.Moves, n.estimate), n)
	s.anyNode.push(n.left, n)
	s.memory += nodeBytes
	if s.best == nil || n.left < s.best.left {
		if s.best != nil && n.counts < s.best.counts {
			s.ahead = nil
		}
		s.best, s.bestAt = n, s.work()
		s.expansions = 0
		clear(s.frontier)
	}
	return true
}

// isAhead reports whether a position has less counting left than the best, although it seems to have more to do.
// The model would kill every monster with one bullet, so it takes the first kill for a setback.
func (s *search) isAhead(n *node) bool {
	return s.best != nil && n.counts < s.best.counts && n.left >= s.best.left
}

// retrace adds the positions on the way to a node of an earlier search, so that this one need not begin afresh.
func (s *search) retrace(ctx context.Context, to *node, memory int) {
	if to == nil {
		return
	}
	at := waypoint{state: s.problem.start}
	for _, c := range to.trail.since(nil) {
		if s.full(memory) || ctx.Err() != nil {
			return
		}
		before := at.state
		s.play(&at.state, c)
		at.trail = at.trail.then(c)
		if !s.settled.same(&before, &at.state) {
			s.add(&node{state: at.state, trail: at.trail})
		}
	}
}
