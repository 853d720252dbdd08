package drawing

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// block is the text of one picture, cut up so that a step can change and leave all else as it was written.
type block struct {
	head  entry
	steps []entry
	// tail is the comments below the last step.
	tail []string
}

// entry is a step, or the head of the picture, with the text around it.
type entry struct {
	source.Step
	// above is the comments and blank lines since the step before.
	above []string
	// space is the indent, or if sharesLine what divides the step from the one before.
	space      string
	sharesLine bool
	text       string
	// comment is the rest of the line, if no other step is on it.
	comment string
}

// parseBlock reads the lines of a picture, which start at a place in a file.
func parseBlock(g *game.Game, start game.Pos, lines []string) (block, error) {
	var b block
	for i, line := range lines {
		tokens := tokensOf(line)
		if i > 0 && (len(tokens) == 0 || tokens[0].Is("stored")) {
			b.tail = append(b.tail, line)
			continue
		}
		rest := lineReader{line: []rune(line)}
		last := &b.head
		if i == 0 {
			length := headLength(g, tokens)
			b.head.text = rest.takeThrough(tokens[length-1])
			tokens = tokens[length:]
		}
		for len(tokens) > 0 {
			step, length, err := source.ReadStep(g, tokens)
			if err != nil {
				return block{}, fmt.Errorf("%v: %w", game.Pos{File: start.File, Line: start.Line + i}, err)
			}
			e := entry{Step: step, above: b.tail, sharesLine: rest.taken > 0}
			e.space = rest.takeUpTo(int(tokens[0].Column))
			e.text = rest.takeThrough(tokens[length-1])
			b.steps = append(b.steps, e)
			b.tail = nil
			last = &b.steps[len(b.steps)-1]
			tokens = tokens[length:]
		}
		last.comment = rest.takeUpTo(utf8.RuneCountInString(line) + 1)
	}
	return b, nil
}

func tokensOf(line string) []syntax.Token {
	lines, _ := syntax.Lex("", line, 1)
	if len(lines) == 0 {
		return nil
	}
	return syntax.Expand(nil, lines[0].Tokens)
}

// headLength counts the tokens of a picture's first line that come before any step.
func headLength(g *game.Game, tokens []syntax.Token) int {
	const keywordAndName = 2
	keyword := slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Is("picture") })
	for i := keyword + keywordAndName; i < len(tokens); i++ {
		if _, _, err := source.ReadStep(g, tokens[i:]); err == nil {
			return i
		}
	}
	return len(tokens)
}

// lineReader cuts a line at columns, which count from 1.
type lineReader struct {
	line  []rune
	taken int
}

func (r *lineReader) takeUpTo(column int) string {
	from := r.taken
	r.taken = min(column-1, len(r.line))
	return string(r.line[from:r.taken])
}

func (r *lineReader) takeThrough(t syntax.Token) string { return r.takeUpTo(t.Range().End.Column) }

// text gives back what parseBlock read, if nothing has changed.
func (b *block) text() []string {
	lines := []string{b.head.text + b.head.comment}
	before := b.head
	for _, e := range b.steps {
		switch {
		case e.sharesLine && before.comment == "" && e.above == nil:
			lines[len(lines)-1] += e.space + e.text + e.comment
		case e.sharesLine:
			lines = append(append(lines, e.above...), b.indent()+e.text+e.comment)
		default:
			lines = append(append(lines, e.above...), e.space+e.text+e.comment)
		}
		before = e
	}
	return append(lines, b.tail...)
}

// indent is that of the first step to start a line.
func (b *block) indent() string {
	for _, e := range b.steps {
		if !e.sharesLine {
			return e.space
		}
	}
	return strings.TrimSuffix(b.head.text, strings.TrimLeftFunc(b.head.text, syntax.IsBlank)) + "  "
}

// breakBefore makes a step start a line, if there is such a step.
func (b *block) breakBefore(i int) {
	if i < len(b.steps) && b.steps[i].sharesLine {
		b.steps[i].space = b.indent()
		b.steps[i].sharesLine = false
	}
}

// leaveHead takes the first step off the picture's own line before another gets its place, where POLYGON would be a name.
func (b *block) leaveHead(i int) {
	if i == 0 {
		b.breakBefore(0)
	}
}

// insert gives a step a line of its own.
func (b *block) insert(i int, e entry) {
	b.breakBefore(i)
	e.space = b.indent()
	e.sharesLine = false
	b.steps = slices.Insert(b.steps, i, e)
}

// remove deletes a step, and keeps its comments.
func (b *block) remove(i int) {
	b.leaveHead(i)
	e := b.steps[i]
	if comment := strings.TrimLeftFunc(e.comment, syntax.IsBlank); comment != "" {
		e.above = append(e.above, b.indent()+comment)
	}
	if !e.sharesLine {
		b.breakBefore(i + 1)
	}
	b.steps = slices.Delete(b.steps, i, i+1)
	if i < len(b.steps) {
		b.steps[i].above = slices.Concat(e.above, b.steps[i].above)
	} else {
		b.tail = slices.Concat(e.above, b.tail)
	}
}

// swap exchanges a step with the next. A comment on a step's own line goes with it, and those above stay.
func (b *block) swap(i int) {
	b.leaveHead(i)
	first, second := &b.steps[i], &b.steps[i+1]
	first.text, second.text = second.text, first.text
	first.comment, second.comment = second.comment, first.comment
}

// change gives a step other operands. Those that keep their values stay as they were written, and so may be constants.
func (e *entry) change(to source.Step, names *game.Names) {
	tokens := slices.DeleteFunc(tokensOf(e.text), syntax.Token.IsMark)
	if len(to.Points) != len(e.Points) || to.Op != e.Op || to.IsPolygon != e.IsPolygon || len(to.Points) == 0 {
		e.text = to.Text(names)
		return
	}
	rest := lineReader{line: []rune(e.text)}
	var text strings.Builder
	for i, t := range tokens[len(tokens)-2*len(to.Points):] {
		text.WriteString(rest.takeUpTo(int(t.Column)))
		written := rest.takeThrough(t)
		if value := coordinate(to, i); value != coordinate(e.Step, i) {
			written = strconv.Itoa(value)
		}
		text.WriteString(written)
	}
	e.text = text.String() + string(rest.line[rest.taken:])
}

// coordinate counts through the x and y of each point.
func coordinate(s source.Step, i int) int {
	if i%2 == 0 {
		return s.Points[i/2].X
	}
	return s.Points[i/2].Y
}
