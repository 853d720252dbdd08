package host

import (
	"errors"
	"image/png"
	"io"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/spectrum"
)

// ErrNothingPrinted says that there is no printout to write.
var ErrNothingPrinted = errors.New("nothing was printed")

// CheckPrintoutName refuses a path that is neither a .png nor a .txt.
func CheckPrintoutName(path string) error {
	if ext := files.Ext(path); ext != ".png" && ext != ".txt" {
		return files.Named(path, errors.New("a printout is written only as .png or .txt"))
	}
	return nil
}

// WritePrintout writes the printer's paper as a .png, or its text as a .txt.
func WritePrintout(path string, p spectrum.Printout) error {
	if err := CheckPrintoutName(path); err != nil {
		return err
	}
	text := p.Text()
	asText := files.Ext(path) == ".txt"
	switch {
	case text == "" && p.Lines() == 0:
		return files.Named(path, ErrNothingPrinted)
	case asText && text == "":
		return files.Named(path, errors.New("the program printed dots and no text: write the paper as .png"))
	case !asText && p.Lines() == 0:
		return files.Named(path, errors.New("nothing has reached the paper: write the text as .txt"))
	}
	return disk.WriteFunc(path, func(w io.Writer) error {
		if !asText {
			return png.Encode(w, p.Image())
		}
		_, err := io.WriteString(w, text)
		return err
	})
}
