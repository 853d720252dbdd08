package game

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game/accent"
)

// LastCode is the highest code that has a glyph.
const LastCode = 0x7F

// NewLine is what the engine prints to start a line.
const NewLine = "\r\n"

// Charmap converts between UTF-8 and a game's character codes. The zero value knows the Spectrum's own set.
type Charmap struct {
	pairs []Mapping
}

// Mapping makes a code show a character.
type Mapping struct {
	Char rune
	Code byte
	// TextOnly keeps the code out of words and typing, where the character loses its accent instead.
	TextOnly bool
}

// Mappings returns what has been mapped, in order. The caller must not change it.
func (m Charmap) Mappings() []Mapping { return m.pairs }

// Add maps a character, in place of any code that it had. A code that is only for texts shows one character.
// Copies of the map stay as they were.
func (m *Charmap) Add(pair Mapping) {
	m.pairs = slices.DeleteFunc(slices.Clone(m.pairs), func(old Mapping) bool {
		return old.Char == pair.Char || old.Code == pair.Code && old.TextOnly && pair.TextOnly
	})
	m.pairs = append(m.pairs, pair)
}

// IsTextOnly reports whether a character has a code that is only for texts.
func (m Charmap) IsTextOnly(r rune) bool {
	return slices.ContainsFunc(m.pairs, func(pair Mapping) bool { return pair.Char == r && pair.TextOnly })
}

// Displaced reports whether one of the Spectrum's own characters has lost its code to another.
func (m Charmap) Displaced(r rune) bool {
	_, standard := standardCode(r)
	_, ok := m.Code(r)
	return standard && !ok
}

// Typed gives a line as the keys that type it. It keeps the case where it can, since that matters in a file name.
// All typing goes through here, whatever the front end.
func (m Charmap) Typed(line string) (string, error) {
	var keys []byte
	for _, r := range norm.NFC.String(strings.ReplaceAll(line, "\t", " ")) {
		if code, ok := m.Code(r); ok && code <= '~' && !m.IsTextOnly(r) {
			keys = append(keys, code)
		} else if otherCase, ok := m.wordCode(r); ok {
			keys = append(keys, otherCase)
		} else if plain, ok := accent.Plain(r); ok {
			keys = append(keys, plain...)
		} else if code, ok := standardCode(r); ok && code <= '~' && m.LentToText(r) {
			keys = append(keys, code)
		} else {
			return "", fmt.Errorf("%q cannot be typed in this game", r)
		}
	}
	return string(keys), nil
}

// LentToText reports whether the usual code of one of the Spectrum's characters shows one that is only for texts.
// Its key can still be pressed.
func (m Charmap) LentToText(r rune) bool {
	code, standard := standardCode(r)
	owner, _ := m.Rune(code)
	return standard && m.IsTextOnly(owner)
}

// Lower gives a word of the vocabulary in the codes of its small letters.
func (m Charmap) Lower(word string) string {
	codes := []byte(word)
	for i, code := range codes {
		capital, _ := m.Rune(code)
		if small, ok := m.Code(unicode.ToLower(capital)); ok && small == code|0x20 && small > plaintext.PoundCode && small <= '~' {
			codes[i] = small
		}
	}
	return string(codes)
}

// Rune returns the character that a code shows, and false for a code that shows none.
func (m Charmap) Rune(code byte) (rune, bool) {
	for _, pair := range m.pairs {
		if pair.Code == code {
			return pair.Char, true
		}
	}
	r := rune(code)
	switch code {
	case plaintext.PoundCode:
		r = '£'
	case plaintext.CopyrightCode:
		r = '©'
	}
	moved := slices.ContainsFunc(m.pairs, func(pair Mapping) bool { return pair.Char == r })
	return r, code >= ' ' && code <= LastCode && !moved
}

// Code returns the code that shows a character.
func (m Charmap) Code(r rune) (byte, bool) {
	for _, pair := range m.pairs {
		if pair.Char == r {
			return pair.Code, true
		}
	}
	code, ok := standardCode(r)
	return code, ok && !slices.ContainsFunc(m.pairs, func(pair Mapping) bool { return pair.Code == code })
}

// StandsAsWritten reports whether the characters between a pair of quotes are their own codes, as most are.
func (m Charmap) StandsAsWritten(text string) bool {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '\\' {
			return false
		}
	}
	return m.pairs == nil
}

func standardCode(r rune) (byte, bool) {
	switch r {
	case '£':
		return plaintext.PoundCode, true
	case '©':
		return plaintext.CopyrightCode, true
	case '↑':
		return '^', true
	}
	return byte(r), r >= ' ' && r <= '~'
}

