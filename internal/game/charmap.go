package game

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Codes at which the Spectrum's character set leaves ASCII.
const (
	CodePound     = 0x60
	codeCopyright = 0x7F
)

// LastCode is the highest code that has a glyph.
const LastCode = codeCopyright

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
}

// Mappings returns what has been mapped, in order. The caller must not change it.
func (m Charmap) Mappings() []Mapping { return m.pairs }

// Add maps a character, in place of any code that it had.
func (m *Charmap) Add(pair Mapping) {
	m.pairs = slices.DeleteFunc(m.pairs, func(old Mapping) bool { return old.Char == pair.Char })
	m.pairs = append(m.pairs, pair)
}

// Typed gives a line as the keys that type it. It keeps the case where it can, since that matters in a file name.
func (m Charmap) Typed(line string) (string, error) {
	var keys []byte
	for _, r := range strings.ReplaceAll(line, "\t", " ") {
		if code, ok := m.Code(r); ok && code <= '~' {
			keys = append(keys, code)
			continue
		}
		otherCase, err := m.EncodeWord(string(r))
		if err != nil {
			return "", fmt.Errorf("%q cannot be typed in this game", r)
		}
		keys = append(keys, otherCase...)
	}
	return string(keys), nil
}

func (m Charmap) clone() Charmap { return Charmap{slices.Clone(m.pairs)} }

// Rune returns the character that a code shows, and false for a code that shows none.
func (m Charmap) Rune(code byte) (rune, bool) {
	for _, pair := range m.pairs {
		if pair.Code == code {
			return pair.Char, true
		}
	}
	r := rune(code)
	switch code {
	case CodePound:
		r = '£'
	case codeCopyright:
		r = '©'
	}
	moved := slices.ContainsFunc(m.pairs, func(pair Mapping) bool { return pair.Char == r })
	return r, code >= ' ' && code <= codeCopyright && !moved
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
		if c < ' ' || c >= codeCopyright || c == '\\' {
			return false
		}
	}
	return m.pairs == nil
}

func standardCode(r rune) (byte, bool) {
	switch r {
	case '£':
		return CodePound, true
	case '©':
		return codeCopyright, true
	case '↑':
		return '^', true
	}
	return byte(r), r >= ' ' && r < codeCopyright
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

// Encode gives UTF-8 as the game's codes. A character that has no code is an error.
func (m Charmap) Encode(text string) (string, error) {
	return encodeEach(text, m.TextCode)
}

// EncodeWord is Encode for a word as the parser sees it: in capitals, and so in whichever case has a code.
func (m Charmap) EncodeWord(text string) (string, error) {
	return encodeEach(text, m.WordCode)
}

func encodeEach(text string, encode func(rune) (byte, error)) (string, error) {
	out := make([]byte, 0, len(text))
	for _, r := range text {
		code, err := encode(r)
		if err != nil {
			return "", err
		}
		out = append(out, code)
	}
	return string(out), nil
}

var plainForms = map[rune]string{'‘': "'", '’': "'", '“': `\"`, '”': `\"`, '–': "-", '—': "-", '…': "..."}

// TextCode is Code with an error that says what to do.
func (m Charmap) TextCode(r rune) (byte, error) {
	if code, ok := m.Code(r); ok {
		return code, nil
	}
	if code, ok := standardCode(r); ok {
		shown, _ := m.Rune(code)
		return 0, fmt.Errorf("%q cannot be used, because its code now shows %q", r, shown)
	}
	if plain, ok := plainForms[r]; ok {
		return 0, fmt.Errorf("the Spectrum has no character %q: write %s", r, plain)
	}
	return 0, fmt.Errorf("the Spectrum has no character %q: give it a code with a char line", r)
}

// WordCode is TextCode for a letter of a word, as EncodeWord describes.
func (m Charmap) WordCode(r rune) (byte, error) {
	for _, other := range [...]rune{r, unicode.ToUpper(r), unicode.ToLower(r)} {
		if code, ok := m.Code(other); ok {
			// The parser folds every code above 60, letter or not.
			if code > CodePound {
				code &^= 0x20
			}
			return code, nil
		}
	}
	return m.TextCode(r)
}

// Quote writes a game's text as source text does.
func (m Charmap) Quote(text string) string { return m.quote(text, m.TextCode) }

// QuoteWord is Quote for a word of the vocabulary.
func (m Charmap) QuoteWord(text string) string { return m.quote(text, m.WordCode) }

// quote escapes each code that encode would not give back.
func (m Charmap) quote(text string, encode func(rune) (byte, error)) string {
	var out strings.Builder
	out.Grow(len(text) + 2)
	out.WriteByte('"')
	for i := 0; i < len(text); i++ {
		r, shown := m.Rune(text[i])
		if shown {
			code, err := encode(r)
			shown = err == nil && code == text[i]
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
