package relax

import (
	"slices"
	"sync"

	"github.com/zxgac/zxgac/gac"
)

// Target is a goal in the model's terms: one node of each list must be reached.
type Target [][]Node

// Message returns the target of printing a message.
func (m *Model) Message(n uint8) Target {
	if n >= gac.MessagePrompt { // the engine prints these by itself, which the model does not follow
		return nil
	}
	return m.anyEvent(eventMessage, int(n))
}

// Entered returns the target of being in a room.
func (m *Model) Entered(room uint16) Target {
	ways := m.anyEvent(eventEntered, int(room))[0]
	if m.rooms[room] == nil {
		ways = append(ways, m.events[event{eventEntered, wild}])
	}
	if i := m.index(Room, room); m.facts[Room] != nil {
		ways = append(ways, m.facts[Room][i])
	}
	return Target{ways}
}

// Score returns the target of a score of n or more.
func (m *Model) Score(n uint8) Target { return Target{m.facts[Counter(gac.CounterScore)][n:]} }

// Holds returns the target of giving a variable a value that passes a test.
func (m *Model) Holds(v Variable, test func(uint16) bool) Target {
	var ways []Node
	for i, fact := range m.facts[v] {
		if v.isPlace() && test(m.places[i]) || !v.isPlace() && test(uint16(i)) {
			ways = append(ways, fact)
		}
	}
	return Target{ways}
}

// Fired returns the target of firing one of some conditions, given by their places in Game.Conditions.
func (m *Model) Fired(conditions ...int) Target { return m.anyEvent(eventFired, conditions...) }

// Exit returns the target of getting to the EXIT in one of some conditions.
func (m *Model) Exit(conditions ...int) Target { return m.anyEvent(eventExit, conditions...) }

// Fault returns the target of giving an opcode in a condition an operand that looks wrong. It is no ground for proofs.
func (m *Model) Fault(condition int) Target { return m.anyEvent(eventFault, condition) }

func (m *Model) anyEvent(kind eventKind, numbers ...int) Target {
	var ways []Node
	for _, n := range numbers {
		ways = append(ways, m.events[event{kind, n}])
	}
	return Target{ways}
}

// Reach is all that the model can get to from some states.
type Reach struct {
	*Model
	reached []bool
	starts  []*gac.State
	likely  func() *Reach
}

// From works out what can follow some states at the prompt. With loading, the player may also load any position that
// was saved on the way.
func (m *Model) From(loading bool, starts ...*gac.State) *Reach {
	given := []Node{always}
	if loading {
		given = append(given, m.loading)
	}
	r := m.follow(append(given, m.unlikely), starts)
	if len(m.users.of(m.unlikely)) > 0 {
		r.likely = sync.OnceValue(func() *Reach { return m.follow(given, r.starts) })
	}
	return r
}

