package source

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// directions are the verbs that an exit may use with no declaration, each with its short form.
var directions = [][2]string{
	{"NORTH", "N"}, {"SOUTH", "S"}, {"EAST", "E"}, {"WEST", "W"}, {"UP", "U"}, {"DOWN", "D"},
	{"NORTHEAST", "NE"}, {"NORTHWEST", "NW"}, {"SOUTHEAST", "SE"}, {"SOUTHWEST", "SW"},
}

// direction returns both forms of the direction that a token names.
func direction(t syntax.Token) ([2]string, bool) {
	for _, forms := range directions {
		if t.Is(forms[0]) || t.Is(forms[1]) {
			return forms, true
		}
	}
	return [2]string{}, false
}

// impliedVerbs adds a declaration for each direction that an exit uses and no verb spells, and returns those.
func (c *compiler) impliedVerbs() (implied []*statement) {
	var firstUses []syntax.Token
	used := map[[2]string]bool{}
	for _, s := range c.statements {
		s.eachExitVerb(func(t syntax.Token) {
			if forms, ok := direction(t); ok && !used[forms] {
				used[forms] = true
				firstUses = append(firstUses, t)
			}
		})
	}
	for _, t := range firstUses {
		forms, _ := direction(t)
		if _, constant := c.game.Names.Number(gac.RefNumber, t.Text); constant || c.spellsVerb(forms[:]) {
			continue
		}
		s := &statement{Statement: &syntax.Statement{Keyword: "verb", Head: []syntax.Token{t}}, ref: gac.RefVerb, defines: true, implied: true}
		s.rest = c.after(s.Head)
		for _, form := range forms {
			s.words = append(s.words, word{Word: gac.Word{Text: form}, token: t})
		}
		implied = append(implied, s)
		if c.patching {
			c.warnAt(t.Pos(), "the game has no verb %s, so it is added", strings.Join(forms[:], " or "))
		}
	}
	c.statements = append(c.statements, implied...)
	return implied
}

// spellsVerb reports whether the game or the source has a verb with one of some spellings.
func (c *compiler) spellsVerb(spellings []string) bool {
	return slices.ContainsFunc(c.game.DB.Verbs, func(w gac.Word) bool { return slices.Contains(spellings, w.Text) }) ||
		slices.ContainsFunc(c.statements, func(s *statement) bool {
			matches := func(w word) bool { return slices.Contains(spellings, w.Text) }
			return s.ref == gac.RefVerb && slices.ContainsFunc(s.words, matches)
		})
}

// eachExitVerb visits the first of each pair on a statement's exit lines.
func (s *statement) eachExitVerb(visit func(syntax.Token)) {
	for _, l := range s.Body {
		verb := true
		for i := 1; i < len(l) && l[0].Is("exit"); i++ {
			if l[i].Is(",") {
				continue
			}
			if verb {
				visit(l[i])
			}
			verb = !verb
		}
	}
}

// exitVerb reads the verb of an exit. Either form of a direction stands for the other.
func (c *cursor) exitVerb() int {
	if _, known := c.named(gac.RefVerb, c.peek().Text); !known {
		forms, _ := direction(c.peek())
		for _, form := range forms {
			if n, ok := c.wordNumbers[gac.RefVerb][form]; ok {
				c.index.use(c.next(), Thing{Kind: gac.RefVerb, Number: n})
				return n
			}
		}
	}
	return c.reference(gac.RefVerb, 1)
}
