package regress

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

// field is one value of a state.
type field struct {
	name   string
	ref    gac.Ref // of number, which is RefNone if there is only one such field
	number uint8
	holds  gac.Ref
	get    func(*gac.State) uint16
}

func truth(b bool) uint16 {
	if b {
		return 1
	}
	return 0
}

func byteField(name string, get func(*gac.State) uint8) field {
	return field{name: name, holds: gac.RefNumber, get: func(s *gac.State) uint16 { return uint16(get(s)) }}
}

// numberedFields is how many objects, markers and counters head each list of fields.
const numberedFields = gac.ObjectCount + gac.MarkerCount + gac.CounterCount - 2

// markerOffset is where the markers lie in a state, after the locations and the counters.
var markerOffset = func() int {
	var s gac.State
	s.SetMarker(0, true)
	return slices.Index(s[:], 1)
}()

// tracedFields are those that a trace file holds.
var tracedFields = func() []field {
	var fields []field
	add := func(ref gac.Ref, count int, holds gac.Ref, get func(*gac.State, uint8) uint16) {
		for i := range count {
			n := uint8(i)
			fields = append(fields, field{fmt.Sprint(ref, " ", n), ref, n, holds, func(s *gac.State) uint16 { return get(s, n) }})
		}
	}
	add(gac.RefObject, gac.ObjectCount, gac.RefRoom, (*gac.State).Location)
	add(gac.RefMarker, gac.MarkerCount, gac.RefTruth, func(s *gac.State, n uint8) uint16 { return truth(s.Marker(n)) })
	add(gac.RefCounter, gac.CounterCount-2, gac.RefNumber, func(s *gac.State, n uint8) uint16 { return uint16(s.Counter(n)) })
	return append(fields,
		field{name: "room", holds: gac.RefRoom, get: (*gac.State).Room},
		byteField("weight", (*gac.State).Weight),
		field{name: "seed", holds: gac.RefNumber, get: (*gac.State).Seed},
		field{name: "turns", holds: gac.RefNumber, get: (*gac.State).Turns})
}()

// allFields are those on which engines must agree. The rest of a state is each engine's own scratch.
var allFields = append(slices.Clip(tracedFields),
	byteField("strength", (*gac.State).Strength),
	byteField("verb", (*gac.State).Verb),
	byteField("adverb", (*gac.State).Adverb),
	byteField("noun 1", (*gac.State).Noun1),
	byteField("noun 2", (*gac.State).Noun2),
	byteField("IT", (*gac.State).It),
	field{name: "text mode", holds: gac.RefTruth, get: func(s *gac.State) uint16 { return truth(s.Flags()&gac.FlagText != 0) }},
)

// differing returns the fields in which two states differ.
func differing(fields []field, a, b *gac.State) (differ []field) {
	// The numbered fields lie together at the start of a state, and seldom differ.
	if end := markerOffset + gac.MarkerCount/8; string(a[:end]) == string(b[:end]) {
		fields = fields[numberedFields:]
	}
	for _, f := range fields {
		if f.get(a) != f.get(b) {
			differ = append(differ, f)
		}
	}
	return differ
}

// spell puts one of the field's values into words.
func (f field) spell(s *gac.State) string {
	switch value := f.get(s); {
	case f.holds == gac.RefTruth && value == 0:
		return "reset"
	case f.holds == gac.RefTruth:
		return "set"
	case f.ref != gac.RefObject:
		return fmt.Sprint(value)
	case value == gac.Nowhere:
		return "nowhere"
	case value == gac.Carried:
		return "carried"
	default:
		return fmt.Sprint("in ", value)
	}
}

// spellEnd gives how a record ends, as a test file would.
func spellEnd(r *trace.Record) string {
	if r.Reason != "" {
		return fmt.Sprint(r.End, " ", r.Reason)
	}
	return string(r.End)
}