// follow works out what can follow some nodes and states.
func (m *Model) follow(given []Node, starts []*gac.State) *Reach {
	r := &Reach{Model: m, reached: make([]bool, len(m.kinds))}
	r.likely = func() *Reach { return r }
	for _, s := range starts {
		start := *s
		r.starts = append(r.starts, &start)
	}
	met := make([]int32, len(m.kinds))
	var queue []Node
	reach := func(n Node) {
		if !r.reached[n] {
			r.reached[n] = true
			queue = append(queue, n)
		}
	}
	for _, n := range given {
		reach(n)
	}
	for _, s := range starts {
		for v, facts := range m.facts {
			if facts != nil {
				reach(facts[m.index(Variable(v), Variable(v).Read(s))])
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, user := range m.users.of(queue[0]) {
			met[user]++
			if m.kinds[user] == kindAny || int(met[user]) == len(m.needs[user]) {
				reach(user)
			}
		}
	}
	return r
}

// Allows reports whether a target may be reachable. False is a proof that it is not.
func (r *Reach) Allows(t Target) bool {
	return !r.complete || !slices.ContainsFunc(t, func(ways []Node) bool {
		return !slices.ContainsFunc(ways, func(n Node) bool { return r.reached[n] })
	})
}

// Values returns the values that a variable may take, in order. If it is not sure, there may be others.
func (r *Reach) Values(v Variable) (values []uint16, sure bool) {
	sure = r.complete
	if r.facts[v] == nil {
		for _, s := range r.starts {
			values = append(values, v.Read(s))
		}
		slices.Sort(values)
		return slices.Compact(values), sure
	}
	for i, fact := range r.facts[v] {
		switch {
		case !r.reached[fact]:
		case !v.isPlace():
			values = append(values, uint16(i))
		case i == 0:
			sure = false
		default:
			values = append(values, r.places[i])
		}
	}
	return values, sure
}

// Scope is the part of a model that bears on one target, for the states that follow those of a Reach.
type Scope struct {
	*Model
	// Relevant lists the variables that can change and can matter.
	Relevant []Variable

	clocks  [Variables]bool
	bearing []bool // by the model's nodes
	// The graph for estimates, which has its own numbers for nodes.
	goal      Node
	smallKind []kind
	smallNeed [][]Node // only until the rules are made
	parts     []Node   // of the goal
	rules
	smallFact [Variables][]Node
	tracked   []Variable
	dropHere  []Node // by place
}

// owners holds, for each fact that can change, one more than its variable.
type owners []Variable

// Scope narrows the model to a target. If that is too large for the memory, its estimates are all zero.
func (r *Reach) Scope(t Target) *Scope {
	s := &Scope{Model: r.Model, bearing: make([]bool, len(r.kinds))}
	owner := make(owners, len(r.kinds))
	var fixed []Node
	if r.reached[r.unlikely] {
		fixed = append(fixed, r.unlikely)
	}
	for v, facts := range r.facts {
		s.clocks[v] = slices.ContainsFunc(r.ticks[v], func(n Node) bool { return !r.complete || r.reached[n] })
		live := slices.DeleteFunc(slices.Clone(facts), func(n Node) bool { return !r.reached[n] })
		if len(live) == 1 && Variable(v) < Room {
			fixed = append(fixed, live[0])
			continue
		}
		for _, fact := range live {
			owner[fact] = Variable(v) + 1
		}
	}
	given := r.given(fixed)
	s.findRelevant(r, t, owner, given)
	given = r.given(append(fixed, slices.DeleteFunc(slices.Clone(r.commonplace), func(n Node) bool { return !r.reached[n] })...))
	if !s.shrink(r, t, owner, given) {
		s.shrink(r, nil, owner, given)
	}
	return s
}

// given returns the nodes that are true in every state, at no cost.
func (r *Reach) given(fixed []Node) []bool {
	given := make([]bool, len(r.kinds))
	met := make([]int32, len(r.kinds))
	queue := append([]Node{always}, fixed...)
	for _, n := range queue {
		given[n] = true
	}
	for i := 0; i < len(queue); i++ {
		for _, user := range r.users.of(queue[i]) {
			met[user]++
			if k := r.kinds[user]; !given[user] && (k == kindAny || k == kindAll && int(met[user]) == len(r.needs[user])) {
				given[user] = true
				queue = append(queue, user)
			}
		}
	}
	return given
}

// findRelevant follows needs back from the target. If one value of a variable matters, so does what gives it another.
func (s *Scope) findRelevant(r *Reach, t Target, owner owners, given []bool) {
	var relevant [Variables]bool
	wanted := slices.Concat(append(slices.Clone(t), r.facts[Room], r.facts[Strength])...)
	var faults []Node
	for _, c := range r.conditions { // whatever can end the game must be kept in view
		wanted = append(wanted, r.events[event{eventExit, c.serial}])
		faults = append(faults, r.events[event{eventFault, c.serial}])
	}
	followBack := func(stack *[]Node, seen []bool) {
		for len(*stack) > 0 {
			n := (*stack)[len(*stack)-1]
			*stack = (*stack)[:len(*stack)-1]
			if seen[n] || !r.reached[n] {
				continue
			}
			seen[n] = true
			if v := owner[n] - 1; owner[n] != 0 && !relevant[v] {
				relevant[v] = true
				wanted = append(wanted, r.facts[v]...)
			}
			if !given[n] {
				*stack = append(*stack, r.needs[n]...)
			}
		}
	}
	followBack(&wanted, s.bearing)
	followBack(&faults, slices.Clone(s.bearing)) // the commands that cause one are of no use themselves
	followBack(&wanted, s.bearing)
	for v := range Variables {
		if relevant[v] || r.SumsWeight(v) || !r.complete && v != TurnsLow && v != TurnsHigh {
			s.Relevant = append(s.Relevant, v)
		}
	}
}

// IsClock reports whether a counter can run whatever the player types, in the states that the Scope is for.
func (s *Scope) IsClock(v Variable) bool { return s.clocks[v] }

// Matters reports whether a choice can bear on the target.
func (s *Scope) Matters(c *Choice) bool {
	return c.always || !s.complete || slices.ContainsFunc(c.reasons, func(r reason) bool { return s.bearing[r.typed] })
}

// Narrow returns a choice that Applies only in the states where it can bear on the target.
func (s *Scope) Narrow(c Choice) Choice {
	if !s.complete {
		return c
	}
	c.AnySecond = c.AnySecond && slices.ContainsFunc(c.reasons, func(r reason) bool { return r.anySecond && s.bearing[r.typed] })
	if c.always {
		return c
	}
	for _, r := range c.reasons {
		if !s.bearing[r.typed] {
			continue
		}
		if len(r.facts) == 0 {
			c.when = nil
			break
		}
		c.when = append(c.when, r.facts)
	}
	return c
}

// Size returns the number of nodes that an estimate may have to visit.
func (s *Scope) Size() int { return len(s.smallKind) }
