package solve

import "math/rand/v2"

// queue gives the item with the least key first.
type queue[T any] []keyed[T]

type keyed[T any] struct {
	key  uint64
	item T
}

func (q *queue[T]) push(key uint64, item T) {
	*q = append(*q, keyed[T]{key, item})
	items := *q
	for i := len(items) - 1; i > 0 && items[i].key < items[(i-1)/2].key; i = (i - 1) / 2 {
		items[i], items[(i-1)/2] = items[(i-1)/2], items[i]
	}
}

func (q *queue[T]) pop() (item T, ok bool) {
	items, last := *q, len(*q)-1
	if last < 0 {
		return item, false
	}
	item = items[0].item
	items[0] = items[last]
	items[last] = keyed[T]{}
	*q = items[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && items[child+1].key < items[child].key {
			child++
		}
		if items[i].key <= items[child].key {
			break
		}
		items[i], items[child] = items[child], items[i]
	}
	return item, true
}

// lottery gives an item at random, each group having the same chance however many items it has.
type lottery[T any] struct {
	groups [][]T
	keys   []int
	index  map[int]int
}

func (l *lottery[T]) push(group int, item T) {
	i, ok := l.index[group]
	if !ok {
		if l.index == nil {
			l.index = map[int]int{}
		}
		i = len(l.groups)
		l.index[group] = i
		l.groups = append(l.groups, nil)
		l.keys = append(l.keys, group)
	}
	l.groups[i] = append(l.groups[i], item)
}

func (l *lottery[T]) pop(random *rand.Rand) (item T, ok bool) {
	if len(l.groups) == 0 {
		return item, false
	}
	i := random.IntN(len(l.groups))
	items := l.groups[i]
	j, last := random.IntN(len(items)), len(items)-1
	item, items[j] = items[j], items[last]
	l.groups[i] = items[:last]
	if last == 0 {
		gone, end := l.keys[i], len(l.groups)-1
		l.index[l.keys[end]] = i
		l.groups[i] = l.groups[end]
		l.keys[i] = l.keys[end]
		l.groups, l.keys = l.groups[:end], l.keys[:end]
		delete(l.index, gone)
	}
	return item, true
}
