// Package files reads from any file system, with a size limit and through archives.
//
// Every error is one line of the form "name: cause".
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// MaxSize is the largest file that is read into memory whole.
const MaxSize = 64 << 20

var errTooLarge = fmt.Errorf("larger than the limit of %d MB", MaxSize>>20)

// Read returns the contents of a file, unpacked as Open unpacks it.
func Read(fsys fs.FS, path string) ([]byte, error) {
	r, err := Open(fsys, path)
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

// ReadText returns the contents of a text file, cleaned by [plaintext.Decode].
func ReadText(fsys fs.FS, path string) (string, error) {
	data, err := Read(fsys, path)
	if err != nil {
		return "", err
	}
	text, err := plaintext.Decode(data)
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

// Named puts a file's name before an error, in place of the system call and path that a file system gives.
// It returns nil for a nil error.
func Named(name string, err error) error {
	switch e := err.(type) { //nolint:errorlint // a wrapped error already has its own context
	case nil:
		return nil
	case *fs.PathError:
		err = e.Err
	}
	return fmt.Errorf("%s: %w", plaintext.Printable(name), err)
}

// Ext returns a name's extension in lower case, with its dot.
func Ext(name string) string { return strings.ToLower(filepath.Ext(name)) }

// IsDescriptor reports a name for a file that is already open, such as /dev/stdin. It belongs to no folder.
func IsDescriptor(path string) bool {
	switch path {
	case "/dev/stdin", "/dev/stdout", "/dev/stderr":
		return true
	}
	return strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

// Stat is [fs.Stat] for a path with the operating system's separators.
func Stat(fsys fs.FS, path string) (fs.FileInfo, error) {
	if fsys == nil {
		return nil, fs.ErrNotExist
	}
	return fs.Stat(fsys, filepath.ToSlash(path))
}

// SplitMember splits games.zip/dir/game.tap into the archive's path and the name inside it.
func SplitMember(fsys fs.FS, path string) (file, member string) {
	if _, err := Stat(fsys, path); err == nil {
		return path, ""
	}
	slashed := filepath.ToSlash(path)
	for i := len(path) - 2; i > 0; i-- {
		if slashed[i] != '/' {
			continue
		}
		if info, err := Stat(fsys, path[:i]); err == nil {
			if info.Mode().IsRegular() {
				return path[:i], slashed[i+1:]
			}
			break
		}
	}
	return path, ""
}

// openFile opens a file and returns its size, which is -1 for a pipe or a device. A nil fsys holds no files.
func openFile(fsys fs.FS, path string) (fs.File, int64, error) {
	if fsys == nil {
		return nil, 0, fs.ErrNotExist
	}
	f, err := fsys.Open(filepath.ToSlash(path))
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

// RelativeTo returns a function that gives a path as some file should name it: from that file's folder, with slashes.
func RelativeTo(file string, absolute func(string) string) func(path string) string {
	return func(path string) string {
		target := absolute(path)
		if relative, err := filepath.Rel(absolute(filepath.Dir(file)), target); err == nil {
			target = relative
		}
		return filepath.ToSlash(target)
	}
}
