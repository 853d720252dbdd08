package regress

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

// check is an assertion as it was written. Names in it mean nothing until there is a game.
type check struct {
	source   string
	negated  bool
	keyword  string
	subject  string // an object, a marker or a counter
	relation string // "=" unless the value is a quantity
	value    string
}

// checkForms gives the pattern of what follows each keyword, and an example for the error message.
var checkForms = func() map[string]checkForm {
	const (
		subject  = `(?P<subject>[^\s<>=!]+)`
		value    = `(?P<value>[^\s<>=!]+)`
		quantity = `\s*(?P<relation><=|>=|!=|<|>|=)?\s*` + value
	)
	forms := map[string]checkForm{}
	for keyword, f := range map[string][2]string{
		"expect":  {`(?P<value>.+)`, "expect The door opens."},
		"forbid":  {`(?P<value>.+)`, "forbid It is dark."},
		"message": {value, "message 46"},
		"fired":   {`(?P<value>.+)`, "fired low 3"},
		"picture": {value, "picture 3"},
		"room":    {value, "room 5"},
		"object":  {subject + `\s+(?:in\s+)?(?:room\s+)?` + value, "object 2 carried"},
		"marker":  {subject + `(?:\s+(?P<value>set|reset))?`, "marker 7 set"},
		"counter": {subject + `\b` + quantity, "counter 1 = 20"},
		"score":   {quantity, "score 40"},
		"turns":   {quantity, "turns < 100"},
		"weight":  {quantity, "weight 10"},
		"end":     {`(?P<value>prompt|key|name|over|hang|error(?:\s.+)?)`, "end over"},
	} {
		forms[keyword] = checkForm{regexp.MustCompile(`(?i)^` + f[0] + `$`), f[1]}
	}
	return forms
}()

type checkForm struct {
	pattern *regexp.Regexp
	example string
}

func parseCheck(text string) (check, error) {
	c := check{source: text}
	keyword, rest := cutWord(text)
	if keyword == "not" {
		c.negated = true
		keyword, rest = cutWord(rest)
	}
	form, ok := checkForms[keyword]
	if !ok {
		return c, fmt.Errorf("%.30q is not a keyword: a command for the game starts with >", keyword)
	}
	parts := form.pattern.FindStringSubmatch(rest)
	if parts == nil {
		return c, fmt.Errorf("%.60q is not like %q", text, form.example)
	}
	part := func(name string) string {
		if i := form.pattern.SubexpIndex(name); i >= 0 {
			return parts[i]
		}
		return ""
	}
	c.keyword, c.subject, c.relation, c.value = keyword, part("subject"), cmp.Or(part("relation"), "="), part("value")
	if keyword == "forbid" {
		c.keyword, c.negated = "expect", !c.negated
	}
	if c.keyword == "expect" {
		if c.value, _ = unquote(c.value); squeeze(c.value) == "" {
			return c, errors.New("the text is empty")
		}
	}
	return c, nil
}

// parseSetting reads what follows set, which has the form of a check.
func parseSetting(text string) (check, error) {
	keyword, _ := cutWord(text)
	if !slices.Contains([]string{"room", "object", "marker", "counter", "score"}, keyword) {
		return check{}, errors.New("only a room, object, marker, counter or score can be set")
	}
	c, err := parseCheck(text)
	if err == nil && c.relation != "=" {
		err = fmt.Errorf("set needs one value, not %s", c.relation)
	}
	return c, err
}

// scene is what checks look at: the records of one line of a test, of which there is at least one.
type scene struct {
	*Game
	records []trace.Record
}

func (s *scene) last() *trace.Record { return &s.records[len(s.records)-1] }

func (s *scene) text() string {
	var text strings.Builder
	for i := range s.records {
		text.WriteString(s.records[i].Text)
	}
	return s.Charmap.Decode(text.String())
}

// verdict is the outcome of a check, before any negation.
type verdict struct {
	holds bool
	found string // a check of the same kind that does hold, or "" if there is none
}

