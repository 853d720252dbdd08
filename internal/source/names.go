package source

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/gac"
)

// kind describes one sort of numbered thing.
type kind struct {
	noun            string
	table           gac.Table // if it has records
	lowest, highest int
	// The compiler chooses numbers from this range, which leaves out those that the engine uses.
	firstFree, lastFree int
}

var kinds = [gac.RefCount]kind{
	gac.RefNumber:  {noun: "constant", highest: gac.MaxConstant},
	gac.RefRoom:    {"room", gac.TableRooms, 1, 0xFFFF, 1, 9999},
	gac.RefObject:  {"object", gac.TableObjects, 1, 255, 1, 254},
	gac.RefMessage: {"message", gac.TableMessages, 1, 255, 1, 238},
	gac.RefMarker:  {noun: "marker", highest: 255, firstFree: 4, lastFree: 255},
	gac.RefCounter: {noun: "counter", highest: 127, firstFree: 1, lastFree: 125},
	gac.RefVerb:    {"verb", gac.TableVerbs, 1, 255, 1, 255},
	gac.RefNoun:    {"noun", gac.TableNouns, 1, 255, 1, 254},
	gac.RefAdverb:  {"adverb", gac.TableAdverbs, 1, 255, 1, 255},
	gac.RefPicture: {"picture", gac.TablePictures, 1, 0xFFFF, 1, 9999},
}

var (
	vocabularies = []gac.Ref{gac.RefVerb, gac.RefNoun, gac.RefAdverb}
	// Numbers are chosen in this order, so that each kind can borrow from those before it.
	namedKinds = []gac.Ref{
		gac.RefObject, gac.RefNoun, gac.RefVerb, gac.RefAdverb, gac.RefRoom,
		gac.RefMessage, gac.RefMarker, gac.RefCounter, gac.RefPicture,
	}
)

func isVocabulary(ref gac.Ref) bool { return slices.Contains(vocabularies, ref) }

// kindCalled returns the kind that a keyword such as "room" declares, or gac.RefNone.
func kindCalled(keyword string) gac.Ref {
	for _, ref := range namedKinds {
		if strings.EqualFold(kinds[ref].noun, keyword) {
			return ref
		}
	}
	return gac.RefNone
}

// Names holds the names that source text gave to numbers. Constants are under gac.RefNumber.
// Letter case does not matter. The zero value is empty.
type Names struct {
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

// Empty reports whether nothing has a name.
func (n *Names) Empty() bool {
	return !slices.ContainsFunc(n.numbers[:], func(m map[string]int) bool { return len(m) > 0 })
}

func (n *Names) add(ref gac.Ref, name string, number int) {
	if n.numbers[ref] == nil {
		n.numbers[ref], n.names[ref] = map[string]int{}, map[int]string{}
	}
	n.numbers[ref][strings.ToLower(name)] = number
	if n.names[ref][number] == "" {
		n.names[ref][number] = name
	}
}

func (n *Names) clone() Names {
	var c Names
	for ref := range gac.RefCount {
		c.numbers[ref], c.names[ref] = maps.Clone(n.numbers[ref]), maps.Clone(n.names[ref])
	}
	return c
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isIdentifier(text string) bool {
	return text != "" && !isDigit(text[0]) && !strings.ContainsFunc(text, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// isSlotName reports whether a word fetches part of the player's command, which no vocabulary word can hide.
func isSlotName(word string) bool {
	op, ok := gac.LookupOp(word)
	return ok && isVocabulary(op.Info().Result)
}

// isReserved reports whether a word could not be told from the language's own if it were a name.
func isReserved(word string) bool {
	if op, ok := gac.LookupOp(word); ok {
		return op == gac.OpIf || op == gac.OpEnd || op.Info().Form == gac.Infix || op.Info().Result != gac.RefNone
	}
	switch strings.ToLower(word) {
	case "push", "stack", "bytes", "do", "picture", "weight", "nouns":
		return true
	}
	return false
}
