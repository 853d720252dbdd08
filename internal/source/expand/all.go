package expand

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Counter is one of the counters that an expansion may need. Its value is its name.
type Counter string

// The counters.
const (
	// Step is 1 while an object waits for a rule to answer it, the number of a message after a refusal, and otherwise 0.
	Step     Counter = "all_step"
	Load     Counter = "all_load"
	Strength Counter = "all_strength" // see NoteStrength
)

const (
	answered = 0
	waiting  = 1
)

// All is a command such as GET ALL. It does to each object what the rules would do if the player named that object.
type All struct {
	Verb, Noun int
	Carried    bool // it is for the objects that are carried, and not for those in the room
	Weights    Weights

	// These give numbers, and are called only if those are needed.
	Separator func() int // the message after each object's name
	None      func() int // the message if there are no objects
	Counter   func(Counter) int
}

func (a All) typed() *expr { return allOf(on(gac.OpVerb, a.Verb), on(gac.OpNoun, a.Noun)) }

func (a All) applies(object int) *expr {
	if a.Carried {
		return on(gac.OpCarr, object)
	}
	return on(gac.OpHere, object)
}

// copied picks the rules that ALL applies to each object. The first few, as many as earlier says, stand before ALL.
// One of those that ignores the command, as a timer does, is left to run once, unless it follows up a rule that is copied.
func (a All) copied(rules []Rule, earlier int) (copied []Rule) {
	changed := map[thing]bool{}
	for i, rule := range rules {
		if !rule.mayFire(command{verb: a.Verb}) || i < earlier && !rule.readsCommand() && !rule.tests(changed) {
			continue
		}
		copied = append(copied, rule)
		rule.noteChanges(changed)
	}
	return copied
}

// Guard returns what keeps the code of an earlier rule from taking ALL for an object.
// It leaves alone a rule that names ALL, and one that is not copied.
func (a All) Guard(rules []Rule, earlier int) func(Rule, gac.Code) gac.Code {
	copied := map[*expr]bool{}
	for _, rule := range a.copied(rules, earlier) {
		copied[rule.test()] = true
	}
	return func(rule Rule, code gac.Code) gac.Code {
		if !copied[rule.test()] || !rule.mayFire(command{a.Verb, number(a.Noun), number(0)}) || rule.names(gac.RefNoun, a.Noun) {
			return code
		}
		return unless(code, a.typed())
	}
}

// Conditions returns the whole answer to the command. It reports false if that is more than memory could hold.
func (a All) Conditions(rules []Rule, earlier int) ([]gac.Code, bool) {
	rules = a.copied(rules, earlier)
	w := allWriter{All: a, overloads: a.Weights.canOverload()}
	nouns := a.nouns(rules)
	var objects []int
	var plans [][]plan
	steps := 0
	for _, o := range a.Weights.db.Objects {
		object := int(o.Number)
		if nouns[object] == 0 || slices.Contains(objects, object) {
			continue
		}
		objects = append(objects, object)
		plans = append(plans, w.plans(rules, object, nouns[object]))
		for _, p := range plans[len(plans)-1] {
			steps += len(p)
		}
		if steps > gac.MaxSize {
			return nil, false
		}
	}
	for i, object := range objects {
		w.writeObject(object, plans[i])
	}
	return w.finish(objects), true
}

// nouns gives each object the noun with its number, unless a rule such as IF ( NOUN LAMP ) GET lamp gives it another.
func (a All) nouns(rules []Rule) map[int]int {
	nouns := map[int]int{}
	for _, word := range a.Weights.db.Nouns {
		if n := int(word.Number); n != gac.NounIt && n != a.Noun {
			nouns[n] = n
		}
	}
	for _, rule := range rules {
		mentions := bytecode.MentionsIn(rule.statements)
		noun := slices.IndexFunc(mentions, func(m bytecode.Mention) bool { return m.Ref == gac.RefNoun })
		moved := slices.IndexFunc(mentions, func(m bytecode.Mention) bool { return m.Op == gac.OpGet || m.Op == gac.OpDrop })
		if noun < 0 || moved < 0 || mentions[noun].Number == a.Noun {
			continue
		}
		if object := mentions[moved].Number; nouns[object] == 0 {
			nouns[object] = mentions[noun].Number
		}
	}
	return nouns
}

