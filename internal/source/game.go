// Package source turns source text (.adv) into games and games into source text. A patch is a fragment of
// source text, so compiling is patching an empty game. docs/source.md describes the language.
package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
)

// Sizes in bytes.
const (
	FontSize   = gac.FontSize // the glyphs of codes 32 to 127
	ScreenSize = 6912
)

// The engine's own strings, as keys of Game.Strings.
const (
	StringNothing   = "nothing"    // an empty LIST
	StringFileName  = "file_name"  // the question asked by SAVE and LOAD
	StringTapeError = "tape_error" // when they fail
)

// StringKeys lists the keys of Game.Strings.
var StringKeys = []string{StringNothing, StringFileName, StringTapeError}

// Game is a database with all else that source text can say about it. Only DB is required.
type Game struct {
	DB      *gac.Database
	Name    string // of the file that it came from
	Title   string
	Names   Names
	Regions []Region
	Charmap Charmap
	Font    []byte            // FontSize bytes, or nil for the ROM's
	Screen  []byte            // a loading screen of ScreenSize bytes, or nil
	Strings map[string]string // replaced engine strings, in Spectrum codes

	Files    []string // every file that was read to make it
	Warnings []Diagnostic
	// Numbers is the new text of the file at NumbersPath, if the compiler chose numbers that it does not yet hold.
	Numbers string

	locate sync.Once
	places *places
}

// Region is a named group of rooms, for maps.
type Region struct {
	Name  string
	Rooms []uint16
}

// Clone returns a copy that can be changed freely. It keeps no warnings or source positions.
func (g *Game) Clone() *Game {
	c := &Game{
		DB: g.DB.Clone(), Name: g.Name, Title: g.Title, Names: g.Names.clone(), Charmap: g.Charmap.clone(),
		Font: slices.Clone(g.Font), Screen: slices.Clone(g.Screen), Strings: maps.Clone(g.Strings), Files: slices.Clone(g.Files),
	}
	for _, r := range g.Regions {
		c.Regions = append(c.Regions, Region{r.Name, slices.Clone(r.Rooms)})
	}
	return c
}

// Resolve reads a number, a name or a word of the vocabulary.
func (g *Game) Resolve(ref gac.Ref, text string) (int, error) {
	if text == "" || isDigit(text[0]) {
		return files.Number(text, 0, kinds[ref].highest)
	}
	if n, ok := g.lookup(ref, text); ok {
		return n, nil
	}
	return 0, fmt.Errorf("%s", g.unknown(ref, text))
}

func (g *Game) lookup(ref gac.Ref, name string) (int, bool) {
	if isVocabulary(ref) {
		if spelling, err := g.Charmap.EncodeWord(name); err == nil {
			for _, w := range g.DB.Vocabulary(kinds[ref].table) {
				if w.Text == spelling {
					return int(w.Number), true
				}
			}
		}
		return 0, false
	}
	if n, ok := g.Names.Number(ref, name); ok || ref != gac.RefRoom {
		return n, ok
	}
	n, ok := specialRooms[strings.ToLower(name)]
	return n, ok
}

var specialRooms = map[string]int{"nowhere": gac.Nowhere, "carried": gac.Carried}

// spellings lists what lookup accepts.
func (g *Game) spellings(ref gac.Ref) []string {
	if !isVocabulary(ref) {
		return g.Names.All(ref)
	}
	var all []string
	for _, w := range g.DB.Vocabulary(kinds[ref].table) {
		all = append(all, g.Charmap.Decode(w.Text))
	}
	return all
}

// unknown says that a name means nothing here, and what may have been meant.
func (g *Game) unknown(ref gac.Ref, name string) string {
	message := fmt.Sprintf("there is no %s called %s", kinds[ref].noun, shorten(name))
	if hint := Suggest(name, g.spellings(ref)); hint != "" {
		return message + hint
	}
	for _, other := range namedKinds {
		if _, ok := g.lookup(other, name); ok {
			return fmt.Sprintf("%s, only %s", message, withArticle(kinds[other].noun))
		}
	}
	return message
}

// Word returns the fullest spelling of a verb, noun or adverb that source text can use for it, or "".
func (g *Game) Word(ref gac.Ref, n int) string {
	const mostTries = 16
	best, tries, words := "", 0, g.DB.Vocabulary(kinds[ref].table)
	for i, w := range words {
		if int(w.Number) != n || len(best) > 2 && !strings.HasPrefix(w.Text, best) || len(w.Text) <= len(best) {
			continue
		}
		if tries++; tries > mostTries {
			break
		}
		shadowed := slices.ContainsFunc(words[:i], func(earlier gac.Word) bool { return earlier.Text == w.Text })
		if _, plain := g.plainWord(w.Text); plain && !shadowed && !isSlotName(w.Text) {
			best = w.Text
		}
	}
	return g.Charmap.Decode(best)
}

// plainWord returns a vocabulary entry in UTF-8, and whether that can be written without quotes.
func (g *Game) plainWord(spelling string) (string, bool) {
	text := g.Charmap.Decode(spelling)
	again, err := g.Charmap.EncodeWord(text)
	return text, err == nil && again == spelling && isIdentifier(text)
}

var (
	systemMarkers  = map[int]string{0: "described", 1: "lit place", 2: "has a light", 3: "no final score"}
	systemCounters = map[int]string{0: "score", 126: "turns, low", 127: "turns, high"}
)

// Describe says in a few words what a number refers to: its name, its word or the start of its text.
// It returns "" if there is nothing to say.
func (g *Game) Describe(ref gac.Ref, n int) string {
	if name := g.Names.Name(ref, n); name != "" {
		return name
	}
	switch ref {
	case gac.RefVerb, gac.RefNoun, gac.RefAdverb:
		if word := g.Word(ref, n); word != "" {
			return word
		}
		if synonyms := g.DB.Synonyms(kinds[ref].table, n); synonyms != nil {
			return g.excerpt(synonyms[0])
		}
	case gac.RefMarker:
		return systemMarkers[n]
	case gac.RefCounter:
		return systemCounters[n]
	case gac.RefObject:
		if o := g.DB.Object(n); o != nil {
			return g.excerpt(o.Text)
		}
	case gac.RefMessage:
		if m := g.DB.Message(n); m != nil {
			return g.excerpt(m.Text)
		}
	case gac.RefRoom:
		if r := g.DB.Room(n); r != nil {
			return g.excerpt(r.Text)
		}
		return map[int]string{gac.Nowhere: "nowhere", gac.Carried: "carried"}[n]
	}
	return ""
}

func (g *Game) excerpt(text string) string {
	return `"` + shorten(strings.Join(strings.Fields(g.Charmap.Decode(text)), " ")) + `"`
}

// shorten cuts a text to fit in a message or a comment, and makes it safe to print.
func shorten(text string) string {
	const most = 40
	count := 0
	for i := range text {
		if count++; count > most {
			return files.Printable(strings.TrimRight(text[:i], " ")) + "..."
		}
	}
	return files.Printable(text)
}

func withArticle(noun string) string {
	if strings.ContainsRune("aeiou", rune(noun[0])) {
		return "an " + noun
	}
	return "a " + noun
}