// judge fails only if the check names something that the game lacks.
func (s *scene) judge(c *check) (verdict, error) {
	switch c.keyword {
	case "expect":
		// A text that the game cannot print would be forbidden in vain.
		_, err := s.Charmap.Encode(squeeze(c.value))
		return verdict{holds: strings.Contains(squeeze(s.text()), squeeze(c.value))}, err
	case "message":
		n, err := s.defined(gac.RefMessage, c.value)
		return verdict{holds: s.any(func(r *trace.Record) bool { return slices.Contains(r.Messages, uint8(n)) })}, err
	case "fired":
		id, err := s.condition(c.value)
		return verdict{holds: s.any(func(r *trace.Record) bool { return slices.Contains(r.Fired, id) })}, err
	case "end":
		want, got := flow(c.value), spellEnd(s.last())
		return verdict{strings.EqualFold(want, got) || strings.EqualFold(want, string(s.last().End)), "end " + got}, nil
	case "picture":
		return s.judgePicture(c)
	}
	f, want, err := s.bind(c)
	if err != nil {
		return verdict{}, err
	}
	state := &s.last().State
	order := cmp.Compare(int(f.get(state)), want)
	holds := map[string]bool{"=": order == 0, "!=": order != 0, "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0}
	return verdict{holds[c.relation], flow(c.keyword + " " + c.subject + " " + s.spell(f, state))}, nil
}

func (s *scene) any(test func(*trace.Record) bool) bool {
	for i := range s.records {
		if test(&s.records[i]) {
			return true
		}
	}
	return false
}

func (s *scene) judgePicture(c *check) (v verdict, err error) {
	want, got := 0, 0
	if !strings.EqualFold(c.value, "none") {
		want, err = s.defined(gac.RefPicture, c.value)
	}
	for i := range s.records {
		got = cmp.Or(int(s.records[i].Picture), got)
	}
	if got == 0 {
		return verdict{want == 0, "picture none"}, err
	}
	return verdict{want == got, "picture " + s.name(gac.RefPicture, got)}, err
}

// defined resolves a record that must exist, since a check that it is not shown could otherwise never fail.
func (s *scene) defined(ref gac.Ref, text string) (int, error) {
	n, err := s.Resolve(ref, text)
	if err == nil && (ref == gac.RefMessage && s.DB.Message(n) == nil || ref == gac.RefPicture && s.DB.Picture(n) == nil) {
		err = fmt.Errorf("the game has no %v %d", ref, n)
	}
	return n, err
}

func (s *scene) condition(text string) (gac.ConditionID, error) {
	if words := strings.Fields(text); len(words) == 4 && strings.EqualFold(words[0], "room") {
		room, err := s.Resolve(gac.RefRoom, words[1])
		if err != nil {
			return gac.ConditionID{}, err
		}
		text = fmt.Sprint("room ", room, " ", words[2], " ", words[3])
	}
	id, err := trace.ParseCondition(text)
	if _, ok := s.DB.Condition(id); err == nil && !ok {
		err = fmt.Errorf("the game has no %v", id)
	}
	return id, err
}

// bind returns the field of the state that a check is about, and the value that it names.
func (s *scene) bind(c *check) (f field, value int, err error) {
	refs := map[string]gac.Ref{"object": gac.RefObject, "marker": gac.RefMarker, "counter": gac.RefCounter}
	name := c.keyword
	if name == "score" {
		name = "counter 0"
	} else if ref, ok := refs[name]; ok {
		n, err := s.Resolve(ref, c.subject)
		if err != nil {
			return f, 0, err
		}
		name = fmt.Sprint(name, " ", n)
	}
	at := slices.IndexFunc(tracedFields, func(f field) bool { return f.name == name })
	if at < 0 {
		return f, 0, fmt.Errorf("%s is part of the turn count: use turns", name)
	}
	switch f = tracedFields[at]; {
	case f.holds == gac.RefTruth:
		return f, int(truth(!strings.EqualFold(c.value, "reset"))), nil
	case f.ref == gac.RefObject && strings.EqualFold(c.value, "here"):
		return f, int(s.last().State.Room()), nil
	}
	value, err = s.Resolve(f.holds, c.value)
	return f, value, err
}

// spell is field.spell with the names of rooms.
func (s *scene) spell(f field, state *gac.State) string {
	text := f.spell(state)
	if number := fmt.Sprint(f.get(state)); f.holds == gac.RefRoom {
		return strings.Replace(text, number, s.name(gac.RefRoom, int(f.get(state))), 1)
	}
	return text
}

func (s *scene) name(ref gac.Ref, n int) string { return cmp.Or(s.Names.Name(ref, n), fmt.Sprint(n)) }

// apply makes a setting true of a state.
func (s *scene) apply(c *check, state *gac.State) error {
	f, value, err := s.bind(c)
	switch {
	case err != nil:
		return err
	case f.ref == gac.RefMarker:
		state.SetMarker(f.number, value != 0)
	case f.ref == gac.RefCounter && value > 0xFF:
		return fmt.Errorf("a counter holds up to 255, not %d", value)
	case f.ref == gac.RefCounter:
		state.SetCounter(f.number, uint8(value))
	case f.ref == gac.RefObject:
		s.moveObject(state, f.number, uint16(value))
	default:
		state.SetRoom(uint16(value))
	}
	return nil
}

func (s *scene) moveObject(state *gac.State, number uint8, to uint16) {
	carried := func() uint8 {
		if o := s.DB.Object(int(number)); o != nil && state.Carrying(number) {
			return o.Weight
		}
		return 0
	}
	before := carried()
	state.SetLocation(number, to)
	state.SetWeight(state.Weight() - before + carried())
}