// allWriter turns plans into conditions.
type allWriter struct {
	All
	overloads  bool // GET may refuse a portable object
	weighs     bool // some plan tests the load
	steps      bool // some condition uses the Step counter
	conditions []gac.Code
}

func (w *allWriter) add(statements ...*expr) {
	w.conditions = append(w.conditions, condition(statements...))
}

func (w *allWriter) setStep(n int) *expr {
	w.steps = true
	return setCounter(w.Counter(Step), number(n))
}

// writeObject prints an object's name, and tries its plans in turn until one answers. The last always does.
func (w *allWriter) writeObject(object int, plans []plan) {
	several := len(plans) > 1
	opening := []*expr{when(allOf(w.typed(), w.applies(object))), on(gac.OpObj, object), on(gac.OpMess, w.Separator())}
	if several {
		opening = append(opening, w.setStep(waiting))
	}
	for i, p := range plans {
		test := truth(true)
		if p[0].isTest() {
			test, p = p[0].Args[0], p[1:]
		}
		if i == 0 && test.Is(1) {
			w.writePlan(opening, p, several)
			continue
		}
		if i == 0 {
			w.add(opening...)
		}
		isWaiting := apply(gac.OpIsEqu, number(waiting), number(w.Counter(Step)))
		w.writePlan([]*expr{when(allOf(w.typed(), isWaiting, test))}, p, several)
	}
}

func (w *allWriter) writePlan(out []*expr, p plan, several bool) {
	refuses, hasMoved := false, false
	for _, s := range p {
		switch {
		case s.refusal != 0:
			refuses = true
			out = append(out, w.setStep(s.refusal), s.expr, w.setStep(int(bytecode.Truth(several))))
		case s.Op == gac.OpWait && several:
			out = append(out, w.setStep(answered), apply(gac.OpLF))
		case s.Op == gac.OpWait:
			out = append(out, apply(gac.OpLF))
		default:
			out = append(out, s.expr)
			out = append(out, w.changeLoad(s.expr)...)
		}
		hasMoved = hasMoved || bytecode.Writes(s.Op).Has(bytecode.Room)
		if s.Op == gac.OpWait && hasMoved {
			out = append(out, s.expr) // the rest of the objects have been left behind
		}
	}
	w.add(out...)
	if refuses {
		step := on(gac.OpCtr, w.Counter(Step))
		refused := allOf(w.typed(), apply(gac.OpGreater, step, number(waiting)))
		w.add(when(refused), apply(gac.OpMess, step), apply(gac.OpLF), w.setStep(answered))
	}
}

func (w *allWriter) changeLoad(action *expr) []*expr {
	change, changes := map[gac.Op]gac.Op{gac.OpGet: gac.OpAdd, gac.OpDrop: gac.OpSub}[action.Op]
	if !changes || !w.weighs || w.Weights.of(action.Args[0]).Is(0) {
		return nil
	}
	load := w.Counter(Load)
	return []*expr{setCounter(load, apply(change, on(gac.OpCtr, load), w.Weights.of(action.Args[0])))}
}

// finish puts the opening and closing conditions round those of the objects.
func (w *allWriter) finish(objects []int) []gac.Code {
	body := w.conditions
	w.conditions = nil
	wait := apply(gac.OpWait)
	w.add(when(allOf(w.typed(), not(anyOf(objects, w.applies)))), on(gac.OpMess, w.None()), wait)
	if len(objects) == 0 {
		return w.conditions
	}
	opening := []*expr{when(w.typed())}
	closing := []*expr{when(w.typed())}
	if w.steps {
		opening = append(opening, w.setStep(answered))
	}
	if w.weighs {
		opening = append(opening, setCounter(w.Counter(Load), w.Weights.load()))
		closing = append(closing, setCounter(w.Counter(Load), number(0)))
	}
	if len(opening) > 1 {
		w.add(opening...)
	}
	w.conditions = append(w.conditions, body...)
	w.add(append(closing, wait)...)
	return w.conditions
}
