package main

import (
	"fmt"
	"io"
	"time"

	"github.com/zxgac/zxgac/internal/analysis/solve"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// statusLine shows the solver's progress on one line of a terminal. A search has no known end, so it is no bar.
type statusLine struct {
	w           io.Writer // nil if there is no terminal
	began, next time.Time
	shown       bool
}

const (
	statusInterval = 300 * time.Millisecond
	eraseLine      = "\r\x1b[K"
)

// newStatusLine returns a line, which shows nothing unless w is a terminal.
func newStatusLine(w io.Writer) *statusLine {
	if !host.CanRedraw(w) {
		w = nil
	}
	return &statusLine{w: w, began: time.Now(), next: time.Now().Add(statusInterval)}
}

// show suits solve.Options.Progress.
func (s *statusLine) show(p solve.Progress) {
	if now := time.Now(); s.w != nil && now.After(s.next) {
		s.next, s.shown = now.Add(statusInterval), true
		fmt.Fprintf(s.w, "%s%s: %s", eraseLine, now.Sub(s.began).Round(time.Second), p)
	}
}

// clear wipes the line.
func (s *statusLine) clear() {
	if s.shown {
		s.shown = false
		fmt.Fprint(s.w, eraseLine)
	}
}
