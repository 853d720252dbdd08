package gamemap

import (
	"image"
	"strings"
)

// Direction is the way that an exit leads.
type Direction uint8

// The compass points run clockwise.
const (
	NoDirection Direction = iota
	North
	NorthEast
	East
	SouthEast
	South
	SouthWest
	West
	NorthWest
	Up
	Down
	In
	Out
)

var directions = [...]struct {
	name     string
	step     image.Point // y runs down the page
	opposite Direction
	// words are its names in English, Spanish, French, German, Italian and Portuguese, without accents.
	words string
	// letters are abbreviations, which say less: O is west in Spanish, east in German and out in English.
	letters string
}{
	NoDirection: {},
	North:       {"north", image.Pt(0, -1), South, "NORTH NORTE NORD NORDEN FORE", "N"},
	NorthEast:   {"northeast", image.Pt(1, -1), SouthWest, "NORTHEAST NORESTE NORDESTE NORDEST NORDOST NORDOSTEN", "NE"},
	East:        {"east", image.Pt(1, 0), West, "EAST ESTE EST OST OSTEN LESTE STARBOARD", "E"},
	SouthEast:   {"southeast", image.Pt(1, 1), NorthWest, "SOUTHEAST SURESTE SUDESTE SUDEST SUEDOST SUEDOSTEN SUDOST SUDOSTEN", "SE"},
	South:       {"south", image.Pt(0, 1), North, "SOUTH SUR SUD SUED SUEDEN SUDEN SUL AFT", "S"},
	SouthWest: {"southwest", image.Pt(-1, 1), NorthEast,
		"SOUTHWEST SUROESTE SUDOESTE SUDOUEST SUDOVEST SUEDWEST SUEDWESTEN SUDWEST SUDWESTEN", "SW SO"},
	West:      {"west", image.Pt(-1, 0), East, "WEST OESTE OUEST OVEST WESTEN PORT", "W O"},
	NorthWest: {"northwest", image.Pt(-1, -1), SouthEast, "NORTHWEST NOROESTE NORDOUEST NORDOVEST NORDWEST NORDWESTEN", "NW NO"},
	Up: {"up", image.Point{}, Down,
		"UP UPSTAIRS ASCEND ARRIBA SUBIR SUBE SUBO HAUT MONTER MONTE OBEN HOCH HINAUF RAUF SU ALTO CIMA ACIMA SOBE", "U"},
	Down: {"down", image.Point{}, Up,
		"DOWN DOWNSTAIRS DESCEND ABAJO BAJAR BAJA BAJO BAS DESCENDRE UNTEN HINAB HINUNTER RUNTER GIU SCENDI BASSO BAIXO ABAIXO DESCER DESCE", "D"},
	In:  {"in", image.Point{}, Out, "IN INSIDE ENTER ENTRAR ENTRA ENTRO DENTRO ADENTRO ENTRER ENTRE DEDANS HINEIN REIN", ""},
	Out: {"out", image.Point{}, In, "OUT OUTSIDE EXIT LEAVE SALIR SAL SALGO FUERA AFUERA SORTIR SORS DEHORS HINAUS RAUS ESCI FUORI SAIR SAI FORA", ""},
}

// String returns the English name, or "" for no direction.
func (d Direction) String() string { return directions[d].name }

// Opposite returns the direction that leads back.
func (d Direction) Opposite() Direction { return directions[d].opposite }

// IsCompass reports whether d is one of the eight compass points.
func (d Direction) IsCompass() bool { return d >= North && d <= NorthWest }

func (d Direction) step() image.Point { return directions[d].step }

// How sure a word makes a direction.
const (
	byLetter = iota + 1
	byPrefix
	byName
)

// shortestPrefix is the least that authors cut a word down to, to save memory, with its sense still plain.
const shortestPrefix = 4

var plainLetters = strings.NewReplacer("-", "", "_", "", "Ü", "UE", "Ù", "U", "É", "E")

// directionsOf finds the direction, if any, that each verb names. A verb is given as its synonyms.
func directionsOf(verbs map[uint8][]string) map[uint8]Direction {
	found := map[uint8]Direction{}
	german := false
	certainty := map[uint8]int{}
	for verb, words := range verbs {
		for _, word := range words {
			word = plainLetters.Replace(strings.ToUpper(word))
			german = german || word == "OST" || word == "OSTEN" || word == "NORDEN"
			if d, sure := directionNamed(word); sure > certainty[verb] {
				found[verb] = d
				certainty[verb] = sure
			}
		}
	}
	// A letter alone stands for a direction only if no other verb has a better claim to it.
	named := map[Direction]bool{}
	for verb, d := range found {
		named[d] = named[d] || certainty[verb] > byLetter
	}
	for verb, d := range found {
		if certainty[verb] > byLetter {
			continue
		}
		if german && d.step().X < 0 && strings.HasSuffix(strings.ToUpper(verbs[verb][0]), "O") {
			d = North + (8-(d-North))%8 // the mirror image: O is Ost
			found[verb] = d
		}
		if named[d] {
			delete(found, verb)
		}
	}
	return found
}

func directionNamed(word string) (found Direction, certainty int) {
	for d := North; d <= Out; d++ {
		for name := range strings.FieldsSeq(directions[d].words) {
			if name == word {
				return d, byName
			}
			// NORT is north, not northeast: of the names that a prefix fits, the main points come first.
			if d.IsCompass() && len(word) >= shortestPrefix && strings.HasPrefix(name, word) && (certainty == 0 || (d-North)%2 == 0) {
				found, certainty = d, byPrefix
			}
		}
		for letters := range strings.FieldsSeq(directions[d].letters) {
			if letters == word {
				return d, byLetter
			}
		}
	}
	return found, certainty
}
