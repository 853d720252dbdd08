package gac

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// A text is stored as 16-bit words: a mode in bits 15-14, an index into Signature in bits 13-11, and a token.
const (
	modeCapitalised = iota
	modeLower
	modeAsStored
	modeRepeat // no token: the punctuation, as many times as the low byte says

	modeShift        = 14
	punctuationShift = 11
	lastCharacter    = 0x80
)

// Limits of texts and of the dictionary.
const (
	// MaxText is the longest text, in characters: the engine spells it out in the 1,280 bytes from 5E18.
	MaxText        = 1279
	MaxTokens      = 1 << punctuationShift
	MaxTokenLength = 255
)

const textTooLong = "its text has %d characters, and the engine has room for %d"

// Dictionary holds the words from which all texts are made, each as it is stored: bit 7 marks its last character.
type Dictionary []string

// IsSeparator reports whether a character divides words.
func IsSeparator(c byte) bool {
	return separators[c]
}

var separators = func() (is [256]bool) {
	for _, c := range []byte(Signature) {
		is[c] = true
	}
	return is
}()

// DecodeText spells out a coded text, and returns how many bytes it took. With an error it returns what is readable.
func (d Dictionary) DecodeText(coded []byte) (text string, size int, err error) {
	var buffer [256]byte
	out := buffer[:0]
	for size+2 <= len(coded) {
		word, repeat := binary.LittleEndian.Uint16(coded[size:]), 1
		size += 2
		if mode := int(word >> modeShift); mode == modeRepeat {
			repeat = int(byte(word)-1) + 1
		} else if token, fault := d.token(word); fault != nil {
			err = cmp.Or(err, fault)
		} else if strings.ContainsRune(token, 0) || token[len(token)-1] == lastCharacter {
			err = cmp.Or(err, fmt.Errorf("its text uses word %d of the dictionary, which holds a zero", word%MaxTokens))
		} else {
			out = appendToken(out, token, mode)
		}
		punctuation := Signature[word>>punctuationShift&7]
		if punctuation == 0 {
			return string(out), size, err
		}
		for range repeat {
			out = append(out, punctuation)
		}
	}
	return string(out), size, cmp.Or(err, errors.New("its text has no end"))
}

// spelling decodes a vocabulary entry, of which the parser heeds only the token.
func (d Dictionary) spelling(coded []byte) (string, error) {
	if len(coded) != 2 {
		return "", errors.New("a word is stored in two bytes")
	}
	token, err := d.token(binary.LittleEndian.Uint16(coded))
	return string(appendToken(nil, token, modeAsStored)), err
}

// token returns the one that a word uses, up to its marked character, where the engine stops.
func (d Dictionary) token(word uint16) (string, error) {
	index := int(word % MaxTokens)
	if index >= len(d) {
		return "", fmt.Errorf("its text uses word %d, and the dictionary has only %d", index, len(d))
	}
	for i := range len(d[index]) {
		if d[index][i]&lastCharacter != 0 {
			return d[index][:i+1], nil
		}
	}
	return "", fmt.Errorf("its text uses word %d of the dictionary, which has no end", index)
}

func appendToken(out []byte, token string, mode int) []byte {
	for i := range len(token) {
		c := token[i] &^ lastCharacter
		if c&0x40 != 0 && (mode == modeLower || mode == modeCapitalised && i > 0) {
			c |= 0x20
		}
		out = append(out, c)
	}
	return out
}

// EditorText returns a text as it comes back from the original editor, which knows only three patterns
// of case: McDonald returns as Mcdonald. Encode has no such loss.
func EditorText(text string) string {
	out := make([]byte, 0, len(text))
	for text != "" {
		n := wordLength(text)
		if n == 0 {
			out, text = append(out, text[0]), text[1:]
			continue
		}
		var buffer [32]byte
		out, text = appendToken(out, string(appendCapitals(buffer[:0], text[:n])), editorMode(text[:n])), text[n:]
	}
	return string(out)
}

func wordLength(text string) int {
	n := 0
	for n < len(text) && !separators[text[n]] {
		n++
	}
	return n
}

func appendCapitals(out []byte, word string) []byte {
	for _, c := range []byte(word) {
		if c&0x40 != 0 {
			c &^= 0x20
		}
		out = append(out, c)
	}
	return out
}

