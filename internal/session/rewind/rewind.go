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

// Rewinder saves and restores moments. The zero value is ready.
type Rewinder struct {
	last    *Moment
	scratch spectrum.Checkpoint
}

// Save returns the machine's state now.
func (r *Rewinder) Save(m *spectrum.Machine) *Moment {
	m.Save(&r.scratch)
	moment := &Moment{chips: r.scratch.Chips}
	for i := range moment.pages {
		page := (*[pageSize]byte)(r.scratch.RAM[i*pageSize:])
		if r.last != nil && *r.last.pages[i] == *page {
			moment.pages[i] = r.last.pages[i]
		} else {
			moment.pages[i] = new(*page)
		}
	}
	r.last = moment
	return moment
}

// Restore puts a machine back to a moment.
func (r *Rewinder) Restore(m *spectrum.Machine, moment *Moment) {
	for i, page := range moment.pages {
		copy(r.scratch.RAM[i*pageSize:], page[:])
	}
	r.scratch.Chips, r.last = moment.chips, moment
	m.Rewind(&r.scratch)
}

// History is a stack that forgets its oldest entries.
type History[T any] struct {
	entries    []T
	next, size int
}

// NewHistory returns a history of at most some entries.
func NewHistory[T any](maxEntries int) *History[T] {
	return &History[T]{entries: make([]T, maxEntries)}
}

// Len counts the entries.
func (h *History[T]) Len() int { return h.size }

// Push adds an entry.
func (h *History[T]) Push(entry T) {
	h.entries[h.next] = entry
	h.next = (h.next + 1) % len(h.entries)
	h.size = min(h.size+1, len(h.entries))
}

// DropWhile removes the latest entries, for as long as they are unwanted.
func (h *History[T]) DropWhile(unwanted func(T) bool) {
	for entry, ok := h.Pop(); ok; entry, ok = h.Pop() {
		if !unwanted(entry) {
			h.Push(entry)
			return
		}
	}
}

// Pop removes the latest entry, if there is one.
func (h *History[T]) Pop() (entry T, ok bool) {
	if h.size == 0 {
		return entry, false
	}
	h.next = (h.next + len(h.entries) - 1) % len(h.entries)
	h.size--
	var zero T
	entry = h.entries[h.next]
	h.entries[h.next] = zero
	return entry, true
}
