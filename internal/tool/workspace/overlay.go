package workspace

import (
	"io/fs"
	"maps"
	"path/filepath"
	"strings"
	"time"

	"github.com/zxgac/zxgac/internal/base/files"
)

// overlay is the disk, with the editor's texts in place of some files.
type overlay struct {
	disk    fs.FS
	texts   map[string]*unsaved
	changes int64
}

func (o *overlay) set(path, text string) {
	o.changes++
	o.texts[path] = &unsaved{name: filepath.Base(path), text: text, change: o.changes}
}

// with returns a copy in which some files have other texts.
func (o *overlay) with(texts map[string]string) *overlay {
	other := &overlay{disk: o.disk, texts: maps.Clone(o.texts), changes: o.changes}
	for path, text := range texts {
		other.set(path, text)
	}
	return other
}

// Open meets fs.FS.
func (o *overlay) Open(path string) (fs.File, error) {
	if u := o.texts[filepath.FromSlash(path)]; u != nil {
		return unsavedFile{strings.NewReader(u.text), u}, nil
	}
	// A pipe would make the editor wait for ever.
	if info, err := files.Stat(o.disk, path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrInvalid}
	}
	return o.disk.Open(path)
}

// Stat meets fs.StatFS.
func (o *overlay) Stat(path string) (fs.FileInfo, error) {
	if u := o.texts[filepath.FromSlash(path)]; u != nil {
		return u, nil
	}
	return files.Stat(o.disk, path)
}

// unsaved is one version of a file's text. It meets fs.FileInfo, with a time that counts the changes.
type unsaved struct {
	name, text string
	change     int64
}

func (u *unsaved) Name() string       { return u.name }
func (u *unsaved) Size() int64        { return int64(len(u.text)) }
func (u *unsaved) Mode() fs.FileMode  { return 0o444 }
func (u *unsaved) ModTime() time.Time { return time.Unix(0, u.change) }
func (u *unsaved) IsDir() bool        { return false }
func (u *unsaved) Sys() any           { return nil }

type unsavedFile struct {
	*strings.Reader
	info *unsaved
}

func (f unsavedFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f unsavedFile) Close() error               { return nil }
