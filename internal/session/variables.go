package session

import "github.com/zxgac/zxgac/gac"

// Variable is a value that a state has only one of.
type Variable struct {
	Highest int
	Get     func(*gac.State) int
	Set     func(*gac.State, int)
}

// Variables has each Variable by name.
var Variables = map[string]Variable{
	"room":     variable((*gac.State).Room, (*gac.State).SetRoom),
	"turns":    variable((*gac.State).Turns, (*gac.State).SetTurns),
	"seed":     variable((*gac.State).Seed, (*gac.State).SetSeed),
	"weight":   variable((*gac.State).Weight, (*gac.State).SetWeight),
	"strength": variable((*gac.State).Strength, (*gac.State).SetStrength),
	"verb":     variable((*gac.State).Verb, (*gac.State).SetVerb),
	"adverb":   variable((*gac.State).Adverb, (*gac.State).SetAdverb),
	"noun1":    variable((*gac.State).Noun1, (*gac.State).SetNoun1),
	"noun2":    variable((*gac.State).Noun2, (*gac.State).SetNoun2),
	"it":       variable((*gac.State).It, (*gac.State).SetIt),
}

func variable[T uint8 | uint16](get func(*gac.State) T, set func(*gac.State, T)) Variable {
	return Variable{
		Highest: int(^T(0)),
		Get:     func(s *gac.State) int { return int(get(s)) },
		Set:     func(s *gac.State, value int) { set(s, T(value)) },
	}
}
