// Package tabpage says what a tab of the side panel shows and does, with nothing of how it is drawn.
package tabpage

import (
	"image"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/analysis/gamemap"
)

// Page is the content of a tab. Its texts are safe to print.
type Page struct {
	// Tools stay at the top while the rows scroll.
	Tools []Button
	Rows  []Row
	// Subject, if a tab has several, gives each its own place to scroll to.
	Subject string
	// Follow keeps the last row in view as rows are added.
	Follow bool
	// Selected, if above 0, is the row that the keyboard has chosen, counted from 1. It is kept in view.
	Selected int
	// Log goes under the rows. It scrolls by itself, and keeps its end in view.
	Log []Row
	// Map is shown in place of the rows.
	Map *Map
	// Field is a line to type in, at the bottom.
	Field *Field
}

// Style is the kind of a row.
type Style uint8

// The styles.
const (
	Text    Style = iota
	Heading       // of the rows that follow
	Note          // less important than the rest
	Item          // one of a list, on one line
	Code          // source text
	Command       // what the player typed
	Error
	Fixed // one line of a table, in letters of one width
)

// Row is one paragraph or item.
type Row struct {
	Style Style
	// Label goes before the text and Value after it. Detail goes on a line underneath.
	Label, Text, Value, Detail string
	// Marked picks the row out, as changed or current.
	Marked bool
	// Faint plays it down.
	Faint bool
	// Progress, if above 0, fills that part of a bar.
	Progress float64
	// Picture is shown in place of any text.
	Picture *image.Paletted
	// A click calls Do, or else puts Fill in the page's field.
	Do   func()
	Fill string
}

// Button is something to click. With no Do it is disabled.
type Button struct {
	Label string
	// Key names its hot key.
	Key string
	// On marks the chosen one of several, or else, with IsSwitch, an option that is on.
	On, IsSwitch bool
	Do           func()
}

// Field is a line that takes text.
type Field struct {
	Hint string
	// Submit acts on the line. If it fails, the line stays to be mended.
	Submit func(text string) error
	// IsConsole keeps the keyboard in the line after Enter, and submits an empty line too.
	IsConsole bool
}

// Map is a map with the player on it.
type Map struct {
	Layout *gamemap.Layout
	Here   uint16
}

// Add appends a row that is only text.
func (p *Page) Add(style Style, text string) { p.Rows = append(p.Rows, Row{Style: style, Text: text}) }

// String gives the rows as plain text, with a star before each marked one.
func (p Page) String() string {
	var text strings.Builder
	for _, row := range slices.Concat(p.Rows, p.Log) {
		if row.Marked {
			text.WriteString("* ")
		}
		var parts []string
		for _, part := range []string{row.Label, row.Text, row.Value, row.Detail} {
			if part != "" {
				parts = append(parts, part)
			}
		}
		text.WriteString(strings.Join(parts, " | ") + "\n")
	}
	return text.String()
}

// If returns an action if it is possible, and otherwise nil, which disables a button.
func If(possible bool, do func()) func() {
	if !possible {
		return nil
	}
	return do
}
