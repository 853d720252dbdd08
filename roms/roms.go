// Package roms finds, identifies and installs the 16K ROM that a Spectrum starts from.
//
// Amstrad holds the copyright of Sinclair's ROM, so the project ships no copy of it.
package roms

import (
	"bytes"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
)

// Size is the size of a ROM in bytes.
const Size = memmap.ROMSize

const (
	sinclairSHA1 = memmap.SinclairSHA1
	// firstFirmwareSHA1 is of the firmware as first released, with no printer.
	firstFirmwareSHA1 = "a33a0fba52839adc0e36a9d1b56368bee0334573"
)

// Kind says whose ROM an image is.
type Kind uint8

// The kinds of ROM.
const (
	// Other is any ROM that is not recognised, such as a modified or a diagnostic one.
	Other Kind = iota
	// Sinclair is the ROM of the 16K and 48K Spectrum.
	Sinclair
	// OpenSE is OpenSE BASIC, a free replacement.
	OpenSE
	// Builtin is the project's own firmware.
	Builtin
)

func (k Kind) String() string {
	switch k {
	case Sinclair:
		return "Sinclair 48K ROM"
	case OpenSE:
		return "OpenSE BASIC"
	case Builtin:
		return "built-in firmware"
	}
	return "unrecognised ROM"
}

// ROM is an image, and where it came from.
type ROM struct {
	// Data is shared, and must not be changed.
	Data *[Size]byte
	Kind Kind
	// Path is the file, and is empty for the built-in firmware.
	Path string
	// Reason says why Find chose it.
	Reason string
}

// SHA1 returns the image's hash in hexadecimal.
func (r ROM) SHA1() string { return hash(r.Data[:]) }

func hash(data []byte) string {
	sum := sha1.Sum(data)
	return hex.EncodeToString(sum[:])
}

// Identify says whose ROM an image is.
func Identify(data []byte) Kind {
	switch {
	case len(data) != Size:
		return Other
	case hash(data) == sinclairSHA1:
		return Sinclair
	case bytes.Equal(data, firmware), hash(data) == firstFirmwareSHA1:
		return Builtin
	case bytes.Contains(data, []byte("Nine Tiles")):
		// Every release of OpenSE starts by crediting Nine Tiles Networks.
		return OpenSE
	}
	return Other
}

// Load reads a ROM from a file, which may be in a .zip, .gz or .bz2.
func Load(path string) (ROM, error) {
	data, err := files.Read(disk.FS, path)
	if err != nil {
		return ROM{}, err
	}
	if err := check(data); err != nil {
		return ROM{}, files.Named(path, err)
	}
	return ROM{Data: (*[Size]byte)(data), Kind: Identify(data), Path: path}, nil
}

// check refuses a file that is not a ROM, and says what it looks like.
func check(data []byte) error {
	t, tapeErr := tape.Decode(bytes.NewReader(data))
	format, _ := snapshot.Detect(data)
	switch size := len(data); {
	case size == 0:
		return errors.New("the file is empty")
	case tapeErr == nil && (size != Size || t.Format != tape.TAP):
		return fmt.Errorf("is a tape (%s), not a ROM", t.Format)
	case size == Size:
		return nil
	case format != "":
		return fmt.Errorf("is a snapshot (%s), not a ROM", format)
	case size%Size == 0 && size <= 4*Size:
		return fmt.Errorf("has %dK, like the ROMs of a 128K machine; a 48K ROM has %d bytes", size>>10, Size)
	}
	return fmt.Errorf("is not a ROM: it has %d bytes, and a ROM has %d", len(data), Size)
}
