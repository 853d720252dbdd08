package relax

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// Estimate counts the steps of one plan that reaches the target in the model.
type Estimate struct {
	Moves, Acts, Counts, Ticks int
}

// Estimator makes estimates for a Scope. Each goroutine needs its own.
//
// Each rule waits on one atom of its body. When that is reached, it moves to one that is not, and stays there for later
// estimates. So the rules that seldom apply come to cost nothing.
type Estimator struct {
	*Scope
	// Work counts the rules and atoms visited so far.
	Work int

	watches  []watch // by rule
	watchers []int32 // the first rule that waits on each atom, or -1
	cells    []cell  // by atom
	inPlan   []uint32
	plan     uint32 // the stamp in inPlan and in taken of the last estimate
	taken    []uint32
	queue    radixHeap
	stack    []atom
}

// watch is a rule with its cost, and its place among those that wait on one atom.
type watch struct {
	cost uint64
	next int32
	head atom
	body span
}

// cell is what one estimate knows about an atom. It is zero until some rule offers a cost.
type cell struct {
	cost    uint64
	support int32 // one more than the rule that gave the cost, or assumed
	reached bool
}

const assumed = -1

// maxCost keeps sums from overflowing, however often a need is counted twice.
const (
	maxCost  = 1 << 56
	lateCost = 1 << 48
)

// stepCosts is what a node of each kind adds to the cost of its needs.
var stepCosts = [kindLimit]uint64{kindMove: 2, kindAct: 4, kindCount: 2, kindTick: 1}

// NewEstimator returns an estimator. If it is given a source of noise, it prefers other plans than the shortest.
func (s *Scope) NewEstimator(noise *rand.Rand) *Estimator {
	e := &Estimator{
		Scope: s, watches: make([]watch, len(s.rules.rules)), watchers: slices.Repeat([]int32{-1}, s.count),
		cells: make([]cell, s.count), inPlan: make([]uint32, s.count), taken: make([]uint32, len(s.smallKind)),
	}
	costs := make([]uint64, len(s.smallKind))
	for n, k := range s.smallKind {
		if costs[n] = stepCosts[k]; k == kindLate {
			costs[n] = lateCost
		} else if noise != nil && costs[n] > 1 {
			costs[n] += noise.Uint64N(2 * costs[n])
		}
	}
	for i, r := range s.rules.rules {
		first := s.bodies[r.body.from]
		e.watches[i] = watch{next: e.watchers[first], head: r.head, body: r.body}
		e.watchers[first] = int32(i)
		for _, step := range s.steps[r.steps.from:r.steps.to] {
			e.watches[i].cost += costs[step]
		}
	}
	return e
}

// Estimate returns what is left to do from a state at the prompt. If it fails, the target is out of reach.
func (e *Estimator) Estimate(state *gac.State) (Estimate, bool) {
	clear(e.cells)
	e.Work += len(e.cells) / 16
	e.queue.reset()
	e.assume(always)
	for _, v := range e.tracked {
		e.assume(e.smallFact[v][e.index(v, v.Read(state))])
	}
	e.assume(e.dropHere[e.index(Room, state.Room())])
	for goal := e.atoms[e.goal]; ; {
		a, ok := e.queue.pop()
		switch {
		case !ok:
			return Estimate{}, false
		case a == goal:
			return e.extract(goal), true
		case !e.cells[a].reached:
			e.spread(a)
		}
	}
}

// Part returns what one list of the target would take by itself. It follows an Estimate that did not fail.
func (e *Estimator) Part(i int) Estimate {
	if e.parts == nil { // the Scope was too large
		return Estimate{}
	}
	return e.extract(e.atoms[e.parts[i]])
}

func (e *Estimator) assume(n Node) {
	if a := e.atoms[n]; a != 0 {
		e.cells[a].support = assumed
		e.queue.push(0, a)
	}
}

// spread looks at the rules that wait on an atom that has just been reached. Atoms come in order of cost.
func (e *Estimator) spread(a atom) {
	cells, watches, bodies := e.cells, e.watches, e.bodies
	cells[a].reached = true
	work := 2
	link := &e.watchers[a]
waiting:
	for *link >= 0 {
		work++
		i := *link
		w := &watches[i]
		head := &cells[w.head]
		if head.reached {
			link = &w.next
			continue
		}
		sum := w.cost
		for _, need := range bodies[w.body.from:w.body.to] {
			if !cells[need].reached {
				*link = w.next
				w.next, e.watchers[need] = e.watchers[need], i
				continue waiting
			}
			sum += cells[need].cost
		}
		link = &w.next
		if cost := min(sum, maxCost); head.support == 0 || cost < head.cost {
			head.cost, head.support = cost, i+1
			e.queue.push(cost, w.head)
		} else if cost == head.cost && i < head.support {
			head.support = i + 1 // so that a plan does not depend on the order in which rules wait
		}
	}
	e.Work += work
}

func (e *Estimator) extract(goal atom) Estimate {
	var counts [kindLimit]int
	e.plan++
	stack := e.stack[:0]
	stack = append(stack, goal)
	for len(stack) > 0 {
		a := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if e.inPlan[a] == e.plan {
			continue
		}
		e.inPlan[a] = e.plan
		if e.cells[a].support == assumed {
			continue
		}
		r := &e.rules.rules[e.cells[a].support-1]
		stack = append(stack, e.bodies[r.body.from:r.body.to]...)
		for _, step := range e.steps[r.steps.from:r.steps.to] {
			if e.taken[step] != e.plan {
				e.taken[step] = e.plan
				counts[e.smallKind[step]]++
			}
		}
	}
	e.stack = stack
	return Estimate{counts[kindMove], counts[kindAct], counts[kindCount], counts[kindTick]}
}

// Uses reports whether the plan of the last estimate relies on a variable's having a value, now or later.
func (e *Estimator) Uses(v Variable, value uint16) bool {
	facts := e.smallFact[v]
	if facts == nil {
		return false
	}
	fact := e.atoms[facts[e.index(v, value)]]
	return fact != 0 && e.inPlan[fact] == e.plan
}

// radixHeap is a priority queue for costs that never fall below the last one taken.
type radixHeap struct {
	last    uint64
	buckets [58][]entry
}

type entry struct {
	cost uint64
	atom atom
}

func (h *radixHeap) reset() {
	h.last = 0
	for i := range h.buckets {
		h.buckets[i] = h.buckets[i][:0]
	}
}

func (h *radixHeap) push(cost uint64, a atom) {
	i := bits.Len64(cost ^ h.last)
	h.buckets[i] = append(h.buckets[i], entry{cost, a})
}

func (h *radixHeap) pop() (a atom, ok bool) {
	for i := 1; len(h.buckets[0]) == 0; i++ {
		if i == len(h.buckets) {
			return 0, false
		}
		if bucket := h.buckets[i]; len(bucket) > 0 {
			h.last = maxCost
			for _, e := range bucket {
				h.last = min(h.last, e.cost)
			}
			for _, e := range bucket {
				h.push(e.cost, e.atom)
			}
			h.buckets[i] = bucket[:0]
		}
	}
	top := len(h.buckets[0]) - 1
	e := h.buckets[0][top]
	h.buckets[0] = h.buckets[0][:top]
	return e.atom, true
}