// Decode gives a game's text as UTF-8 that is safe to print. Code 0A becomes a line end, and 0D is dropped;
// any other code that shows nothing is spelt out, as in \x07.
func (m Charmap) Decode(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for i := range len(text) {
		switch r, ok := m.Rune(text[i]); {
		case ok:
			out.WriteRune(r)
		case text[i] == '\n':
			out.WriteByte('\n')
		case text[i] != '\r':
			fmt.Fprintf(&out, `\x%02X`, text[i])
		}
	}
	return out.String()
}

// Portable returns codes with each that is only for texts spelt as its character, so that the result does not
// depend on which codes were picked.
func (m Charmap) Portable(codes string) string {
	var replacements []string
	for _, pair := range m.pairs {
		if pair.TextOnly && strings.IndexByte(codes, pair.Code) >= 0 {
			replacements = append(replacements, string(rune(pair.Code)), string(pair.Char))
		}
	}
	if replacements == nil {
		return codes
	}
	return strings.NewReplacer(replacements...).Replace(codes)
}

// Encode gives UTF-8 as the game's codes. A character that has neither a code nor a substitute is an error.
func (m Charmap) Encode(text string) (string, error) {
	return encodeEach(text, m.TextCodes)
}

// EncodeWord is Encode for a word as the parser sees it: in capitals, and so in whichever case has a code.
// A letter that has no code for words loses its accent.
func (m Charmap) EncodeWord(text string) (string, error) {
	return encodeEach(text, m.WordCodes)
}

// LosesAccents reports whether EncodeWord stores some character of a word in a plainer form.
func (m Charmap) LosesAccents(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool {
		if r < utf8.RuneSelf {
			return false
		}
		_, coded := m.wordCode(r)
		return !coded
	})
}

func encodeEach(text string, encode func(rune) (string, error)) (string, error) {
	out := make([]byte, 0, len(text))
	for _, r := range text {
		codes, err := encode(r)
		if err != nil {
			return "", err
		}
		out = append(out, codes...)
	}
	return string(out), nil
}

// TextCode is Code with an error that says why there is none.
func (m Charmap) TextCode(r rune) (byte, error) {
	if code, ok := m.Code(r); ok {
		return code, nil
	}
	if code, ok := standardCode(r); ok {
		shown, _ := m.Rune(code)
		return 0, fmt.Errorf("%q cannot be used, because its code now shows %q", r, shown)
	}
	return 0, fmt.Errorf("the Spectrum has no character %q, and this game gives it no glyph", r)
}

// TextCodes is Encode for one character.
func (m Charmap) TextCodes(r rune) (string, error) {
	code, err := m.TextCode(r)
	if err == nil {
		return single(code), nil
	}
	if plain, ok := accent.Substitute(r); ok {
		return m.Encode(plain)
	}
	return "", err
}

// WordCodes is EncodeWord for one character.
func (m Charmap) WordCodes(r rune) (string, error) {
	if code, ok := m.wordCode(r); ok {
		return single(code), nil
	}
	if plain, ok := accent.Plain(r); ok {
		return m.EncodeWord(plain)
	}
	if m.Displaced(r) {
		return m.TextCodes(r)
	}
	return "", fmt.Errorf("the Spectrum has no key for %q: give it one with a char line", r)
}

func (m Charmap) wordCode(r rune) (byte, bool) {
	for _, other := range [...]rune{r, unicode.ToUpper(r), unicode.ToLower(r)} {
		if code, ok := m.Code(other); ok && !m.IsTextOnly(other) {
			// The parser folds every code above 60, letter or not.
			if code > plaintext.PoundCode {
				code &^= 0x20
			}
			return code, true
		}
	}
	return 0, false
}

// single returns a code as a string. Go allocates nothing for one byte.
func single(code byte) string { return string([]byte{code}) }

// Quote writes a game's text as source text does.
func (m Charmap) Quote(text string) string { return m.quote(text, m.TextCodes) }

// QuoteWord is Quote for a word of the vocabulary.
func (m Charmap) QuoteWord(text string) string { return m.quote(text, m.WordCodes) }

// quote escapes each code that encode would not give back.
func (m Charmap) quote(text string, encode func(rune) (string, error)) string {
	var out strings.Builder
	out.Grow(len(text) + 2)
	out.WriteByte('"')
	for i := 0; i < len(text); i++ {
		r, shown := m.Rune(text[i])
		if shown {
			codes, err := encode(r)
			shown = err == nil && codes == text[i:i+1]
		}
		switch {
		case strings.HasPrefix(text[i:], NewLine):
			out.WriteString(`\n`)
			i++
		case !shown:
			fmt.Fprintf(&out, `\x%02X`, text[i])
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('"')
	return out.String()
}
