package gamemap

import "slices"

// axis gives rooms their positions along x or y, under rules of the form "b is at least gap beyond a".
type axis struct {
	at    []int
	rules []rule
	// touching lists the rules that name each room.
	touching [][]int
	work     *budget
}

type rule struct {
	a, b, gap int
	// pull is how much it costs to have the two rooms a step further apart.
	pull int
}

// budget counts the steps that may still go into polishing a layout, so that no map takes long.
type budget int

func (b *budget) spend(steps int) { *b -= budget(steps) }
func (b *budget) left() bool      { return *b > 0 }

func newAxis(rooms int, work *budget) axis {
	return axis{at: make([]int, rooms), touching: make([][]int, rooms), work: work}
}

// axisMark is a state that an axis can go back to.
type axisMark struct {
	at    []int
	rules int
}

func (x *axis) mark() axisMark {
	x.work.spend(len(x.at) / 8)
	return axisMark{slices.Clone(x.at), len(x.rules)}
}

func (x *axis) restore(m axisMark) {
	copy(x.at, m.at)
	for _, r := range x.rules[m.rules:] {
		x.touching[r.a] = x.touching[r.a][:len(x.touching[r.a])-1]
		x.touching[r.b] = x.touching[r.b][:len(x.touching[r.b])-1]
	}
	x.rules = x.rules[:m.rules]
}

// order puts b before a, level with it or beyond it, as sign is -1, 0 or 1.
// If the rules forbid that it returns false, and the axis must be restored.
func (x *axis) order(a, b, sign, pull int) bool {
	switch {
	case sign > 0:
		return x.add(rule{a, b, 1, pull})
	case sign < 0:
		return x.add(rule{b, a, 1, pull})
	}
	return x.add(rule{a, b, 0, 0}) && x.add(rule{b, a, 0, 0})
}

// add pushes rooms along until the new rule holds. It cannot hold if that comes round to push r.a.
func (x *axis) add(r rule) bool {
	x.touching[r.a] = append(x.touching[r.a], len(x.rules))
	x.touching[r.b] = append(x.touching[r.b], len(x.rules))
	x.rules = append(x.rules, r)
	for queue := []int{r.a}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		x.work.spend(len(x.touching[from]))
		for _, i := range x.touching[from] {
			next := x.rules[i]
			if next.a != from || x.slack(next) >= 0 {
				continue
			}
			if next.b == r.a {
				return false
			}
			x.at[next.b] = x.at[from] + next.gap
			queue = append(queue, next.b)
		}
	}
	return true
}

func (x *axis) slack(r rule) int { return x.at[r.b] - x.at[r.a] - r.gap }

// length returns what the rules' pulls cost at present.
func (x *axis) length() (sum int) {
	for _, r := range x.rules {
		sum += r.pull * (x.at[r.b] - x.at[r.a])
	}
	return sum
}

// tighten moves rooms to where length is least. That is the dual of a minimum-cost flow: each unit of pull on a room
// must be passed, through rules with no slack, to a room that is pulled the other way. Where it cannot, rooms move.
func (x *axis) tighten() {
	force := make([]int, len(x.at))
	carried := make([]int, len(x.rules))
	for i, r := range x.rules {
		if x.slack(r) == 0 {
			carried[i] = r.pull
		} else {
			force[r.a] += r.pull
			force[r.b] -= r.pull
		}
	}
	x.work.spend(len(x.rules))
	via := make([]int, len(x.at))
	for start := range force {
		for force[start] > 0 && x.work.left() {
			reached, end := x.resistance(start, force, carried, via)
			if end < 0 {
				for _, room := range reached {
					x.at[room]++
				}
				continue
			}
			force[start]--
			force[end]++
			for end != start {
				if i := via[end]; x.rules[i].b == end {
					carried[i]++
					end = x.rules[i].a
				} else {
					carried[i]--
					end = x.rules[i].b
				}
			}
		}
	}
}

// resistance searches the rooms that must move if start does, and stops at one that is pulled the other way.
// It notes in via the rule that led to each.
func (x *axis) resistance(start int, force, carried, via []int) (reached []int, end int) {
	const unseen = -1
	for i := range via {
		via[i] = unseen
	}
	x.work.spend(len(via) / 8)
	reached = []int{start}
	for n := 0; n < len(reached); n++ {
		room := reached[n]
		if force[room] < 0 {
			return reached, room
		}
		x.work.spend(len(x.touching[room]))
		for _, i := range x.touching[room] {
			r := x.rules[i]
			next := r.b
			bound := x.slack(r) == 0
			if r.b == room {
				next = r.a
				bound = carried[i] > 0
			}
			if bound && next != start && via[next] == unseen {
				via[next] = i
				reached = append(reached, next)
			}
		}
	}
	return reached, -1
}

// level returns a number for each room, the same for rooms that the rules keep level.
func (x *axis) level() []int {
	sets := newSets(len(x.at))
	for _, r := range x.rules {
		if r.gap == 0 {
			sets.join(r.a, r.b)
		}
	}
	for room := range sets {
		sets[room] = sets.find(room)
	}
	x.work.spend(len(x.rules))
	return sets
}

// sets is a union-find structure, in which a set goes by its lowest member.
type sets []int

func newSets(n int) sets {
	s := make(sets, n)
	for i := range s {
		s[i] = i
	}
	return s
}

func (s sets) find(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// join reports whether a and b were apart.
func (s sets) join(a, b int) bool {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
	return a != b
}

// groups returns the members of each set, in order.
func (s sets) groups() [][]int {
	var groups [][]int
	place := make([]int, len(s))
	for i := range s {
		root := s.find(i)
		if root == i {
			place[i] = len(groups)
			groups = append(groups, nil)
		}
		groups[place[root]] = append(groups[place[root]], i)
	}
	return groups
}
