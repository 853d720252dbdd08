package console

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// input is where the lines come from.
type input interface {
	// read shows a prompt and returns the next line, or io.EOF.
	read(ctx context.Context, prompt string) (string, error)
	// pause is a HOLD.
	pause(ctx context.Context, frames uint16)
	// person reports whether someone is typing, who may make mistakes and play on after an ending.
	person() bool
	// place names the last line read, and unused counts the lines that are known to follow it.
	place() string
	unused() int
	close()
}

// maxLine is the limit on a line from a pipe.
const maxLine = 64 << 10

func openInput(options Options, out *screen, interrupt func()) (input, error) {
	if options.Script != "" && options.Script != "-" {
		text, err := files.ReadText(disk.FS, options.Script)
		return &script{screen: out, name: options.Script, rest: text}, err
	}
	keyboard := host.Terminal(options.In)
	if keyboard != nil && out.terminal != nil && os.Getenv("TERM") != "dumb" {
		return openTerminal(keyboard, out, interrupt)
	}
	return &script{screen: out, name: "standard input", stream: streamLines(options.In), typed: keyboard != nil}, nil
}

// script is input with no line editor: a file, a pipe, or a terminal that can do nothing but print.
type script struct {
	screen *screen
	name   string
	number int
	// rest is the unread part of a file, and stream is nil for one.
	rest   string
	stream <-chan streamed
	typed  bool
}

type streamed struct {
	line string
	err  error
}

func (s *script) read(ctx context.Context, prompt string) (string, error) {
	s.screen.raw(prompt)
	for {
		line, err := s.next(ctx)
		line = strings.TrimSpace(line)
		if line == "" && err == nil && !s.typed {
			continue
		}
		if !s.typed || s.screen.terminal == nil || err != nil {
			s.screen.raw(plaintext.Printable(strings.ReplaceAll(line, "\t", " ")) + "\n")
		}
		s.screen.answered(prompt, line)
		return line, err
	}
}

func (s *script) next(ctx context.Context) (line string, err error) {
	s.number++
	if s.stream == nil {
		if s.rest == "" {
			return "", io.EOF
		}
		line, s.rest, _ = strings.Cut(s.rest, "\n")
		return line, ctx.Err()
	}
	// The other end of a pipe may be waiting for the prompt.
	if err := s.screen.flush(); err != nil {
		return "", err
	}
	select {
	case next, open := <-s.stream:
		if !open {
			return "", io.EOF
		}
		return next.line, next.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// streamLines reads each line as soon as it is complete.
func streamLines(r io.Reader) <-chan streamed {
	lines := make(chan streamed)
	go func() {
		defer close(lines)
		r, err := asBytes(bufio.NewReader(r))
		if err != nil {
			lines <- streamed{err: err}
			return
		}
		scanner := bufio.NewScanner(r)
		scanner.Buffer(nil, maxLine)
		scanner.Split(splitLines())
		for scanner.Scan() {
			line, err := plaintext.Decode(scanner.Bytes())
			lines <- streamed{line, err}
		}
		err = scanner.Err()
		if errors.Is(err, bufio.ErrTooLong) {
			err = fmt.Errorf("the line is longer than %d bytes", maxLine)
		}
		if err != nil {
			lines <- streamed{err: err}
		}
	}()
	return lines
}

// asBytes decodes a stream of UTF-16 or UTF-32, whose line ends cannot be found byte by byte.
func asBytes(r *bufio.Reader) (io.Reader, error) {
	_, _ = r.Peek(1) // any error comes again at the next read
	start, _ := r.Peek(min(r.Buffered(), 2))
	if !slices.ContainsFunc(start, func(b byte) bool { return b == 0 || b >= 0xFE }) {
		return r, nil
	}
	data, err := files.ReadAll(r)
	if err != nil {
		return nil, err
	}
	text, err := plaintext.Decode(data)
	return strings.NewReader(text), err
}

// splitLines ends a line at LF, CR or both, without waiting to see which.
func splitLines() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (advance int, token []byte, err error) {
		if afterCR && len(data) > 0 && data[0] == '\n' {
			advance = 1
		}
		rest := data[advance:]
		switch end := bytes.IndexAny(rest, "\r\n"); {
		case end >= 0:
			afterCR = rest[end] == '\r'
			return advance + end + 1, rest[:end], nil
		case atEOF && len(rest) > 0:
			return len(data), rest, nil
		}
		return 0, nil, nil
	}
}

func (s *script) pause(context.Context, uint16) {}
func (s *script) person() bool                  { return s.typed }
func (s *script) place() string                 { return fmt.Sprintf("%s:%d", plaintext.Printable(s.name), s.number) }
func (s *script) close()                        {}

func (s *script) unused() (lines int) {
	for line := range strings.Lines(s.rest) {
		if strings.TrimSpace(line) != "" {
			lines++
		}
	}
	return lines
}
