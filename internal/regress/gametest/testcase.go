package gametest

import (
	"context"
	"fmt"
	"io/fs"
	"iter"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
)

// testFile is a file of tests. Its statements are parsed again as they are played, so that they need not fit in memory.
type testFile struct {
	testParser
	path string
	text *files.Text
	// opening is the lines before the first test line, which every test begins with.
	opening passage
}

// passage is a run of whole lines.
type passage struct {
	line     int // the first
	from, to int64
}

// testCase is one test.
type testCase struct {
	file *testFile
	name string
	passage
}

// statements gives the statements of some passages. An error names its line, and is the last thing given.
func (f *testFile) statements(ctx context.Context, passages ...passage) iter.Seq2[statement, error] {
	return func(yield func(statement, error) bool) {
		for _, p := range passages {
			number, from := p.line, p.from
			for line, err := range f.text.Lines(p.from, p.to) {
				var s statement
				if err == nil {
					err = ctx.Err()
				}
				if err == nil {
					code, _ := cutComment(line.Text)
					s, err = f.parseLine(strings.TrimSpace(code))
					err = f.errorAt(number, err)
				}
				s.line, s.offset = number, from
				if err != nil {
					yield(s, err)
					return
				}
				if s.action != doNothing && !yield(s, nil) {
					return
				}
				number, from = number+1, line.End
			}
		}
	}
}

func (c *testCase) statements(ctx context.Context) iter.Seq2[statement, error] {
	return c.file.statements(ctx, c.file.opening, c.passage)
}

// errorAt puts a place before an error, unless that is nil.
func (f *testFile) errorAt(line int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s:%d: %w", f.path, line, err)
}

// findTests checks every line of a test file and of the scripts that it names, and returns its tests.
func findTests(ctx context.Context, fsys fs.FS, path string) ([]testCase, error) {
	text, err := files.OpenText(fsys, path)
	if err != nil {
		return nil, err
	}
	f := &testFile{testParser: testParser{fsys, folderOf(fsys, path)}, path: path, text: text}
	var cases []testCase
	current := testCase{file: f, passage: passage{line: 1}}
	var order sequence
	for s, err := range f.statements(ctx, passage{line: 1, to: text.Size()}) {
		if err != nil {
			return nil, err
		}
		opening := !order.named
		if line, err := order.add(&s); err != nil {
			return nil, f.errorAt(line, err)
		}
		if s.action != doTest {
			continue
		}
		current.to = s.offset
		if opening {
			f.opening = current.passage
		} else {
			cases = append(cases, current)
		}
		current = testCase{file: f, name: s.name, passage: passage{line: s.line, from: s.offset}}
	}
	if line, err := order.endTest(); err != nil {
		return nil, f.errorAt(line, err)
	}
	current.to = text.Size()
	return append(cases, current), nil
}
