package host

import (
	"context"
	"io"
	"path/filepath"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
)

// Reserve is [disk.Reserve] for a tape, a snapshot or a screen. It also refuses an extension that is not for that kind.
func Reserve(path string, kind media.Kind, purpose string) error {
	if path == "" {
		return nil
	}
	if err := media.CheckExtension(path, kind); err != nil {
		return files.Named(path, err)
	}
	return disk.Reserve(path, purpose)
}

// Write writes a whole file or nothing. It shows that work is going on, and stops when the context ends.
func Write(ctx context.Context, path string, output media.Output, bars progress.Func) error {
	return writeWatched(ctx, disk.WriteFunc, path, output, bars)
}

// fileWriter is [disk.WriteFunc] or [disk.Rewrite].
type fileWriter func(path string, write func(io.Writer) error) error

func writeWatched(ctx context.Context, write fileWriter, path string, output media.Output, bars progress.Func) error {
	bar := bars.Start("Writing " + filepath.Base(path))
	defer bar.Clear()
	return write(path, func(w io.Writer) error {
		return output(&watchedWriter{ctx: ctx, w: w, bar: bar})
	})
}

// WriteTape writes a .tap, .tzx or .wav, with no progress bar.
func WriteTape(ctx context.Context, path string, t *tape.Tape) error {
	return Write(ctx, path, media.TapeOutput(path, t), nil)
}

// WriteSnapshot writes a .sna, .z80 or .szx.
func WriteSnapshot(path string, s *snapshot.Snapshot) error {
	return disk.WriteFunc(path, media.SnapshotOutput(path, s, snapshot.Encoder{}))
}

// Build writes what [gamefile.Game.Build] makes.
func Build(ctx context.Context, g *gamefile.Game, path string, data bool, bars progress.Func) error {
	output, err := g.Build(path, data)
	if err != nil {
		return err
	}
	return Write(ctx, path, output, bars)
}

// Rewrite writes what [gamefile.Game.Rewrite] makes.
func Rewrite(ctx context.Context, g *gamefile.Game, path string, data bool, bars progress.Func) error {
	output, err := g.Rewrite(path, data)
	if err != nil {
		return err
	}
	return Write(ctx, path, output, bars)
}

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
