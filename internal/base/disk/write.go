package disk

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

const maxLinks = 40

// Write makes path hold data, or leaves it as it was.
func Write(path string, data []byte) error { return WriteFunc(path, Bytes(data)) }

// WriteFunc makes path hold what write writes, or leaves it as it was if write fails or the file is an input.
// It follows symbolic links and keeps an existing file's permissions. A device or a pipe,
// such as /dev/stdout, is written in place. The writer is buffered.
func WriteFunc(path string, write func(io.Writer) error) error {
	defer Release(path)
	return files.Named(path, writeFile(Spelling(path), write, used.mayReplace))
}

// Rewrite is WriteFunc for a file that the program keeps up to date, and so may have read. It refuses one that is
// reserved.
func Rewrite(path string, write func(io.Writer) error) error {
	spelt := Spelling(path)
	return files.Named(path, writeFile(spelt, write, func(fs.FileInfo) error { return used.mayRewrite(spelt) }))
}

// Update is Rewrite for a file that a person may be editing too. It refuses unless the file still holds what was read
// from it. A file that is missing counts as empty.
func Update(path string, read, data []byte) error {
	spelt := Spelling(path)
	return files.Named(path, writeFile(spelt, Bytes(data), func(fs.FileInfo) error {
		now, err := os.ReadFile(spelt)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if !bytes.Equal(now, read) {
			return errors.New("another program has just changed it, so it was left as it is")
		}
		return used.mayRewrite(spelt)
	}))
}

func writeFile(path string, write func(io.Writer) error, permit func(old fs.FileInfo) error) error {
	old, err := examine(path)
	if err != nil {
		return err
	}
	if err := permit(old); err != nil {
		return err
	}
	if !isStream(path, old) {
		// The file may have been read or changed meanwhile, so permit is asked again.
		return replace(path, old, write, func() error { return permit(old) })
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return closeAfter(f, buffered(f, write))
}

// isStream reports whether an output is written in place.
func isStream(path string, old fs.FileInfo) bool {
	return old != nil && (!old.Mode().IsRegular() || files.IsDescriptor(path))
}

// examine returns the file that an output would replace, or nil if there is none.
func examine(path string) (fs.FileInfo, error) {
	if path == "" {
		return nil, errors.New("the output has no name")
	}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		dir, _ := filepath.Split(followLinks(path))
		if _, err := os.Stat(dir + "."); err != nil {
			return nil, fmt.Errorf("there is no folder %s", plaintext.Printable(filepath.Clean(dir)))
		}
		return nil, nil
	case err != nil:
		return nil, err
	case old.IsDir():
		return nil, errors.New("is a folder, not a file")
	case old.Mode().Perm()&0o222 == 0 && !files.IsDescriptor(path):
		return nil, errors.New("is read-only")
	}
	return old, nil
}

// replace writes a new file beside the target and renames it into place, unless lastCheck fails just before that.
func replace(path string, old fs.FileInfo, write func(io.Writer) error, lastCheck func() error) error {
	target := followLinks(path)
	f, err := createBeside(target)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(f.Name()) }()
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err = buffered(f, write); err == nil {
		err = f.Sync()
	}
	if err := closeAfter(f, err); err != nil {
		return err
	}
	if err := lastCheck(); err != nil {
		return err
	}
	return errors.Unwrap(rename(f.Name(), target)) // without the temporary file's name
}

func createBeside(target string) (*os.File, error) {
	dir, _ := filepath.Split(target)
	name := fmt.Sprintf(".zxgac-%016x", rand.Uint64())
	return os.OpenFile(dir+name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// probe finds out whether the folder of an output takes new files.
func probe(path string) error {
	f, err := createBeside(followLinks(path))
	if err != nil {
		return err
	}
	_ = f.Close() // it is empty
	return os.Remove(f.Name())
}

// rename is [os.Rename]. Windows refuses while any program has either file open, as a virus scanner or a watching
// window does for a moment, so there it tries for a second.
func rename(from, to string) error {
	const (
		maxTries = 20
		pause    = 50 * time.Millisecond
	)
	for try := 1; ; try++ {
		err := os.Rename(from, to)
		if err == nil || runtime.GOOS != "windows" || try == maxTries {
			return err
		}
		time.Sleep(pause)
	}
}

// followLinks returns the file that a link leads to, even one that does not exist yet.
func followLinks(path string) string {
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path)
			target = dir + target // not cleaned: dir may itself be a link
		}
		path = target
	}
	return path
}

func buffered(f *os.File, write func(io.Writer) error) error {
	w := bufio.NewWriterSize(f, 1<<16)
	if err := write(w); err != nil {
		return err
	}
	return w.Flush()
}

func closeAfter(f *os.File, err error) error {
	if closeErr := f.Close(); err == nil {
		return closeErr
	}
	return err
}
