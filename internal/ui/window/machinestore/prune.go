package machinestore

import (
	"slices"
	"time"
)

// How many machines of each kind are kept. The kinds are counted apart, so that many sittings at one adventure
// do not push out the only copy of another.
const (
	// MaxMachines is for those without the GAC editor, and MaxEditors for those with it.
	MaxMachines = 30
	MaxEditors  = 200
	// MaxResumed is for machines of either sort that a later one carries on from.
	MaxResumed    = 50
	MaxBackups    = 300
	MaxQuickSaves = 100
)

// Prune drops the oldest machines of each kind that are beyond its limit.
func (s Store) Prune() {
	all := s.List()
	resumedAt := map[string]time.Time{}
	for _, m := range slices.Backward(all) {
		resumedAt[m.From] = m.Time
	}
	var games, editors, resumed, backups []Machine
	for _, m := range all {
		_, wasResumed := resumedAt[m.ID]
		switch {
		case m.Backup:
			backups = append(backups, m)
		case wasResumed:
			resumed = append(resumed, m)
		case m.Editor:
			editors = append(editors, m)
		default:
			games = append(games, m)
		}
	}
	// An old machine that has just been resumed is the last of them to go.
	slices.SortStableFunc(resumed, func(a, b Machine) int { return resumedAt[b.ID].Compare(resumedAt[a.ID]) })
	s.keepFirst(games, MaxMachines)
	s.keepFirst(editors, MaxEditors)
	s.keepFirst(resumed, MaxResumed)
	s.keepFirst(backups, MaxBackups)
	s.keepFirst(s.describe(s.ids(true)), MaxQuickSaves)
}

func (s Store) keepFirst(machines []Machine, count int) {
	for _, m := range machines[min(len(machines), count):] {
		s.remove(m.ID)
	}
}
