package source

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// Thing is whatever a name can stand for.
type Thing struct {
	// Kind is gac.RefNumber for a constant.
	Kind   gac.Ref
	Number int
	// Constant is a constant's name in lower case, since two constants with one value are not the same thing.
	Constant string
	// Feature is a feature's name in lower case. Its Kind is gac.RefNone.
	Feature string
	// LeftOut is the name of a thing that a feature declares, if the game is without that feature. It has no number.
	LeftOut string
}

// Mention is a place where source text defines or uses a thing.
type Mention struct {
	syntax.Range
	Thing
	// Name is as it is written, or "" for a number or a text.
	Name    string
	Defines bool
	// By is the opcode that takes it, or gac.OpNop outside conditions.
	By gac.Op
}

// Link is a place where source text names a file.
type Link struct {
	syntax.Range
	Path string
}

// Index holds the syntax of a source, and its names with their uses.
type Index struct {
	Files    map[string]*syntax.File
	Mentions []Mention
	Links    []Link
}

// MentionAt returns the mention that holds a place, or ends at it.
func (x *Index) MentionAt(pos game.Pos) (Mention, bool) {
	i := slices.IndexFunc(x.Mentions, func(m Mention) bool { return m.Contains(pos) })
	if i < 0 {
		return Mention{}, false
	}
	return x.Mentions[i], true
}

// MentionsOf returns every mention of a thing.
func (x *Index) MentionsOf(thing Thing) (all []Mention) {
	for _, m := range x.Mentions {
		if m.Thing == thing {
			all = append(all, m)
		}
	}
	return all
}

// The methods below do nothing to a nil Index, which is what a plain build has.

func (x *Index) addFile(file *syntax.File) {
	if x != nil {
		x.Files[file.Name] = file
	}
}

func (x *Index) addLink(t syntax.Token, path string) {
	if x != nil {
		x.Links = append(x.Links, Link{t.Range(), path})
	}
}

// use notes a name, a number or a text that refers to a thing.
func (x *Index) use(t syntax.Token, thing Thing) {
	if x != nil {
		x.Mentions = append(x.Mentions, mentionOf(t, thing))
	}
}

// define notes a name, a number or a text that declares a thing.
func (x *Index) define(t syntax.Token, thing Thing) {
	if x != nil {
		m := mentionOf(t, thing)
		m.Defines = true
		x.Mentions = append(x.Mentions, m)
	}
}

// defineUnnamed notes the keyword of a statement that gives its thing neither a name nor a number of its own.
func (x *Index) defineUnnamed(keyword syntax.Token, thing Thing) {
	if x != nil {
		x.Mentions = append(x.Mentions, Mention{Range: keyword.Range(), Thing: thing, Defines: true})
	}
}

func mentionOf(t syntax.Token, thing Thing) Mention {
	m := Mention{Range: t.Range(), Thing: thing}
	if t.Kind == syntax.Word && !t.IsNumber() {
		m.Name = t.Text
		if kind, name := splitQualified(t.Text); kind != gac.RefNone {
			m.Name = name
			m.Start.Column = m.End.Column - utf8.RuneCountInString(name)
		}
	}
	return m
}

func (x *Index) count() int {
	if x == nil {
		return 0
	}
	return len(x.Mentions)
}

// takenBy gives an opcode the mentions, from some count on, that no inner opcode has taken.
func (x *Index) takenBy(op gac.Op, from int) {
	for i := x.count() - 1; i >= from && x.Mentions[i].By == gac.OpNop; i-- {
		x.Mentions[i].By = op
	}
}

// Constant returns the thing that a constant is.
func Constant(name string, value int) Thing {
	return Thing{Kind: gac.RefNumber, Number: value, Constant: strings.ToLower(name)}
}

// splitQualified splits a name such as object.lamp into its kind and its name. Any other has gac.RefNone.
func splitQualified(text string) (gac.Ref, string) {
	if prefix, name, dotted := strings.Cut(text, "."); dotted {
		return game.KindCalled(prefix), name
	}
	return gac.RefNone, text
}
