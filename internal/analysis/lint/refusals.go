package lint

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/flow"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// whereabouts is a set of the ways in which an object can stand to the player.
type whereabouts uint8

const (
	carried whereabouts = 1 << iota
	here
	elsewhere
	nowhere

	anywhere = carried | here | elsewhere | nowhere
)

// refusals says where an object must be for an action on it to print each message.
var refusals = map[uint16]whereabouts{
	gac.MessageAlreadyHave: carried,
	gac.MessageNotCarried:  anywhere &^ carried,
	gac.MessageNotHere:     elsewhere | nowhere,
	gac.MessageTooHeavy:    here,
	gac.MessageCannotFind:  nowhere,
}

// trueWhen says where an object is if a test of it is true.
var trueWhen = map[gac.Op]whereabouts{gac.OpCarr: carried, gac.OpHere: here, gac.OpAvai: carried | here}

// firstToPrint finds the first condition in which one of some opcodes can make the engine print a message.
func (c *checker) firstToPrint(message uint16, ops []gac.Op) (gac.ConditionID, bool) {
	needed, isRefusal := refusals[message]
	for _, condition := range c.flow.Conditions {
		for i, step := range condition.Steps {
			if !step.Live || !slices.Contains(ops, step.Op) {
				continue
			}
			if !isRefusal || needed&possibleWhereabouts(step)&testedWhereabouts(step.Args[0], condition.Steps[:i]) != 0 {
				return condition.ID, true
			}
		}
	}
	return gac.ConditionID{}, false
}

// possibleWhereabouts says where the object of an action can be, as far as its possible places show.
func possibleWhereabouts(step flow.Step) (all whereabouts) {
	objects := step.State.Eval(step.Args[0])
	if objects.Unknown() {
		return anywhere
	}
	rooms, _ := step.State.Rooms()
	only, known := rooms.Single()
	for _, object := range objects.List() {
		places, _ := step.State.Location(object)
		if places.Unknown() {
			return anywhere
		}
		for _, place := range places.List() {
			switch {
			case gac.IsCarried(place):
				all |= carried
			case place == gac.Nowhere:
				all |= nowhere
			case !known || place != only:
				all |= elsewhere
			}
			if rooms.Has(place) {
				all |= here
			}
		}
	}
	return all
}

// testedWhereabouts says where an object can be after some steps, as far as their tests of that very operand show.
func testedWhereabouts(object *bytecode.Expr, before []flow.Step) whereabouts {
	all := anywhere
	if object.Reads().Has(^bytecode.Words) || object.Contains(bytecode.OpStack) {
		return all
	}
	for _, step := range slices.Backward(before) {
		if bytecode.Writes(step.Op).Has(bytecode.Objects | bytecode.Room) {
			break
		}
		if !isIf(step) {
			continue
		}
		for _, test := range step.Args[0].Conjuncts() {
			negated := test.Op == gac.OpNot
			if negated {
				test = test.Args[0]
			}
			switch allowed, isTest := trueWhen[test.Op]; {
			case !isTest || spelling(test.Args[0]) != spelling(object):
			case negated:
				all &^= allowed
			default:
				all &= allowed
			}
		}
	}
	return all
}
