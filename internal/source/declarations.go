package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// splitLists makes a statement of each name in a line such as "marker open lit".
func (c *compiler) splitLists() {
	for _, s := range c.statements {
		if (s.Keyword == "marker" || s.Keyword == "counter") && len(s.Head) > 2 && !s.Head[1].IsNumber() {
			for _, name := range s.Head[2:] {
				c.statements = append(c.statements, &statement{Statement: &syntax.Statement{Keyword: s.Keyword, Head: []syntax.Token{s.Head[0], name}}})
			}
			s.Statement = &syntax.Statement{Keyword: s.Keyword, Head: s.Head[:2]}
		}
	}
}

// subject reads the number and the name that follow a keyword, and reports whether the number is settled.
func (c *compiler) subject(s *statement) bool {
	args := c.after(s.Head)
	k := game.Kinds[s.ref]
	s.rest = args
	numbered := args.peek().IsNumber()
	if numbered {
		s.number = args.number(game.WithArticle(k.Noun), k.Lowest, k.Highest)
	}
	switch t := args.peek(); {
	case game.IsVocabulary(s.ref):
		if prefix, _, dotted := strings.Cut(t.Text, "."); !numbered && dotted && game.KindCalled(prefix) != gac.RefNone {
			s.name = args.next()
		}
		s.words = args.words()
	case !numbered && t.Kind != syntax.Word:
		args.expected("a number or a name", t)
	case !numbered, t.Kind == syntax.Word && !slices.ContainsFunc(attributes, t.Is) && !t.WronglyQuoted() &&
		(s.ref != gac.RefPicture || !args.atFrom()):
		s.name = args.next()
		if args.peek().Is("-") && args.peek().Glued {
			args.fail(args.peek(), "a name cannot hold a hyphen: use an underscore")
		}
	}
	s.defines = args.peek().Kind == syntax.Text || s.ref != gac.RefRoom && s.ref != gac.RefObject
	if k.Lowest == 0 {
		args.finish()
	}
	if numbered && !args.failed {
		c.assignNumber(s, s.number)
	}
	return numbered || args.failed
}

func (c *compiler) addName(args *cursor, ref gac.Ref, name syntax.Token, n int) {
	old, known := c.game.Names.Number(ref, name.Text)
	switch {
	case name.Kind != syntax.Word || !game.IsIdentifier(name.Text) || len(name.Text) > game.MaxName:
		args.expected(fmt.Sprintf("a name of up to %d letters, digits and underscores", game.MaxName), name)
	case IsReserved(name.Text):
		args.fail(name, "%v cannot be a name, because the language uses that word", name)
	case known && old != n:
		args.fail(name, "%v already stands for %s %d", name, game.Kinds[ref].Noun, old)
	default:
		c.game.Names.Add(ref, name.Text, n)
		thing := Thing{Kind: ref, Number: n}
		if ref == gac.RefNumber {
			thing = Constant(name.Text, n)
		}
		c.index.define(name, thing)
	}
}

func (c *compiler) constant(s *statement) {
	args := c.after(s.Head)
	name := args.next()
	args.accept("=")
	if n := args.number("a constant", 0, gac.MaxConstant); args.finish() {
		c.addName(args, gac.RefNumber, name, n)
	}
}

// name handles "name room 5 cave", which names a thing without redefining it.
func (c *compiler) name(s *statement) {
	args := c.after(s.Head)
	ref := game.KindCalled(args.next().Text)
	if ref == gac.RefNone || game.IsVocabulary(ref) {
		args.expected("room, object, message, picture, marker or counter", args.last)
		return
	}
	n := args.number(game.WithArticle(game.Kinds[ref].Noun), game.Kinds[ref].Lowest, game.Kinds[ref].Highest)
	if name := args.next(); args.finish() {
		c.addName(args, ref, name, n)
		c.taken[ref][n] = true
	}
}

// IsReserved reports whether a word could not be told from the language's own if it were a name.
func IsReserved(word string) bool {
	if op, ok := gac.LookupOp(word); ok {
		return op == gac.OpIf || op == gac.OpEnd || op.Info().Form == gac.Infix || op.Info().Result != gac.RefNone
	}
	switch strings.ToLower(word) {
	case "push", "stack", "bytes", "do", "picture", "weight", "nouns":
		return true
	}
	return false
}
