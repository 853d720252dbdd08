package source

import (
	"sync"

	"github.com/zxgac/zxgac/internal/base/files"
)

// memo remembers the latest values that it was given, so that compiling again does no work on an unchanged image.
type memo[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]V
	order  []K
}

// memoLength is enough for all the files of two sources. A value takes 16 KB at most.
const memoLength = 2 * maxIncludes

func (m *memo[K, V]) get(key K) (V, bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	value, ok := m.values[key]
	return value, ok
}

func (m *memo[K, V]) put(key K, value V) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.values == nil {
		m.values = map[K]V{}
	}
	if _, known := m.values[key]; !known {
		m.order = append(m.order, key)
	}
	if len(m.order) > memoLength {
		delete(m.values, m.order[0])
		m.order = m.order[1:]
	}
	m.values[key] = value
}

// outcome is what was made of a file, or why nothing could be.
type outcome[T any] struct {
	value T
	err   error
}

// recipe is a file, and the way in which something is made of it.
type recipe[O comparable] struct {
	digest  digest
	options O
}

// made returns what a function makes of a file's contents, calling it only if that has not been remembered.
func made[O comparable, T any](c *compiler, m *memo[recipe[O], outcome[T]], file *imageFile, options O,
	from func(data []byte) (T, error),
) (T, error) {
	result, ok := m.get(recipe[O]{file.digest, options})
	if !ok {
		if err := c.load(file); err != nil {
			return result.value, err
		}
		result.value, result.err = from(file.data)
		m.put(recipe[O]{file.digest, options}, result)
	}
	return result.value, files.Named(file.path, result.err)
}
