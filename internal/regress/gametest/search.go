package gametest

import (
	"index/suffixarray"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// maxScans is how often a text is searched from end to end before it is worth an index.
const maxScans = 100

// printed is what an outcome's replies say, arranged so that many checks do not each read all of it.
type printed struct {
	squeezed string
	scans    int
	index    *suffixarray.Index

	// distinct has each different reply on one line and without the prompt, from the latest to the earliest.
	distinct []string
	// withWord lists the places in distinct of the replies that have a word.
	withWord map[string][]int
}

// contains reports whether some text without white space was printed.
func (s *outcome) contains(text string) bool {
	p := &s.printed
	switch p.scans++; p.scans {
	case 1:
		p.squeezed = squeeze(s.text())
	case maxScans:
		p.index = suffixarray.New([]byte(p.squeezed))
	}
	if p.index == nil || text == "" {
		return strings.Contains(p.squeezed, text)
	}
	return len(p.index.Lookup([]byte(text), 1)) > 0
}

// closestReply returns the last reply that has the most words of some text, on one line and without the prompt.
func (s *outcome) closestReply(to string) string {
	p := &s.printed
	if p.withWord == nil {
		s.indexWords()
	}
	if len(p.distinct) == 0 {
		return ""
	}
	shared := make([]int, len(p.distinct))
	for word := range strings.FieldsSeq(to) {
		for _, i := range p.withWord[word] {
			shared[i]++
		}
	}
	return p.distinct[slices.Index(shared, slices.Max(shared))]
}

func (s *outcome) indexWords() {
	p := &s.printed
	p.withWord = map[string][]int{}
	seen := map[string]bool{"": true}
	prompt := s.DB.Message(gac.MessagePrompt)
	for _, r := range slices.Backward(s.replies) {
		if prompt != nil && r.prompted {
			r.text = trimSqueezed(r.text, prompt.Text)
		}
		line := plaintext.OneLine(s.Charmap.Decode(r.text))
		if seen[line] {
			continue
		}
		seen[line] = true
		for _, word := range slices.Compact(slices.Sorted(strings.FieldsSeq(line))) {
			p.withWord[word] = append(p.withWord[word], len(p.distinct))
		}
		p.distinct = append(p.distinct, line)
	}
}

// trimSqueezed is strings.TrimSuffix, blind to white space.
func trimSqueezed(text, suffix string) string {
	suffix = squeeze(suffix)
	if strings.HasSuffix(squeeze(text), suffix) {
		for range len(suffix) {
			text = strings.TrimRight(text, " \n")
			text = text[:len(text)-1]
		}
	}
	return text
}
