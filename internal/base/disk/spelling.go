package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Spelling returns a path as the disk spells it. An accent can be part of its letter or follow it, and reading a text
// file composes them all, so a path from one may differ in that way from the name that it means.
// A name that exists as it is given is never changed.
func Spelling(path string) string {
	if !strings.ContainsFunc(path, func(r rune) bool { return r > unicode.MaxASCII }) || !absent(path) {
		return path
	}
	trimmed := strings.TrimRightFunc(path, func(r rune) bool { return r <= unicode.MaxASCII && os.IsPathSeparator(byte(r)) })
	dir, name := filepath.Split(trimmed)
	if name == "" {
		return path
	}
	dir = Spelling(dir)
	if absent(dir + name) {
		name = equivalentIn(dir, name)
	}
	return dir + name + path[len(trimmed):]
}

func absent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// equivalentIn returns the name in a folder that differs from a name only in how it is composed, or else that name.
func equivalentIn(dir, name string) string {
	entries, _ := os.ReadDir(dir + ".") // a folder that cannot be listed has no such name
	composed := norm.NFC.String(name)
	for _, entry := range entries {
		if norm.NFC.String(entry.Name()) == composed {
			return entry.Name()
		}
	}
	return name
}
