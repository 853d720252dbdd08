package source

import (
	"strings"

	"github.com/zxgac/zxgac/internal/game"
)

// Error holds everything that is wrong with a source, one diagnostic to a line.
type Error struct {
	Diagnostics []game.Diagnostic
	Files       []string // those that were read, for a caller that waits for them to change
	Cause       error    // a *gac.SizeError, if that was the trouble
}

func (e *Error) Error() string {
	lines := make([]string, len(e.Diagnostics))
	for i, d := range e.Diagnostics {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}

func (e *Error) Unwrap() error { return e.Cause }
