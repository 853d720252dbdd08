package plaintext

import (
	"strings"
	"unicode/utf8"
)

// Wrap breaks a line at spaces into rows of at most width characters. A width of 0 has no end.
func Wrap(line string, width int) []string {
	var rows []string
	for width > 0 && utf8.RuneCountInString(line) > width {
		row, rest := CutRow(line, width)
		rows = append(rows, row)
		line = rest
	}
	return append(rows, line)
}

// CutRow returns as many words of a line as fit in width characters, and what follows the spaces after them.
// It cuts a first word that is too long.
func CutRow(line string, width int) (row, rest string) {
	edge := 0
	for range width {
		_, size := utf8.DecodeRuneInString(line[edge:])
		edge += size
	}
	if edge == len(line) {
		return line, ""
	}
	if space := strings.LastIndexByte(line[:edge+1], ' '); space > 0 {
		edge = space
	}
	return line[:edge], strings.TrimLeft(line[edge:], " ")
}

// OneLine makes each run of white space one space, and drops any at the ends.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