// editorMode picks the pattern of case as the editor does, counting 40-5F as upper case and 60-7F as lower.
func editorMode(word string) int {
	mode := modeCapitalised
	for i := range len(word) {
		switch c := word[i]; {
		case c >= 0x60 && mode == modeAsStored:
			return modeCapitalised
		case c >= 0x60:
			return modeLower
		case c >= 0x40:
			mode = modeAsStored
		}
	}
	return mode
}

// TextEncoder codes texts, adding to a dictionary the words that it lacks.
type TextEncoder struct {
	dictionary Dictionary
	index      map[string]int
}

// NewTextEncoder starts from a dictionary, which it does not change.
func NewTextEncoder(d Dictionary) *TextEncoder {
	const fullSizeGame = 896 // words, or thereabouts
	room := max(len(d), fullSizeGame)
	e := &TextEncoder{append(make(Dictionary, 0, room), d...), make(map[string]int, room)}
	for i := min(len(d), MaxTokens) - 1; i >= 0; i-- {
		e.index[d[i]] = i
	}
	return e
}

// Dictionary returns the dictionary as it now stands.
func (e *TextEncoder) Dictionary() Dictionary { return e.dictionary }

// Append codes a text as the editor would, except that a word whose case the editor would lose is stored as it is.
func (e *TextEncoder) Append(coded []byte, text string) ([]byte, error) {
	for text != "" {
		if text[0] == 0 {
			return nil, errors.New("character code 0 cannot be stored in a text")
		}
		var word uint16
		if n := wordLength(text); n == 0 {
			n = min(len(text)-len(strings.TrimLeft(text, text[:1])), 255)
			word, text = modeRepeat<<modeShift|punctuationBits(text[0])|uint16(n), text[n:]
		} else {
			var err error
			if word, err = e.word(text[:n]); err != nil {
				return nil, err
			}
			if text = text[n:]; text == "" {
				return binary.LittleEndian.AppendUint16(coded, word), nil
			}
			if text[0] != 0 {
				word, text = word|punctuationBits(text[0]), text[1:]
			}
		}
		coded = binary.LittleEndian.AppendUint16(coded, word)
	}
	return binary.LittleEndian.AppendUint16(coded, modeRepeat<<modeShift), nil
}

// Word codes a vocabulary entry, which is one token whatever it holds. It returns nil if that cannot be stored.
func (e *TextEncoder) Word(text string) []byte {
	word, err := e.token(text, modeAsStored)
	if err != nil {
		return nil
	}
	return binary.LittleEndian.AppendUint16(nil, word)
}

func punctuationBits(c byte) uint16 {
	return uint16(strings.IndexByte(Signature, c)) << punctuationShift
}

// word codes a run of characters with no separator in it.
func (e *TextEncoder) word(word string) (uint16, error) {
	var buffer [32]byte
	upper := string(appendCapitals(buffer[:0], word))
	for _, mode := range [...]int{editorMode(word), modeCapitalised, modeLower} {
		if string(appendToken(buffer[:0], upper, mode)) == word {
			return e.token(upper, mode)
		}
	}
	return e.token(word, modeAsStored)
}

func (e *TextEncoder) token(word string, mode int) (uint16, error) {
	if word == "" || len(word) > MaxTokenLength {
		return 0, fmt.Errorf("a word must have 1 to %d characters, not %d", MaxTokenLength, len(word))
	}
	var buffer [32]byte
	token := append(buffer[:0], word...)
	for _, c := range token {
		if c >= lastCharacter {
			return 0, fmt.Errorf("character code %d cannot be stored in a text: the highest is 127", c)
		}
	}
	token[len(token)-1] |= lastCharacter
	index, known := e.index[string(token)]
	if !known {
		if index = len(e.dictionary); index >= MaxTokens {
			return 0, errDictionaryFull
		}
		e.dictionary = append(e.dictionary, string(token))
		e.index[e.dictionary[index]] = index
	}
	return uint16(mode<<modeShift | index), nil
}

// errDictionaryFull says that the texts hold more than MaxTokens different words.
var errDictionaryFull = fmt.Errorf("the dictionary is full: a game may use %d different words", MaxTokens)
