package script

import (
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/spectrum"
)

// warnOfLostPrinting says, once, that a program prints and that nothing will keep it.
func (j Job) warnOfLostPrinting(m *spectrum.Machine) {
	var remove func()
	remove = m.OnPrint(func() {
		fmt.Fprintln(j.Notes, "zxgac: warning: the program's printer output was dropped: --printer FILE keeps it")
		remove()
	})
}

// writePrintout writes what was printed. A run that printed nothing leaves no file.
func (j Job) writePrintout(printout spectrum.Printout) error {
	if printout.Full() {
		fmt.Fprintf(j.Notes, "zxgac: warning: %s: the paper ran out, so the end of the printing is lost\n", j.Printer)
	}
	err := host.WritePrintout(j.Printer, printout)
	if errors.Is(err, host.ErrNothingPrinted) {
		fmt.Fprintf(j.Notes, "zxgac: warning: %v, so the file was not written\n", err)
		return nil
	}
	return err
}
