package debug

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zxgac/zxgac/internal/session/symbols"
)

var (
	// token matches a character, a label in quotes, a word or a number, or an operator.
	token = regexp.MustCompile(`^(?:'.'|"[^"]*"|[$#]?[\pL\pN_.?@]+'?|%[01]{8,}\b|&&|\|\||[<>=!]=|<<|>>|<>|(?s:.))`)
	// oddLabel matches what may be a label with signs in it, as sjasmplus allows and makes for macros.
	oddLabel = regexp.MustCompile(`^[\pL\pN_.?@][\pL\pN_.?@!#$>]*`)
	// comparisonWithSign matches != and >=, whose first sign could also end a label.
	comparisonWithSign = regexp.MustCompile(`^[!>]=([^=]|$)`)
	// spellings are those of BASIC and of GAC's conditions.
	spellings = map[string]string{"=": "==", "<>": "!=", "and": "&&", "or": "||", "not": "!"}
)

// splitTokens divides an expression into its parts, which keep their letter case.
func splitTokens(text string, table *symbols.Table) ([]string, error) {
	var tokens []string
	previous := ""
	for {
		rest := strings.TrimLeftFunc(text, unicode.IsSpace)
		if rest == "" {
			return tokens, nil
		}
		if len(tokens) == maxTokens {
			return nil, fmt.Errorf("an expression may have no more than %d parts", maxTokens)
		}
		t := token.FindString(rest)
		if label := longestLabel(rest, table); len(label) > len(t) {
			t = label
		}
		if t[0] == '%' && len(rest) == len(text) && endsValue(previous) {
			// As in clock%10000000, which is a remainder however many digits follow.
			t = "%"
		}
		text = rest[len(t):]
		previous = t
		tokens = append(tokens, t)
	}
}

func endsValue(t string) bool { return t == ")" || t == "]" || isName(t) || isNumber(t) }

// longestLabel returns the longest symbol with which some text starts, or "". It leaves != and >= whole.
func longestLabel(text string, table *symbols.Table) string {
	run := oddLabel.FindString(text[:min(len(text), symbols.MaxName)])
	if run != "" && comparisonWithSign.MatchString(text[len(run)-1:]) {
		run = run[:len(run)-1]
	}
	for run != "" && !table.Has(run) {
		run = run[:max(strings.LastIndexAny(run, "!#$>"), 0)]
	}
	return run
}

func isName(t string) bool {
	first, _ := utf8.DecodeRuneInString(t)
	return unicode.IsLetter(first) || strings.ContainsRune("_.?@", first)
}

func isNumber(t string) bool {
	return t != "" && (t[0] >= '0' && t[0] <= '9' || len(t) > 1 && strings.ContainsAny(t[:1], "$#%'"))
}
