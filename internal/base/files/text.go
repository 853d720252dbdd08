package files

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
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

// Text turns a text file into composed UTF-8 with \n line ends and no byte order mark.
// It reads UTF-8, UTF-16, UTF-32 and Latin-1 (as Windows-1252), and refuses binary data.
func Text(data []byte) (string, error) {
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

// encodingOf returns nil for UTF-8.
func encodingOf(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), mostlyZeroAt(data, 1):
		return utf16.UTF16(utf16.LittleEndian, utf16.UseBOM)
	case starts("\xfe\xff"), mostlyZeroAt(data, 0):
		return utf16.UTF16(utf16.BigEndian, utf16.UseBOM)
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

// Printable makes one line of text safe for a terminal. Control codes (line ends and tabs too),
// invalid bytes and characters that reorder text are spelt out, as in \x1b.
func Printable(text string) string {
	var b strings.Builder
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd"):
			fmt.Fprintf(&b, `\x%02x`, text[i])
		case unicode.IsControl(r):
			fmt.Fprintf(&b, `\x%02x`, r)
		case unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// PrintableLines is Printable for text whose \n line ends are to be kept.
func PrintableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}

// Number reads a whole number from low to high: decimal, or hexadecimal after 0x.
// A leading zero does not mean octal.
func Number(text string, low, high int) (int, error) {
	digits, negative := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "-")
	base := 10
	if hex, ok := strings.CutPrefix(digits, "0x"); ok {
		digits, base = hex, 16
	}
	magnitude, err := strconv.ParseUint(digits, base, strconv.IntSize-1)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%q is not a number (decimal, or hexadecimal after 0x)", text)
	}
	n := int(magnitude)
	if negative {
		n = -n
	}
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("%s is out of range (%d to %d)", strings.TrimSpace(text), low, high)
	}
	return n, nil
}

// NumberFlag is a command-line flag that is read by Number. It meets pflag.Value.
type NumberFlag struct {
	Value     *int
	Low, High int
}

// Set stores a number that is in range.
func (f NumberFlag) Set(text string) error {
	n, err := Number(text, f.Low, f.High)
	if err == nil {
		*f.Value = n
	}
	return err
}

func (f NumberFlag) String() string { return strconv.Itoa(*f.Value) }

// Type names the flag's value in the help.
func (NumberFlag) Type() string { return "int" }

// Count words a number of things for a message, as "1 block" or "3 blocks".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
