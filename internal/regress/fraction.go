package regress

import "fmt"

// Fraction counts how many things of some kind were reached.
type Fraction struct{ Part, Whole int }

// Count adds one thing, and returns its argument.
func (f *Fraction) Count(reached bool) bool {
	f.Whole++
	if reached {
		f.Part++
	}
	return reached
}

func (f Fraction) String() string {
	if f.Whole == 0 {
		return "0/0"
	}
	return fmt.Sprintf("%d/%d (%d%%)", f.Part, f.Whole, 100*f.Part/f.Whole)
}
