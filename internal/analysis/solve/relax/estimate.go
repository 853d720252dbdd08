package relax

import (
	"math/bits"
	"math/rand/v2"

	"github.com/zxgac/zxgac/gac"
)

// Estimate counts the steps of one plan that reaches the target in the model.
type Estimate struct {
	Moves, Acts, Counts, Ticks int
}

// Estimator makes estimates for a Scope. Each goroutine needs its own.
type Estimator struct {
	*Scope
	// Work counts the nodes and edges visited so far.
	Work int

	fresh, cells []cell
	inPlan       []uint32
	plan         uint32 // the stamp in inPlan of the last estimate
	queue        radixHeap
	stack        []Node
}

// cell is what one estimate knows about a node.
type cell struct {
	cost    uint32
	missing int32 // how many more needs it waits for; for kindAny, minus the need that got there first
}

// maxCost keeps sums from overflowing, however often a need is counted twice.
const (
	maxCost  = 1 << 30
	lateCost = 1 << 20
)

// stepCosts is what a node of each kind adds to the cost of its needs.
var stepCosts = [kindLimit]uint32{kindMove: 2, kindAct: 4, kindCount: 2, kindTick: 1}

// NewEstimator returns an estimator. If it is given a source of noise, it prefers other plans than the shortest.
func (s *Scope) NewEstimator(noise *rand.Rand) *Estimator {
	size := s.Size()
	e := &Estimator{Scope: s, fresh: make([]cell, size), cells: make([]cell, size), inPlan: make([]uint32, size)}
	for n, k := range s.smallKind {
		if k == kindAny {
			continue
		}
		c := cell{missing: int32(len(s.smallNeed[n])), cost: stepCosts[k]}
		if k == kindLate {
			c.cost = lateCost
		} else if noise != nil && c.cost > 1 {
			c.cost += noise.Uint32N(2 * c.cost)
		}
		e.fresh[n] = c
	}
	return e
}

// Estimate returns what is left to do from a state at the prompt. If it fails, the target is out of reach.
func (e *Estimator) Estimate(state *gac.State) (Estimate, bool) {
	copy(e.cells, e.fresh)
	e.Work += len(e.cells) / 8
	e.queue.reset()
	e.queue.push(0, always)
	for _, v := range e.tracked {
		e.assume(e.smallFact[v][e.index(v, v.Read(state))])
	}
	e.assume(e.dropHere[e.index(Room, state.Room())])
	for {
		cost, n, ok := e.queue.pop()
		if !ok {
			return Estimate{}, false
		}
		if e.spread(n, cost) {
			return e.extract(), true
		}
	}
}

func (e *Estimator) assume(n Node) {
	if n != never {
		e.cells[n].missing = -int32(always)
		e.queue.push(0, n)
	}
}

// spread tells the users of a node that it has been reached, and reports whether the goal then is. Nodes come in
// order of cost, so the first need to reach a kindAny is its cheapest.
func (e *Estimator) spread(n Node, cost uint32) bool {
	stack := e.stack[:0]
	stack = append(stack, n)
	for len(stack) > 0 {
		n, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if n == e.goal {
			return true
		}
		users := e.smallUser.of(n)
		e.Work += 1 + len(users)
		for _, user := range users {
			switch c := &e.cells[user]; {
			case c.missing == 0:
				c.missing = -int32(n)
				stack = append(stack, user)
			case c.missing > 1:
				c.missing, c.cost = c.missing-1, min(c.cost+cost, maxCost)
			case c.missing < 0:
			case c.cost == 0:
				c.missing = -1
				stack = append(stack, user)
			default:
				c.missing = -1
				e.queue.push(min(c.cost+cost, maxCost), user)
			}
		}
	}
	e.stack = stack
	return false
}

func (e *Estimator) extract() Estimate {
	var counts [kindLimit]int
	e.plan++
	stack := e.stack[:0]
	stack = append(stack, e.goal)
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if e.inPlan[n] == e.plan {
			continue
		}
		e.inPlan[n] = e.plan
		if k := e.smallKind[n]; k == kindAny {
			stack = append(stack, Node(-e.cells[n].missing))
		} else {
			counts[k]++
			stack = append(stack, e.smallNeed[n]...)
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
	fact := facts[e.index(v, value)]
	return fact != never && e.inPlan[fact] == e.plan
}

// radixHeap is a priority queue for costs that never fall below the last one taken.
type radixHeap struct {
	last    uint32
	buckets [33][]entry
}

type entry struct {
	cost uint32
	node Node
}

func (h *radixHeap) reset() {
	h.last = 0
	for i := range h.buckets {
		h.buckets[i] = h.buckets[i][:0]
	}
}

func (h *radixHeap) push(cost uint32, n Node) {
	i := bits.Len32(cost ^ h.last)
	h.buckets[i] = append(h.buckets[i], entry{cost, n})
}

func (h *radixHeap) pop() (cost uint32, n Node, ok bool) {
	for i := 1; len(h.buckets[0]) == 0; i++ {
		if i == len(h.buckets) {
			return 0, never, false
		}
		if bucket := h.buckets[i]; len(bucket) > 0 {
			h.last = maxCost
			for _, e := range bucket {
				h.last = min(h.last, e.cost)
			}
			for _, e := range bucket {
				h.push(e.cost, e.node)
			}
			h.buckets[i] = bucket[:0]
		}
	}
	top := len(h.buckets[0]) - 1
	e := h.buckets[0][top]
	h.buckets[0] = h.buckets[0][:top]
	return e.cost, e.node, true
}
