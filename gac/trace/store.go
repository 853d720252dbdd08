package trace

import (
	"fmt"
	"io/fs"

	"github.com/zxgac/zxgac/gac"
)

// Store keeps the positions of the game's own SAVE and LOAD. A name has at most MaxName characters and no trailing
// spaces, and its case matters. The player sees any error as a tape error.
type Store interface {
	// Save may be given an empty name.
	Save(name string, state gac.State) error
	// Load takes an empty name to mean the position saved last.
	Load(name string) (gac.State, error)
}

// MemoryStore is a Store that touches no file. The zero value is empty and ready.
type MemoryStore struct {
	saved map[string]gac.State
}

// Save keeps a position, in place of any with the same name.
func (m *MemoryStore) Save(name string, state gac.State) error {
	if m.saved == nil {
		m.saved = map[string]gac.State{}
	}
	m.saved[name], m.saved[""] = state, state
	return nil
}

// Load returns a position, or an error that is fs.ErrNotExist.
func (m *MemoryStore) Load(name string) (gac.State, error) {
	state, ok := m.saved[name]
	if !ok {
		return state, fmt.Errorf("position %q: %w", name, fs.ErrNotExist)
	}
	return state, nil
}
