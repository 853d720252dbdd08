// Package progress lets long work say how far it has got, without knowing who is watching.
package progress

// Func starts a bar for one piece of work. A nil Func shows nothing.
type Func func(label string) *Bar

// Start returns the bar for a piece of work.
func (f Func) Start(label string) *Bar {
	if f == nil {
		return nil
	}
	return f(label)
}

// Display is where a Bar is shown. It is safe for concurrent use.
type Display interface {
	Set(done, total int64)
	Clear()
}

// Bar is the progress of one piece of work. A nil Bar shows nothing.
type Bar struct{ display Display }

// On returns a bar on a display.
func On(display Display) *Bar { return &Bar{display} }

// Set reports the work done so far. A total below 1 is unknown.
func (b *Bar) Set(done, total int64) {
	if b != nil {
		b.display.Set(done, total)
	}
}

// Clear takes the bar away. Call it before printing, and when the work ends.
func (b *Bar) Clear() {
	if b != nil {
		b.display.Clear()
	}
}
