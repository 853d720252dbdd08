package console

import (
	"os"
	"slices"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
)

// maxBacklog is how much text is kept for a transcript that has not been asked for yet.
const maxBacklog = 4 << 20

// transcript is a copy of all that the terminal shows. It keeps the newest text until a file is opened,
// and from then on adds text to the file as it comes, so that nothing can be lost.
type transcript struct {
	backlog []byte
	file    *os.File
	err     error
}

func (t *transcript) add(text string) {
	if t.file != nil {
		if _, err := t.file.WriteString(text); err != nil {
			t.err = files.Named(t.file.Name(), err)
		}
		return
	}
	t.backlog = append(t.backlog, text...)
	if len(t.backlog) > 2*maxBacklog {
		t.backlog = slices.Delete(t.backlog, 0, len(t.backlog)-maxBacklog)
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
	if _, err := file.Write(t.backlog); err != nil {
		t.err = files.Named(path, err)
	}
	t.backlog = nil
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
	return files.Named(file.Name(), file.Close())
}
