// Package plaintext reads text and numbers as people type them, and makes any text safe to print.
package plaintext

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "")

// Decode turns a text file into composed UTF-8 with \n line ends and no byte order mark.
// It reads UTF-8, UTF-16, UTF-32 and Latin-1 (as Windows-1252), and refuses binary data.
func Decode(data []byte) (string, error) {
	if enc := encodingOf(data); enc != nil {
		decoded, err := enc.NewDecoder().Bytes(data)
		if err != nil || bytes.ContainsRune(decoded, utf8.RuneError) {
			return "", errors.New("not text, or text in an unknown encoding; save it as UTF-8")
		}
		data = decoded
	}
	// DOS editors end a file with Ctrl-Z.
	text := strings.TrimRight(lineEnds.Replace(string(data)), "\x1a")
	for i, r := range text {
		var problem string
		switch {
		case r < ' ' && !unicode.IsSpace(r) && r != '\x1b':
			problem = fmt.Sprintf("holds control code 0x%02X, so this is not a text file", r)
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd"):
			problem = "is not UTF-8 like the rest of the file; save it as UTF-8"
		default:
			continue
		}
		return "", fmt.Errorf("line %d %s", 1+strings.Count(text[:i], "\n"), problem)
	}
	return norm.NFC.String(text), nil
}

// encodingOf returns nil for UTF-8. Its encodings take a byte order mark as an ordinary character.
func encodingOf(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), mostlyZeroAt(data, 1):
		return utf16.UTF16(utf16.LittleEndian, utf16.IgnoreBOM)
	case starts("\xfe\xff"), mostlyZeroAt(data, 0):
		return utf16.UTF16(utf16.BigEndian, utf16.IgnoreBOM)
	case utf8.Valid(data), hasMultibyte(data):
		return nil
	}
	return charmap.Windows1252
}

// mostlyZeroAt spots UTF-16 without a mark, by the zero half of each Latin letter.
func mostlyZeroAt(data []byte, half int) bool {
	zeros := 0
	for i := 0; i+1 < len(data); i += 2 {
		if data[i+half] == 0 && data[i+1-half] != 0 {
			zeros++
		}
	}
	return len(data)%2 == 0 && zeros > len(data)/4
}

// hasMultibyte reports a sequence that is surely UTF-8: an accented Latin letter, a typographic
// sign or a byte order mark. Reading such a file as Latin-1 would garble it silently.
func hasMultibyte(data []byte) bool {
	return bytes.ContainsFunc(data, func(r rune) bool {
		return r >= 0xA0 && r <= 0xFF || r >= 0x2010 && r <= 0x20AC || r == '\ufeff'
	})
}
