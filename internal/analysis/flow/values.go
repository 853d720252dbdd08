package flow

import "slices"

// Values is the set of numbers that something can be. The zero value is empty.
type Values struct {
	list    []uint16 // sorted, and never changed once made
	unknown bool
}

// maxPairs limits the work of one arithmetic operation. Past it, the result is unknown.
const maxPairs = 1024

var (
	anything = Values{unknown: true}
	never    = only(0)
	always   = only(1)
	either   = only(0, 1)
	anyByte  = between(0, 255)
)

// only makes a set of numbers, whose slice it keeps.
func only(numbers ...uint16) Values {
	slices.Sort(numbers)
	return Values{list: slices.Compact(numbers)}
}

func between(low, high uint16) Values {
	list := make([]uint16, 0, high-low+1)
	for n := int(low); n <= int(high); n++ {
		list = append(list, uint16(n))
	}
	return Values{list: list}
}

func truth(canBeTrue, canBeFalse bool) Values {
	switch {
	case canBeTrue && canBeFalse:
		return either
	case canBeTrue:
		return always
	case canBeFalse:
		return never
	}
	return Values{}
}

// Unknown reports whether the analysis has lost track, so that any number is possible.
func (v Values) Unknown() bool { return v.unknown }

// List returns the numbers in order, or nil if they are unknown. It must not be changed.
func (v Values) List() []uint16 { return v.list }

// Has reports whether n is possible.
func (v Values) Has(n uint16) bool {
	_, found := slices.BinarySearch(v.list, n)
	return found || v.unknown
}

// Single returns the number, if only one is possible.
func (v Values) Single() (uint16, bool) {
	if len(v.list) != 1 {
		return 0, false
	}
	return v.list[0], true
}

func (v Values) empty() bool { return !v.unknown && len(v.list) == 0 }

// hasOther reports whether a number other than n is possible.
func (v Values) hasOther(n uint16) bool {
	return v.unknown || len(v.list) > 1 || len(v.list) == 1 && v.list[0] != n
}

func (v Values) covers(w Values) bool {
	return v.unknown || !w.unknown && !slices.ContainsFunc(w.list, func(n uint16) bool { return !v.Has(n) })
}

func (v Values) union(w Values) Values {
	switch {
	case v.covers(w):
		return v
	case w.unknown || v.empty():
		return w
	}
	return only(slices.Concat(v.list, w.list)...)
}

// filter keeps the numbers that pass a test. An unknown set stays so.
func (v Values) filter(keep func(uint16) bool) Values {
	if v.unknown {
		return v
	}
	var kept []uint16
	for _, n := range v.list {
		if keep(n) {
			kept = append(kept, n)
		}
	}
	return Values{list: kept}
}

// equalTo keeps n alone, or all but n.
func (v Values) equalTo(n uint16, equal bool) Values {
	switch {
	case equal && v.Has(n):
		return only(n)
	case equal:
		return Values{}
	case !v.Has(n):
		return v
	}
	return v.filter(func(m uint16) bool { return m != n })
}

// combine applies an operation to every pair.
func combine(a, b Values, operate func(a, b uint16) uint16) Values {
	if a.unknown || b.unknown || len(a.list)*len(b.list) > maxPairs {
		return anything
	}
	results := make([]uint16, 0, len(a.list)*len(b.list))
	for _, x := range a.list {
		for _, y := range b.list {
			results = append(results, operate(x, y))
		}
	}
	return only(results...)
}

func (v Values) lowBytes() Values {
	if v.unknown {
		return anyByte
	}
	return combine(v, only(0xFF), func(a, b uint16) uint16 { return a & b }).orElse(anyByte)
}

func (v Values) orElse(fallback Values) Values {
	if v.unknown {
		return fallback
	}
	return v
}
