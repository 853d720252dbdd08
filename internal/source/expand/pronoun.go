package expand

import (
	"github.com/zxgac/zxgac/gac"
)

// Pronoun is a verb that has its object attached, as in the Spanish CÓGELO. The parser takes it for a verb alone.
type Pronoun struct {
	Verb    int
	Means   int // the plain verb
	Counter int // holds the noun that the pronoun stands for
}

// Conditions returns a copy of each rule that may answer the plain verb. A noun that is typed becomes the second one.
func (p Pronoun) Conditions(rules []Rule) (conditions []gac.Code) {
	meant := command{p.Means, on(gac.OpCtr, p.Counter), apply(gac.OpNo1)}
	for _, rule := range rules {
		if !rule.mayFire(meant) || rule.names(gac.RefVerb, p.Verb) {
			continue
		}
		statements := []*expr{when(allOf(on(gac.OpVerb, p.Verb), rule.inRoom(), meant.fill(rule.test())))}
		for _, statement := range rule.statements[1:] {
			statements = append(statements, meant.fill(statement))
		}
		conditions = append(conditions, condition(statements...))
	}
	return conditions
}

// Guard keeps the code of a rule from answering the verb, which is for its copy to do. A rule that names the verb is left alone.
func (p Pronoun) Guard(rule Rule, code gac.Code) gac.Code {
	if !rule.mayFire(command{verb: p.Verb}) || rule.names(gac.RefVerb, p.Verb) {
		return code
	}
	return unless(code, on(gac.OpVerb, p.Verb))
}
