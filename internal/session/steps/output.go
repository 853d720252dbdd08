package steps

import (
	"fmt"
	"image/png"
	"io"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/snapshot"
)

func parseScreenshot(path string) (action, error) {
	return func(r *Runner) error { return r.Screenshot(path) }, nil
}

func parseSave(path string) (action, error) {
	return func(r *Runner) error { return r.Save(path) }, nil
}

// PrintText prints the screen as 24 lines.
func (r *Runner) PrintText() error {
	r.Bar.Clear()
	rows := r.characters().Text()
	_, err := fmt.Fprintln(r.Out, strings.Join(rows[:], "\n"))
	return err
}

// Screenshot writes the picture as a .png, or the screen's memory as a .scr.
func (r *Runner) Screenshot(path string) error {
	if files.Ext(path) == ".scr" {
		return r.Files.Write(path, media.Bytes(r.machine.Screen()[:]))
	}
	return r.Files.Write(path, func(w io.Writer) error { return png.Encode(w, r.machine.Screenshot()) })
}

// Save writes a snapshot.
func (r *Runner) Save(path string) error {
	return r.Files.Write(path, media.SnapshotOutput(path, romswap.Snapshot(r.machine), snapshot.Encoder{}))
}
