package chooser

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
)

const (
	recentVersion = 1
	maxRecent     = 50
)

// Recent is a list of the files that were opened last. Several programs may share it. With no Path it stays empty.
type Recent struct{ Path string }

type recentFile struct {
	Version int      `json:"version"`
	Files   []string `json:"files"`
}

// List returns full paths, latest first. A list that is missing or damaged is empty.
func (r Recent) List() []string { return r.read().paths() }

func (f recentFile) paths() []string {
	if f.Version != recentVersion {
		return nil
	}
	return f.Files[:min(len(f.Files), maxRecent)]
}

func (r Recent) read() recentFile {
	var stored recentFile
	if data, err := files.Read(disk.FS, r.Path); err == nil {
		// Whatever can be read will do, and that includes a later version's number.
		_ = json.Unmarshal(data, &stored)
	}
	return stored
}

// Add puts a full path first. It leaves a list of a later version as it is.
func (r Recent) Add(path string) error {
	if r.Path == "" {
		return nil
	}
	stored := r.read()
	if stored.Version > recentVersion {
		return fmt.Errorf("%s: it is of version %d, and this zxgac writes version %d", r.Path, stored.Version, recentVersion)
	}
	paths := slices.DeleteFunc(stored.paths(), func(other string) bool { return other == path })
	paths = slices.Insert(paths, 0, path)
	data, err := json.Marshal(recentFile{recentVersion, paths[:min(len(paths), maxRecent)]})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(r.Path), 0o700); err != nil {
		return files.Named(r.Path, err)
	}
	return disk.Rewrite(r.Path, disk.Bytes(data))
}
