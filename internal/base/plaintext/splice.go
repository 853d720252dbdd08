package plaintext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/unicode/norm"

	"github.com/zxgac/zxgac/internal/base/lazyregexp"
)

var lineEnd = &lazyregexp.Regexp{Pattern: "\r\r\n|\r\n|\r|\n"}

// storedLine is a line as a file has it, and its end. The last line has none.
type storedLine struct{ text, end string }

// ReplaceLines returns a text file with some lines in place of those from first up to end, which are counted from 0 in
// what [Decode] gives. The encoding, the byte order mark and every line that stays keep their bytes. A new line ends as
// its neighbours do.
func ReplaceLines(data []byte, first, end int, lines []string) ([]byte, error) {
	enc := cmp.Or(encodingOf(data), encoding.Nop)
	whole, err := enc.NewDecoder().String(string(data))
	if err != nil {
		return nil, err
	}
	text := strings.TrimPrefix(whole, "\ufeff")
	mark := whole[:len(whole)-len(text)]
	text = strings.TrimRight(text, "\x1a")
	dosEnd := whole[len(mark)+len(text):]

	stored := splitLines(text)
	usualEnd := cmp.Or(stored[min(first, len(stored)-1)].end, stored[0].end, "\n")
	replacements := reuseLines(stored[first:end], lines)
	stored = slices.Replace(stored, first, end, replacements...)

	var out strings.Builder
	for i, line := range stored {
		out.WriteString(line.text)
		if i < len(stored)-1 {
			out.WriteString(cmp.Or(line.end, usualEnd))
		}
	}
	encoded, err := enc.NewEncoder().Bytes([]byte(mark + out.String() + dosEnd))
	if err != nil {
		return nil, fmt.Errorf("its encoding lacks a letter of the new text; save it as UTF-8: %w", err)
	}
	return encoded, nil
}

func splitLines(text string) (lines []storedLine) {
	start := 0
	for _, at := range lineEnd.Get().FindAllStringIndex(text, -1) {
		lines = append(lines, storedLine{text[start:at[0]], text[at[0]:at[1]]})
		start = at[1]
	}
	return append(lines, storedLine{text: text[start:]})
}

// reuseLines gives each line the form in which it was stored, if it is one of the old ones.
func reuseLines(old []storedLine, lines []string) []storedLine {
	unused := map[string][]storedLine{}
	for _, line := range old {
		decoded := norm.NFC.String(lineEnds.Replace(line.text))
		unused[decoded] = append(unused[decoded], line)
	}
	stored := make([]storedLine, len(lines))
	for i, line := range lines {
		stored[i].text = line
		if same := unused[line]; len(same) > 0 {
			stored[i], unused[line] = same[0], same[1:]
		}
	}
	return stored
}
