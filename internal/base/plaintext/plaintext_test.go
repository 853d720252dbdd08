package plaintext

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// zipped takes names and contents in turn.
func TestDecode(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8": "café\nb\n", "BOM": "\xEF\xBB\xBFcafé\nb\n", "CRLF": "café\r\nb\r\n", "CR": "café\rb\r", "Ctrl-Z": "café\nb\n\x1a",
		"Latin-1": "caf\xE9\nb\n", "decomposed": "cafe\u0301\nb\n",
		"UTF-16LE":         "\xFF\xFEc\x00a\x00f\x00\xE9\x00\r\x00\n\x00b\x00\n\x00",
		"UTF-16BE, no BOM": "\x00c\x00a\x00f\x00\xE9\x00\n\x00b\x00\n",
	} {
		text, err := Decode([]byte(saved))
		assert.NoError(t, err, name)
		assert.Equal(t, "café\nb\n", text, name)
	}
	for saved, problem := range map[string]string{
		"a\nb\x00\x01": "line 2 holds control code 0x00", "café\ncaf\xE9": "line 2 is not UTF-8", "\xFF\xFEa\x00b": "unknown encoding",
	} {
		_, err := Decode([]byte(saved))
		assert.ErrorContains(t, err, problem)
	}
}

func TestPrintable(t *testing.T) {
	assert.Equal(t, `é\x1b[2J\x9b\xff\u202e\x0a`, Printable("é\x1b[2J\u009b\xff\u202e\n"))
	assert.Equal(t, "a\\x07\nb", PrintableLines("a\a\nb"))
}

func TestNumber(t *testing.T) {
	for text, want := range map[string]int{"010": 10, "0x1F": 31, "0XfF": 255, "-5": -5, "7\t": 7} {
		n, err := Number(text, -5, 255)
		assert.NoError(t, err)
		assert.Equal(t, want, n)
	}
	for text, problem := range map[string]string{
		"": "not a number", "0x": "not a number", "1_0": "not a number", "0b1": "not a number", "0x-1": "not a number", "1.5": "not a number",
		"256": "out of range (-5 to 255)", "-6": "out of range", "99999999999999999999": "out of range",
	} {
		_, err := Number(text, -5, 255)
		assert.ErrorContains(t, err, problem, text)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("caf\xE9\r\n"))
	f.Add([]byte("\xFF\xFEa\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		require.False(t, strings.ContainsAny(Printable(string(data)), "\x1b\n\u009b"))
		if text, err := Decode(data); err == nil {
			require.True(t, utf8.ValidString(text))
			require.False(t, strings.ContainsAny(text, "\r\x00"))
		}
	})
}
