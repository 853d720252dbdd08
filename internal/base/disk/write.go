package disk

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

const maxLinks = 40

// Write makes path hold data, or leaves it as it was.
func Write(path string, data []byte) error {
	return WriteFunc(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteFunc makes path hold what write writes, or leaves it as it was if write fails.
// It follows symbolic links and keeps an existing file's permissions. A device or a pipe,
// such as /dev/stdout, is written in place. The writer is buffered.
func WriteFunc(path string, write func(io.Writer) error) error {
	return files.Named(path, writeFile(path, write))
}

func writeFile(path string, write func(io.Writer) error) error {
	old, err := examine(path)
	if err != nil {
		return err
	}
	if old == nil || old.Mode().IsRegular() && !files.IsDescriptor(path) {
		return replace(path, old, write)
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return closeAfter(f, buffered(f, write))
}

// Writable refuses a path that plainly cannot be written, so that a command can say so before it does its work.
func Writable(path string) error {
	_, err := examine(path)
	return files.Named(path, err)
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

// replace writes a new file beside the target and renames it into place.
func replace(path string, old fs.FileInfo, write func(io.Writer) error) error {
	target := followLinks(path)
	dir, _ := filepath.Split(target)
	f, err := os.OpenFile(dir+".zxgac-"+rand.Text()[:12], os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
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
	return errors.Unwrap(os.Rename(f.Name(), target)) // without the temporary file's name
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

// Distinct refuses an output that is one of the inputs, by any name, or the archive that one is in.
// Call it for every output except one that the user gave with -o.
func Distinct(output string, inputs ...string) error {
	for _, input := range inputs {
		if file, _ := files.SplitMember(FS, input); sameFile(output, file) {
			return files.Named(output, errors.New("would replace the input; choose another name"))
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
}
