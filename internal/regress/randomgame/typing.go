package randomgame

import (
	"math/rand/v2"
	"strings"
)

// Garble retypes a line as a careless or contrary player might: with words cut short or run on, in mixed case,
// with strange punctuation, or joined to another line.
func Garble(r *rand.Rand, line, another string) string {
	switch r.IntN(40) {
	case 0:
		return pick(r, "", " ", ".", ";", "and", " then", "?")
	case 1:
		return line + strings.Repeat(pick(r, " ", " x", "-"), 130) + another
	}
	words := strings.Fields(line)
	if r.IntN(2) == 0 {
		joint := pick(r, ",", ".", "!", ";", "and", "THEN", ", then", "and,", ",and", "and then", "andy", "the")
		words = append(append(words, joint), strings.Fields(another)...)
	}
	var out strings.Builder
	out.WriteString(pick(r, "", "", "", "", "", " ", "and ", ","))
	for i, word := range words {
		if i > 0 {
			out.WriteString(pick(r, " ", " ", " ", " ", " ", " ", "  ", "-", "?", ":", "", " ;", " it "))
		}
		out.WriteString(garbleWord(r, word))
	}
	out.WriteString(pick(r, "", "", "", "", "", " ", ".", " and", ";", "?"))
	return out.String()
}

func garbleWord(r *rand.Rand, word string) string {
	switch r.IntN(12) {
	case 0, 1:
		return word[:1+r.IntN(len(word))]
	case 2:
		return word + string(rune('!'+r.IntN('~'-'!'+1)))
	case 3:
		return strings.ToUpper(word)
	case 4:
		return strings.ReplaceAll(strings.ToUpper(word[:1])+word[1:], "[", "{")
	}
	return word
}
