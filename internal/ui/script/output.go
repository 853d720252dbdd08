package script

import (
	"fmt"
	"image/png"
	"io"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func checkOutput(path string, kind media.Kind) error {
	if path == "" {
		return errNoFile
	}
	return host.CheckOutput(path, kind)
}

func parseScreenshot(path string) (action, error) {
	return func(r *Runner) error { return r.Screenshot(path) }, checkOutput(path, media.Screen)
}

func parseSave(path string) (action, error) {
	return func(r *Runner) error { return r.Save(path) }, checkOutput(path, media.Snapshot)
}

// printText prints the screen as 24 lines.
func (r *Runner) printText() error {
	r.bar.Clear()
	rows := r.machine.Text()
	_, err := fmt.Fprintln(r.Out, strings.Join(rows[:], "\n"))
	return err
}

// Screenshot writes the picture as a .png, or the screen's memory as a .scr.
func (r *Runner) Screenshot(path string) error {
	if err := disk.Distinct(path, r.Inputs...); err != nil {
		return err
	}
	if files.Ext(path) == ".scr" {
		return disk.Write(path, r.machine.Screen()[:])
	}
	return disk.WriteFunc(path, func(w io.Writer) error { return png.Encode(w, r.machine.Screenshot()) })
}

// Save writes a snapshot.
func (r *Runner) Save(path string) error {
	if err := disk.Distinct(path, r.Inputs...); err != nil {
		return err
	}
	return host.WriteSnapshot(path, romswap.Snapshot(r.machine))
}
