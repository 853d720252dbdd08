package console

import (
	"context"
	"errors"
	"io"
	"strings"

	"golang.org/x/term"
)

// Lines is the player's input for a program with commands of its own: a terminal with editing and history, a pipe
// or a script. At a terminal, Ctrl-C abandons the line or the work that it began, and not the program.
type Lines struct {
	screen *screen
	input  input
	words  []string

	// ctx lasts until the next Ctrl-C, and parent as long as the program.
	ctx, parent context.Context
	cancel      context.CancelFunc
}

// OpenLines reads from a script file or, if that is "", from in. The Tab key completes a first word from words.
func OpenLines(ctx context.Context, script string, in io.Reader, out io.Writer, words []string) (*Lines, error) {
	l := &Lines{screen: newScreen(out, 0, Never), words: words, parent: ctx}
	l.ctx, l.cancel = context.WithCancel(ctx)
	var err error
	l.input, err = openInput(Options{Script: script, In: in}, l.screen, l.cancel)
	if err != nil {
		return nil, err
	}
	if t, ok := l.input.(*terminal); ok {
		t.editor.History = tidyHistory{t.editor.History}
		t.editor.AutoCompleteCallback = l.complete
	}
	return l, nil
}

// tidyHistory leaves out empty lines and repeats.
type tidyHistory struct{ term.History }

func (h tidyHistory) Add(line string) {
	if strings.TrimSpace(line) != "" && (h.Len() == 0 || h.At(0) != line) {
		h.History.Add(line)
	}
}

func (l *Lines) complete(line string, _ int, key rune) (completed string, position int, ok bool) {
	matches := 0
	for _, word := range l.words {
		if key == '\t' && strings.HasPrefix(word, strings.ToLower(line)) {
			completed = word + " "
			matches++
		}
	}
	return completed, len(completed), matches == 1
}

// ReadLine returns the next line, or io.EOF, and a context for obeying it. Only a person is shown the prompt.
func (l *Lines) ReadLine(prompt string) (string, context.Context, error) {
	if s, ok := l.input.(*script); ok && !s.typed {
		line, err := s.next(l.ctx)
		return line, l.ctx, err
	}
	for {
		if t, ok := l.input.(*terminal); ok && l.ctx.Err() != nil && l.parent.Err() == nil {
			l.startAfresh(t)
		}
		line, err := l.input.read(l.ctx, prompt)
		if !errors.Is(err, context.Canceled) || l.parent.Err() != nil {
			return line, l.ctx, err
		}
	}
}

// startAfresh follows Ctrl-C, which has ended the reading of keys. What was half typed, or typed ahead, is dropped.
func (l *Lines) startAfresh(t *terminal) {
	l.ctx, l.cancel = context.WithCancel(l.parent)
	t.keys = readKeys(t.file, l.cancel)
	t.pending = nil
	history := t.editor.History
	t.editor = term.NewTerminal(t, "")
	t.editor.History = history
	t.editor.AutoCompleteCallback = l.complete
}

// Write prints text as it is. A terminal shows it at once.
func (l *Lines) Write(text []byte) (int, error) {
	if l.screen.terminal == nil {
		return l.screen.out.Write(text)
	}
	if _, err := l.screen.out.WriteString(strings.ReplaceAll(string(text), "\n", l.screen.lineEnd)); err != nil {
		return 0, err
	}
	return len(text), l.screen.out.Flush()
}

// Person reports whether someone is typing.
func (l *Lines) Person() bool { return l.input.person() }

// Place names the last line read.
func (l *Lines) Place() string { return l.input.place() }

// Close writes out what is left, and gives the terminal back.
func (l *Lines) Close() error {
	l.cancel()
	l.input.close()
	return l.screen.flush()
}
