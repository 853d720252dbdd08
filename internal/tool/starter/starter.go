// Package starter gives the first files of a new adventure.
package starter

import (
	"bytes"
	"crypto/rand"
	"io/fs"
	"path"

	"github.com/zxgac/zxgac/examples"
	"github.com/zxgac/zxgac/internal/game"
)

// originals are the embedded files, which all go into the one new folder.
var originals = []string{"starter/game.adv", "starter/game.numbers", "starter/game.test", "standard.adv"}

// File is one file of the new adventure.
type File struct {
	Name string
	Data []byte
}

// Files returns an adventure, its library and its test. The adventure has a new IFID.
func Files() ([]File, error) {
	var all []File
	for _, original := range originals {
		text, err := fs.ReadFile(examples.FS, original)
		if err != nil {
			return nil, err
		}
		text = bytes.ReplaceAll(text, []byte(`"../standard.adv"`), []byte(`"standard.adv"`))
		text = bytes.Replace(text, []byte("\nstart "), []byte("\nifid \""+newIFID()+"\"\nstart "), 1)
		all = append(all, File{Name: path.Base(original), Data: text})
	}
	return all, nil
}

func newIFID() string {
	var random [16]byte
	_, _ = rand.Read(random[:]) // it never fails
	return game.NewIFID(random)
}
