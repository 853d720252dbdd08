package solve

import (
	"context"
	"encoding/binary"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// stateSet holds states exactly, as far as a mask picks them, in the order in which they came.
type stateSet struct {
	base   gac.State
	mask   mask
	index  map[string]struct{}
	packed []string
	buffer []byte
	bytes  int
}

func newStateSet(base *gac.State, m mask) *stateSet {
	return &stateSet{base: *base, mask: m, index: map[string]struct{}{}}
}

// entryBytes is the memory for one state and its trail, besides its packed form.
const entryBytes = 120

// add reports whether a state is new. It keeps only the bytes that differ from the base.
func (set *stateSet) add(s *gac.State) bool {
	b := set.buffer[:0]
	for _, w := range set.mask {
		for offset, change := w.offset, w.read(s)^w.read(&set.base); change != 0; offset, change = offset+1, change>>8 {
			if byte(change) != 0 {
				b = append(b, byte(offset), byte(offset>>8), byte(change))
			}
		}
	}
	set.buffer = b
	if _, ok := set.index[string(b)]; ok {
		return false
	}
	packed := string(b)
	set.index[packed] = struct{}{}
	set.packed = append(set.packed, packed)
	set.bytes += entryBytes + len(packed)
	return true
}

func (set *stateSet) get(i int, s *gac.State) {
	*s = set.base
	for p := set.packed[i]; p != ""; p = p[3:] {
		s[binary.LittleEndian.Uint16([]byte(p[:2]))] ^= p[2]
	}
}

// shortest searches breadth first, with the commands that the conditions ask for. It returns a solution of fewer than
// some commands if it finds one, and reports whether it can tell that there is nothing shorter still.
func (p *problem) shortest(ctx context.Context, below, work, memory int) (commands []interp.Command, sure bool) {
	pl := p.newStepper(p.goal)
	states := newStateSet(&p.start, p.whole)
	trails := []*trail{nil}
	states.add(&p.start)
	var from, next gac.State
	for i := 0; i < len(trails) && trails[i].len()+1 < below; i++ {
		if pl.steps+4*len(trails) > work || states.bytes > memory || ctx.Err() != nil {
			return nil, false
		}
		states.get(i, &from)
		for c := range p.commands(&from) {
			next = from
			switch result := pl.play(&next, c); {
			case result == won:
				// The set keeps only what the model takes to matter, so the real state may differ.
				commands = trails[i].then(c).since(nil)
				if needed := pl.replay(p.start, commands); needed > 0 {
					return commands[:needed], true
				}
			case result == alive && states.add(&next):
				trails = append(trails, trails[i].then(c))
			}
		}
	}
	return nil, true
}

// commands yields what is worth trying in a state.
func (p *problem) commands(s *gac.State) func(func(interp.Command) bool) {
	return func(yield func(interp.Command) bool) {
		m := p.menu(s)
		for i := range m.choices {
			if m.choices[i].Applies(s) && !yield(m.choices[i].Command) {
				return
			}
		}
		for i := range m.drops {
			if c := &m.drops[i]; s.Carrying(c.Needs) && !p.scope.Matters(c) && !yield(c.Command) {
				return
			}
		}
		yield(m.idle)
	}
}
