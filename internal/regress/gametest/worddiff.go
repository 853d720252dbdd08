package gametest

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/lcs"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/regress"
)

// contextTokens is how many unchanged words and marks are shown on each side of a change.
const contextTokens = 8

// token is a word or a punctuation mark. Lines break only between tokens.
type token struct {
	start, end int
	spaced     bool // white space comes before it
}

func tokenise(text string) (tokens []token, words [][]byte) {
	blank := func(i int) bool { return text[i] == ' ' || text[i] == '\n' }
	for start := 0; start < len(text); {
		end := start + 1
		if !blank(start) {
			for !gac.IsSeparator(text[start]) && end < len(text) && !blank(end) && !gac.IsSeparator(text[end]) {
				end++
			}
			tokens = append(tokens, token{start, end, start > 0 && blank(start-1)})
			words = append(words, []byte(text[start:end]))
		}
		start = end
	}
	return tokens, words
}

// wordDiff is how one text became another.
type wordDiff struct {
	marked string // with [-old words-] and {+new words+}
	// at is where the new text first differs, and added says whether it has new words there.
	at    int
	added bool
}

func diffWords(before, after string) wordDiff {
	oldTokens, oldWords := tokenise(before)
	newTokens, newWords := tokenise(after)
	d := wordDiff{at: -1}
	var out strings.Builder
	write := func(open, text string, tokens []token, shut string) {
		if len(tokens) == 0 {
			return
		}
		if tokens[0].spaced {
			out.WriteByte(' ')
		}
		out.WriteString(open + plaintext.OneLine(text[tokens[0].start:tokens[len(tokens)-1].end]) + shut)
	}
	// The last pair stands for the ends of both texts.
	partners := append(slices.Clone(lcs.Match(oldWords, newWords)), len(newWords))
	var nextOld, nextNew, sameFrom int
	for i, j := range partners {
		if j < 0 {
			continue
		}
		if changed := i > nextOld || j > nextNew; changed || i == len(oldWords) {
			same := newTokens[sameFrom:nextNew]
			head := contextTokens * int(regress.Truth(d.at >= 0))
			tail := contextTokens * int(regress.Truth(changed))
			if len(same) > head+tail+1 {
				write("", after, same[:head], "")
				out.WriteString(" (...)")
				same = same[len(same)-tail:]
			}
			write("", after, same, "")
			write("[-", before, oldTokens[nextOld:i], "-]")
			write("{+", after, newTokens[nextNew:j], "+}")
			sameFrom = j
			if d.at < 0 && changed {
				d.at, d.added = placeOf(newTokens, nextNew, j)
			}
		}
		nextOld, nextNew = i+1, j+1
	}
	d.marked = strings.TrimSpace(out.String())
	return d
}

// placeOf returns where a run of tokens starts, or if it is empty, where the token before it ends.
func placeOf(tokens []token, from, to int) (at int, added bool) {
	switch {
	case from < to:
		return tokens[from].start, true
	case from > 0:
		return tokens[from-1].end, false
	}
	return 0, false
}
