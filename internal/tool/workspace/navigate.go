package workspace

import (
	"cmp"
	"context"
	"slices"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// target is the mention under the cursor.
type target struct {
	source.Mention
	game *game.Game
	// source is nil for a test of a game that is not source text.
	source *compiled
}

func (w *Workspace) targetAt(ctx context.Context, pos game.Pos) (target, bool) {
	if isTest(pos.File) {
		return w.targetInTest(ctx, pos)
	}
	c := w.analysisFor(pos.File)
	if c.err != nil {
		return target{}, false
	}
	c.IndexLeftOut()
	m, ok := c.MentionAt(pos)
	return target{m, c.Game, c}, ok
}

func (w *Workspace) targetInTest(ctx context.Context, pos game.Pos) (target, bool) {
	f := w.testFile(pos.File)
	line := f.lineAt(pos.Line)
	if line == nil {
		return target{}, false
	}
	g := w.gameOf(ctx, line).game
	if g == nil {
		return target{}, false
	}
	mentions := f.mentions(line, g)
	i := slices.IndexFunc(mentions, func(m source.Mention) bool { return m.Contains(pos) })
	if i < 0 {
		return target{}, false
	}
	c := w.sourceOf(line)
	if c != nil {
		c.IndexLeftOut()
	}
	return target{mentions[i], g, c}, true
}

// Definition returns where the thing or the file that is named at a place is defined.
func (w *Workspace) Definition(ctx context.Context, pos game.Pos) []syntax.Range {
	if path := w.pathAt(pos); path != "" {
		return []syntax.Range{startOf(path)}
	}
	t, ok := w.targetAt(ctx, pos)
	if !ok || t.source == nil {
		return nil
	}
	all := slices.DeleteFunc(t.source.MentionsOf(t.Thing), isUse)
	// Of a word's synonyms, or a record's number and name, go to the one that was written here.
	if same := t.source.spelt(t.Name, all); len(same) > 0 {
		all = same
	}
	return rangesOf(onePerLine(all))
}

// pathAt returns the existing file that is named at a place, or "".
func (w *Workspace) pathAt(pos game.Pos) (path string) {
	if isTest(pos.File) {
		if line := w.testFile(pos.File).lineAt(pos.Line); line != nil {
			path = line.Path
		}
	} else if c := w.analysisFor(pos.File); c.err == nil {
		if i := slices.IndexFunc(c.Links, func(l source.Link) bool { return l.Contains(pos) }); i >= 0 {
			path = c.Links[i].Path
		}
	}
	if _, err := w.overlay.Stat(path); err != nil {
		return ""
	}
	return path
}

// References returns each use of the thing at a place, in its game and the game's tests.
func (w *Workspace) References(ctx context.Context, pos game.Pos, withDefinitions bool) []syntax.Range {
	t, ok := w.targetAt(ctx, pos)
	if !ok || t.source == nil {
		return nil
	}
	var definitions, uses []source.Mention
	for _, m := range t.source.MentionsOf(t.Thing) {
		if !m.Defines {
			uses = append(uses, m)
		} else if withDefinitions {
			definitions = append(definitions, m)
		}
	}
	return rangesOf(slices.Concat(onePerLine(definitions), inOrder(uses), w.testMentions(t.source, t.Thing)))
}

func isDefinition(m source.Mention) bool { return m.Defines }
func isUse(m source.Mention) bool        { return !m.Defines }

// spelt returns the mentions that use one name, and not a synonym or a number.
func (c *compiled) spelt(name string, mentions []source.Mention) []source.Mention {
	return slices.DeleteFunc(slices.Clone(mentions), func(m source.Mention) bool { return !c.SameName(m.Kind, m.Name, name) })
}

// inOrder returns some mentions by file and place.
func inOrder(mentions []source.Mention) []source.Mention {
	return slices.SortedStableFunc(slices.Values(mentions), func(a, b source.Mention) int {
		return cmp.Or(cmp.Compare(a.Start.File, b.Start.File), a.Start.Line-b.Start.Line, a.Start.Column-b.Start.Column)
	})
}

// onePerLine drops a definition's number where its name is on the same line.
func onePerLine(definitions []source.Mention) []source.Mention {
	return slices.DeleteFunc(slices.Clone(definitions), func(m source.Mention) bool {
		return m.Name == "" && slices.ContainsFunc(definitions, func(other source.Mention) bool {
			return other.Name != "" && other.Start.File == m.Start.File && other.Start.Line == m.Start.Line
		})
	})
}

func rangesOf(mentions []source.Mention) []syntax.Range {
	ranges := make([]syntax.Range, len(mentions))
	for i, m := range mentions {
		ranges[i] = m.Range
	}
	return ranges
}
