// Package rewind keeps a machine's recent past in little memory.
package rewind

import "github.com/zxgac/zxgac/spectrum"

const (
	pageSize  = 256
	pageCount = len(spectrum.Checkpoint{}.RAM) / pageSize
)

// Moment is a machine's state. It shares with an earlier moment each page of memory that has not changed.
type Moment struct {
	pages [pageCount]*[pageSize]byte
	chips spectrum.Chips
}

// Camera takes moments. The zero value is ready.
type Camera struct {
	last    *Moment
	scratch spectrum.Checkpoint
}

// Take returns the machine's state now.
func (c *Camera) Take(m *spectrum.Machine) *Moment {
	m.Save(&c.scratch)
	moment := &Moment{chips: c.scratch.Chips}
	for i := range moment.pages {
		page := (*[pageSize]byte)(c.scratch.RAM[i*pageSize:])
		if c.last != nil && *c.last.pages[i] == *page {
			moment.pages[i] = c.last.pages[i]
		} else {
			moment.pages[i] = new(*page)
		}
	}
	c.last = moment
	return moment
}

// Restore puts a machine back to a moment.
func (c *Camera) Restore(m *spectrum.Machine, moment *Moment) {
	for i, page := range moment.pages {
		copy(c.scratch.RAM[i*pageSize:], page[:])
	}
	c.scratch.Chips, c.last = moment.chips, moment
	m.Rewind(&c.scratch)
}

// History is a stack that forgets its oldest entries.
type History[T any] struct {
	entries    []T
	next, size int
}

// NewHistory returns a history of at most some entries.
func NewHistory[T any](most int) *History[T] { return &History[T]{entries: make([]T, most)} }

// Len counts the entries.
func (h *History[T]) Len() int { return h.size }

// Push adds an entry.
func (h *History[T]) Push(entry T) {
	h.entries[h.next] = entry
	h.next, h.size = (h.next+1)%len(h.entries), min(h.size+1, len(h.entries))
}

// Pop removes the latest entry, if there is one.
func (h *History[T]) Pop() (entry T, ok bool) {
	if h.size == 0 {
		return entry, false
	}
	h.next, h.size = (h.next+len(h.entries)-1)%len(h.entries), h.size-1
	entry, h.entries[h.next] = h.entries[h.next], entry
	return entry, true
}
