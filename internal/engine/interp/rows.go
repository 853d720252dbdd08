package interp

import (
	"bytes"

	"github.com/zxgac/zxgac/gac/trace"
)

// Rows returns how many rows of the screen some texts take, if they are printed in turn from the start of a row.
// It takes no account of control codes that move the cursor.
func Rows(texts ...string) (rows int) {
	m := machine{buffers: new(trace.Buffers)}
	for _, s := range texts {
		if len(s) < trace.TextSize {
			m.print(newText(s))
		}
	}
	for line := range bytes.SplitSeq(m.text, []byte("\n")) {
		rows += max(1, (len(line)+columns-1)/columns)
	}
	return rows
}
