package console

import (
	"os"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
)

// longestBacklog is how much text is kept for a transcript that has not been asked for yet.
const longestBacklog = 4 << 20

// transcript is the session's text. It is added to the end of a file as it comes, so that nothing can be lost.
type transcript struct {
	backlog []byte
	file    *os.File
	err     error
}

func (t *transcript) add(text string) {
	if t.file == nil {
		if t.backlog = append(t.backlog, text...); len(t.backlog) > 2*longestBacklog {
			t.backlog = append(t.backlog[:0], t.backlog[len(t.backlog)-longestBacklog:]...)
		}
	} else if _, err := t.file.WriteString(text); err != nil {
		t.err = files.Named(t.file.Name(), err)
	}
}

func (t *transcript) open(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if _, err := files.ReadText(disk.FS, path); err != nil {
			return err
		}
	}
	if err := t.close(); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return files.Named(path, err)
	}
	t.file = file
	t.add(string(t.backlog))
	t.backlog = nil
	return t.err
}

func (t *transcript) close() error {
	file := t.file
	if t.file = nil; file == nil {
		return nil
	}
	return files.Named(file.Name(), file.Close())
}
