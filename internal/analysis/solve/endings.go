package solve

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Ending is one way for a game to end: all the conditions that print the same and then stop it.
type Ending struct {
	Goal Goal
	// Reasons say why it looks like a win.
	Reasons []string
	// Doubtful says that nothing in its words does, or that only its words make it an ending.
	Doubtful bool

	tone
	conditions []int // none if it is only a text
	texts      []mention
	scores     bool
	saves      bool // it runs SAVE unasked, as the end of a part does
	passive    bool // the player gives up, or a clock runs out
	victorious bool // it says that the game is won
	final      bool // it is known to stop the game, or this part of it
	steps      int  // that it takes by estimate, or -1 if it is out of reach
	winScore   float64
}

// Errors of Win.
var (
	ErrNoEnding   = errors.New("the game has no ending")
	ErrOnlyDeaths = errors.New("every ending of the game reads like a death or a failure")
)

// Win returns the goal of the first of a game's Endings, unless that is no win.
func Win(endings []Ending) (Goal, error) {
	switch {
	case len(endings) == 0:
		return Goal{}, ErrNoEnding
	case endings[0].isDeath():
		return Goal{}, ErrOnlyDeaths
	}
	return endings[0].Goal, nil
}

// Endings returns the game's endings, from the most like a win to the least. If the context ends, they are judged by
// their words alone.
func (s *Solver) Endings(ctx context.Context) []Ending {
	var found []Ending
	for serial := range s.conditions {
		if e, ok := s.ending(serial); ok {
			for _, e := range s.splitByRoom(e) {
				found = append(found, s.traceBack(e)...)
			}
		}
	}
	endings := mergeEndings(found)
	endings = append(endings, s.praisingTexts(endings)...)
	if len(endings) == 0 {
		return nil
	}
	deaths := s.deathTexts()
	for i := range endings {
		e := &endings[i]
		e.tone = s.toneOf(e.texts...)
		e.victorious = e.isWin() && asserted(victory, s.wordsOf(e.texts)) != nil
		e.Goal.endsPart = e.saves
		e.Goal.deaths = maps.Clone(deaths)
		for _, own := range e.texts {
			delete(e.Goal.deaths, own)
		}
	}
	s.measure(ctx, endings)
	farthest := 1
	for _, e := range endings {
		farthest = max(farthest, e.steps)
	}
	for i := range endings {
		endings[i].judge(farthest)
	}
	slices.SortStableFunc(endings, func(a, b Ending) int {
		lost := int(bytecode.Truth(a.isDeath())) - int(bytecode.Truth(b.isDeath()))
		return cmp.Or(lost, cmp.Compare(b.winScore, a.winScore))
	})
	endings[0].Goal = winGoal(slices.Clone(endings))
	return endings
}

// allTexts lists the game's own messages and its rooms.
func (s *Solver) allTexts() []mention {
	var messages []uint8
	var rooms []uint16
	for _, m := range s.game.DB.Messages {
		messages = append(messages, m.Number)
	}
	for _, room := range s.game.DB.Rooms {
		rooms = append(rooms, room.Number)
	}
	return mentions(messages, rooms)
}

// deathTexts returns the texts that tell of the player's death.
func (s *Solver) deathTexts() map[mention]bool {
	deaths := map[mention]bool{}
	for _, text := range s.allTexts() {
		if words := s.wordsOf([]mention{text}); asserted(death, words) != nil && (asserted(praise, words) == nil || mocks(words)) {
			deaths[text] = true
		}
	}
	return deaths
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
		old.passive = old.passive && e.passive
		old.Goal.exit = append(old.Goal.exit, e.Goal.exit...)
		old.Goal.fire = append(old.Goal.fire, e.Goal.fire...)
	}
	return endings
}

// praisingTexts returns the other messages and rooms that read like a win. A game may just go on after its win, or
// compute the number of its last message. If some ending has praise, a text must say outright that the game is won.
func (s *Solver) praisingTexts(endings []Ending) (more []Ending) {
	outright := slices.ContainsFunc(endings, func(e Ending) bool { return s.praises(e.texts...) })
	for _, text := range s.allTexts() {
		goal, wanted := Goal{Message: uint8(text.number)}, praise
		if text.ref == gac.RefRoom {
			goal = Goal{Room: uint16(text.number)}
		}
		if outright || goal.Room != 0 && len(s.game.DB.Room(text.number).Exits) > 0 {
			wanted = victory
		}
		known := slices.ContainsFunc(endings, func(e Ending) bool { return slices.Contains(e.texts, text) })
		words := s.wordsOf([]mention{text})
		if !known && !goal.IsZero() && goal.Room != s.game.DB.Start && asserted(wanted, words) != nil && !doom.Get().MatchString(words) {
			more = append(more, Ending{Goal: goal, texts: []mention{text}})
		}
	}
	return more
}

