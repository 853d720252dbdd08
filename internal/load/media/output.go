package media

import (
	"errors"
	"image/png"
	"io"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/ula"
)

// Output writes the contents of a file. Its error does not name the file.
type Output func(io.Writer) error

var tapeEncoders = map[string]func(io.Writer, *tape.Tape) error{
	".tap": tape.EncodeTAP,
	".tzx": tape.EncodeTZX,
	".wav": tape.EncodeWAV,
}

// OutputKind returns what a path's extension asks for: a Tape (.tap, .tzx, .wav), a Snapshot
// (.sna, .z80, .szx), a Screen (.scr, .png), or Unknown for what cannot be written.
func OutputKind(path string) Kind {
	switch ext := files.Ext(path); {
	case tapeEncoders[ext] != nil:
		return Tape
	case kindOf(ext) == Snapshot:
		return Snapshot
	case ext == ".scr", ext == ".png":
		return Screen
	}
	return Unknown
}

// CheckExtension refuses a name whose extension is not one for a Tape, a Snapshot or a Screen.
func CheckExtension(name string, kind Kind) error {
	if OutputKind(name) == kind {
		return nil
	}
	extensions := map[Kind]string{Tape: ".tap, .tzx or .wav", Snapshot: ".sna, .z80 or .szx", Screen: ".png or .scr"}
	return errors.New("the name of a " + kind.String() + " must end in " + extensions[kind])
}

// checked makes an output fail if its name is not one for its kind.
func checked(name string, kind Kind, output Output) Output {
	if err := CheckExtension(name, kind); err != nil {
		return func(io.Writer) error { return err }
	}
	return output
}

// Bytes returns the output that holds some data.
func Bytes(data []byte) Output {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// SnapshotOutput returns a .sna, .z80 or .szx, as the name says.
func SnapshotOutput(name string, s *snapshot.Snapshot, e snapshot.Encoder) Output {
	return checked(name, Snapshot, func(w io.Writer) error {
		format := snapshot.Format(strings.ToUpper(files.Ext(name)[1:]))
		if format != snapshot.SZX {
			return e.Encode(w, withoutFirmware(s), format)
		}
		return e.Encode(w, s, format)
	})
}

// LeftOutWarning names the idle add-ons that a snapshot loses when it is run or written, and is empty if it has none.
func LeftOutWarning(s *snapshot.Snapshot) string {
	if s.LeftOut == "" {
		return ""
	}
	return "left out of the snapshot, as not emulated: " + s.LeftOut
}

// FormatWarning names the hardware in a snapshot that [SnapshotOutput] has no place for, and is empty if there is none.
func FormatWarning(name string, s *snapshot.Snapshot, e snapshot.Encoder) string {
	ext := files.Ext(name)
	if ext != ".sna" && ext != ".z80" {
		return ""
	}
	isSNA := ext == ".sna"
	oneHeader := isSNA || e.Z80Version == 1
	var lost []string
	for _, part := range []struct {
		name   string
		isLost bool
	}{
		{"the 16K model", s.Model == snapshot.Spectrum16K && oneHeader},
		{"the AY sound chip", s.AY.Present && oneHeader},
		{"the ZX Printer", s.Printer},
		{"the Kempston joystick", s.Kempston && isSNA},
		{"the Sinclair or Cursor joystick", s.KeyJoystick != snapshot.NoKeyJoystick},
		{"the Issue 2 keyboard", s.Issue2 && isSNA},
		{"late timings", s.LateTimings},
	} {
		if part.isLost {
			lost = append(lost, part.name)
		}
	}
	if len(lost) == 0 {
		return ""
	}
	return "left out of the snapshot, as its format has no place for it: " + strings.Join(lost, ", ") + "; use .szx"
}

// withoutFirmware leaves the built-in firmware out of a snapshot that can carry on with any ROM.
func withoutFirmware(s *snapshot.Snapshot) *snapshot.Snapshot {
	if s.ROM == nil || s.CPU.PC < roms.Size || roms.Identify(s.ROM[:]) != roms.Builtin {
		return s
	}
	plain := *s
	plain.ROM = nil
	return &plain
}

// TapeOutput returns a .tap, .tzx or .wav, as the name says.
func TapeOutput(name string, t *tape.Tape) Output {
	return checked(name, Tape, func(w io.Writer) error { return tapeEncoders[files.Ext(name)](w, t) })
}

// ScreenOutput returns a .scr, or a .png of the screen inside its border, as the name says.
func ScreenOutput(name string, screen *[ScreenSize]byte, border uint8) Output {
	if files.Ext(name) == ".scr" {
		return Bytes(screen[:])
	}
	return checked(name, Screen, func(w io.Writer) error { return png.Encode(w, ula.Picture(screen, border)) })
}
