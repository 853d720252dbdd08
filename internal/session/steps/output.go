package steps

import (
	"fmt"
	"image/png"
	"io"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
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

// Save writes a snapshot, and warns of any hardware that its format leaves out.
func (r *Runner) Save(path string) error {
	state := romswap.Snapshot(r.machine)
	if err := r.Files.Write(path, media.SnapshotOutput(path, state, snapshot.Encoder{})); err != nil {
		return err
	}
	if warning := media.FormatWarning(path, state, snapshot.Encoder{}); warning != "" {
		r.Bar.Clear()
		fmt.Fprintf(r.Notes, "zxgac: warning: %s: %s\n", plaintext.Printable(path), warning)
	}
	return nil
}
