package solve

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
)

// novelty says how new a state is among those that have as much left to do: 0 if it has some fact that none of
// them had, 1 if it has a new pair of facts, and 2 otherwise.
type novelty struct {
	*problem
	firsts []int // the first feature of each lasting variable
	size   int   // of a set of features, in words
	tables map[int][]uint64
	exact  map[uint64]struct{}
	set    []uint64
	list   []int
}

const stale = 2

// How many features each kind of variable has. An object is where it began, carried, or somewhere else.
var featureCounts = map[gac.Ref]int{gac.RefObject: 3, gac.RefMarker: 2, gac.RefCounter: 16}

func newNovelty(p *problem) *novelty {
	n := &novelty{problem: p, tables: map[int][]uint64{}, exact: map[uint64]struct{}{}}
	count := 0
	for _, v := range p.lasting {
		ref, _ := v.Ref()
		n.firsts = append(n.firsts, count)
		count += featureCounts[ref]
	}
	n.size = count/64 + 1
	n.set = make([]uint64, n.size)
	return n
}

func (n *novelty) feature(v relax.Variable, s *gac.State) int {
	switch ref, _ := v.Ref(); {
	case ref != gac.RefObject:
		return int(v.Read(s) % 16)
	case v.Read(s) == gac.Carried:
		return 1
	case v.Read(s) == v.Read(&n.start):
		return 0
	}
	return 2
}

// judge also remembers the state.
func (n *novelty) judge(s *gac.State, group int) int {
	table := n.tables[group]
	if table == nil {
		table = make([]uint64, n.size*n.size*64)
		n.tables[group] = table
	}
	clear(n.set)
	n.list = n.list[:0]
	for i, v := range n.lasting {
		f := n.firsts[i] + n.feature(v, s)
		n.set[f/64] |= 1 << (f % 64)
		n.list = append(n.list, f)
	}
	result := stale
	for _, f := range n.list {
		row := table[f*n.size:][:n.size]
		if row[f/64]&(1<<(f%64)) == 0 {
			result = 0
		}
		for i, word := range n.set {
			if word&^row[i] != 0 {
				row[i] |= word
				result = min(result, 1)
			}
		}
	}
	if n.isNew(group, relax.Room, s) {
		result = min(result, 1)
	}
	for _, v := range n.lasting {
		if ref, _ := v.Ref(); ref == gac.RefCounter && n.isNew(group, v, s) {
			result = 0
		}
	}
	return result
}

// isNew is for variables with too many values to take in pairs.
func (n *novelty) isNew(group int, v relax.Variable, s *gac.State) bool {
	key := uint64(group)<<32 | uint64(v)<<16 | uint64(v.Read(s))
	_, seen := n.exact[key]
	n.exact[key] = struct{}{}
	return !seen
}

// bytes returns the memory in use, roughly.
func (n *novelty) bytes() int { return len(n.tables)*n.size*n.size*64*8 + 24*len(n.exact) }
