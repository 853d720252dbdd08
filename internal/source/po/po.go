// Package po reads and writes gettext's PO files.
//
// The Go libraries for them are made to look translations up. They give no line numbers, and pass over a line that
// they cannot read, so a translator's slip would be lost in silence.
package po

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Entry is one text and its translation. The header is the entry with no context and no ID.
type Entry struct {
	// Notes are for the translator, and References name lines of source. Parse keeps neither.
	Notes, References []string
	Context           string
	ID                string
	Translation       string
	// Fuzzy says that the translation is a guess, which nobody has yet confirmed.
	Fuzzy bool
	// Line is where Parse found the translation, from 1.
	Line int
}

// IsHeader reports whether the entry describes the file.
func (e Entry) IsHeader() bool { return e.Context == "" && e.ID == "" }

// Format returns the text of a file.
func Format(entries []Entry) string {
	var out strings.Builder
	for i, e := range entries {
		if i > 0 {
			out.WriteByte('\n')
		}
		writeComments(&out, "#.", e.Notes)
		writeComments(&out, "#:", e.References)
		if e.Fuzzy {
			out.WriteString("#, fuzzy\n")
		}
		if e.Context != "" {
			writeString(&out, "msgctxt", e.Context)
		}
		writeString(&out, "msgid", e.ID)
		writeString(&out, "msgstr", e.Translation)
	}
	return out.String()
}

func writeComments(out *strings.Builder, mark string, comments []string) {
	for _, comment := range comments {
		fmt.Fprintln(out, mark, plaintext.OneLine(comment))
	}
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

// writeString starts a line after each line end in the text, as gettext does.
func writeString(out *strings.Builder, keyword, text string) {
	out.WriteString(keyword + " ")
	if text == "" || strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		out.WriteString("\"\"\n")
	}
	for line := range strings.Lines(text) {
		out.WriteString(`"` + escapes.Replace(line) + "\"\n")
	}
}
