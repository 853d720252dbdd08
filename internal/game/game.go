// Package game holds a game with its names, font and character map, and puts its numbers and bytecode into words.
// It knows nothing of the compiler or the Spectrum.
package game

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Sizes in bytes.
const (
	FontSize   = gac.FontSize // the glyphs of codes 32 to 127
	ScreenSize = memmap.ScreenSize
)

// Game is a database with all else that source text can say about it. Only DB is required.
type Game struct {
	DB    *gac.Database
	Name  string // of the file that it came from
	Title string
	Metadata
	Names   Names
	Regions []Region
	Charmap Charmap
	Font    []byte            // FontSize bytes, or nil for the ROM's
	Screen  []byte            // a loading screen of ScreenSize bytes, or nil
	Strings map[string]string // replaced engine strings, in Spectrum codes
	// Import is nil unless the game was written for another computer.
	Import *Import

	Files    []string // every file that was read to make it
	Warnings []Diagnostic
	// Numbers is the new text of the source's numbers file, if the compiler chose numbers that it does not yet hold.
	Numbers string
	// Tracings has the pictures that come from images.
	Tracings []Tracing
	// Traced has the new text of the traced file of each source or patch, by name, that has pictures which it lacks.
	Traced map[string]string

	// Places says where each part stands in the source. It is nil unless the game was compiled from one.
	Places *Places
	// Wordings holds each condition that a source or a patch gave, for [Game.Quote]. It is replaced and never changed.
	Wordings map[gac.ConditionID]Wording
	// Expansions gives the cost of the source's expand statements.
	Expansions []Expansion
}

// Expansion is what one expand statement has added to a game's conditions.
type Expansion struct {
	Name              string
	Conditions, Bytes int
}

// Tracing describes a picture that was traced from an image.
type Tracing struct {
	// Pictures has its number, and then those of the pictures that hold any commands that it cannot.
	Pictures []uint16
	Image    string
	// Size and Budget are in bytes, and Likeness is a percentage.
	Size, Budget, Likeness int
}

// Region is a named group of rooms, for maps.
type Region struct {
	Name  string
	Rooms []uint16
}

// Clone returns a copy that can be changed freely. It keeps no warnings or source positions.
func (g *Game) Clone() *Game {
	c := &Game{
		DB: g.DB.Clone(), Name: g.Name, Title: g.Title, Metadata: g.Metadata, Import: g.Import, Wordings: g.Wordings,
		Names: g.Names.Clone(), Charmap: g.Charmap,
		Font: slices.Clone(g.Font), Screen: slices.Clone(g.Screen), Strings: maps.Clone(g.Strings), Files: slices.Clone(g.Files),
		Tracings: slices.Clone(g.Tracings), Traced: maps.Clone(g.Traced), Expansions: slices.Clone(g.Expansions),
	}
	for _, r := range g.Regions {
		c.Regions = append(c.Regions, Region{r.Name, slices.Clone(r.Rooms)})
	}
	return c
}

// Text is what a record prints.
type Text struct {
	Place
	Codes string
}

// Texts lists the text of each room, object and message, in stored order.
func (g *Game) Texts() (all []Text) {
	for _, r := range g.DB.Rooms {
		all = append(all, Text{RecordPlace(gac.RefRoom, int(r.Number)), r.Text})
	}
	for _, o := range g.DB.Objects {
		all = append(all, Text{RecordPlace(gac.RefObject, int(o.Number)), o.Text})
	}
	for _, m := range g.DB.Messages {
		all = append(all, Text{RecordPlace(gac.RefMessage, int(m.Number)), m.Text})
	}
	return all
}

// Resolve reads a number, a name or a word of the vocabulary.
func (g *Game) Resolve(ref gac.Ref, text string) (int, error) {
	if text == "" || IsDigit(text[0]) {
		return plaintext.Number(text, 0, Kinds[ref].Highest)
	}
	if n, ok := g.Lookup(ref, text); ok {
		return n, nil
	}
	return 0, errors.New(g.Unknown(ref, text))
}

// Lookup finds the number of a name, or of a word of the vocabulary.
func (g *Game) Lookup(ref gac.Ref, name string) (int, bool) {
	if IsVocabulary(ref) {
		if spelling, err := g.Charmap.EncodeWord(name); err == nil {
			for _, w := range g.DB.Vocabulary(Kinds[ref].Table) {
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

// specialRoomName returns the key of a number in specialRooms, or "".
func specialRoomName(n int) string {
	for name, special := range specialRooms {
		if n == special {
			return name
		}
	}
	return ""
}

// Spellings lists the names or the words of one kind.
func (g *Game) Spellings(ref gac.Ref) []string {
	if !IsVocabulary(ref) {
		return g.Names.All(ref)
	}
	var all []string
	for _, w := range g.DB.Vocabulary(Kinds[ref].Table) {
		all = append(all, g.Charmap.Decode(w.Text))
	}
	return all
}

// Unknown says that a name means nothing here, and what may have been meant.
func (g *Game) Unknown(ref gac.Ref, name string) string {
	message := fmt.Sprintf("there is no %s called %s", Kinds[ref].Noun, Shorten(name))
	if hint := Suggest(name, g.Spellings(ref)); hint != "" {
		return message + hint
	}
	for _, other := range NamedKinds {
		if _, ok := g.Lookup(other, name); ok {
			return fmt.Sprintf("%s, only %s", message, WithArticle(Kinds[other].Noun))
		}
	}
	return message
}

// Word returns the fullest spelling of a verb, noun or adverb that source text can use for it, or "".
func (g *Game) Word(ref gac.Ref, n int) string {
	const maxTries = 16
	words := g.DB.Vocabulary(Kinds[ref].Table)
	best := ""
	tries := 0
	for i, w := range words {
		if int(w.Number) != n || len(best) > 2 && !strings.HasPrefix(w.Text, best) || len(w.Text) <= len(best) {
			continue
		}
		tries++
		if tries > maxTries {
			break
		}
		shadowed := slices.ContainsFunc(words[:i], func(earlier gac.Word) bool { return earlier.Text == w.Text })
		if _, plain := g.PlainWord(w.Text); plain && !shadowed && !IsSlotName(w.Text) {
			best = w.Text
		}
	}
	return g.Charmap.Decode(best)
}

// PlainWord returns a vocabulary entry in UTF-8, and whether that can be written without quotes.
func (g *Game) PlainWord(spelling string) (string, bool) {
	text := g.Charmap.Decode(spelling)
	again, err := g.Charmap.EncodeWord(text)
	return text, err == nil && again == spelling && IsIdentifier(text)
}
