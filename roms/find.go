package roms

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
)

const (
	// Variable names the environment variable that stands in for --rom.
	Variable = "ZXGAC_ROM"
	// BuiltinName is given in place of a file to ask for the project's own firmware.
	BuiltinName = "builtin"
)

// Find returns the ROM to use: the one that flag names, else the one that $ZXGAC_ROM names,
// else the first that Search finds, else the built-in firmware.
func Find(flag string) (ROM, error) { return find(flag, false) }

// FindForGame is Find for a GAC game, which needs no BASIC. It takes the built-in firmware before OpenSE,
// which leaves the original engine less stack, and cannot carry on from inside one of Sinclair's routines.
func FindForGame(flag string) (ROM, error) { return find(flag, true) }

func find(flag string, forGame bool) (ROM, error) {
	if flag != "" {
		return named(flag, "--rom names it")
	}
	if name := os.Getenv(Variable); name != "" {
		rom, err := named(name, "$"+Variable+" names it")
		if err != nil {
			err = fmt.Errorf("$%s: %w", Variable, err)
		}
		return rom, err
	}
	switch found := Search(); {
	case len(found) == 0:
		return builtin("no other ROM was found"), nil
	case forGame && found[0].Kind == OpenSE:
		return builtin("Sinclair's ROM was not found"), nil
	default:
		return found[0], nil
	}
}

func named(name, reason string) (ROM, error) {
	if strings.EqualFold(name, BuiltinName) {
		return builtin(reason), nil
	}
	rom, err := Load(name)
	rom.Reason = reason
	return rom, err
}

// systemFolders are where Fuse and its ROM packages put ROMs on Linux, the BSDs and macOS.
var systemFolders = []string{
	"/usr/share/spectrum-roms", "/usr/share/fuse", "/usr/share/fuse-emulator", "/usr/share/opense-basic",
	"/usr/local/share/spectrum-roms", "/usr/local/share/fuse", "/opt/homebrew/share/fuse", "/opt/local/share/fuse",
	"/Applications/Fuse.app/Contents/Resources",
}

// Folder returns the user's own folder of ROMs, where Install puts them. It need not exist.
func Folder() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for settings: %w", err)
	}
	return filepath.Join(config, "zxgac"), nil
}

// Folders returns the places that Search looks in, in order.
func Folders() []string {
	var folders []string
	if own, err := Folder(); err == nil {
		folders = append(folders, own)
	}
	if home, err := os.UserHomeDir(); err == nil {
		for _, folder := range []string{
			".fuse",
			".fuse/roms",
			".config/fuse-emulator",
			".local/share/fuse",
			"Applications/Fuse.app/Contents/Resources",
		} {
			folders = append(folders, filepath.Join(home, filepath.FromSlash(folder)))
		}
	}
	for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)"} {
		if programs := os.Getenv(variable); programs != "" {
			folders = append(folders, filepath.Join(programs, "Fuse", "roms"))
		}
	}
	return append(folders, systemFolders...)
}

// Search returns the ROMs in Folders, best first: Sinclair's, then any other in the user's own folder, then OpenSE.
// Outside that folder it reads only 48.rom and opense.rom, as the rest are for other machines.
func Search() []ROM {
	own, _ := Folder()
	var found []ROM
	for _, folder := range Folders() {
		for _, path := range candidates(folder, folder == own) {
			if rom, err := Load(path); err == nil && (rom.Kind != Other || folder == own) {
				rom.Reason = searchReasons[rom.Kind]
				found = append(found, rom)
			}
		}
	}
	order := []Kind{Sinclair, Other, OpenSE}
	slices.SortStableFunc(found, func(a, b ROM) int { return slices.Index(order, a.Kind) - slices.Index(order, b.Kind) })
	return found
}

var searchReasons = map[Kind]string{
	Sinclair: "Sinclair's ROM is preferred to any other",
	Other:    "it was installed, and Sinclair's ROM was not found",
	OpenSE:   "Sinclair's ROM was not found",
}

// candidates lists the likely files of a folder, the newest first.
func candidates(folder string, anyName bool) []string {
	entries, _ := os.ReadDir(folder) // most folders do not exist
	var infos []os.FileInfo
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if name == "48.rom" || name == "opense.rom" || anyName && files.Ext(name) == ".rom" {
			if info, err := os.Stat(filepath.Join(folder, entry.Name())); err == nil && info.Mode().IsRegular() {
				infos = append(infos, info)
			}
		}
	}
	slices.SortStableFunc(infos, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	paths := make([]string, len(infos))
	for i, info := range infos {
		paths[i] = filepath.Join(folder, info.Name())
	}
	return paths
}
