package solve

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/source"
)

// Ending is one way for a game to end: all the conditions that print the same and then stop it.
type Ending struct {
	Goal Goal
	// Reasons say why it looks like a win.
	Reasons []string
	// Doubtful says that nothing in its words does.
	Doubtful bool

	conditions []int
	texts      []mention
	scores     bool
	final      bool // it is known to stop the game
	steps      int  // that it takes by estimate, or -1 if it is out of reach
	merit      float64
}

type mention struct {
	ref    gac.Ref
	number int
}

// Words of praise and of doom, in the languages in which GAC games were mostly written.
var (
	praise = regexp.MustCompile(`\b(well done|congrat\w*|you( ha|')ve (won|done it|made it|escaped|solved|completed|finished)|you (win|won|did it)|` +
		`victor(y|ious)|triumph\w*|success\w*|succeed\w*|completed|accomplished|solved|hero|happily|hooray|hurra\w*|bravo|you are (free|rich|safe)|` +
		`enhorabuena|felici\w+|has (ganado|conseguido|logrado|vencido|completado)|lo (conseguiste|lograste)|victoria|exito|parabens|` +
		`gagne|gewonnen|gratul\w+|complimenti|hai vinto)\b`)
	doom = regexp.MustCompile(`\b(die[sd]?|dying|dead|death|kill(s|ed) you|killed|fatal\w*|fail\w*|perish\w*|drown\w*|suffocate\w*|expire|doom\w*|grave|` +
		`(hard|bad|tough) luck|better luck|too late|oh dear|you (lose|have lost)|try again|unsolved|muert[oae]s?|mueres|matan?|fracas\w+|morre\w*|mort|tot)\b`)
	denial = regexp.MustCompile(`\b(not|never|no|\w+n't)\b[^.!?]{0,24}$`)
)

// Endings returns the game's endings, from the most like a win to the least.
func (s *Solver) Endings() []Ending {
	var found, endings []Ending
	for serial := range s.conditions {
		if e, ok := s.ending(serial); ok {
			found = append(found, s.traceBack(e)...)
		}
	}
	for _, e := range found {
		serial := e.conditions[0]
		i := slices.IndexFunc(endings, func(old Ending) bool {
			return len(e.texts) > 0 && slices.Equal(old.texts, e.texts)
		})
		if i < 0 {
			endings = append(endings, e)
			continue
		}
		old := &endings[i]
		if old.final != e.final || (old.Goal.exit == nil) != (e.Goal.exit == nil) {
			if e.final {
				*old = e
			}
			continue
		}
		old.conditions, old.scores = append(old.conditions, serial), old.scores || e.scores
		old.Goal.exit, old.Goal.fire = append(old.Goal.exit, e.Goal.exit...), append(old.Goal.fire, e.Goal.fire...)
	}
	s.measure(endings)
	farthest := 1
	for _, e := range endings {
		farthest = max(farthest, e.steps)
	}
	for i := range endings {
		s.judgeEnding(&endings[i], farthest)
	}
	slices.SortStableFunc(endings, func(a, b Ending) int { return cmp.Compare(b.merit, a.merit) })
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
		statement.Walk(func(x *source.Expr) {
			exits, pauses = exits || x.Op == gac.OpExit, pauses || x.Op == gac.OpQuit || x.Op == gac.OpHold
			if len(x.Args) == 0 {
				return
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
		})
	}
	if !exits {
		e.Goal.fire = []int{serial}
		return e, len(praises(s.wordsOf(e.texts))) > 1 || pauses && len(praises(s.wordsOf(e.texts))) > 0
	}
	if e.Goal.exit, e.final = []int{serial}, true; len(e.texts) == 0 {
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
		counts := func(st *source.Expr) bool {
			return provides(st, n) && st.Op != gac.OpSet && (st.Op != gac.OpCset || st.Args[0].Op != gac.OpPush)
		}
		if slices.ContainsFunc(s.statements[serial], counts) {
			return []Ending{e}
		}
		cause, _ := s.ending(serial)
		cause.texts, cause.final = append(cause.texts, e.texts...), true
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

func (s *Solver) text(m mention) string {
	if r := s.game.DB.Room(m.number); m.ref == gac.RefRoom && r != nil {
		return s.game.Charmap.Decode(r.Text)
	}
	if message := s.game.DB.Message(m.number); m.ref == gac.RefMessage && message != nil {
		return s.game.Charmap.Decode(message.Text)
	}
	return ""
}

var plainLetters = strings.NewReplacer("é", "e", "ê", "e", "á", "a", "í", "i", "ó", "o", "ú", "u")

func (s *Solver) wordsOf(texts []mention) string {
	var words []string
	for _, m := range texts {
		words = append(words, strings.Fields(s.text(m))...)
	}
	return plainLetters.Replace(strings.ToLower(strings.Join(words, " ")))
}

// praises returns the words of praise in a text, other than those that it denies.
func praises(text string) (found []string) {
	for _, at := range praise.FindAllStringIndex(text, -1) {
		if word := text[at[0]:at[1]]; !denial.MatchString(text[:at[0]]) && !slices.Contains(found, word) {
			found = append(found, word)
		}
	}
	return found
}

// measure estimates how much must be done before each ending.
func (s *Solver) measure(endings []Ending) {
	if !s.model.Complete() {
		return
	}
	var start gac.State
	s.newPlayer(nil).start(&start, 1)
	reach := s.model.From(false, &start)
	const maxMeasured = 200
	for i := range endings[:min(len(endings), maxMeasured)] {
		e := &endings[i]
		e.steps = -1
		if target := e.Goal.target(s.model); reach.Allows(target) {
			left, _ := reach.Scope(target).NewEstimator(nil).Estimate(&start)
			e.steps = left.Acts
		}
	}
}

func (s *Solver) judgeEnding(e *Ending, farthest int) {
	words := s.wordsOf(e.texts)
	good, bad := praises(words), len(doom.FindAllString(words, 2))
	e.merit, e.Doubtful = 5*float64(min(len(good), 2))-3*float64(bad), len(good) == 0
	if len(good) > 0 {
		e.Reasons = append(e.Reasons, fmt.Sprintf("it says %q", good[0]))
	} else if bad == 0 {
		e.Reasons = append(e.Reasons, "it speaks of no death or failure")
	}
	if e.scores {
		e.merit, e.Reasons = e.merit+1, append(e.Reasons, "it changes the score")
	}
	switch {
	case e.steps < 0: // which is no reason to settle for another
		e.merit += 5
	case e.steps == farthest:
		e.Reasons = append(e.Reasons, "no ending takes more to reach")
		fallthrough
	default:
		e.merit += 6 * float64(e.steps) / float64(farthest)
	}
	if !e.final {
		e.merit -= 5
	}
}
