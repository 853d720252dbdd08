package gametest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/session"
)

// outcome is what checks look at: all that one line of a test did.
type outcome struct {
	*regress.Game
	last     trace.Record
	replies  []reply
	messages [256]bool
	fired    map[gac.ConditionID]bool
	picture  uint16
	printed  printed
}

// reply is the text of one record.
type reply struct {
	text     string
	prompted bool
}

func newOutcome(g *regress.Game) outcome { return outcome{Game: g, fired: map[gac.ConditionID]bool{}} }

func (s *outcome) add(r *trace.Record) {
	s.last, s.picture = *r, cmp.Or(r.Picture, s.picture)
	s.replies = append(s.replies, reply{r.Text, r.End == trace.EndPrompt})
	s.printed = printed{}
	for _, n := range r.Messages {
		s.messages[n] = true
	}
	for _, id := range r.Fired {
		s.fired[id] = true
	}
}

func (s *outcome) text() string {
	var text strings.Builder
	for _, r := range s.replies {
		text.WriteString(r.text)
	}
	return s.Charmap.Decode(text.String())
}

// verdict is the outcome of a check, before any negation.
type verdict struct {
	holds bool
	found string // a check of the same kind that does hold, or "" if there is none
}

// judge fails only if the check names something that the game lacks.
func (s *outcome) judge(c *check) (verdict, error) {
	switch c.keyword {
	case "expect":
		// A text that the game cannot print would be forbidden in vain.
		codes, err := s.Charmap.Encode(squeeze(c.value))
		return verdict{holds: s.contains(s.Charmap.Decode(codes))}, err
	case "message":
		n, err := s.defined(gac.RefMessage, c.value)
		return verdict{holds: s.messages[uint8(n)]}, err
	case "fired":
		id, err := s.condition(c.value)
		return verdict{holds: s.fired[id]}, err
	case "end":
		want, got := plaintext.OneLine(c.value), regress.SpellEnd(&s.last)
		return verdict{strings.EqualFold(want, got) || strings.EqualFold(want, string(s.last.End)), "end " + got}, nil
	case "picture":
		return s.judgePicture(c)
	}
	f, want, err := s.bind(c)
	if err != nil {
		return verdict{}, err
	}
	state := &s.last.State
	order := cmp.Compare(int(f.Get(state)), want)
	holds := map[string]bool{"=": order == 0, "!=": order != 0, "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0}
	return verdict{holds[c.relation], plaintext.OneLine(c.keyword + " " + c.subject + " " + s.spell(f, state))}, nil
}

func (s *outcome) judgePicture(c *check) (v verdict, err error) {
	want, got := 0, int(s.picture)
	if !strings.EqualFold(c.value, "none") {
		want, err = s.defined(gac.RefPicture, c.value)
	}
	if got == 0 {
		return verdict{want == 0, "picture none"}, err
	}
	return verdict{want == got, "picture " + s.name(gac.RefPicture, got)}, err
}

// defined resolves a record that must exist, since a check that it is not shown could otherwise never fail.
func (s *outcome) defined(ref gac.Ref, text string) (int, error) {
	n, err := s.Resolve(ref, text)
	if err == nil && (ref == gac.RefMessage && s.DB.Message(n) == nil || ref == gac.RefPicture && s.DB.Picture(n) == nil) {
		err = fmt.Errorf("the game has no %v %d", ref, n)
	}
	return n, err
}

func (s *outcome) condition(text string) (gac.ConditionID, error) {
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
func (s *outcome) bind(c *check) (f regress.Field, value int, err error) {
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
	at := slices.IndexFunc(regress.TracedFields, func(f regress.Field) bool { return f.Name == name })
	if at < 0 {
		return f, 0, fmt.Errorf("%s is part of the turn count: use turns", name)
	}
	f = regress.TracedFields[at]
	if f.Holds == gac.RefNumber {
		// A quantity may be compared with more than it can hold.
		value, err = s.Resolve(gac.RefNumber, c.value)
		return f, value, err
	}
	// Any other check holds if the same words, as an edit, would change nothing.
	edit := session.Edit{Keyword: c.keyword, Subject: c.subject, Value: cmp.Or(c.value, "set")}
	change, err := edit.Resolve(s.Game.Game, nil)
	if err != nil {
		return f, 0, err
	}
	edited := s.last.State
	change.Apply(&edited)
	return f, int(f.Get(&edited)), nil
}

// spell is Field.Spell with the names of rooms.
func (s *outcome) spell(f regress.Field, state *gac.State) string {
	text := f.Spell(state)
	if number := fmt.Sprint(f.Get(state)); f.Holds == gac.RefRoom {
		return strings.Replace(text, number, s.name(gac.RefRoom, int(f.Get(state))), 1)
	}
	return text
}

func (s *outcome) name(ref gac.Ref, n int) string { return cmp.Or(s.Names.Name(ref, n), fmt.Sprint(n)) }
