// Package starter gives the first files of a new adventure.
package starter

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/zxgac/zxgac/examples"
	"github.com/zxgac/zxgac/internal/game"
)

// originals are the embedded files for each language, which all go into the one new folder.
var originals = map[string][]string{
	"en": {"starter/game.adv", "starter/game.numbers", "starter/game.test", "standard.adv"},
	"es": {"starter-es/game.adv", "starter-es/game.numbers", "starter-es/game.test", "starter-es/standard.adv"},
}

// File is one file of the new adventure.
type File struct {
	Name string
	Data []byte
}

// Files returns an adventure, its library and its test. The adventure has a new IFID.
// The language is a code such as es, and may name a region too, as es-MX and es_ES.UTF-8 do.
func Files(language string) ([]File, error) {
	code, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(language), "_", "-"), "-")
	if originals[code] == nil {
		return nil, fmt.Errorf("there is no library for the language %q: choose en (English) or es (Spanish)", game.Shorten(language))
	}
	var all []File
	for _, original := range originals[code] {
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
