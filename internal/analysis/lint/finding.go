package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
)

// Severity says how bad a finding is.
type Severity string

// The severities.
const (
	Warning Severity = "warning"
	Error   Severity = "error"
)

// Kind names a check.
type Kind string

// The kinds of finding.
const (
	Damaged           Kind = "damaged"
	Compiler          Kind = "compiler"
	Duplicate         Kind = "duplicate"
	UndefinedRoom     Kind = "undefined-room"
	UndefinedObject   Kind = "undefined-object"
	UndefinedMessage  Kind = "undefined-message"
	UndefinedWord     Kind = "undefined-word"
	UndefinedPicture  Kind = "undefined-picture"
	SystemMessage     Kind = "system-message"
	UnreachableRoom   Kind = "unreachable-room"
	UnreachableObject Kind = "unreachable-object"
	UnusedMessage     Kind = "unused-message"
	UnusedPicture     Kind = "unused-picture"
	Stack             Kind = "stack"
	OutOfRange        Kind = "out-of-range"
	NeverFires        Kind = "never-fires"
	ShadowedWord      Kind = "shadowed-word"
	ReversedIn        Kind = "reversed-in"
	LeftToRight       Kind = "left-to-right"
	Bitwise           Kind = "bitwise"
	NestedIf          Kind = "nested-if"
	LongText          Kind = "long-text"
	WeightDrift       Kind = "weight-drift"
	Drawing           Kind = "drawing"
	Fill              Kind = "fill"
	MissingGlyph      Kind = "missing-glyph"
)

// Kinds lists every kind.
var Kinds = []Kind{
	Damaged, Compiler, Duplicate, UndefinedRoom, UndefinedObject, UndefinedMessage, UndefinedWord, UndefinedPicture, SystemMessage,
	UnreachableRoom, UnreachableObject, UnusedMessage, UnusedPicture, Stack, OutOfRange, NeverFires, ShadowedWord,
	ReversedIn, LeftToRight, Bitwise, NestedIf, LongText, WeightDrift, Drawing, Fill, MissingGlyph,
}

// Subject is what a finding is about: a condition, some records of one kind with consecutive numbers, or neither.
type Subject struct {
	Condition   gac.ConditionID
	Ref         gac.Ref
	First, Last int
}

// Finding is one fault.
type Finding struct {
	Pos      game.Pos
	Place    string // the record, such as "room 5 condition 1"
	Severity Severity
	Kind     Kind
	Message  string
	Subject  Subject
}

// String gives the finding in the form that editors follow: file, line and column first.
func (f Finding) String() string {
	parts := slices.DeleteFunc([]string{f.Pos.String(), string(f.Severity), f.Place, f.Message}, func(s string) bool { return s == "" })
	return plaintext.Printable(fmt.Sprintf("%s [%s]", strings.Join(parts, ": "), f.Kind))
}

// Findings is the result of a check.
type Findings []Finding

// Without leaves out some kinds.
func (fs Findings) Without(kinds []Kind) Findings {
	return slices.DeleteFunc(slices.Clone(fs), func(f Finding) bool { return slices.Contains(kinds, f.Kind) })
}

// Summary gives the totals, as in "1 error, 2 warnings".
func Summary(errors, warnings int) string {
	return plaintext.Count(errors, string(Error)) + ", " + plaintext.Count(warnings, string(Warning))
}

// ParseKinds reads the names of kinds, in either case.
func ParseKinds(names []string) (kinds []Kind, err error) {
	for _, name := range names {
		kind := Kind(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(Kinds, kind) {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Trim(fmt.Sprint(Kinds), "[]"))
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}
