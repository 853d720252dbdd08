package roms

import (
	"os"
	"path/filepath"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
)

// Install copies a ROM into the user's Folder, and returns the copy.
// It never replaces a different ROM: any but Sinclair's is named by its hash.
func Install(rom ROM) (ROM, error) {
	folder, err := Folder()
	if err != nil {
		return ROM{}, err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return ROM{}, files.Named(folder, err)
	}
	rom.Path = filepath.Join(folder, "48.rom")
	if old, err := Load(rom.Path); rom.Kind != Sinclair || err == nil && old.Kind != Sinclair {
		rom.Path = filepath.Join(folder, "48-"+rom.SHA1()[:8]+".rom")
	}
	return rom, disk.Rewrite(rom.Path, disk.Bytes(rom.Data[:]))
}
