// Package translation writes a game's texts and words as a PO file, and turns a translated one into a patch.
// docs/languages.md describes both.
package translation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

// The kinds of unit that have no number.
const (
	kindTitle  = "title"
	kindBlurb  = "blurb"
	kindString = "string"
)

// unit is one thing to translate: a text, or all the synonyms of a word.
type unit struct {
	kind string // the keyword of its statement
	key  string // its number, or the key of an engine string
	game.Place
	// text is as the translator sees it. A code that shows nothing is \xNN, and a backslash is doubled.
	text string
}

func (u unit) context() string { return strings.TrimSpace(u.kind + " " + u.key) }

// unitsOf lists all that a game has to translate. Of two records with one number, the engine uses the first.
func unitsOf(g *game.Game) []unit {
	var units []unit
	seen := map[string]bool{}
	add := func(u unit) {
		if strings.TrimSpace(u.text) != "" && !seen[u.context()] {
			units = append(units, u)
		}
		seen[u.context()] = true
	}
	numbered := func(at game.Place, text string) unit {
		return unit{game.Kinds[at.Ref].Noun, fmt.Sprint(at.Number), at, text}
	}
	add(unit{kind: kindTitle, text: g.Title})
	add(unit{kind: kindBlurb, text: g.Blurb})
	texts := g.Texts()
	for _, ref := range []gac.Ref{gac.RefRoom, gac.RefObject, gac.RefMessage} {
		ofKind := slices.DeleteFunc(slices.Clone(texts), func(t game.Text) bool { return t.Ref != ref })
		slices.SortStableFunc(ofKind, func(a, b game.Text) int { return a.Number - b.Number })
		for _, t := range ofKind {
			add(numbered(t.Place, unquote(g.Charmap.Quote(t.Codes))))
		}
	}
	for _, ref := range game.Vocabularies {
		for n := 1; n <= game.Kinds[ref].Highest; n++ {
			var words []string
			for _, word := range g.DB.Synonyms(game.Kinds[ref].Table, n) {
				words = append(words, wordBreaks.Replace(unquote(g.Charmap.QuoteWord(word))))
			}
			add(numbered(game.RecordPlace(ref, n), strings.Join(words, " ")))
		}
	}
	for _, key := range game.StringKeys {
		add(unit{kind: kindString, key: key, text: unquote(g.Charmap.Quote(g.EngineString(key)))})
	}
	return units
}

var (
	// wordBreaks spells out what would divide one word into two.
	wordBreaks = strings.NewReplacer(" ", `\x20`, ",", `\x2C`, "\n", `\x0D\x0A`)
	unescapes  = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, `\n`, "\n")
	escapable  = regexp.MustCompile(`\\\\|\\x[[:xdigit:]]{2}|\r?\n|[\\"\r]`)
	escapes    = map[string]string{`\`: `\\`, `"`: `\"`, "\n": `\n`, "\r\n": `\n`, "\r": `\n`}
)

// unquote turns a text as source writes it into one for the translator.
func unquote(quoted string) string { return unescapes.Replace(quoted[1 : len(quoted)-1]) }

// quote is the reverse. A backslash that starts no escape stands for itself.
func quote(text string) string {
	return `"` + escapable.ReplaceAllStringFunc(text, func(match string) string {
		if escaped, ok := escapes[match]; ok {
			return escaped
		}
		return match
	}) + `"`
}
