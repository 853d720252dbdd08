package console

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/term"
	"golang.org/x/text/unicode/norm"
)

const (
	keyInterrupt = 0x03
	keyEndOfFile = 0x04
	frameTime    = time.Second / 50
	// longPause is one that the player is told how to end.
	longPause = 3 * time.Second
)

// terminal is a person's keyboard, with line editing and history. It stays raw throughout, so that what is typed
// ahead is neither echoed into the game's text nor lost.
type terminal struct {
	file   *os.File
	cooked *term.State
	screen *screen
	editor *term.Terminal

	ctx     context.Context
	keys    <-chan []byte
	pending []byte
}

func openTerminal(file *os.File, out *screen, interrupt func()) (*terminal, error) {
	cooked, err := term.MakeRaw(int(file.Fd()))
	if err != nil {
		return nil, err
	}
	out.lineEnd = "\r\n"
	t := &terminal{file: file, cooked: cooked, screen: out, keys: readKeys(file, interrupt)}
	t.editor = term.NewTerminal(t, "")
	t.editor.AutoCompleteCallback = completeCommand
	return t, nil
}

// readKeys passes keys on as they come. A raw terminal sends no signal for Ctrl-C, so it is caught here.
func readKeys(file *os.File, interrupt func()) <-chan []byte {
	const typeAhead = 1024
	keys := make(chan []byte, typeAhead)
	go func() {
		defer close(keys)
		buffer := make([]byte, 4096)
		for {
			n, err := file.Read(buffer)
			if bytes.IndexByte(buffer[:n], keyInterrupt) >= 0 {
				interrupt()
				return
			}
			if err != nil {
				return
			}
			keys <- bytes.Clone(buffer[:n])
		}
	}()
	return keys
}

// await reports whether a key is pending, or comes before the time is up.
func (t *terminal) await(ctx context.Context, timeout <-chan time.Time) bool {
	if len(t.pending) == 0 && t.screen.flush() == nil {
		select {
		case t.pending = <-t.keys:
		case <-timeout:
		case <-ctx.Done():
		}
	}
	return len(t.pending) > 0
}

// Read gives the line editor one byte at a time, so that it keeps nothing of the next line.
func (t *terminal) Read(p []byte) (int, error) {
	if !t.await(t.ctx, nil) {
		return 0, io.EOF
	}
	p[0], t.pending = t.pending[0], t.pending[1:]
	if p[0] == '\r' {
		t.pending = bytes.TrimPrefix(t.pending, []byte("\n"))
	}
	return 1, nil
}

func (t *terminal) Write(p []byte) (int, error) { return t.screen.out.Write(p) }

func (t *terminal) read(ctx context.Context, prompt string) (string, error) {
	t.ctx = ctx
	t.editor.SetPrompt(prompt)
	if columns, rows := t.screen.size(); columns > 0 {
		if err := t.editor.SetSize(columns, rows); err != nil {
			return "", err
		}
	}
	line, err := t.editor.ReadLine()
	if errors.Is(err, io.EOF) {
		t.screen.raw(t.screen.lineEnd)
	}
	t.screen.answered(prompt, line)
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	return norm.NFC.String(line), err
}

// pause waits as a HOLD does, until the time is up or a key is pressed. The letter that ends a short pause is kept,
// since it is most likely the start of the next command.
func (t *terminal) pause(ctx context.Context, frames uint16) {
	length := time.Duration(frames) * frameTime
	// The rest of the line is not known yet, so what there is of it is shown for now and then printed again.
	line := t.screen.takeLine()
	shown := line
	if length >= longPause {
		t.screen.write(line)
		t.screen.endLine()
		line = ""
		shown = t.screen.faint("[press a key]")
	}
	t.screen.raw(shown)
	if t.await(ctx, time.After(length)) {
		switch key := t.pending[0]; {
		case key == keyEndOfFile, length >= longPause && bytes.ContainsAny(t.pending[1:], "\r\n"):
		case length >= longPause:
			t.pending = nil
		case key == ' ' || key == '\r':
			t.pending = t.pending[1:]
		}
	}
	t.screen.raw(eraseLine)
	t.screen.write(line)
}

func (t *terminal) person() bool  { return true }
func (t *terminal) place() string { return "the terminal" }
func (t *terminal) unused() int   { return 0 }

func (t *terminal) close() {
	_ = t.screen.flush() // the session has asked already
	_ = term.Restore(int(t.file.Fd()), t.cooked)
}