// ending looks at a condition that has an EXIT, or that has none but reads like the end.
func (s *Solver) ending(serial int) (e Ending, ok bool) {
	e.conditions = []int{serial}
	var exits, pauses, saves bool
	var places []mention
	if id := s.conditions[serial].ID; id.Table == gac.TableLocal {
		places = append(places, mention{gac.RefRoom, int(id.Room)})
	}
	for _, statement := range s.statements[serial] {
		for x := range statement.Walk() {
			exits = exits || x.Op == gac.OpExit
			pauses = pauses || x.Op == gac.OpQuit || x.Op == gac.OpHold
			saves = saves || x.Op == gac.OpSave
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
	if exits && len(e.texts) == 0 {
		e.texts = places
	}
	e.saves = saves && !s.isSaveCommand(serial)
	if exits {
		e.Goal.exit, e.final, e.passive = []int{serial}, true, s.isPassive(serial)
		return e, true
	}
	e.Goal.fire = []int{serial}
	if !e.saves && len(e.texts) == 0 {
		return e, false
	}
	words := s.wordsOf(e.texts)
	if nextPart.Get().MatchString(words) {
		e.saves, e.final = true, true
	}
	praises := len(asserted(praise, words))
	e.final = e.final || e.saves && praises > 0
	return e, e.saves || praises > 1 || pauses && praises > 0
}

// Verbs that players type to deal with the game itself.
var (
	saveWords = []string{"save", "ramsave", "store", "grabar", "graba", "guardar", "salvar", "gravar", "sauver", "speichern", "salva"}
	quitWords = []string{"quit", "stop", "restart", "abandon", "fin", "terminar", "abandonar"}
)

// isSaveCommand reports whether a condition that has a SAVE is there because the player asks to save. It is if it
// looks for such a verb, or if it is a low condition that looks at nothing but the words and praises nobody.
func (s *Solver) isSaveCommand(serial int) bool {
	if s.looksFor(serial, saveWords) {
		return true
	}
	for _, m := range bytecode.MentionsIn(s.statements[serial]) {
		isWord := m.Ref == gac.RefVerb || m.Ref == gac.RefNoun || m.Ref == gac.RefAdverb
		if m.Ref == gac.RefMessage && s.praises(mention{m.Ref, m.Number}) || m.Ref != gac.RefMessage && !isWord {
			return false
		}
	}
	return s.conditions[serial].ID.Table == gac.TableLow
}

func (s *Solver) praises(texts ...mention) bool { return asserted(praise, s.wordsOf(texts)) != nil }

func (s *Solver) looksFor(serial int, words []string) bool {
	verbs := s.verbsSpelt(words...)
	return slices.ContainsFunc(bytecode.MentionsIn(s.statements[serial]), func(m bytecode.Mention) bool {
		return m.Op == gac.OpVerb && slices.Contains(verbs, uint8(m.Number))
	})
}

// isPassive reports whether a condition answers a wish to stop, or waits for a clock whatever is typed.
// One that also wants the player to be somewhere, or to have done something, may be a rescue.
func (s *Solver) isPassive(serial int) bool {
	first := s.statements[serial][0]
	if first.Op != gac.OpIf || first.Reads().Has(bytecode.Words) {
		return s.looksFor(serial, quitWords)
	}
	for _, e := range first.Args[0].Conjuncts() {
		if f, ok := e.Fact(); ok && !f.Negated && f.Subject() != gac.RefCounter {
			return false
		}
	}
	return first.Contains(gac.OpTurn) || slices.ContainsFunc(bytecode.MentionsIn([]*bytecode.Expr{first}), func(m bytecode.Mention) bool {
		return m.Ref == gac.RefCounter && s.model.IsClock(relax.Counter(uint8(m.Number)))
	})
}

// splitByRoom understands IF ( AT 3 OR AT 4 ) EXIT, where each room's description tells a different ending.
func (s *Solver) splitByRoom(e Ending) (endings []Ending) {
	first := s.statements[e.conditions[0]][0]
	if e.Goal.exit == nil || first.Op != gac.OpIf || first.Args[0].Op != gac.OpOr {
		return []Ending{e}
	}
	var rooms []mention
	for x := range first.Args[0].Walk() {
		switch {
		case x.Op == gac.OpAt && x.Args[0].Op == gac.OpPush:
			rooms = append(rooms, mention{gac.RefRoom, int(x.Args[0].Value)})
		case x.Op != gac.OpOr && x.Op != gac.OpPush:
			return []Ending{e}
		}
	}
	if rooms == nil || !slices.Equal(e.texts, rooms) || slices.ContainsFunc(s.statements[e.conditions[0]], movesPlayer) {
		return []Ending{e}
	}
	for _, room := range rooms {
		one := e
		one.conditions, one.texts = slices.Clone(e.conditions), []mention{room}
		one.Goal = Goal{exit: slices.Clone(e.Goal.exit), Room: uint16(room.number)}
		endings = append(endings, one)
	}
	return endings
}

func movesPlayer(statement *bytecode.Expr) bool {
	return bytecode.Writes(statement.Op).Has(bytecode.Room)
}

// traceBack understands an EXIT that only waits for a marker or a counter. The endings are then whatever sets that.
func (s *Solver) traceBack(e Ending) []Ending {
	first := s.statements[e.conditions[0]][0]
	if e.Goal.exit == nil || first.Op != gac.OpIf || first.Args[0].Op != gac.OpIsSet && first.Args[0].Op != gac.OpIsEqu {
		return []Ending{e}
	}
	x := examiner{Solver: s}
	n, ok := x.question(first.Args[0], gac.ConditionID{})
	if !ok || s.praises(e.texts...) {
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
		cause.final, cause.passive = true, s.isPassive(serial)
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
