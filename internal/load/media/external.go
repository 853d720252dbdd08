package media

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/snapshot"
)

// snapshotBeside reads a snapshot that a recording names. The name is from another computer, so only its last
// part counts, in any letter case.
func (f *File) snapshotBeside(fsys fs.FS, name string) (*snapshot.Snapshot, error) {
	name = name[strings.LastIndexAny(name, `/\:`)+1:]
	if name == "" || f.Piped || fsys == nil {
		return nil, fmt.Errorf("the recording's snapshot is in another file, %q, which cannot be looked for", name)
	}
	folder := filepath.Dir(f.Name)
	data, err := files.Read(fsys, filepath.Join(folder, name))
	if errors.Is(err, fs.ErrNotExist) {
		data, err = files.Read(fsys, filepath.Join(folder, spellingIn(fsys, folder, name)))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the recording needs its snapshot beside it: %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf("the recording's snapshot: %w", err)
	}
	s, err := snapshot.Decode(files.NewContents(data))
	if err != nil {
		return nil, fmt.Errorf("the recording's snapshot %q: %w", name, err)
	}
	return s, nil
}

// spellingIn returns a name in the letter case that it has in a folder.
func spellingIn(fsys fs.FS, folder, name string) string {
	entries, _ := fs.ReadDir(fsys, filepath.ToSlash(folder))
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return entry.Name()
		}
	}
	return name
}
