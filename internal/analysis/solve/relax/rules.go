package relax

import "slices"

// rules is a Scope's graph in the form that is quickest to evaluate. Most nodes are merged into the rules that use them.
// The rest are atoms, and a rule reaches its head once all of its body is reached.
type rules struct {
	rules  []rule
	bodies []atom
	steps  []Node // the commands and the counts that each rule stands for
	atoms  []atom // of each node, or 0
	count  int    // of atoms
}

type atom int32

// Atom 0 is never reached.
const trueAtom atom = 1

type rule struct {
	head        atom
	body, steps span
}

type span struct{ from, to int32 }

// A node that could be reached in more ways than maxWays, or by a way that has more parts than maxParts, is an atom.
const (
	maxWays  = 3
	maxParts = 16
)

// flattener turns a graph into rules.
type flattener struct {
	*rules
	kinds   []kind
	needs   [][]Node
	ways    [][]way // of each node that has been looked at
	open    []bool  // it is being looked at
	pending []Node  // atoms that have no rules yet
	store   []Node
}

// way is the atoms that must be reached and the steps that must be taken, as nodes in order.
type way []Node

// flatten makes rules for some nodes, which become atoms, and for all that they need.
func flatten(kinds []kind, needs [][]Node, wanted []Node) rules {
	f := flattener{
		rules: &rules{atoms: make([]atom, len(kinds)), count: int(trueAtom) + 1},
		kinds: kinds, needs: needs, ways: make([][]way, len(kinds)), open: make([]bool, len(kinds)),
	}
	f.atoms[always] = trueAtom
	f.ways[always], f.ways[never] = []way{nil}, []way{}
	for _, n := range wanted {
		if n > always {
			f.makeAtom(n)
		}
	}
	for ; len(f.pending) > 0; f.pending = f.pending[1:] {
		n := f.pending[0]
		if f.kinds[n] != kindAny {
			f.addRules(n, f.product(n))
			continue
		}
		for _, need := range needs[n] {
			f.addRules(n, f.waysTo(need))
		}
	}
	return *f.rules
}

// makeAtom returns the one way to an atom. In a way, an atom is its node negated.
func (f *flattener) makeAtom(n Node) []way {
	if f.atoms[n] == 0 {
		f.atoms[n] = atom(f.count)
		f.count++
		f.pending = append(f.pending, n)
		f.ways[n] = []way{{-n}}
	}
	return f.ways[n]
}

func (f *flattener) addRules(head Node, ways []way) {
	for _, w := range ways {
		if slices.Contains(w, -head) {
			continue
		}
		body, steps := int32(len(f.bodies)), int32(len(f.steps))
		for _, n := range w {
			if n < 0 {
				f.bodies = append(f.bodies, f.atoms[-n])
			} else {
				f.steps = append(f.steps, n)
			}
		}
		if int(body) == len(f.bodies) {
			f.bodies = append(f.bodies, trueAtom)
		}
		f.rules.rules = append(f.rules.rules, rule{f.atoms[head], span{body, int32(len(f.bodies))}, span{steps, int32(len(f.steps))}})
	}
}

func (f *flattener) waysTo(n Node) []way {
	if f.ways[n] != nil {
		return f.ways[n]
	}
	if f.open[n] || f.kinds[n] == kindAny && len(f.needs[n]) > maxWays {
		return f.makeAtom(n)
	}
	f.open[n] = true
	ways := []way{}
	if f.kinds[n] != kindAny {
		ways = f.product(n)
	} else {
		for _, need := range f.needs[n] {
			ways = append(ways, f.waysTo(need)...)
		}
	}
	if f.atoms[n] != 0 || len(ways) > maxWays || slices.ContainsFunc(ways, func(w way) bool { return len(w) > maxParts }) {
		return f.makeAtom(n)
	}
	f.ways[n] = ways
	return ways
}

// product returns the ways to a node that wants all of its needs.
func (f *flattener) product(n Node) []way {
	ways := f.ways[always]
	if f.kinds[n] != kindAll {
		ways = []way{{n}}
	}
	for _, need := range f.needs[n] {
		others := f.waysTo(need)
		if len(ways) > 1 && len(ways)*len(others) > maxWays {
			others = f.makeAtom(need)
		}
		if len(ways) == 1 && len(ways[0]) == 0 {
			ways = others
			continue
		}
		both := make([]way, 0, len(ways)*len(others))
		for _, a := range ways {
			for _, b := range others {
				both = append(both, f.unite(a, b))
			}
		}
		ways = both
	}
	return ways
}

func (f *flattener) unite(a, b way) way {
	const chunk = 1 << 14
	if size := len(a) + len(b); cap(f.store)-len(f.store) < size {
		f.store = make([]Node, 0, max(size, chunk))
	}
	from := len(f.store)
	both := append(append(f.store, a...), b...)[from:]
	slices.Sort(both)
	both = slices.Compact(both)
	f.store = f.store[:from+len(both)]
	return both
}
