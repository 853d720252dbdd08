package gamemap

import (
	"container/heap"
	"image"
	"math"
	"slices"
)

// What a path costs, in pixels of length.
const (
	costDiagonal  = nodeX + nodeY + 8 // so that lines mostly run square
	costTurn      = 14                // for each 45 degrees
	costCross     = 110
	costliestPath = 2200
)

// terminal is the node outside a port.
type terminal struct {
	node image.Point
	choice
}

// search is A* over nodes and headings, within part of the grid. Its memory is used again for each link.
type search struct {
	area  image.Rectangle
	nodes []uint8
	cost  []int32 // for each node and heading
	from  []int32
	queue frontier
}

type candidate struct{ state, cost, estimate int32 }

type frontier []candidate

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].estimate < f[j].estimate }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }

// Push and Pop are left to the caller, which avoids boxing each candidate; heap.Fix does the rest.
func (*frontier) Push(any) {}
func (*frontier) Pop() any { return nil }

func (f *frontier) add(c candidate) {
	*f = append(*f, c)
	heap.Fix(f, len(*f)-1)
}

func (f *frontier) take() candidate {
	first := (*f)[0]
	last := len(*f) - 1
	(*f)[0] = (*f)[last]
	*f = (*f)[:last]
	if last > 0 {
		heap.Fix(f, 0)
	}
	return first
}

func (s *search) reset(area image.Rectangle, node func(image.Point) *uint8) {
	s.area = area
	s.nodes = s.nodes[:0]
	s.queue = s.queue[:0]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			s.nodes = append(s.nodes, *node(image.Pt(x, y)))
		}
	}
	states := 8 * len(s.nodes)
	s.cost = slices.Grow(s.cost[:0], states)[:states]
	s.from = slices.Grow(s.from[:0], states)[:states]
	for i := range s.cost {
		s.cost[i] = math.MaxInt32
	}
}

func (s *search) index(at image.Point) int {
	return (at.Y-s.area.Min.Y)*s.area.Dx() + at.X - s.area.Min.X
}

func (s *search) position(state int32) (image.Point, Direction) {
	i := int(state / 8)
	return s.area.Min.Add(image.Pt(i%s.area.Dx(), i/s.area.Dx())), North + Direction(state%8)
}

func turned(heading Direction, eighths int) Direction {
	return North + Direction((int(heading-North)+eighths+8)%8)
}

// run finds the cheapest path from one of the first terminals to one of the second, and returns their ports.
func (s *search) run(terminals [2][]terminal, work *budget) (path []image.Point, ports [2]port) {
	var goal image.Rectangle
	for _, t := range terminals[1] {
		goal = goal.Union(image.Rectangle{t.node, t.node.Add(image.Pt(1, 1))})
	}
	for i, t := range terminals[0] {
		if s.nodes[s.index(t.node)]&lineBit(t.out) == 0 {
			s.reach(t.node, t.out, int32(t.cost), -1-int32(i), goal)
		}
	}
	work.spend(len(s.nodes) / 4)
	best, bestCost := int32(-1), int32(costliestPath)
	for len(s.queue) > 0 && s.queue[0].estimate < bestCost {
		c := s.queue.take()
		work.spend(1)
		if c.cost > s.cost[c.state] {
			continue
		}
		at, heading := s.position(c.state)
		for turn := -2; turn <= 2; turn++ {
			next := turned(heading, turn)
			cost := c.cost + int32(costTurn*max(turn, -turn))
			if s.nodes[s.index(at)]&lineBit(next) != 0 {
				continue
			}
			if i := terminalAt(terminals[1], at); i >= 0 && terminals[1][i].out == next.Opposite() {
				cost += int32(terminals[1][i].cost)
				if cost < bestCost {
					best = c.state
					bestCost = cost
					ports[1] = terminals[1][i].port
				}
			} else if step, ok := s.stepCost(at.Add(next.step()), next, terminals[1]); ok {
				s.reach(at.Add(next.step()), next, cost+step, c.state, goal)
			}
		}
	}
	if best < 0 {
		return nil, ports
	}
	for ; best >= 0; best = s.from[best] {
		at, _ := s.position(best)
		path = append(path, at)
	}
	slices.Reverse(path)
	ports[0] = terminals[0][-1-best].port
	return path, ports
}

func terminalAt(terminals []terminal, at image.Point) int {
	return slices.IndexFunc(terminals, func(t terminal) bool { return t.node == at })
}

func (s *search) stepCost(to image.Point, heading Direction, goals []terminal) (cost int32, ok bool) {
	if !to.In(s.area) {
		return 0, false
	}
	there := s.nodes[s.index(to)]
	if there&(nodeRoom|lineBit(heading)) != 0 {
		return 0, false
	}
	switch step := heading.step(); {
	case step.X == 0:
		cost = nodeY
	case step.Y == 0:
		cost = nodeX
	default:
		cost = costDiagonal
	}
	if there&nodeLines != 0 {
		cost += costCross
	} else if there&nodeReserved != 0 && terminalAt(goals, to) < 0 {
		return 0, false
	}
	return cost, true
}

func (s *search) reach(at image.Point, heading Direction, cost, from int32, goal image.Rectangle) {
	state := int32(s.index(at))*8 + int32(heading-North)
	if cost >= s.cost[state] {
		return
	}
	s.cost[state] = cost
	s.from[state] = from
	x, y := max(goal.Min.X-at.X, at.X-goal.Max.X+1, 0), max(goal.Min.Y-at.Y, at.Y-goal.Max.Y+1, 0)
	s.queue.add(candidate{state, cost, cost + int32(x*nodeX+y*nodeY)})
}
