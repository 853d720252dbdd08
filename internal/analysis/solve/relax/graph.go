package relax

import "slices"

// Node is something that can become true.
type Node int32

// The two constant nodes.
const (
	never Node = iota
	always
)

// kind says how a node follows from its needs, and what it costs.
type kind uint8

const (
	kindAny   kind = iota // one need is enough
	kindAll               // all are wanted, as they are by the kinds below
	kindMove              // a command that only goes somewhere, or passes the time
	kindAct               // any other command
	kindCount             // one step of a counter
	kindTick              // one step of a counter that runs by itself
	kindLate              // see postponeDrops
	kindLimit
)

// graph holds nodes, and shares those that are built from the same parts.
type graph struct {
	kinds  []kind
	needs  [][]Node
	shared map[[2]Node]Node // by the needs, the lesser first for kindAll and last for kindAny
	edges  int
}

func newGraph() graph {
	return graph{kinds: []kind{kindAny, kindAll}, needs: make([][]Node, 2), shared: map[[2]Node]Node{}}
}

func (g *graph) add(k kind, needs ...Node) Node {
	if len(g.kinds) == cap(g.kinds) { // append grows a long slice in steps that are too small
		g.kinds, g.needs = slices.Grow(g.kinds, len(g.kinds)/2), slices.Grow(g.needs, len(g.kinds)/2)
	}
	g.kinds = append(g.kinds, k)
	g.needs = append(g.needs, needs)
	g.edges += 1 + len(needs)
	return Node(len(g.kinds) - 1)
}

// gate returns a node that is given its ways in later, by feed.
func (g *graph) gate() Node { return g.add(kindAny) }

func (g *graph) feed(gate, way Node) {
	if ways := g.needs[gate]; way != never && (len(ways) == 0 || ways[len(ways)-1] != way) {
		g.needs[gate] = append(ways, way)
		g.edges++
	}
}

func (g *graph) and(a, b Node) Node { return g.pair(kindAll, never, a, b) }

// both is and, for a pair that is not likely to be met again.
func (g *graph) both(a, b Node) Node {
	if a <= always || b <= always {
		return g.and(a, b)
	}
	return g.add(kindAll, a, b)
}

func (g *graph) or(a, b Node) Node { return g.pair(kindAny, always, a, b) }

func (g *graph) pair(k kind, absorbing, a, b Node) Node {
	a, b = min(a, b), max(a, b)
	switch {
	case a == absorbing || b == absorbing:
		return absorbing
	case a <= always || a == b:
		return b
	}
	key := [2]Node{a, b}
	if k == kindAny {
		key = [2]Node{b, a}
	}
	n, ok := g.shared[key]
	if !ok {
		n = g.add(k, a, b)
		g.shared[key] = n
	}
	return n
}

// anyOf keeps the slice.
func (g *graph) anyOf(ways []Node) Node {
	slices.Sort(ways)
	ways = slices.Compact(ways)
	if len(ways) > 0 && ways[0] == never {
		ways = ways[1:]
	}
	switch {
	case len(ways) == 0:
		return never
	case len(ways) == 1 || ways[0] == always:
		return ways[0]
	}
	return g.add(kindAny, ways...)
}

// lists is a list of nodes for each node, stored end to end.
type lists struct {
	starts []int32
	items  []Node
}

func (l *lists) of(n Node) []Node { return l.items[l.starts[n]:l.starts[n+1]] }

// invert gives, for each node, those that need it.
func invert(needs [][]Node) lists {
	l := lists{starts: make([]int32, len(needs)+2)}
	for _, list := range needs {
		for _, need := range list {
			l.starts[need+2]++
		}
	}
	for i := 2; i < len(l.starts); i++ {
		l.starts[i] += l.starts[i-1]
	}
	l.items = make([]Node, l.starts[len(needs)+1])
	for n, list := range needs {
		for _, need := range list {
			l.items[l.starts[need+1]] = Node(n)
			l.starts[need+1]++
		}
	}
	return l
}
