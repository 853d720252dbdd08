package solve

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Status shows Progress on one line of a terminal. A search has no known end, so it is no bar.
type Status struct {
	w           io.Writer // nil if there is no terminal
	began, next time.Time
	shown       bool
}

const (
	statusInterval = 300 * time.Millisecond
	eraseLine      = "\r\x1b[K"
)

// NewStatus returns a Status, which shows nothing unless w is a terminal.
func NewStatus(w io.Writer) *Status {
	if f, ok := w.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) || os.Getenv("TERM") == "dumb" {
		w = nil
	}
	return &Status{w: w, began: time.Now(), next: time.Now().Add(statusInterval)}
}

// Show suits Options.Progress.
func (s *Status) Show(p Progress) {
	if now := time.Now(); s.w != nil && now.After(s.next) {
		s.next, s.shown = now.Add(statusInterval), true
		fmt.Fprintf(s.w, "%s%s: %s", eraseLine, now.Sub(s.began).Round(time.Second), p)
	}
}

// Clear wipes the line.
func (s *Status) Clear() {
	if s.shown {
		s.shown = false
		fmt.Fprint(s.w, eraseLine)
	}
}

func (p Progress) String() string {
	switch {
	case p.Total > 0:
		return fmt.Sprintf("exploring, %d of %d conditions fired", p.Done, p.Total)
	case p.Length > 0:
		return fmt.Sprintf("solved in %s, shortening", plaintext.Count(p.Length, "command"))
	}
	return fmt.Sprintf("searching, %s seen, about %s left to do", plaintext.Count(p.Positions, "position"), plaintext.Count(p.Left, "thing"))
}
