package console

import (
	"bufio"
	"image"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/ui/host"
)

const (
	styleFaint = "\x1b[2m"
	styleReset = "\x1b[0m"
	eraseLine  = "\r\x1b[K"
)

// screen prints text, broken between words, and keeps a plain copy of it for a transcript.
type screen struct {
	out *bufio.Writer
	// terminal is nil for a file or a pipe.
	terminal *os.File
	// lineEnd has a carriage return while the terminal is raw.
	lineEnd string
	width   int
	colours colourDepth
	styled  bool
	log     transcript
	err     error

	// line is the text of the line that is not yet printed, since it may turn out to be a prompt.
	line string
	// blank is set if the last line printed was empty, or there was none.
	blank bool
}

func newScreen(out io.Writer, width int, pictures When) *screen {
	s := &screen{out: bufio.NewWriter(out), terminal: host.Terminal(out), lineEnd: "\n", width: width, blank: true}
	s.styled = host.CanRedraw(out) && os.Getenv("NO_COLOR") == ""
	if pictures == Always || pictures != Never && s.styled && showsBlocks() {
		s.colours = terminalColours()
	}
	return s
}

// size returns the terminal's columns and rows as they now are, or zeros.
func (s *screen) size() (columns, rows int) {
	if s.terminal != nil {
		columns, rows, _ = term.GetSize(int(s.terminal.Fd()))
	}
	return max(columns, 0), max(rows, 0)
}

// columns returns where lines are broken, or 0 for nowhere.
func (s *screen) columns() int {
	if s.width != 0 {
		return s.width
	}
	columns, _ := s.size()
	return columns
}

// write adds text in which every line end is meant.
func (s *screen) write(text string) {
	for {
		line, rest, ended := strings.Cut(text, "\n")
		if s.line += line; !ended {
			return
		}
		s.print(s.line, false)
		s.line, text = "", rest
	}
}

// endLine prints the unfinished line, if there is one.
func (s *screen) endLine() {
	if s.line != "" {
		s.write("\n")
	}
}

// takeLine removes the last row of the unfinished line, to be a prompt.
func (s *screen) takeLine() string {
	rows := plaintext.Wrap(s.line, s.columns())
	for _, row := range rows[:len(rows)-1] {
		s.row(row, false)
	}
	s.line = ""
	return rows[len(rows)-1]
}

func (s *screen) print(line string, faint bool) {
	for _, row := range plaintext.Wrap(line, s.columns()) {
		s.row(row, faint)
	}
}

func (s *screen) row(text string, faint bool) {
	if text = strings.TrimRight(text, " "); text == "" && s.blank {
		return
	}
	s.blank = text == ""
	s.log.add(text + "\n")
	if faint {
		text = s.faint(text)
	}
	s.raw(text + s.lineEnd)
}

func (s *screen) faint(text string) string {
	if s.styled {
		return styleFaint + text + styleReset
	}
	return text
}

// raw prints what belongs in no transcript.
func (s *screen) raw(text string) {
	if _, err := s.out.WriteString(text); err != nil {
		s.err = files.Named("standard output", err)
	}
}

// answered notes a prompt and its answer, which are already on show.
func (s *screen) answered(prompt, answer string) {
	s.blank = false
	s.log.add(prompt + plaintext.Printable(answer) + "\n")
}

// note prints a remark of this program's, in brackets.
func (s *screen) note(text string) {
	s.endLine()
	for line := range strings.SplitSeq(plaintext.PrintableLines(text), "\n") {
		s.print("["+line+"]", true)
	}
}

// notice shows a remark on a terminal until the function returned is called.
func (s *screen) notice(text string) (remove func()) {
	if !s.styled {
		return func() {}
	}
	s.raw(s.faint(text))
	_ = s.flush() // kept in s.err
	return func() { s.raw(eraseLine) }
}

// block prints lines as they are.
func (s *screen) block(text string) {
	s.endLine()
	for line := range strings.Lines(plaintext.PrintableLines(text)) {
		s.blank = false
		s.row(strings.TrimSuffix(line, "\n"), false)
	}
}

func (s *screen) picture(img *image.Paletted) {
	s.endLine()
	for _, row := range halfBlocks(img, pictureColumns(s.columns(), s.rows()), s.colours) {
		s.raw(row + s.lineEnd)
	}
}

func (s *screen) rows() int {
	_, rows := s.size()
	return rows
}

func (s *screen) flush() error {
	if err := s.out.Flush(); err != nil {
		s.err = files.Named("standard output", err)
	}
	if err := s.log.err; err != nil {
		s.err = err
	}
	return s.err
}

func (s *screen) close() {
	_ = s.flush() // the session has asked already
	_ = s.log.close()
}
