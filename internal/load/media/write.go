package media

import (
	"context"
	"errors"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/ula"
)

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

// CheckOutput refuses a path whose extension is not one for a Tape, Snapshot or Screen, or that cannot be written,
// so that a command can say so before it does its work.
func CheckOutput(path string, kind Kind) error {
	if OutputKind(path) == kind {
		return disk.Writable(path)
	}
	extensions := map[Kind]string{Tape: ".tap, .tzx or .wav", Snapshot: ".sna, .z80 or .szx", Screen: ".png or .scr"}
	return files.Named(path, errors.New("the name of a "+kind.String()+" must end in "+extensions[kind]))
}

// WriteSnapshot writes a .sna, .z80 or .szx.
func WriteSnapshot(path string, s *snapshot.Snapshot) error {
	return WriteSnapshotWith(path, s, snapshot.Encoder{})
}

// WriteSnapshotWith is WriteSnapshot with a choice of version and packing.
func WriteSnapshotWith(path string, s *snapshot.Snapshot, e snapshot.Encoder) error {
	if err := CheckOutput(path, Snapshot); err != nil {
		return err
	}
	format := snapshot.Format(strings.ToUpper(files.Ext(path)[1:]))
	return disk.WriteFunc(path, func(w io.Writer) error { return e.Encode(w, s, format) })
}

// WriteTape writes a .tap, .tzx or .wav.
func WriteTape(ctx context.Context, path string, t *tape.Tape) error {
	if err := CheckOutput(path, Tape); err != nil {
		return err
	}
	bar := progress.New(os.Stderr, "Writing "+filepath.Base(path))
	defer bar.Clear()
	return disk.WriteFunc(path, func(w io.Writer) error {
		return tapeEncoders[files.Ext(path)](&watchedWriter{ctx: ctx, w: w, bar: bar}, t)
	})
}

// WriteScreen writes a .scr, or a .png of the screen inside its border.
func WriteScreen(path string, screen *[ScreenSize]byte, border uint8) error {
	if err := CheckOutput(path, Screen); err != nil {
		return err
	}
	if files.Ext(path) == ".scr" {
		return disk.Write(path, screen[:])
	}
	return disk.WriteFunc(path, func(w io.Writer) error { return png.Encode(w, ula.Picture(screen, border)) })
}

// watchedWriter shows that work is going on, and stops when the context ends.
type watchedWriter struct {
	ctx     context.Context
	w       io.Writer
	bar     *progress.Bar
	written int64
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	w.written += int64(len(p))
	w.bar.Set(w.written, 0)
	return w.w.Write(p)
}
