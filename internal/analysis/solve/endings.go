package solve

import (
	"cmp"
	"context"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Ending is one way for a game to end: all the conditions that print the same and then stop it.
type Ending struct {
	Goal Goal
	// Reasons say why it looks like a win.
	Reasons []string
	// Doubtful says that nothing in its words does, or that only its words make it an ending.
	Doubtful bool

	conditions   []int // none if it is only a text
	texts        []mention
	scores       bool
	final        bool // it is known to stop the game
	steps        int  // that it takes by estimate, or -1 if it is out of reach
	praise, doom int  // words of each, up to two
	winScore     float64
}

type mention struct {
	ref    gac.Ref
	number int
}

// Endings returns the game's endings, from the most like a win to the least. If the context ends, they are judged by
// their words alone.
func (s *Solver) Endings(ctx context.Context) []Ending {
	var found []Ending
	for serial := range s.conditions {
		if e, ok := s.ending(serial); ok {
			found = append(found, s.traceBack(e)...)
		}
	}
	endings := mergeEndings(found)
	if !slices.ContainsFunc(endings, func(e Ending) bool { return len(praises(s.wordsOf(e.texts))) > 0 }) {
		endings = append(endings, s.praisingTexts()...)
	}
	if len(endings) == 0 {
		return nil
	}
	s.measure(ctx, endings)
	farthest := 1
	for _, e := range endings {
		farthest = max(farthest, e.steps)
	}
	for i := range endings {
		s.judgeEnding(&endings[i], farthest)
	}
	slices.SortStableFunc(endings, func(a, b Ending) int { return cmp.Compare(b.winScore, a.winScore) })
	markOtherWins(endings)
	return endings
}

// mergeEndings makes one ending of those that print the same.
func mergeEndings(found []Ending) (endings []Ending) {
	for _, e := range found {
		i := slices.IndexFunc(endings, func(old Ending) bool {
			return len(e.texts) > 0 && slices.Equal(old.texts, e.texts)
		})
		if i < 0 {
			endings = append(endings, e)
			continue
		}
		old := &endings[i]
		if old.final != e.final {
			if e.final {
				*old = e
			}
			continue
		}
		old.conditions = append(old.conditions, e.conditions...)
		old.scores = old.scores || e.scores
		old.Goal.exit = append(old.Goal.exit, e.Goal.exit...)
		old.Goal.fire = append(old.Goal.fire, e.Goal.fire...)
	}
	return endings
}

// praisingTexts returns the messages, and the rooms with no exit, that read like a win. A game may just go on after
// its win, or compute the number of its last message.
func (s *Solver) praisingTexts() (endings []Ending) {
	add := func(goal Goal, text mention) {
		if words := s.wordsOf([]mention{text}); len(praises(words)) > 0 && !doom.MatchString(words) {
			endings = append(endings, Ending{Goal: goal, texts: []mention{text}})
		}
	}
	for _, m := range s.game.DB.Messages {
		if m.Number < gac.MessagePrompt {
			add(Goal{Message: m.Number}, mention{gac.RefMessage, int(m.Number)})
		}
	}
	for _, room := range s.game.DB.Rooms {
		if len(room.Exits) == 0 && room.Number != s.game.DB.Start {
			add(Goal{Room: room.Number}, mention{gac.RefRoom, int(room.Number)})
		}
	}
	return endings
}

// ending looks at a condition that has an EXIT, or that has none but reads like the end.
func (s *Solver) ending(serial int) (e Ending, ok bool) {
	e.conditions = []int{serial}
	var exits, pauses bool
	var places []mention
	if id := s.conditions[serial].ID; id.Table == gac.TableLocal {
		places = append(places, mention{gac.RefRoom, int(id.Room)})
	}
	for _, statement := range s.statements[serial] {
		for x := range statement.Walk() {
			exits = exits || x.Op == gac.OpExit
			pauses = pauses || x.Op == gac.OpQuit || x.Op == gac.OpHold
			if len(x.Args) == 0 {
				continue
			}
			switch n, constant := x.Args[len(x.Args)-1].Constant(); {
			case !constant:
			case x.Op == gac.OpMess:
				e.texts = append(e.texts, mention{gac.RefMessage, n})
			case x.Op == gac.OpGoto || x.Op == gac.OpDesc:
				e.texts = append(e.texts, mention{gac.RefRoom, n})
			case x.Op == gac.OpAt:
				places = append(places, mention{gac.RefRoom, n})
			case x.Op == gac.OpCset || x.Op == gac.OpIncr:
				e.scores = e.scores || n == 0
			}
		}
	}
	if !exits {
		e.Goal.fire = []int{serial}
		return e, len(praises(s.wordsOf(e.texts))) > 1 || pauses && len(praises(s.wordsOf(e.texts))) > 0
	}
	e.Goal.exit, e.final = []int{serial}, true
	if len(e.texts) == 0 {
		e.texts = places
	}
	return e, true
}

// traceBack understands an EXIT that only waits for a marker or a counter. The endings are then whatever sets that.
func (s *Solver) traceBack(e Ending) []Ending {
	first := s.statements[e.conditions[0]][0]
	if !e.final || first.Op != gac.OpIf || first.Args[0].Op != gac.OpIsSet && first.Args[0].Op != gac.OpIsEqu {
		return []Ending{e}
	}
	x := examiner{Solver: s}
	n, ok := x.question(first.Args[0], gac.ConditionID{})
	if !ok || len(praises(s.wordsOf(e.texts))) > 0 {
		return []Ending{e}
	}
	var causes []Ending
	for _, serial := range x.providers(n) {
		counts := func(st *bytecode.Expr) bool {
			return provides(st, n) && st.Op != gac.OpSet && (st.Op != gac.OpCset || st.Args[0].Op != gac.OpPush)
		}
		if slices.ContainsFunc(s.statements[serial], counts) {
			return []Ending{e}
		}
		cause, _ := s.ending(serial)
		cause.texts = append(cause.texts, e.texts...)
		cause.final = true
		causes = append(causes, cause)
	}
	switch len(causes) {
	case 0:
		return []Ending{e}
	case 1:
		causes[0].Goal = e.Goal
		causes[0].conditions = e.conditions
	}
	return causes
}
