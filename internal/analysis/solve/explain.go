package solve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// explanation follows a goal back through what it lacks, one line for each link.
type explanation struct {
	examiner
	fired []bool
	lines []string
	cause string // the first line that nothing further explains
	told  map[string]bool
}

// Limits of an explanation.
const (
	maxLinks    = 24
	maxBranches = 3
)

// explain says why a goal is not met, given what can be true. The links lead back from the goal to the cause.
func (s *Solver) explain(result *Result) (cause string, links []string) {
	x := &explanation{examiner: examiner{s, result.facts}, fired: result.fired, told: map[string]bool{}}
	for _, goal := range result.Goal.members() {
		x.whyUnmet(goal)
		if x.cause == "" && x.lines != nil {
			x.cause = x.lines[len(x.lines)-1]
		}
	}
	return x.cause, x.lines
}

func (x *explanation) whyUnmet(goal *Goal) {
	conditions := slices.Concat(goal.exit, goal.fire)
	if goal.Message != 0 {
		printers := x.printers(goal.Message)
		conditions = append(conditions, printers...)
		if len(printers) == 0 {
			x.blame("no condition names message %d", goal.Message)
		}
	}
	for _, n := range goal.handover {
		if !x.ever(n.variable, n.holds) {
			x.why(n)
			return
		}
	}
	x.conditionsLack(conditions)
	if goal.Room != 0 && !x.visited(goal.Room) {
		x.why(x.inRoom(goal.Room))
	}
	if values, _ := x.facts.Values(relax.Counter(gac.CounterScore)); goal.Score != 0 && len(values) > 0 && slices.Max(values) < uint16(goal.Score) {
		x.say("the score gets no higher than %d", slices.Max(values))
		x.why(need{"a higher score", relax.Counter(gac.CounterScore), func(value uint16) bool { return value > 0 }})
	}
}

func (s *Solver) printers(message uint8) (serials []int) {
	for serial, c := range s.conditions {
		if slices.Contains(bytecode.Mentions(c.Code), bytecode.Mention{Ref: gac.RefMessage, Number: int(message), Op: gac.OpMess}) {
			serials = append(serials, serial)
		}
	}
	return serials
}

func (x *explanation) say(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); len(x.lines) < maxLinks && !slices.Contains(x.lines, line) {
		x.lines = append(x.lines, line)
	}
}

// blame says something that needs no further explanation.
func (x *explanation) blame(format string, args ...any) {
	x.say(format, args...)
	x.cause = cmp.Or(x.cause, fmt.Sprintf(format, args...))
}

func (x *explanation) first(topic string) bool {
	told := x.told[topic]
	x.told[topic] = true
	return !told && len(x.lines) < maxLinks
}

func listNeeds(needs []need) string {
	var texts []string
	for _, n := range needs {
		if !slices.Contains(texts, n.text) {
			texts = append(texts, n.text)
		}
	}
	return strings.Join(texts, "; ")
}

// conditionsLack explains why none of some conditions helps. It follows one need of each, and passes over those that
// only lead back to what is being explained.
func (x *explanation) conditionsLack(serials []int) {
	fresh := func(n need) bool { return !x.told[n.text] }
	lacking := slices.DeleteFunc(slices.Clone(serials), func(serial int) bool { return len(x.lacks(serial)) == 0 })
	switch {
	case len(lacking) > 0 || len(serials) == 0:
	case x.fired[serials[0]]:
		x.blame("%s can fire, but that is not enough: it may stop part way, or come at the wrong time", x.conditions[serials[0]].ID)
	default:
		x.blame("%s", x.whyUnfired(serials[0]))
	}
	onward := slices.DeleteFunc(slices.Clone(lacking), func(serial int) bool {
		return slices.ContainsFunc(x.lacks(serial), func(n need) bool { return !fresh(n) })
	})
	if len(onward) == 0 {
		onward = lacking[:min(len(lacking), 1)]
	}
	for _, serial := range onward[:min(len(onward), maxBranches)] {
		needs := x.lacks(serial)
		x.say("%s needs %s", x.conditions[serial].ID, listNeeds(needs))
		if i := slices.IndexFunc(needs, fresh); i >= 0 {
			x.why(needs[i])
		}
	}
}

// why explains a need that never holds.
func (x *explanation) why(n need) {
	if n.holds == nil || !x.first(n.text) {
		return
	}
	providers := x.providers(n)
	switch ref, number := n.variable.Ref(); {
	case ref == gac.RefObject:
		x.whyObject(n, number)
	case n.variable == relax.Room:
		x.whyRoom(n, providers)
	case len(providers) == 0:
		x.blame("nothing gives %s", n.text)
	default:
		x.conditionsLack(providers)
	}
}

