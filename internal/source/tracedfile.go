package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture/tracer"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// TracedPath returns the file in which the commands traced for a source or a patch are kept.
func TracedPath(source string) string {
	if stem := len(source) - len(".adv"); stem >= 0 && strings.EqualFold(source[stem:], ".adv") {
		source = source[:stem]
	}
	return source + ".traced"
}

const tracedHeading = "# The pictures that zxgac traced for this game. Keep this file with the source.\n" +
	"# You may change the commands. A picture is traced afresh, and your changes to it are lost,\n" +
	"# when its image, budget or cropping changes. To have that done now, delete it here.\nversion 1\n"

// maxTracedFile is far more than the pictures of any game come to, in bytes.
const maxTracedFile = 4 << 20

// tracedFile is the file of traced commands. Whatever is not traced afresh stays in it as it was written.
type tracedFile struct {
	text    string
	entries []*tracedEntry
	// fresh has the entries that the file lacks.
	fresh []freshEntry
}

type tracedEntry struct {
	*syntax.Statement
	label    string
	recipe   recipe[tracer.Options]
	likeness int
	used     bool
}

type freshEntry struct{ label, text string }

// tracedFile reads the file when it is first needed.
func (c *compiler) tracedFile() *tracedFile {
	if c.traced != nil {
		return c.traced
	}
	path := TracedPath(c.root)
	c.game.Files = append(c.game.Files, path)
	c.traced = new(tracedFile)
	text, err := c.readText(path)
	switch {
	case isAbsent(err):
	case err != nil:
		c.errorAt(game.Pos{File: c.root}, "%v", err)
	case len(text) > maxTracedFile:
		c.errorAt(game.Pos{File: path}, "the file is larger than the limit of %d MB", maxTracedFile>>20)
	default:
		c.traced.text = text
		c.parseTraced(path)
	}
	return c.traced
}

func (c *compiler) parseTraced(path string) {
	file := syntax.Parse(path, c.traced.text, c.errorLimit)
	c.index.addFile(file)
	c.report(file.Errors...)
	for _, s := range file.Statements {
		switch args := c.after(s.Head); s.Keyword {
		case "version":
			if v := args.number("the version", 1, 0xFFFF); args.finish() && v > 1 {
				args.fail(args.last, "this file is version %d, and this zxgac knows version 1", v)
				return
			}
		case "picture":
			if entry := args.tracedHead(s); args.finish() {
				c.traced.entries = append(c.traced.entries, entry)
			}
		default:
			args.expected("picture", s.Head[0])
		}
	}
}

// tracedHead reads what follows the keyword in: picture cave image 0x0123456789ABCDEF budget 600 crop likeness 95.
func (c *cursor) tracedHead(s *syntax.Statement) *tracedEntry {
	require := func(word string) {
		if !c.accept(word) {
			c.expected(word, c.peek())
		}
	}
	entry := &tracedEntry{Statement: s, label: strings.ToLower(c.label("a name or a number"))}
	require("image")
	if sum := c.hexBytes(); len(sum) == len(digest{}) {
		entry.recipe.digest = digest(sum)
	} else {
		c.expected("0x and the 16 digits that stand for the image", c.last)
	}
	entry.recipe.options = c.traceOptions()
	require("likeness")
	entry.likeness = c.number("the likeness", 0, 100)
	return entry
}

// find returns the picture's own entry, or else any that was made the same way, as it was if the picture has a new name.
func (f *tracedFile) find(label string, r recipe[tracer.Options]) (found *tracedEntry) {
	for _, entry := range f.entries {
		if entry.recipe == r && (found == nil || entry.label == label) {
			found = entry
		}
	}
	if found != nil {
		found.used = true
	}
	return found
}

func (f *tracedFile) add(label string, r recipe[tracer.Options], t tracer.Tracing) {
	var out strings.Builder
	fmt.Fprintf(&out, "picture %s image 0x%X budget %d", label, r.digest[:], r.options.Budget)
	if r.options.Crop {
		out.WriteString(" crop")
	}
	fmt.Fprintf(&out, " likeness %d\n", t.Likeness)
	for _, command := range t.Commands {
		fmt.Fprintf(&out, "  %v\n", command)
	}
	f.fresh = append(f.fresh, freshEntry{label, out.String()})
}

// newText puts each fresh entry in the place of the picture's old one, or at the end.
func (f *tracedFile) newText() string {
	text := f.text
	if strings.TrimSpace(text) == "" {
		text = tracedHeading
	}
	lines := slices.Collect(strings.Lines(strings.TrimRight(text, "\n") + "\n"))
	for _, fresh := range f.fresh {
		i := slices.IndexFunc(f.entries, func(old *tracedEntry) bool { return old.label == fresh.label && !old.used })
		if i < 0 {
			lines = append(lines, "\n"+fresh.text)
			continue
		}
		f.entries[i].used = true
		span := f.entries[i].Range()
		clear(lines[span.Start.Line-1 : span.End.Line])
		lines[span.Start.Line-1] = fresh.text
	}
	return strings.Join(lines, "")
}

// finishTracing gives the game the new text of the traced file, if there is any.
func (c *compiler) finishTracing() {
	if c.bar != nil {
		c.bar.Clear()
	}
	if c.traced == nil || c.traced.fresh == nil {
		return
	}
	if c.game.Traced == nil {
		c.game.Traced = map[string]string{}
	}
	c.game.Traced[c.root] = c.traced.newText()
}
