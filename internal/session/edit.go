package session

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
)

// Edit is a change to one value of a state, as it was written. Its names mean nothing until Resolve has a game.
//
//	room ROOM
//	object OBJECT [in] [room] ROOM|here|carried|nowhere
//	marker MARKER [set|on|1|reset|off|0]
//	counter COUNTER VALUE
//	score|turns|seed|weight|strength|verb|adverb|noun1|noun2|it VALUE
//
// Letter case does not matter, and an = may stand between any two parts.
type Edit struct {
	// Keyword is the first word, in lower case.
	Keyword string
	// Subject is the object, marker or counter, or "" for any other keyword.
	Subject string
	Value   string
}

// ErrEditForm is the error for a line that is not an edit.
var ErrEditForm = errors.New(
	"write room ROOM, object OBJECT PLACE, marker MARKER on or off, counter COUNTER VALUE, or strength VALUE")

// numberedKinds has the keywords that a subject follows.
var numberedKinds = map[string]gac.Ref{"object": gac.RefObject, "marker": gac.RefMarker, "counter": gac.RefCounter}

// IsEditKeyword reports whether an edit can start with a word, which is in lower case.
func IsEditKeyword(word string) bool {
	_, numbered := numberedKinds[word]
	_, variable := Variables[word]
	return numbered || variable || word == "score"
}

// ParseEdit reads the form of an edit. It needs no game.
func ParseEdit(text string) (Edit, error) {
	keyword, rest := cutPart(text)
	e := Edit{Keyword: strings.ToLower(keyword), Value: rest}
	if !IsEditKeyword(e.Keyword) {
		return e, ErrEditForm
	}
	ref, numbered := numberedKinds[e.Keyword]
	if numbered {
		e.Subject, e.Value = cutPart(rest)
	}
	switch {
	case ref == gac.RefMarker && e.Subject != "" && e.Value == "":
		e.Value = "set"
	case numbered && e.Value == "":
		return e, fmt.Errorf("it needs %s and then a value", game.WithArticle(e.Keyword))
	case e.Value == "":
		return e, ErrEditForm
	case ref == gac.RefObject:
		e.Value = skipWord(skipWord(e.Value, "in"), "room")
	}
	for _, relation := range []string{"<=", ">=", "!=", "<", ">"} {
		if strings.HasPrefix(e.Value, relation) {
			return e, fmt.Errorf("set needs one value, not %s", relation)
		}
	}
	return e, nil
}

// cutPart splits a text at its first space or equals sign.
func cutPart(text string) (first, rest string) {
	const separators = " \t="
	text = strings.Trim(strings.TrimSpace(text), separators)
	end := strings.IndexAny(text, separators)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimLeft(text[end:], separators)
}

// skipWord drops an optional word from the start of a text, unless it is all that there is.
func skipWord(text, word string) string {
	first, rest := cutPart(text)
	if rest != "" && strings.EqualFold(first, word) {
		return rest
	}
	return text
}

// Evaluator works out an expression, for a front end that has them.
type Evaluator func(expression string) (int64, error)

// Resolve looks up the edit's names in a game. A VALUE is a number, one of the game's constants or,
// if evaluate is not nil, an expression. It accepts rooms and objects that the game lacks: see Change.Undefined.
func (e Edit) Resolve(g *game.Game, evaluate Evaluator) (Change, error) {
	c := Change{db: g.DB}
	var err error
	if ref, numbered := numberedKinds[e.Keyword]; numbered {
		c.Ref = ref
		c.Number, err = g.Resolve(ref, e.Subject)
		if err != nil {
			return c, err
		}
	}
	switch e.Keyword {
	case "room":
		c.Ref = gac.RefRoom
		c.value, err = g.Resolve(gac.RefRoom, e.Value)
	case "object":
		c.here = strings.EqualFold(e.Value, "here")
		if !c.here {
			c.value, err = g.Resolve(gac.RefRoom, e.Value)
		}
	case "marker":
		c.value, err = readSwitch(g, evaluate, e.Value)
	case "counter", "score":
		c.Ref = gac.RefCounter
		c.value, err = readValue(g, evaluate, e.Value, 0xFF)
	default:
		variable, ok := Variables[e.Keyword]
		if !ok {
			return c, ErrEditForm
		}
		c.variable = variable
		c.value, err = readValue(g, evaluate, e.Value, variable.Highest)
	}
	return c, err
}

func readSwitch(g *game.Game, evaluate Evaluator, text string) (int, error) {
	switch strings.ToLower(text) {
	case "set", "on", "1":
		return 1, nil
	case "reset", "off", "0":
		return 0, nil
	}
	if evaluate == nil {
		return 0, ErrEditForm
	}
	return readValue(g, evaluate, text, 1)
}

func readValue(g *game.Game, evaluate Evaluator, text string, highest int) (int, error) {
	constant, isConstant := g.Lookup(gac.RefNumber, text)
	value := int64(constant)
	switch {
	case evaluate != nil:
		result, err := evaluate(text)
		if err == nil {
			value = result
		} else if !isConstant {
			return 0, err
		}
	case isConstant:
	case game.IsIdentifier(text):
		return 0, errors.New(g.Unknown(gac.RefNumber, text))
	default:
		return plaintext.Number(text, 0, highest)
	}
	if value < 0 || value > int64(highest) {
		return 0, fmt.Errorf("%d is not from 0 to %d", value, highest)
	}
	return int(value), nil
}

// Change is an edit whose names have been looked up.
type Change struct {
	// Ref and Number say what changes: an object, a marker, a counter, or with RefRoom the player's room.
	// For any other value Ref is RefNone.
	Ref    gac.Ref
	Number int

	db       *gac.Database
	variable Variable
	value    int
	// here sends an object to the player's room, in place of value.
	here bool
}

// Undefined returns an error if the change names a room or an object that the game has no record of.
// The engine allows that, so it is for a front end to refuse.
func (c Change) Undefined() error {
	if c.Ref == gac.RefObject && c.db.Object(c.Number) == nil {
		return fmt.Errorf("the game has no object %d", c.Number)
	}
	toRoom := c.Ref == gac.RefObject && !c.here && c.value != gac.Nowhere && c.value != gac.Carried
	if (toRoom || c.Ref == gac.RefRoom) && c.db.Room(c.value) == nil {
		return fmt.Errorf("the game has no room %d", c.value)
	}
	return nil
}

// Apply makes the change.
func (c Change) Apply(s *gac.State) {
	switch c.Ref {
	case gac.RefRoom:
		s.SetRoom(uint16(c.value))
	case gac.RefMarker:
		s.SetMarker(uint8(c.Number), c.value != 0)
	case gac.RefCounter:
		s.SetCounter(uint8(c.Number), uint8(c.value))
	case gac.RefObject:
		to := uint16(c.value)
		if c.here {
			to = s.Room()
		}
		MoveObject(c.db, s, uint8(c.Number), to)
	default:
		c.variable.Set(s, c.value)
	}
}

// MoveObject moves an object and adjusts the weight carried. The engine keeps that as a running total in one byte,
// so it wraps round here as it does in GET and DROP, and moving the object back always restores it.
func MoveObject(db *gac.Database, s *gac.State, object uint8, to uint16) {
	var weight uint8
	if o := db.Object(int(object)); o != nil {
		weight = o.Weight
	}
	if s.Carrying(object) {
		s.SetWeight(s.Weight() - weight)
	}
	s.SetLocation(object, to)
	if s.Carrying(object) {
		s.SetWeight(s.Weight() + weight)
	}
}
