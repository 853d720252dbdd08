package console

import (
	"os"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/session"
)

// transcript is the session's text. It is added to the end of a file as it comes, so that nothing can be lost.
type transcript struct {
	text session.Transcript
	file *os.File
	err  error
}

func (t *transcript) add(text string) {
	if err := t.text.Add(text); err != nil {
		t.err = files.Named(t.file.Name(), err)
	}
}

func (t *transcript) open(path string) error {
	if err := disk.Reserve(path, "/transcript"); err != nil {
		return err
	}
	file, err := appendToText(path)
	if err != nil {
		disk.Release(path)
		return err
	}
	if err := t.close(); err != nil {
		_ = file.Close() // nothing has been written
		return err
	}
	t.file = file
	if err := t.text.SendTo(file); err != nil {
		t.err = files.Named(path, err)
	}
	return t.err
}

// appendToText opens a file to add to, unless it holds something other than text.
func appendToText(path string) (*os.File, error) {
	if info, err := disk.FS.Stat(path); err == nil && info.Mode().IsRegular() {
		if _, err := files.ReadText(disk.Unguarded, path); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(disk.Spelling(path), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	return file, files.Named(path, err)
}

func (t *transcript) close() error {
	file := t.file
	if file == nil {
		return nil
	}
	t.file = nil
	_ = t.text.SendTo(nil) // holding text cannot fail
	return files.Named(file.Name(), file.Close())
}
