package source

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
)

// directions are the verbs that an exit may use with no declaration, each with its short form.
var directions = [][2]string{
	{"NORTH", "N"}, {"SOUTH", "S"}, {"EAST", "E"}, {"WEST", "W"}, {"UP", "U"}, {"DOWN", "D"},
	{"NORTHEAST", "NE"}, {"NORTHWEST", "NW"}, {"SOUTHEAST", "SE"}, {"SOUTHWEST", "SW"},
}

// direction returns both forms of the direction that a token names.
func direction(t token) ([2]string, bool) {
	for _, forms := range directions {
		if t.is(forms[0]) || t.is(forms[1]) {
			return forms, true
		}
	}
	return [2]string{}, false
}

// impliedVerbs adds a declaration for each direction that an exit uses and no verb spells, and returns those.
func (c *compiler) impliedVerbs() (implied []*statement) {
	known := map[string]bool{}
	for _, w := range c.game.DB.Verbs {
		known[w.Text] = true
	}
	var used []token
	for _, s := range c.statements {
		if s.ref == gac.RefVerb {
			each(s.words, func(w word) { known[w.Text] = true })
		}
		used = append(used, s.exitVerbs()...)
	}
	for _, t := range used {
		forms, ok := direction(t)
		if _, constant := c.game.Names.Number(gac.RefNumber, t.text); !ok || constant || known[forms[0]] || known[forms[1]] {
			continue
		}
		known[forms[0]] = true
		s := &statement{keyword: "verb", ref: gac.RefVerb, head: []token{t}, defines: true, implied: true}
		s.rest = c.after(s.head)
		for _, form := range forms {
			s.words = append(s.words, word{gac.Word{Text: form}, t.pos()})
		}
		if implied = append(implied, s); c.patching {
			c.warnAt(t.pos(), "the game has no verb %s, so it is added", strings.Join(forms[:], " or "))
		}
	}
	c.statements = append(c.statements, implied...)
	return implied
}

// exitVerbs returns the first of each pair on a statement's exit lines.
func (s *statement) exitVerbs() (verbs []token) {
	for _, l := range s.body {
		if l.tokens[0].is("exit") {
			pairs := slices.DeleteFunc(slices.Clone(l.tokens[1:]), func(t token) bool { return t.is(",") })
			for pair := range slices.Chunk(pairs, 2) {
				verbs = append(verbs, pair[0])
			}
		}
	}
	return verbs
}

// exitVerb reads the verb of an exit. Either form of a direction stands for the other.
func (c *cursor) exitVerb() int {
	if _, known := c.named(gac.RefVerb, c.peek().text); !known {
		forms, _ := direction(c.peek())
		for _, form := range forms {
			if n, ok := c.wordNumbers[gac.RefVerb][form]; ok {
				c.next()
				return n
			}
		}
	}
	return c.reference(gac.RefVerb, 1)
}
