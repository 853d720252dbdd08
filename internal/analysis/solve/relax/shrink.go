package relax

import "slices"

// shrink copies what the target needs, without the nodes that merely pass one need on. It fails if that would take
// too much memory, unless the target is empty.
func (s *Scope) shrink(r *Reach, t Target, owner owners, given []bool) bool {
	s.smallKind = []kind{kindAny, kindAll}
	s.smallNeed = make([][]Node, 2)
	live := func(n Node) []Node {
		return slices.DeleteFunc(slices.Clone(r.needs[n]), func(need Node) bool { return !r.reached[need] || given[need] })
	}
	numbers := make([]Node, len(r.kinds))
	var number func(n Node) Node
	number = func(n Node) Node {
		switch {
		case !r.reached[n]:
			return never
		case given[n]:
			return always
		case numbers[n] != never:
			return numbers[n]
		}
		needs := live(n)
		if owner[n] == 0 && len(needs) == 1 && r.kinds[n] <= kindAll {
			numbers[n] = number(needs[0])
		} else {
			numbers[n] = s.addSmall(r.kinds[n], needs)
		}
		return numbers[n]
	}
	s.parts = nil
	for _, ways := range t {
		if r.complete {
			s.parts = append(s.parts, s.addSmall(kindAny, slices.Clone(ways)))
		}
	}
	limit := s.maxScopeNodes()
	for n := int(always) + 1; n < len(s.smallNeed); n++ {
		if len(s.smallNeed) > limit {
			return false
		}
		needs := s.smallNeed[n]
		for i, need := range needs {
			needs[i] = number(need)
		}
		if len(needs) == 0 && s.smallKind[n] != kindAny {
			s.smallNeed[n] = []Node{always}
		}
	}
	s.goal = s.addSmall(kindAll, append(slices.Clone(s.parts), always))
	s.trackFacts(numbers)
	uses := make([]int32, len(s.smallNeed))
	for _, needs := range s.smallNeed {
		for _, need := range needs {
			uses[need]++
		}
	}
	s.postponeDrops(numbers, uses)
	wanted := slices.Concat([]Node{s.goal}, s.parts, s.dropHere)
	for _, v := range s.tracked {
		wanted = append(wanted, s.smallFact[v]...)
	}
	s.rules, s.smallNeed = flatten(s.smallKind, s.smallNeed, wanted), nil
	return true
}

func (s *Scope) trackFacts(numbers []Node) {
	for _, v := range s.Relevant {
		facts := make([]Node, len(s.facts[v]))
		for i, fact := range s.facts[v] {
			facts[i] = numbers[fact]
		}
		if slices.ContainsFunc(facts, func(n Node) bool { return n != never }) {
			s.smallFact[v] = facts
			s.tracked = append(s.tracked, v)
		}
	}
}

func (s *Scope) addSmall(k kind, needs []Node) Node {
	s.smallKind = append(s.smallKind, k)
	s.smallNeed = append(s.smallNeed, needs)
	return Node(len(s.smallKind) - 1)
}

// postponeDrops makes an estimate put objects down only where the player is, or where something looks for them, unless
// all else fails. Every object in every room would otherwise be most of its work.
func (s *Scope) postponeDrops(numbers []Node, uses []int32) {
	s.dropHere = make([]Node, len(s.places))
	usual := map[Variable]int32{}
	for _, d := range s.drops {
		typed := numbers[d.typed]
		place := s.index(Room, d.room)
		facts := s.smallFact[d.object]
		if typed == never {
			continue
		}
		if _, ok := usual[d.object]; !ok && facts != nil {
			counts := make([]int32, len(facts))
			for i, fact := range facts {
				counts[i] = uses[fact]
			}
			slices.Sort(counts)
			usual[d.object] = counts[len(counts)/2]
		}
		if facts != nil && facts[place] != never && uses[facts[place]] > usual[d.object] {
			continue
		}
		if s.dropHere[place] == never {
			s.dropHere[place] = s.addSmall(kindAny, []Node{s.addSmall(kindLate, s.smallNeed[typed])})
		}
		s.smallNeed[typed] = []Node{s.dropHere[place]}
	}
}
