package files

import "io/fs"

// Stamp tells one saving of a file from another. It is zero for a file that is missing.
type Stamp struct {
	Modified, Size int64
}

// Stamps returns the stamp of each of some files.
func Stamps(fsys fs.FS, paths []string) []Stamp {
	all := make([]Stamp, len(paths))
	for i, path := range paths {
		if info, err := Stat(fsys, path); err == nil {
			all[i] = Stamp{info.ModTime().UnixNano(), info.Size()}
		}
	}
	return all
}
