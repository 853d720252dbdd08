package lsp

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"strconv"
)

// maxMessage is far above a source of the largest size with every character escaped.
const maxMessage = 32 << 20

// maxHeader is the most that is kept of what might be the start of a header.
const maxHeader = 1024

var header = regexp.MustCompile(`(?i)content-length:[ \t]*(\d+)[ \t]*\r?\n(?:[^\r\n]+\r?\n)*\r?\n`)

// frames returns a scanner of message bodies. Unlike the library's reader it finds the next header after garbage or a
// wrong length, so that one bad message does not spoil the rest. An empty token stands for whatever it had to skip.
func frames(in io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(in)
	scanner.Buffer(nil, maxMessage+2*maxHeader)
	scanner.Split(splitFrames)
	return scanner
}

func splitFrames(data []byte, _ bool) (advance int, body []byte, err error) {
	at := header.FindSubmatchIndex(data)
	if at == nil {
		return max(len(data)-maxHeader, 0), nil, nil
	}
	if skipped := data[:at[0]]; bytes.ContainsAny(skipped, "{}") || len(skipped) > maxHeader {
		return at[0], []byte{}, nil
	}
	size, err := strconv.Atoi(string(data[at[2]:at[3]]))
	if err != nil || size > maxMessage || at[1] > 2*maxHeader {
		return at[1], []byte{}, nil //nolint:nilerr // the message is refused, and the scan goes on
	}
	if end := at[1] + size; end <= len(data) {
		return end, data[at[1]:end], nil
	}
	return 0, nil, nil
}
