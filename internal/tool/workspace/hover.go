package workspace

import (
	"context"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/picturefile"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// Hover explains the word at a place in Markdown, and returns its range. The text is empty if there is nothing to say.
// withImages asks for pictures, as data URLs.
func (w *Workspace) Hover(ctx context.Context, pos game.Pos, withImages bool) (string, syntax.Range) {
	if t, ok := w.targetAt(ctx, pos); ok {
		h := hover{withImages: withImages}
		h.describe(t)
		h.add(w.memoryLeft(ctx, t.source))
		return h.String(), t.Range
	}
	if isTest(pos.File) {
		return "", syntax.Range{}
	}
	return w.explainWord(ctx, pos)
}

// explainWord gives the help for an opcode, a keyword or a drawing command.
func (w *Workspace) explainWord(ctx context.Context, pos game.Pos) (string, syntax.Range) {
	var h hover
	c := w.analysisFor(pos.File)
	if c.err != nil {
		return "", syntax.Range{}
	}
	t, ok := c.tokenAt(pos)
	s := c.statementAt(pos)
	if !ok || s == nil || t.Kind != syntax.Word {
		return "", syntax.Range{}
	}
	if op, where, ok := negatedAt(s, t); ok {
		h.help(negatedHelp[op])
		return h.String(), where
	}
	inCode := slices.ContainsFunc(s.Code, func(line []syntax.Token) bool { return slices.Contains(line, t) })
	if op, isOpcode := source.Opcode(t.Text); isOpcode && inCode {
		h.help(opcodeHelp[op])
	} else if entry, isKeyword := keywordHelp[strings.ToLower(t.Text)]; isKeyword && (t.StartsLine || t == s.Head[0]) {
		h.help(entry)
		h.add(w.memoryLeft(ctx, c))
	} else if entry, isCommand := drawingHelp[strings.ToUpper(t.Text)]; isCommand && s.Keyword == "picture" {
		h.help(entry)
	} else if slices.Contains(s.Head, t) && game.IsIdentifier(t.Text) {
		h.help(keywordHelp[s.Keyword]) // for a word such as budget or weight
	}
	return h.String(), t.Range()
}

// negatedAt finds the <=, >= or <> of which a token is one half.
func negatedAt(s *syntax.Statement, t syntax.Token) (gac.Op, syntax.Range, bool) {
	for _, line := range s.Code {
		for i := range len(line) - 1 {
			pair := line[i : i+2]
			if op, ok := syntax.Negated(pair[0], pair[1]); ok && slices.Contains(pair, t) {
				return op, syntax.Span(pair), true
			}
		}
	}
	return 0, syntax.Range{}, false
}

// memoryLeft says nothing of a patch, or of a game that does not build.
func (w *Workspace) memoryLeft(ctx context.Context, c *compiled) string {
	if c == nil || len(c.Errors) > 0 || c.IsPatch() {
		return ""
	}
	g, err := gamefile.FromSource(ctx, w.env, c.Game, gamefile.Options{})
	if err != nil {
		return ""
	}
	return fmt.Sprintf("Memory: %s used, %d free.", plaintext.Count(g.Size(), "byte"), g.Free())
}

// hover gathers paragraphs of Markdown.
type hover struct {
	paragraphs []string
	withImages bool
}

func (h *hover) String() string { return strings.Join(h.paragraphs, "\n\n") }

func (h *hover) add(paragraph string) {
	if paragraph != "" {
		h.paragraphs = append(h.paragraphs, paragraph)
	}
}

// quote adds lines that are shown as they are, whatever they hold.
func (h *hover) quote(lines ...string) {
	for i, line := range lines {
		lines[i] = plaintext.Printable(line)
	}
	text := strings.Join(lines, "\n")
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	h.add(fence + "text\n" + text + "\n" + fence)
}

func (h *hover) help(entry help) {
	h.quote(entry.form)
	h.add(entry.meaning)
	if entry.trap != "" {
		h.add("**Beware:** " + entry.trap)
	}
}

func numbered(kind gac.Ref, n int) string { return fmt.Sprint(game.Kinds[kind].Noun, " ", n) }

func (h *hover) describe(t target) {
	switch {
	case t.Feature != "":
		h.feature(t)
		return
	case t.LeftOut != "":
		h.add("**" + game.Kinds[t.Kind].Noun + "** `" + t.Name + "`")
		h.add("It belongs to a feature that the game is without.")
		return
	}
	g, n := t.game, t.Number
	heading := "**" + numbered(t.Kind, n) + "**"
	if name := g.Names.Name(t.Kind, n); name != "" {
		heading += " `" + name + "`"
	}
	h.add(heading)
	switch t.Kind {
	case gac.RefMessage:
		if m := g.DB.Message(n); m != nil {
			h.text(g, m.Text)
		}
	case gac.RefObject:
		if o := g.DB.Object(n); o != nil {
			h.text(g, o.Text)
			h.quote("starts in: "+g.Label(gac.RefRoom, int(o.Room), game.BracketNames), fmt.Sprint("weight: ", o.Weight))
		}
	case gac.RefRoom:
		if r := g.DB.Room(n); r != nil {
			h.room(g, r)
		}
	case gac.RefPicture:
		h.picture(g, uint16(n))
	case gac.RefVerb, gac.RefNoun, gac.RefAdverb:
		h.text(g, strings.Join(g.DB.Synonyms(game.Kinds[t.Kind].Table, n), " "))
	case gac.RefMarker, gac.RefCounter:
		if meaning := (&game.Game{}).Describe(t.Kind, n); meaning != "" {
			h.add("The engine uses it: " + meaning + ".")
		}
		if t.source != nil {
			h.users(t.source.MentionsOf(t.Thing))
		}
	}
}

func (h *hover) feature(t target) {
	h.add("**feature** `" + t.Feature + "`")
	if slices.ContainsFunc(t.source.MentionsOf(t.Thing), isUse) {
		h.add("The game is without it.")
	} else {
		h.add("The game has it. `without " + t.Feature + "` would leave it out.")
	}
}

func (h *hover) text(g *game.Game, codes string) {
	if codes != "" {
		h.quote(strings.Split(g.Charmap.Decode(codes), "\n")...)
	}
}

func (h *hover) room(g *game.Game, r *gac.Room) {
	h.text(g, r.Text)
	var exits []string
	for _, exit := range r.Exits {
		exits = append(exits, g.Describe(gac.RefVerb, int(exit.Verb))+" to "+g.Label(gac.RefRoom, int(exit.Room), game.BracketNames))
	}
	if exits != nil {
		h.quote(exits...)
	}
	h.picture(g, r.Picture)
}

func (h *hover) picture(g *game.Game, number uint16) {
	if !h.withImages {
		return
	}
	pictures := picture.NewSet(g.DB.Pictures)
	if !pictures.Has(number) {
		return
	}
	if png, err := new(picturefile.Encoder).PNG(pictures.Image(number)); err == nil {
		h.add(fmt.Sprintf("![picture %d](data:image/png;base64,%s)", number, base64.StdEncoding.EncodeToString(png)))
	}
}

// variableUses says what each opcode does to a marker or a counter.
var variableUses = []struct {
	label string
	ops   []gac.Op
}{
	{"set by", []gac.Op{gac.OpSet, gac.OpCset}},
	{"reset by", []gac.Op{gac.OpReset}},
	{"changed by", []gac.Op{gac.OpIncr, gac.OpDecr}},
	{"tested by", []gac.Op{gac.OpIsSet, gac.OpIsReset, gac.OpIsEqu, gac.OpCtr}},
}

func (h *hover) users(mentions []source.Mention) {
	const maxPlaces = 12
	var lines []string
	for _, use := range variableUses {
		var places []string
		for _, m := range mentions {
			if slices.Contains(use.ops, m.By) {
				places = append(places, fmt.Sprintf("%s:%d", filepath.Base(m.Start.File), m.Start.Line))
			}
		}
		places = slices.Compact(places)
		if len(places) > maxPlaces {
			places = append(places[:maxPlaces], fmt.Sprintf("and %d more", len(places)-maxPlaces))
		}
		if places != nil {
			lines = append(lines, use.label+": "+strings.Join(places, ", "))
		}
	}
	if lines == nil {
		h.add("No condition names it.")
		return
	}
	h.quote(lines...)
}
