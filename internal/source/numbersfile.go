package source

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// NumbersPath returns the file in which the numbers chosen for a source's names are kept.
func NumbersPath(source string) string {
	return strings.TrimSuffix(source, filepath.Ext(source)) + ".numbers"
}

const numbersHeading = "# The numbers that zxgac chose for this game's names. Keep this file with the source:\n" +
	"# saved positions and traces depend on it.\nversion 1\n"

func (c *compiler) readNumbersFile(path string) {
	text, err := c.readText(path)
	if err != nil && !isAbsent(err) {
		c.errorAt(game.Pos{File: c.game.Name}, "%v", err)
	}
	c.hasNumbersFile = err == nil
	if len(text) > MaxSource {
		c.errorAt(game.Pos{File: path}, "the file is larger than the limit of %d MB", MaxSource>>20)
		return
	}
	lines, problems := syntax.Lex(path, text, c.errorLimit)
	c.report(problems...)
	for _, l := range lines {
		l.Tokens = syntax.Expand(nil, l.Tokens)
		args := c.after(l.Tokens)
		ref := game.KindCalled(l.Tokens[0].Text)
		switch {
		case l.Tokens[0].Is("version"):
			args.number("the version", 1, 1)
		case l.Tokens[0].Is("char"):
			args.readKeptCode()
		case ref == gac.RefNone:
			args.expected("a kind, a number and a name", l.Tokens[0])
		default:
			n := args.number(game.WithArticle(game.Kinds[ref].Noun), game.Kinds[ref].FirstFree, game.Kinds[ref].LastFree)
			if key := args.label("a name"); args.finish() {
				c.chosen[ref][key] = n
				c.held[ref][n] = true
			}
		}
	}
}

// newNumbersFile returns the text of the numbers file, or "" if the one on disk will do.
func (c *compiler) newNumbersFile() string {
	if !c.changed {
		return ""
	}
	return c.numbersText(c.chosen)
}

func (c *compiler) numbersText(numbers [gac.RefCount]map[string]int) string {
	var out strings.Builder
	out.WriteString(numbersHeading)
	for _, ref := range game.NamedKinds {
		chosen := numbers[ref]
		keys := slices.Sorted(maps.Keys(chosen))
		slices.SortStableFunc(keys, func(a, b string) int { return chosen[a] - chosen[b] })
		for _, key := range keys {
			if c.inline[key] || !strings.HasPrefix(key, inlinePrefix) {
				fmt.Fprintln(&out, game.Kinds[ref].Noun, chosen[key], key)
			}
		}
	}
	c.writeKeptCodes(&out)
	return out.String()
}
