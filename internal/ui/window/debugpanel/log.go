package debugpanel

import (
	"regexp"
	"strings"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// maxLogLines is how many lines of the debugger's answers are kept.
const maxLogLines = 1000

// log holds the last lines that were written to it.
type log struct {
	rows []tabpage.Row
	// partial is the start of a line that has not ended yet.
	partial string
}

func (l *log) Write(text []byte) (int, error) {
	lines := strings.Split(l.partial+string(text), "\n")
	for _, line := range lines[:len(lines)-1] {
		l.add(rowOf(line))
	}
	l.partial = lines[len(lines)-1]
	return len(text), nil
}

// tableLine is a line of a table such as the help's: an indented term, a gap, and what the term means.
var tableLine = regexp.MustCompile(`^(  \S.*?) {2,}(\pL.*)$`)

// rowOf puts the second column of a wide table under the first, where it wraps readably.
func rowOf(line string) tabpage.Row {
	if parts := tableLine.FindStringSubmatch(line); parts != nil && len(line) > panelColumns {
		return tabpage.Row{Style: tabpage.Fixed, Text: strings.TrimSpace(parts[1]), Detail: plaintext.Printable(parts[2])}
	}
	return tabpage.Row{Style: tabpage.Fixed, Text: line}
}

func (l *log) add(row tabpage.Row) {
	row.Text = plaintext.Printable(row.Text)
	l.rows = append(l.rows, row)
	l.rows = l.rows[max(len(l.rows)-maxLogLines, 0):]
}
