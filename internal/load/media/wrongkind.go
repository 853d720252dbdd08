package media

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/memmap"
)

// WrongKind returns the error for a file that is not what was wanted, such as "a tape or a snapshot".
func (f *File) WrongKind(wanted string) error {
	var problem string
	switch size := len(f.Data); {
	case f.Kind == OtherMachine:
		return files.Named(f.Name, f.refusal)
	case f.Kind != Unknown:
		problem = fmt.Sprintf("is a %s (%s), not %s", f.Kind, f.Format, wanted)
	case f.IsText:
		problem = "is a text file, not " + wanted
	case foreign(f.Data) != "":
		problem = fmt.Sprintf("is %s, not %s", foreign(f.Data), wanted)
	case f.Ext == ".sna":
		problem = fmt.Sprintf("is truncated or not a snapshot: it has %d bytes, and a 48K .sna has 49179", size)
	case f.Ext == ".scr":
		problem = fmt.Sprintf("is truncated or not a screen: it has %d bytes, and a .scr has %d", size, ScreenSize)
	case kindOf(f.Ext) != Unknown:
		problem = fmt.Sprintf("is truncated, damaged or not a %s at all (%d bytes)", kindOf(f.Ext), size)
	case size == memmap.ROMSize:
		problem = fmt.Sprintf("has the size of a ROM, which is named with --rom, and is not %s", wanted)
	default:
		problem = fmt.Sprintf("is not %s (%d bytes in no known format)", wanted, size)
	}
	return files.Named(f.Name, errors.New(problem))
}

// foreign names the other formats that people take for Spectrum files.
func foreign(data []byte) string {
	for _, known := range [][2]string{
		{"\x89PNG", "a PNG picture"}, {"GIF8", "a GIF picture"}, {"\xFF\xD8\xFF", "a JPEG picture"}, {"%PDF", "a PDF document"},
		{"Rar!", "a RAR archive"}, {"7z\xBC\xAF", "a 7z archive"}, {"BZh", "a bzip2 archive"}, {"\xFD7zXZ", "an xz archive"},
		{"fLaC", "FLAC sound"}, {"OggS", "Ogg sound"}, {"ID3", "MP3 sound"},
		{"C64-TAPE", "a Commodore 64 tape"}, {"MV - SNA", "an Amstrad CPC snapshot"},
		{"MV - CPC", "a disk image"}, {"EXTENDED CPC", "a disk image"}, {"SINCLAIR", "a TR-DOS disk image"},
	} {
		if bytes.HasPrefix(data, []byte(known[0])) {
			return known[1]
		}
	}
	return ""
}
