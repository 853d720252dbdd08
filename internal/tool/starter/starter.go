// Package starter writes the first files of a new adventure.
package starter

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/zxgac/zxgac/examples"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
)

// originals are the embedded files, which all go into the one new folder.
var originals = []string{"starter/game.adv", "starter/game.numbers", "starter/game.test", "standard.adv"}

// Create writes an adventure and its test in dir, which it makes if need be.
// It replaces no file, and leaves nothing behind if it fails.
func Create(dir string) (err error) {
	var made []string
	defer func() {
		if err != nil {
			for _, name := range slices.Backward(made) {
				_ = os.Remove(name) // the first error is the one to report
			}
		}
	}()
	switch info, statErr := os.Stat(dir); {
	case statErr != nil:
		if err := os.Mkdir(dir, 0o777); err != nil {
			return files.Named(dir, err)
		}
		made = append(made, dir)
	case !info.IsDir():
		return files.Named(dir, errors.New("is a file, not a folder"))
	}
	for _, original := range originals {
		name := filepath.Join(dir, path.Base(original))
		if _, err := os.Lstat(name); err == nil {
			return files.Named(name, errors.New("already exists, so nothing was written"))
		}
	}
	for _, original := range originals {
		name := filepath.Join(dir, path.Base(original))
		if err := copyOut(original, name); err != nil {
			return err
		}
		made = append(made, name)
	}
	return nil
}

func copyOut(original, name string) error {
	text, err := fs.ReadFile(examples.FS, original)
	if err != nil {
		return err
	}
	return disk.Write(name, bytes.ReplaceAll(text, []byte(`"../standard.adv"`), []byte(`"standard.adv"`)))
}
