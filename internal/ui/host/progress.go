package host

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/base/progress"
)

// quickWork is how long work may take without a bar.
const quickWork = 300 * time.Millisecond

// Terminal returns the terminal that a stream is, or nil. A stream that wraps a file gives it by a method File.
func Terminal[Stream any](stream Stream) *os.File {
	file, _ := any(stream).(*os.File)
	if wrapper, ok := any(stream).(interface{ File() *os.File }); ok {
		file = wrapper.File()
	}
	if file != nil && term.IsTerminal(int(file.Fd())) {
		return file
	}
	return nil
}

// CanRedraw reports whether w is a terminal that takes escape sequences, and so lets a line be written over.
func CanRedraw(w io.Writer) bool {
	file := Terminal(w)
	return file != nil && enableEscapes(file) && os.Getenv("TERM") != "dumb"
}

// NewBar returns a bar on w, or nil if w is not a terminal. The bar appears only if the work is slow.
func NewBar(w io.Writer, label string) *progress.Bar {
	if !CanRedraw(w) {
		return nil
	}
	return progress.On(&terminalBar{w: w, label: plaintext.Printable(label), after: time.Now().Add(quickWork)})
}

// Progress returns a source of bars on w.
func Progress(w io.Writer) progress.Func {
	return func(label string) *progress.Bar { return NewBar(w, label) }
}

type terminalBar struct {
	w     io.Writer
	label string
	after time.Time

	mu    sync.Mutex
	shown *progressbar.ProgressBar
}

// Set reports the work done so far. A total below 1 is unknown, and shows a spinner.
func (b *terminalBar) Set(done, total int64) {
	if time.Now().Before(b.after) {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if total < 1 {
		total = -1
	} else {
		done = min(done, total)
	}
	if b.shown == nil {
		b.shown = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(b.w), progressbar.OptionSetDescription(b.label),
			progressbar.OptionSetWidth(24), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionClearOnFinish(),
			progressbar.OptionUseANSICodes(true)) // Without them, the library does not wipe the bar on Windows.
	} else if total > 0 && total != b.shown.GetMax64() {
		b.shown.ChangeMax64(total)
	}
	_ = b.shown.Set64(done) // a bar that cannot be drawn must not stop the work
}

// Clear wipes the bar off the terminal. Call it before printing, and when the work ends.
func (b *terminalBar) Clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.shown != nil {
		_ = b.shown.Clear()
		b.shown = nil
	}
}
