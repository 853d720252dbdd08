package live

import "github.com/zxgac/zxgac/spectrum"

const (
	pageSize  = 256
	pageCount = len(spectrum.Checkpoint{}.RAM) / pageSize
)

// moment is a machine's state. It shares with the moment before it each page of memory that is the same.
type moment struct {
	pages [pageCount]*[pageSize]byte
	chips spectrum.Chips
}

// history makes moments. A turn seldom changes more than the screen, so thousands of them take little room.
type history struct {
	last    moment
	scratch spectrum.Checkpoint
}

func (h *history) save(m *spectrum.Machine) *moment {
	m.Save(&h.scratch)
	for i, old := range h.last.pages {
		if page := (*[pageSize]byte)(h.scratch.RAM[i*pageSize:]); old == nil || *old != *page {
			h.last.pages[i] = new(*page)
		}
	}
	h.last.chips = h.scratch.Chips
	return new(h.last)
}

func (h *history) rewind(m *spectrum.Machine, to *moment) {
	for i, page := range to.pages {
		copy(h.scratch.RAM[i*pageSize:], page[:])
	}
	h.scratch.Chips, h.last = to.chips, *to
	m.Rewind(&h.scratch)
}
