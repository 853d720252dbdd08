package regress

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

// Field is one value of a state.
type Field struct {
	Name   string
	Ref    gac.Ref // of Number, which is RefNone if there is only one such field
	Number uint8
	Holds  gac.Ref
	Get    func(*gac.State) uint16
}

// Truth returns 1 for true and 0 for false, as the engine does.
func Truth(b bool) uint16 {
	if b {
		return 1
	}
	return 0
}

func byteField(name string, get func(*gac.State) uint8) Field {
	return Field{Name: name, Holds: gac.RefNumber, Get: func(s *gac.State) uint16 { return uint16(get(s)) }}
}

// numberedFields is how many objects, markers and counters head each list of fields.
const numberedFields = gac.ObjectCount + gac.MarkerCount + gac.CounterCount - 2

// MarkerOffset is where the markers lie in a state, after the locations and the counters.
var MarkerOffset = func() int {
	var s gac.State
	s.SetMarker(0, true)
	return slices.Index(s[:], 1)
}()

// TracedFields are those that a trace file holds.
var TracedFields = func() []Field {
	var fields []Field
	add := func(ref gac.Ref, count int, holds gac.Ref, get func(*gac.State, uint8) uint16) {
		for i := range count {
			n := uint8(i)
			fields = append(fields, Field{fmt.Sprint(ref, " ", n), ref, n, holds, func(s *gac.State) uint16 { return get(s, n) }})
		}
	}
	add(gac.RefObject, gac.ObjectCount, gac.RefRoom, (*gac.State).Location)
	add(gac.RefMarker, gac.MarkerCount, gac.RefTruth, func(s *gac.State, n uint8) uint16 { return Truth(s.Marker(n)) })
	add(gac.RefCounter, gac.CounterCount-2, gac.RefNumber, func(s *gac.State, n uint8) uint16 { return uint16(s.Counter(n)) })
	return append(fields,
		Field{Name: "room", Holds: gac.RefRoom, Get: (*gac.State).Room},
		byteField("weight", (*gac.State).Weight),
		Field{Name: "seed", Holds: gac.RefNumber, Get: (*gac.State).Seed},
		Field{Name: "turns", Holds: gac.RefNumber, Get: (*gac.State).Turns})
}()

// AllFields are those on which engines must agree. The rest of a state is each engine's own scratch.
var AllFields = append(slices.Clip(TracedFields),
	byteField("strength", (*gac.State).Strength),
	byteField("verb", (*gac.State).Verb),
	byteField("adverb", (*gac.State).Adverb),
	byteField("noun 1", (*gac.State).Noun1),
	byteField("noun 2", (*gac.State).Noun2),
	byteField("IT", (*gac.State).It),
	Field{Name: "text mode", Holds: gac.RefTruth, Get: func(s *gac.State) uint16 { return Truth(s.Flags()&gac.FlagText != 0) }},
)

// Differing returns the fields in which two states differ.
func Differing(fields []Field, a, b *gac.State) (differ []Field) {
	// The numbered fields lie together at the start of a state, and seldom differ.
	if end := MarkerOffset + gac.MarkerCount/8; string(a[:end]) == string(b[:end]) {
		fields = fields[numberedFields:]
	}
	for _, f := range fields {
		if f.Get(a) != f.Get(b) {
			differ = append(differ, f)
		}
	}
	return differ
}

// Spell puts one of the field's values into words.
func (f Field) Spell(s *gac.State) string {
	switch value := f.Get(s); {
	case f.Holds == gac.RefTruth && value == 0:
		return "reset"
	case f.Holds == gac.RefTruth:
		return "set"
	case f.Ref != gac.RefObject:
		return fmt.Sprint(value)
	case value == gac.Nowhere:
		return "nowhere"
	case value == gac.Carried:
		return "carried"
	default:
		return fmt.Sprint("in ", value)
	}
}

// SpellEnd gives how a record ends, as a test file would.
func SpellEnd(r *trace.Record) string {
	if r.Reason != "" {
		return fmt.Sprint(r.End, " ", r.Reason)
	}
	return string(r.End)
}

// Acts reports whether an opcode is meant to change the state or print.
func Acts(op gac.Op) bool {
	return op == gac.OpRand || op.Info().Result == gac.RefNone && op != gac.OpIf && op != gac.OpEnd
}
