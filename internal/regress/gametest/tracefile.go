package gametest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// traceFile reads a trace as it goes, so that its records need not fit in memory.
type traceFile struct {
	*trace.Reader
	file *files.Reader
}

// openTrace returns nil, and no error, for a file that is not JSON.
func openTrace(fsys fs.FS, path string) (*traceFile, error) {
	file, err := files.Open(fsys, path)
	if err != nil {
		return nil, err
	}
	reader, err := readTrace(file)
	if reader != nil {
		return &traceFile{reader, file}, nil
	}
	file.Close()
	if err != nil {
		return nil, files.Named(path, err)
	}
	return nil, nil
}

// mustOpenTrace is openTrace for a file that has to be a trace.
func mustOpenTrace(fsys fs.FS, path string) (*traceFile, error) {
	f, err := openTrace(fsys, path)
	if f == nil && err == nil {
		err = fmt.Errorf("%s: not a trace", path)
	}
	return f, err
}

// readTrace reads a trace's header. It returns nil, and no error, for a text that is not JSON.
func readTrace(r io.Reader) (*trace.Reader, error) {
	const headSize = 512
	buffered := bufio.NewReader(r)
	var text io.Reader = buffered
	head, err := buffered.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	// UTF-16, or CR alone between lines, must first be decoded as a whole.
	if bytes.IndexByte(head, 0) >= 0 || bytes.Contains(head, []byte("\r{")) {
		raw, err := files.ReadAll(buffered)
		if err != nil {
			return nil, err
		}
		whole, err := plaintext.Decode(raw)
		if err != nil {
			return nil, err
		}
		text = strings.NewReader(whole)
		head = []byte(whole[:min(len(whole), headSize)])
	}
	if !bytes.HasPrefix(bytes.TrimLeft(head, "\uFEFF \t\r\n"), []byte("{")) {
		return nil, nil
	}
	return trace.NewReader(text)
}