func (x *explanation) whyObject(n need, number uint8) {
	places, _ := x.facts.Values(n.variable)
	name := x.name(gac.RefObject, int(number))
	if i := slices.IndexFunc(places, x.visited); i >= 0 && n.holds(gac.Carried) {
		weight := ""
		if object := x.game.DB.Object(int(number)); object != nil {
			weight = fmt.Sprintf(" (it weighs %d)", object.Weight)
		}
		x.blame("%s can be %s, but no command picks it up%s", name, x.whereabouts(places[i]), weight)
		return
	}
	var words []string
	for _, place := range places[:min(len(places), maxBranches)] {
		words = append(words, x.whereabouts(place))
	}
	if len(places) > maxBranches {
		words = append(words, "...")
	}
	// Any way to move it would be a start.
	n.holds = func(place uint16) bool { return !slices.Contains(places, place) }
	providers := slices.DeleteFunc(x.providers(n), func(serial int) bool { return x.onlyHandles(serial, n) })
	remote := slices.DeleteFunc(slices.Clone(places), func(place uint16) bool {
		return x.game.DB.Room(int(place)) == nil || x.visited(place)
	})
	if len(providers) == 0 && len(remote) == 0 {
		x.blame("%s stays %s: nothing puts it within reach", name, strings.Join(words, " or "))
	} else {
		x.say("%s stays %s", name, strings.Join(words, " or "))
		x.conditionsLack(providers)
	}
	if len(remote) > 0 {
		x.say("the player does not get to %s", x.name(gac.RefRoom, int(remote[0])))
		x.why(x.inRoom(remote[0]))
	}
}

// onlyHandles reports whether all that a condition does with an object is to GET or DROP it.
func (x *explanation) onlyHandles(serial int, n need) bool {
	return !slices.ContainsFunc(x.statements[serial], func(e *bytecode.Expr) bool {
		return e.Op != gac.OpGet && e.Op != gac.OpDrop && provides(e, n)
	})
}

func (x *explanation) whyRoom(n need, providers []int) {
	var from []uint16
	for _, room := range x.game.DB.Rooms {
		if !n.holds(room.Number) && slices.ContainsFunc(room.Exits, func(e gac.Exit) bool { return n.holds(e.Room) }) {
			from = append(from, room.Number)
		}
	}
	room := strings.TrimPrefix(n.text, "the player in ")
	open := slices.ContainsFunc(from, x.visited) ||
		slices.ContainsFunc(providers, func(serial int) bool { return len(x.lacks(serial)) == 0 })
	switch {
	case open && x.whyNoStay(n):
	case len(from) == 0 && len(providers) == 0:
		x.blame("no exit or GOTO leads to %s", room)
	case len(providers) > 0:
		x.conditionsLack(providers)
	default:
		if entrance := x.entrance(from); entrance != 0 && !n.holds(entrance) {
			x.say("the way to %s is through %s", room, x.name(gac.RefRoom, int(entrance)))
			x.why(x.inRoom(entrance))
		} else {
			x.blame("no exit that the player can take leads to %s", room)
		}
	}
}

// entrance follows exits back from some rooms to the first that a GOTO names, or that a visited room leads to.
func (x *explanation) entrance(rooms []uint16) uint16 {
	for i := 0; i < len(rooms); i++ {
		if x.visited(rooms[i]) {
			continue
		}
		if len(x.providers(x.inRoom(rooms[i]))) > 0 {
			return rooms[i]
		}
		for _, room := range x.game.DB.Rooms {
			if !slices.ContainsFunc(room.Exits, func(e gac.Exit) bool { return e.Room == rooms[i] }) {
				continue
			}
			if x.visited(room.Number) {
				return rooms[i]
			}
			if !slices.Contains(rooms, room.Number) {
				rooms = append(rooms, room.Number)
			}
		}
	}
	return 0
}

// whyNoStay looks for a high-priority condition that kills or moves whoever enters a room.
func (x *explanation) whyNoStay(n need) (found bool) {
	for serial, c := range x.conditions {
		statements := x.statements[serial]
		atRoom := slices.ContainsFunc(bytecode.Mentions(c.Code), func(m bytecode.Mention) bool {
			return m.Op == gac.OpAt && n.holds(uint16(m.Number))
		})
		expels := slices.ContainsFunc(statements, func(e *bytecode.Expr) bool { return e.Op == gac.OpExit || e.Op == gac.OpGoto })
		if c.ID.Table != gac.TableHigh || !atRoom || !expels || statements[0].Op != gac.OpIf {
			continue
		}
		found = true
		escapes := x.escapes(statements[0].Args[0], c.ID)
		if len(escapes) == 0 {
			x.blame("%s does not let %s stay", c.ID, n.text)
			continue
		}
		x.say("%s does not let %s stay, unless %s", c.ID, n.text, listNeeds(escapes))
		x.why(escapes[0])
	}
	return found
}

// escapes returns the things that never hold, any of which would make a test false.
func (x *examiner) escapes(e *bytecode.Expr, id gac.ConditionID) []need {
	if e.Op == gac.OpAnd {
		return append(x.escapes(e.Args[0], id), x.escapes(e.Args[1], id)...)
	}
	return x.missing(e, false, id)
}
