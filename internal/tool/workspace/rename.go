package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// NameAt returns the name at a place and its range, or says why it cannot be renamed.
func (w *Workspace) NameAt(ctx context.Context, pos game.Pos) (string, syntax.Range, error) {
	t, err := w.renameTarget(ctx, pos)
	return t.Name, t.Range, err
}

func (w *Workspace) renameTarget(ctx context.Context, pos game.Pos) (target, error) {
	t, ok := w.targetAt(ctx, pos)
	if !ok || t.Name == "" {
		return t, errors.New("there is no name here to rename")
	}
	if t.source == nil || !slices.ContainsFunc(t.source.spelt(t.Name, t.source.MentionsOf(t.Thing)), isDefinition) {
		return t, fmt.Errorf("%s is not declared in the source, so it cannot be renamed", game.Shorten(t.Name))
	}
	return t, nil
}

// renamed is a thing in one game.
type renamed struct {
	*compiled
	source.Thing
}

// Rename returns the edits, by file, that give the thing at a place a new name. They reach every game that shares
// a file with it, their tests, and their numbers files. It refuses a name that would change what any game does.
func (w *Workspace) Rename(ctx context.Context, pos game.Pos, name string) (map[string][]Edit, error) {
	w.Refresh()
	t, err := w.renameTarget(ctx, pos)
	if err != nil {
		return nil, err
	}
	if !game.IsIdentifier(name) {
		return nil, errors.New("a name has only letters, digits and underscores, and does not start with a digit")
	}
	if !game.IsVocabulary(t.Kind) && t.Feature == "" && source.IsReserved(name) {
		return nil, fmt.Errorf("%s cannot be a name, because the language uses that word", name)
	}
	things, mentions := w.sharedBy(renamed{t.source, t.Thing}, t.Name)
	edits := map[string][]Edit{}
	for _, m := range mentions {
		edits[m.Start.File] = append(edits[m.Start.File], Edit{m.Range, inCaseOf(m, name)})
	}
	texts := map[string]string{}
	for path, changes := range edits {
		if other := w.otherName(path); other != "" {
			return nil, fmt.Errorf("%s is also included as %s, and a rename follows only one name of a file", path, other)
		}
		text, err := w.text(path)
		if err != nil {
			return nil, err
		}
		texts[path] = applyInLines(text, changes)
	}
	for _, r := range things {
		path := source.NumbersPath(r.main)
		// With no numbers file, numbers follow the order of the statements, which stays as it is.
		if old, err := w.text(path); err == nil && r.HasChosenNumber(r.Thing) {
			texts[path] = r.NumbersAfterRename(r.Thing, t.Name, name)
			edits[path] = []Edit{{wholeFile(path, old), texts[path]}}
		}
	}
	edited := w.overlay.with(texts)
	for _, r := range things {
		if err := r.verify(analyze(edited, r.main), t.Name, name); err != nil {
			return nil, err
		}
	}
	return edits, nil
}

// inCaseOf keeps a command that a test types in lower case, if it was.
func inCaseOf(m source.Mention, name string) string {
	if isTest(m.Start.File) && game.IsVocabulary(m.Kind) && m.Name == strings.ToLower(m.Name) {
		return strings.ToLower(name)
	}
	return name
}

// sharedBy follows a name through the files that games share. It returns what the name is in each game, and all its mentions.
func (w *Workspace) sharedBy(first renamed, name string) ([]renamed, []source.Mention) {
	things := []renamed{first}
	var all []source.Mention
	seen := map[syntax.Range]bool{}
	followed := map[string]bool{}
	for i := 0; i < len(things); i++ {
		r := things[i]
		mentions := append(r.MentionsOf(r.Thing), w.testMentions(r.compiled, r.Thing)...)
		for _, m := range r.spelt(name, mentions) {
			if !seen[m.Range] {
				seen[m.Range] = true
				all = append(all, m)
			}
			if !followed[m.Start.File] && !isTest(m.Start.File) {
				followed[m.Start.File] = true
				things = w.addSharers(things, m)
			}
		}
	}
	return things, all
}

// addSharers adds what a mention stands for in each other game that includes its file.
func (w *Workspace) addSharers(things []renamed, m source.Mention) []renamed {
	for _, main := range w.gamesWith(m.Start.File) {
		c := w.compile(main)
		if c.err != nil || slices.ContainsFunc(things, func(r renamed) bool { return r.main == main }) {
			continue
		}
		c.IndexLeftOut()
		if there, ok := c.MentionAt(m.Start); ok {
			things = append(things, renamed{c, there.Thing})
		}
	}
	return things
}

// verify compares the game with what it would be after the renaming.
func (r renamed) verify(after *compiled, oldName, newName string) error {
	if after.err != nil {
		return after.err
	}
	if t, ok := r.Unexplained(oldName); ok {
		return fmt.Errorf("%v: an error hides what %v means here: mend that first", t.Pos(), t)
	}
	if n, taken := r.Game.Lookup(r.Kind, newName); taken && r.Feature == "" && !r.SameName(r.Kind, oldName, newName) {
		return fmt.Errorf("%s already stands for %s %d", game.Shorten(newName), game.Kinds[r.Kind].Noun, n)
	}
	for _, m := range r.Mentions {
		if m.Defines && m.Kind == r.Kind && m.Thing != r.Thing && r.SameName(m.Kind, m.Name, newName) {
			return fmt.Errorf("%s is already declared at %v", game.Shorten(newName), m.Start)
		}
	}
	if len(after.Errors) > len(r.Errors) {
		isNew := func(p syntax.Problem) bool {
			return !slices.ContainsFunc(r.Errors, func(old syntax.Problem) bool { return old.Message == p.Message })
		}
		first := after.Errors[max(slices.IndexFunc(after.Errors, isNew), 0)]
		return fmt.Errorf("that name would cause an error: %v", first.Diagnostic)
	}
	after.IndexLeftOut()
	now := inOrder(after.Mentions)
	for i, m := range inOrder(r.Mentions) {
		if i >= len(now) || now[i].Kind != m.Kind || now[i].Number != m.Number {
			return fmt.Errorf("that name would change the meaning of %v", m.Start)
		}
	}
	if len(after.Mentions) > len(r.Mentions) {
		return errors.New("that name would change what the game does")
	}
	return nil
}
