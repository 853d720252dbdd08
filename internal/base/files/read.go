// Package files is where the program meets the disk. It reads with a size limit and through archives,
// writes whole files or nothing, and cleans up text and numbers as people type them.
//
// Every error is one line of the form "name: cause".
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// MaxSize is the largest file that is read into memory whole.
const MaxSize = 64 << 20

var errTooLarge = fmt.Errorf("larger than the limit of %d MB", MaxSize>>20)

// Read returns the contents of a file, unpacked as Open unpacks it.
func Read(path string) ([]byte, error) {
	r, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := ReadAll(r)
	if err != nil {
		return nil, Named(r.Name, err)
	}
	return data, nil
}

// ReadText returns the contents of a text file, cleaned by Text.
func ReadText(path string) (string, error) {
	data, err := Read(path)
	if err != nil {
		return "", err
	}
	text, err := Text(data)
	return text, Named(path, err)
}

// Contents is a reader of a whole file that is in memory and will not change, so a decoder need not copy it.
type Contents struct {
	io.Reader
	Data []byte
}

// NewContents returns a reader of data.
func NewContents(data []byte) Contents { return Contents{bytes.NewReader(data), data} }

// ReadAll is io.ReadAll that refuses more than MaxSize bytes.
func ReadAll(r io.Reader) ([]byte, error) {
	if contents, ok := r.(Contents); ok {
		return contents.Data, nil
	}
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSize {
		return nil, errTooLarge
	}
	return data, nil
}

// Named puts a file's name before an error, in place of the system call and path that os gives.
// It returns nil for a nil error.
func Named(name string, err error) error {
	switch e := err.(type) { //nolint:errorlint // a wrapped error already has its own context
	case nil:
		return nil
	case *fs.PathError:
		err = e.Err
	case *os.LinkError:
		err = e.Err
	}
	return fmt.Errorf("%s: %w", Printable(name), err)
}

// Ext returns a name's extension in lower case, with its dot.
func Ext(name string) string { return strings.ToLower(filepath.Ext(name)) }

// splitMember splits games.zip/dir/game.tap into the file on disk and the name inside it.
func splitMember(path string) (file, member string) {
	if _, err := os.Stat(path); err == nil {
		return path, ""
	}
	for i := len(path) - 2; i > 0; i-- {
		if !os.IsPathSeparator(path[i]) {
			continue
		}
		if info, err := os.Stat(path[:i]); err == nil {
			if info.Mode().IsRegular() {
				return path[:i], filepath.ToSlash(path[i+1:])
			}
			break
		}
	}
	return path, ""
}

// openFile opens a file and returns its size, which is -1 for a pipe or a device.
func openFile(path string) (*os.File, int64, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	info, err := f.Stat()
	if err == nil && info.IsDir() {
		err = errors.New("is a folder, not a file")
	}
	if err != nil {
		_ = f.Close()
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return f, -1, nil
	}
	return f, info.Size(), nil
}
