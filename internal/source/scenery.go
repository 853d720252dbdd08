package source

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/expand"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// scenery is what the scenery lines of the rooms say.
type scenery struct {
	things   []expand.Scenery
	first    game.Pos
	newNouns map[game.Pos]bool // the words that such a line declares
}

// sceneryLines returns the scenery lines of a room.
func (s *statement) sceneryLines() (lines [][]syntax.Token) {
	for _, l := range s.Body {
		if s.Keyword == "room" && l[0].Is("scenery") {
			lines = append(lines, l)
		}
	}
	return lines
}

// declareSceneryNouns adds a noun for the words of each scenery line that are not nouns already.
func (c *compiler) declareSceneryNouns() {
	if !slices.ContainsFunc(c.statements, func(s *statement) bool { return s.sceneryLines() != nil }) {
		return
	}
	known := map[string]bool{}
	isNew := func(t syntax.Token) bool {
		spelling, _ := c.game.Charmap.EncodeWord(t.Text)
		was := known[spelling]
		known[spelling] = true
		return !was
	}
	for _, s := range c.statements {
		for _, t := range s.nounTokens() {
			isNew(t)
		}
	}
	c.scenery.newNouns = map[game.Pos]bool{}
	var statements []*statement
	for _, s := range c.statements {
		statements = append(statements, s)
		for _, line := range s.sceneryLines() {
			head := []syntax.Token{line[0]}
			for _, t := range line[1:] {
				if t.Kind == syntax.Word && game.IsIdentifier(t.Text) && isNew(t) {
					head = append(head, t)
					c.scenery.newNouns[t.Pos()] = true
				}
			}
			if len(head) > 1 {
				statements = append(statements, &statement{Statement: &syntax.Statement{Keyword: "noun", Head: head}})
			}
		}
	}
	c.statements = statements
}

// nounTokens returns the words that a noun or an object declares.
func (s *statement) nounTokens() []syntax.Token {
	if s.Keyword == "noun" {
		return s.Head[1:]
	}
	if from, to, ok := findNouns(s.Head); ok && s.Keyword == "object" {
		return s.Head[from+1 : to]
	}
	return nil
}

// addScenery reads the scenery lines of a room.
func (c *compiler) addScenery(s *statement) {
	for _, line := range s.sceneryLines() {
		args := c.after(line)
		thing := expand.Scenery{Room: uint16(s.number)}
		for ok := true; ok; ok = args.more() && args.peek().Kind != syntax.Text {
			if noun := args.sceneryNoun(); !slices.Contains(thing.Nouns, noun) {
				thing.Nouns = append(thing.Nouns, noun)
			}
			args.accept(",")
		}
		if args.more() {
			thing.Message = args.inlineMessage()
		}
		if c.patching {
			args.fail(line[0], "a patch cannot add scenery: write a condition, or change the game's source")
		}
		if args.finish() {
			if c.scenery.things == nil {
				c.scenery.first = line[0].Pos()
			}
			c.scenery.things = append(c.scenery.things, thing)
		}
	}
}

func (c *cursor) sceneryNoun() int {
	t := c.peek()
	if t.Kind != syntax.Word || !game.IsIdentifier(t.Text) {
		c.expected("a word of letters and digits", t)
		return 0
	}
	n, _ := c.lookupPlain(gac.RefNoun, c.next().Text)
	if !c.scenery.newNouns[t.Pos()] {
		c.index.use(t, Thing{Kind: gac.RefNoun, Number: n})
	}
	return n
}
