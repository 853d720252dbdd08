// Package accent knows the letters and signs of the Latin alphabets that the Spectrum lacks: how each is
// written in plain ASCII, and how to draw it beside the letters of a font.
package accent

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// punctuation holds what typography adds to the typewriter's signs.
var punctuation = map[rune]string{
	'‘': "'", '’': "'", '‚': "'", '‹': "'", '›': "'", 'ʼ': "'", '′': "'", '´': "'",
	'“': `"`, '”': `"`, '„': `"`, '″': `"`,
	'‐': "-", '‑': "-", '‒': "-", '–': "-", '—': "-", '―': "-", '−': "-",
	'…': "...",
	'ﬀ': "ff", 'ﬁ': "fi", 'ﬂ': "fl", 'ĳ': "ij", 'Ĳ': "IJ",
	'\u00AD': "", // soft hyphen
	'\u200B': "", // zero-width space
	'\u2060': "", // word joiner
}

// Substitute returns what the Spectrum has in place of a curly quote, a dash, an ellipsis, a ligature or a special space.
func Substitute(r rune) (string, bool) {
	if r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) {
		return " ", true
	}
	plain, ok := punctuation[r]
	return plain, ok
}

// undecomposed holds the plain forms that Unicode does not give. A sign that opens a sentence is not typed at all.
var undecomposed = map[rune]string{
	'ß': "ss", 'ẞ': "SS", 'æ': "ae", 'Æ': "AE", 'œ': "oe", 'Œ': "OE", 'þ': "th", 'Þ': "TH",
	'ø': "o", 'Ø': "O", 'ł': "l", 'Ł': "L", 'đ': "d", 'Đ': "D", 'ð': "d", 'Ð': "D", 'ħ': "h", 'Ħ': "H",
	'ı': "i", 'ŋ': "n", 'Ŋ': "N", 'ə': "e", 'Ə': "E", 'º': "o", 'ª': "a",
	'¿': "", '¡': "", '«': "", '»': "", '·': "",
}

// Plain returns what is typed for a character on a keyboard that lacks it: a letter without its accents, or a Substitute.
func Plain(r rune) (string, bool) {
	if plain, ok := Substitute(r); ok {
		return plain, true
	}
	if plain, ok := undecomposed[r]; ok {
		return plain, true
	}
	// Some systems send an accent by itself, after its letter.
	if unicode.Is(unicode.Mn, r) {
		return "", true
	}
	letter, marks := decompose(r)
	if len(marks) == 0 || letter >= utf8.RuneSelf || !unicode.IsLetter(letter) {
		return "", false
	}
	return string(letter), true
}

func decompose(r rune) (letter rune, marks []rune) {
	parts := []rune(norm.NFD.String(string(r)))
	return parts[0], parts[1:]
}
