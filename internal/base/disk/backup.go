package disk

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/zxgac/zxgac/internal/base/files"
)

// RewriteKeeping is [Rewrite], but first copies the file to NAME.bak, or else NAME.2.bak and so on. It returns the
// path of the copy. No earlier copy is replaced, and one that has the same contents serves again.
// If the file would not change, nothing is written and the path is empty.
func RewriteKeeping(path string, data []byte) (backup string, err error) {
	target := followLinks(Spelling(path))
	info, err := examine(target)
	if err != nil {
		return "", files.Named(path, err)
	}
	old, err := os.ReadFile(target)
	if err != nil || bytes.Equal(old, data) {
		return "", files.Named(path, err)
	}
	backup, err = keep(target, info, old)
	if err != nil {
		return "", err
	}
	return backup, Rewrite(path, Bytes(data))
}

// keep makes sure that a copy beside a file holds some contents.
func keep(path string, info fs.FileInfo, contents []byte) (backup string, err error) {
	backup = path + ".bak"
	for n := 2; !Missing(backup); n++ {
		if holds(backup, contents) {
			return backup, nil
		}
		backup = fmt.Sprintf("%s.%d.bak", path, n)
	}
	return backup, files.Named(backup, replace(backup, info, Bytes(contents), func() error { return nil }))
}

// Holds reports whether the file that a path leads to has some contents.
func Holds(path string, contents []byte) bool { return holds(followLinks(Spelling(path)), contents) }

// holds reports whether a path is a file, and not a link, with some contents.
func holds(path string, contents []byte) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(contents)) {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && bytes.Equal(data, contents)
}

// Bytes returns a function that writes data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}
