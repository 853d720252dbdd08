package game

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Brackets says when Label puts brackets round what a number stands for.
type Brackets uint8

// The choices.
const (
	NoBrackets    Brackets = iota // room 3 cave
	BracketAlways                 // room 3 (cave), room 4 ("A hall")
	BracketNames                  // room 3 (cave), room 4 "A hall"
)

// Label gives a number with its kind and, if there is anything to say, what it stands for.
func (g *Game) Label(ref gac.Ref, n int, brackets Brackets) string {
	words := g.Describe(ref, n)
	quoted := strings.HasPrefix(words, `"`)
	switch {
	case words == "":
		return fmt.Sprintf("%v %d", ref, n)
	case brackets == BracketAlways, brackets == BracketNames && !quoted:
		return fmt.Sprintf("%v %d (%s)", ref, n, words)
	}
	return fmt.Sprintf("%v %d %s", ref, n, words)
}

// Numbered gives "marker 5", or "marker 5 (door_open)" if the source names it.
func (g *Game) Numbered(ref gac.Ref, n int) string {
	if name := g.Names.Name(ref, n); name != "" {
		return fmt.Sprintf("%v %d (%s)", ref, n, name)
	}
	return fmt.Sprintf("%v %d", ref, n)
}

var (
	systemMarkers = map[int]string{
		gac.MarkerDescribed:    "described",
		gac.MarkerLitPlace:     "lit place",
		gac.MarkerHasLight:     "has a light",
		gac.MarkerNoFinalScore: "no final score",
	}
	systemCounters = map[int]string{
		gac.CounterScore:     "score",
		gac.CounterTurnsLow:  "turns, low",
		gac.CounterTurnsHigh: "turns, high",
	}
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
		if synonyms := g.DB.Synonyms(Kinds[ref].Table, n); synonyms != nil {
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
		return specialRoomName(n)
	}
	return ""
}

func (g *Game) excerpt(text string) string {
	return `"` + Shorten(plaintext.OneLine(g.Charmap.Decode(text))) + `"`
}

// Shorten cuts a text to fit in a message or a comment, and makes it safe to print.
func Shorten(text string) string {
	const longest = 40
	count := 0
	for i := range text {
		count++
		if count > longest {
			return plaintext.Printable(strings.TrimRight(text[:i], " ")) + "..."
		}
	}
	return plaintext.Printable(text)
}

// WithArticle puts a or an before a noun.
func WithArticle(noun string) string {
	if strings.ContainsRune("aeiou", rune(noun[0])) {
		return "an " + noun
	}
	return "a " + noun
}
