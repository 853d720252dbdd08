package game

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/gac"
)

// MaxName is the length of the longest name.
const MaxName = 64

// Kind describes one sort of numbered thing.
type Kind struct {
	Noun            string
	Table           gac.Table // if it has records
	Lowest, Highest int
	// The compiler chooses numbers from this range, which leaves out those that the engine uses.
	FirstFree, LastFree int
}

// Kinds describes every sort.
var Kinds = [gac.RefCount]Kind{
	gac.RefNumber:  {Noun: "constant", Highest: gac.MaxConstant},
	gac.RefRoom:    {"room", gac.TableRooms, 1, 0xFFFF, 1, 9999},
	gac.RefObject:  {"object", gac.TableObjects, 1, 255, 1, 254},
	gac.RefMessage: {"message", gac.TableMessages, 1, 255, 1, gac.MessageFirstSystem - 1},
	gac.RefMarker:  {Noun: "marker", Highest: 255, FirstFree: gac.MarkerNoFinalScore + 1, LastFree: 255},
	gac.RefCounter: {Noun: "counter", Highest: 127, FirstFree: gac.CounterScore + 1, LastFree: gac.CounterTurnsLow - 1},
	gac.RefVerb:    {"verb", gac.TableVerbs, 1, 255, 1, 255},
	gac.RefNoun:    {"noun", gac.TableNouns, 1, 255, 1, gac.NounIt - 1},
	gac.RefAdverb:  {"adverb", gac.TableAdverbs, 1, 255, 1, 255},
	gac.RefPicture: {"picture", gac.TablePictures, 1, 0xFFFF, 1, 9999},
}

var (
	// Vocabularies lists the sorts of word.
	Vocabularies = []gac.Ref{gac.RefVerb, gac.RefNoun, gac.RefAdverb}
	// NamedKinds lists all that can have a name. Numbers are chosen in this order, so that each kind can borrow from those before it.
	NamedKinds = []gac.Ref{
		gac.RefObject, gac.RefNoun, gac.RefVerb, gac.RefAdverb, gac.RefRoom,
		gac.RefMessage, gac.RefMarker, gac.RefCounter, gac.RefPicture,
	}
)

// IsVocabulary reports whether a sort is verbs, nouns or adverbs.
func IsVocabulary(ref gac.Ref) bool { return slices.Contains(Vocabularies, ref) }

// KindCalled returns the kind that a keyword such as "room" declares, or gac.RefNone.
func KindCalled(keyword string) gac.Ref {
	for _, ref := range NamedKinds {
		if strings.EqualFold(Kinds[ref].Noun, keyword) {
			return ref
		}
	}
	return gac.RefNone
}

// Names holds the names that source text gave to numbers. Constants are under gac.RefNumber.
// Letter case does not matter. The zero value is empty.
type Names struct {
	// MadeUp says that names were invented for a game that lacked them. Its conditions are then written more freely.
	MadeUp bool

	numbers [gac.RefCount]map[string]int // by lower-case name
	names   [gac.RefCount]map[int]string // the first that was given
}

// Name returns the name of a number, or "".
func (n *Names) Name(ref gac.Ref, number int) string {
	if ref == gac.RefNumber {
		return ""
	}
	return n.names[ref][number]
}

// Number returns what a name stands for.
func (n *Names) Number(ref gac.Ref, name string) (int, bool) {
	number, ok := n.numbers[ref][strings.ToLower(name)]
	return number, ok
}

// All returns every name of one kind, in lower case and sorted.
func (n *Names) All(ref gac.Ref) []string { return slices.Sorted(maps.Keys(n.numbers[ref])) }

// OfEveryKind returns every name, constants last.
func (n *Names) OfEveryKind() (all []string) {
	for _, ref := range NamedKinds {
		all = append(all, n.All(ref)...)
	}
	return append(all, n.All(gac.RefNumber)...)
}

// Empty reports whether nothing has a name.
func (n *Names) Empty() bool {
	return !slices.ContainsFunc(n.numbers[:], func(m map[string]int) bool { return len(m) > 0 })
}

// Numbers yields each number of one kind that has a name.
func (n *Names) Numbers(ref gac.Ref) iter.Seq[int] { return maps.Keys(n.names[ref]) }

// Add gives a number a name.
func (n *Names) Add(ref gac.Ref, name string, number int) {
	if n.numbers[ref] == nil {
		n.numbers[ref], n.names[ref] = map[string]int{}, map[int]string{}
	}
	n.numbers[ref][strings.ToLower(name)] = number
	if n.names[ref][number] == "" {
		n.names[ref][number] = name
	}
}

// Clone returns a copy that can be added to.
func (n *Names) Clone() Names {
	c := Names{MadeUp: n.MadeUp}
	for ref := range gac.RefCount {
		c.numbers[ref], c.names[ref] = maps.Clone(n.numbers[ref]), maps.Clone(n.names[ref])
	}
	return c
}

// IsDigit reports whether a byte is one of 0 to 9.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// IsIdentifier reports whether a text can be written as a name or a word without quotes.
func IsIdentifier(text string) bool {
	return text != "" && !IsDigit(text[0]) && !strings.ContainsFunc(text, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// IsSlotName reports whether a word fetches part of the player's command, which no vocabulary word can hide.
func IsSlotName(word string) bool {
	op, ok := gac.LookupOp(word)
	return ok && IsVocabulary(op.Info().Result)
}
