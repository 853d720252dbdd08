package source

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// A feature is a named run of statements, as in a library, that a "without" line leaves out.

// beginFeature reads a feature line. Its statements run to the next such line, or to the end of the file.
func (c *compiler) beginFeature(args *cursor, outer []string) {
	name := args.next()
	if name.Kind != syntax.Word || !game.IsIdentifier(name.Text) {
		args.expected("a name, or none", name)
	}
	c.openFeatures = outer
	if args.finish() && !name.Is("none") {
		c.openFeatures = append(slices.Clone(outer), strings.ToLower(name.Text))
		c.features = append(c.features, strings.ToLower(name.Text))
		c.index.define(name, Thing{Feature: strings.ToLower(name.Text)})
	}
}

// leaveOutFeatures drops the statements of each feature that a "without" line names.
func (c *compiler) leaveOutFeatures() {
	if c.keepFeatures {
		return
	}
	unwanted := map[string]bool{}
	c.each("without", func(c *compiler, s *statement) {
		for args := c.after(s.Head); ; args.accept(",") {
			t := args.next()
			name := strings.ToLower(t.Text)
			switch {
			case t.Kind != syntax.Word:
				args.expected("the name of a feature", t)
			case !slices.Contains(c.features, name):
				args.failWith(func() syntax.Problem {
					problem := syntax.ProblemAt(t.Pos(), "there is no feature called %v%s", t, game.Suggest(t.Text, c.features))
					problem.Choices = slices.Compact(slices.Sorted(slices.Values(c.features)))
					return problem
				})
			default:
				c.index.use(t, Thing{Feature: name})
			}
			unwanted[name] = true
			if !args.more() {
				return
			}
		}
	})
	c.statements = slices.DeleteFunc(c.statements, func(s *statement) bool {
		leftOut := slices.ContainsFunc(s.features, func(name string) bool { return unwanted[name] })
		if leftOut {
			c.leftOut = append(c.leftOut, s.Range())
		}
		return leftOut
	})
}
