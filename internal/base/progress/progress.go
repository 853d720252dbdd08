// Package progress shows how far long work has got, on a terminal only.
package progress

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// quickWork is how long work may take without a bar.
const quickWork = 300 * time.Millisecond

// Bar is a progress bar that is safe for concurrent use. A nil Bar shows nothing.
type Bar struct {
	w     io.Writer
	label string
	after time.Time

	mu    sync.Mutex
	shown *progressbar.ProgressBar
}

// New returns a bar on w, or nil if w is not a terminal. The bar appears only if the work is slow.
func New(w io.Writer, label string) *Bar {
	if f, ok := w.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	return &Bar{w: w, label: plaintext.Printable(label), after: time.Now().Add(quickWork)}
}

// Set reports the work done so far. A total below 1 is unknown, and shows a spinner.
func (b *Bar) Set(done, total int64) {
	if b == nil || time.Now().Before(b.after) {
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
			progressbar.OptionClearOnFinish())
	} else if total > 0 && total != b.shown.GetMax64() {
		b.shown.ChangeMax64(total)
	}
	_ = b.shown.Set64(done) // a bar that cannot be drawn must not stop the work
}

// Clear wipes the bar off the terminal. Call it before printing, and when the work ends.
func (b *Bar) Clear() {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.shown != nil {
		_ = b.shown.Clear()
		b.shown = nil
	}
}
