package zcode

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unicode"

	"github.com/zxgac/zxgac/internal/game"
)

// ZSCII, the Z-machine's character set, is ASCII and then up to 97 characters that a story chooses.
const (
	firstExtra = 155
	maxExtras  = 97
	// usualExtras are those that every interpreter has. They keep their codes, for the ones that know no others.
	usualExtras = "äöüÄÖÜß»«ëïÿËÏáéíóúýÁÉÍÓÚÝàèìòùÀÈÌÒÙâêîôûÂÊÎÔÛåÅøØãñõÃÑÕæÆçÇþðÞÐ£œŒ¡¿"

	// unknownKey stands for a typed character that the game does not have. It is in no word, and divides none.
	unknownKey = 1
	// keysPerCharacter allows for a letter that is typed as two, such as ß.
	keysPerCharacter = 2
)

// alphabet converts between a game's codes and ZSCII.
type alphabet struct {
	charmap game.Charmap
	extras  []rune
}

// newAlphabet gives a ZSCII code to each character that the game shows, and to its small letter, because an
// interpreter puts what is typed in lower case.
func newAlphabet(charmap game.Charmap) (alphabet, error) {
	var needed []rune
	for code := byte(' '); code <= game.LastCode; code++ {
		shown, _ := charmap.Rune(code)
		if shown > 0xFFFF {
			return alphabet{}, fmt.Errorf("a Z-machine cannot show the character %q", shown)
		}
		needed = append(needed, shown, unicode.ToLower(shown))
	}
	extras := []rune(usualExtras)
	for _, r := range needed {
		switch {
		case r <= '~' || slices.Contains(extras, r):
		case len(extras) < maxExtras:
			extras = append(extras, r)
		default:
			unused := slices.IndexFunc(extras, func(extra rune) bool { return !slices.Contains(needed, extra) })
			if unused < 0 {
				return alphabet{}, fmt.Errorf("a story can have %d characters beyond ASCII, and the game needs more", maxExtras)
			}
			extras[unused] = r
		}
	}
	return alphabet{charmap, extras}, nil
}

// unicodeTable tells the interpreter what the extra characters are.
func (a alphabet) unicodeTable() []byte {
	table := []byte{byte(len(a.extras))}
	for _, r := range a.extras {
		table = binary.BigEndian.AppendUint16(table, uint16(r))
	}
	return table
}

// shownTable gives the ZSCII character for each of the game's codes.
func (a alphabet) shownTable() []byte {
	table := make([]byte, game.LastCode+1)
	for code := byte(' '); code <= game.LastCode; code++ {
		shown, _ := a.charmap.Rune(code)
		table[code] = byte(shown)
		if extra := slices.Index(a.extras, shown); extra >= 0 {
			table[code] = byte(firstExtra + extra)
		}
	}
	return table
}

// keyTable gives the keys that each ZSCII character types.
func (a alphabet) keyTable() []byte {
	table := make([]byte, 256*keysPerCharacter)
	for zscii := range 256 {
		r := rune(zscii)
		if extra := zscii - firstExtra; extra >= 0 && extra < len(a.extras) {
			r = a.extras[extra]
		}
		entry := table[zscii*keysPerCharacter:][:keysPerCharacter]
		entry[0] = unknownKey
		if keys, err := a.charmap.Typed(string(r)); err == nil {
			copy(entry, keys)
		}
	}
	return table
}
