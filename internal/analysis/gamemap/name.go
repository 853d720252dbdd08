package gamemap

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zxgac/zxgac/internal/base/lazyregexp"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// opening matches the words with which descriptions begin, which say nothing about the place.
var opening = lazyregexp.Regexp{
	Pattern: `(?i)^(?:(?:you are|you're|i am|i'm|we are|we're|you stand|you find yourself|this is|it is|here is|` +
		`you have (?:entered|reached)|est[aá]s|estoy|te encuentras|vous [eê]tes|tu es|je suis|du bist|sie sind|ich bin|sei|sono|ti trovi|voc[eê] est[aá]) )` +
		`(?:(?:now|standing|stood|walking|ahora) )*(?:(?:in|on|at|inside|within|en|dans|sur|auf|em|na|no|nel|nella) )?`,
}

var articles = strings.Fields("a an the some el la los las un una le les une ein eine einem einer der die das dem il lo um uma")

// shortName returns a short name for a room: the first sentence of its description, without "You are in a".
func shortName(text string) string {
	// Authors leave out the space after a comma to save memory.
	text = plaintext.OneLine(strings.ReplaceAll(text, ",", ", "))
	const shortest = 3 // so that "Dr." is no sentence
	for i, r := range text {
		if i >= shortest && strings.ContainsRune(".!?;", r) {
			text = text[:i]
			break
		}
	}
	text = strings.TrimLeft(text, `"'* `)
	text = withoutArticle(text[len(opening.Get().FindString(text)):])
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

func withoutArticle(text string) string {
	text = strings.TrimRight(text, ".,: ")
	first, rest, _ := strings.Cut(text, " ")
	for _, article := range articles {
		if rest != "" && strings.EqualFold(first, article) {
			return rest
		}
	}
	return text
}

// shorten cuts a text to a number of characters, marking the cut.
func shorten(text string, width int) string {
	if utf8.RuneCountInString(text) <= width {
		return text
	}
	return strings.TrimRight(string([]rune(text)[:width-1]), " ,") + "…"
}

// Wrap breaks a text between words into at most some lines of at most some characters, marking any cut.
func Wrap(text string, width, lines int) []string {
	var wrapped []string
	for text = plaintext.OneLine(text); text != ""; {
		row, rest := plaintext.CutRow(text, width)
		if len(wrapped) == lines-1 {
			row, rest = text, ""
		} else if !strings.Contains(row, " ") {
			row, rest, _ = strings.Cut(text, " ") // a long word is shortened, and not carried over
		}
		wrapped = append(wrapped, shorten(row, width))
		text = rest
	}
	return wrapped
}
