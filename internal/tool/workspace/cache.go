package workspace

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/zxgac/zxgac/internal/base/files"
)

// cache keeps values until a file that they were made from changes, or until they are no longer asked for.
type cache[V any] struct {
	fsys    fs.FS
	entries map[string]*cached[V]
}

type cached[V any] struct {
	value  V
	paths  []string
	stamps []files.Stamp
	used   bool
}

func newCache[V any](fsys fs.FS) *cache[V] {
	return &cache[V]{fsys: fsys, entries: map[string]*cached[V]{}}
}

// get returns the value for a key. build makes it, and lists the files that it depends on.
func (c *cache[V]) get(key string, build func() (V, []string)) V {
	entry := c.entries[key]
	if entry == nil || !slices.Equal(entry.stamps, files.Stamps(c.fsys, entry.paths)) {
		entry = &cached[V]{}
		entry.value, entry.paths = build()
		entry.stamps = files.Stamps(c.fsys, entry.paths)
		c.entries[key] = entry
	}
	entry.used = true
	return entry.value
}

// sweep drops what has not been asked for since the last sweep.
func (c *cache[V]) sweep() {
	maps.DeleteFunc(c.entries, func(_ string, entry *cached[V]) bool { return !entry.used })
	for _, entry := range c.entries {
		entry.used = false
	}
}
