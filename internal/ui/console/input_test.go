package console

import (
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
)

func streamAll(text string, byteByByte bool) (lines []string, err error) {
	stream := streamLines(strings.NewReader(text))
	if byteByByte {
		stream = streamLines(iotest.OneByteReader(strings.NewReader(text)))
	}
	for next := range stream {
		if lines = append(lines, next.line); next.err != nil {
			err = next.err
		}
	}
	return lines, err
}

func TestPipesAsPeopleFillThem(t *testing.T) {
	for name, text := range map[string]string{
		"LF": "n\ncafé\n", "no last line end": "n\ncafé", "CRLF": "n\r\ncafé\r\n", "CR": "n\rcafé\r",
		"BOM": "\uFEFFn\ncafé\n", "Latin-1": "n\ncaf\xe9\n", "decomposed": "n\ncafe\u0301\n",
		"UTF-16": "\xff\xfen\x00\r\x00\n\x00c\x00a\x00f\x00\xe9\x00",
	} {
		for _, byteByByte := range []bool{false, true} {
			lines, err := streamAll(text, byteByByte)
			require.NoError(t, err, name)
			require.Equal(t, []string{"n", "café"}, lines, name)
		}
	}
}

func TestEndlessLineIsRefused(t *testing.T) {
	_, err := streamAll(strings.Repeat("x", maxLine+1), false)
	require.ErrorContains(t, err, "longer than")
}

func FuzzStreamLines(f *testing.F) {
	f.Add("a\r\n\rb\n\xff")
	f.Fuzz(func(t *testing.T, text string) {
		lines, _ := streamAll(text, false)
		require.NotContains(t, strings.Join(lines, ""), "\r")
	})
}
