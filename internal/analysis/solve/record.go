package solve

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
)

// record is what a search has seen happen.
type record struct {
	fired  []bool
	values [relax.Variables][]uint16 // in order; nil for a variable that was not watched
	last   [relax.Variables]uint16
}

func newRecord(conditions int) *record { return &record{fired: make([]bool, conditions)} }

func (r *record) note(s *gac.State, variables []relax.Variable) {
	for _, v := range variables {
		if value := v.Read(s); value != r.last[v] || r.values[v] == nil {
			r.add(v, value)
		}
	}
}

func (r *record) add(v relax.Variable, value uint16) {
	r.last[v] = value
	if i, found := slices.BinarySearch(r.values[v], value); !found {
		r.values[v] = slices.Insert(r.values[v], i, value)
	}
}

func (r *record) merge(other *record) {
	for i, fired := range other.fired {
		r.fired[i] = r.fired[i] || fired
	}
	for v, values := range other.values {
		for _, value := range values {
			r.add(relax.Variable(v), value)
		}
	}
}

// Values returns the values that a variable was seen to have, and whether it was watched.
func (r *record) Values(v relax.Variable) ([]uint16, bool) { return r.values[v], r.values[v] != nil }
