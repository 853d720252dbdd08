package solve

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
)

// Words of praise and of doom, in the languages in which GAC games were mostly written.
var (
	praise = regexp.MustCompile(`\b(well done|congrat\w*|you( ha|')ve (won|done it|made it|escaped|solved|completed|finished)|` +
		`you (win|won|did it)|` +
		`victor(y|ious)|triumph\w*|success\w*|succeed\w*|completed|accomplished|solved|` +
		`hero|happily|hooray|hurra\w*|bravo|you are (free|rich|safe)|` +
		`enhorabuena|felici\w+|has (ganado|conseguido|logrado|vencido|completado)|` +
		`lo (conseguiste|lograste)|victoria|exito|parabens|` +
		`gagne|gewonnen|gratul\w+|complimenti|hai vinto)\b`)
	doom = regexp.MustCompile(`\b(die[sd]?|dying|dead|death|kill(s|ed) you|killed|fatal\w*|fail\w*|perish\w*|` +
		`drown\w*|suffocate\w*|expire|doom\w*|grave|` +
		`(hard|bad|tough) luck|better luck|too late|oh dear|you (lose|have lost)|try again|unsolved|` +
		`muert[oae]s?|mueres|matan?|fracas\w+|morre\w*|mort|tot)\b`)
	denial = regexp.MustCompile(`\b(not|never|no|\w+n't)\b[^.!?]{0,24}$`)
)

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
func (s *Solver) measure(ctx context.Context, endings []Ending) {
	if !s.model.Complete() {
		return
	}
	var start gac.State
	s.newStepper(nil).start(&start, 1)
	reach := s.model.From(false, &start)
	const maxMeasured = 200
	for i := range endings[:min(len(endings), maxMeasured)] {
		if ctx.Err() != nil {
			for j := range i {
				endings[j].steps = 0
			}
			return
		}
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
	good := praises(words)
	bad := len(doom.FindAllString(words, 2))
	e.praise, e.doom = min(len(good), 2), bad
	e.winScore = float64(5*e.praise - 3*e.doom)
	e.Doubtful = e.praise == 0 || !e.Goal.isEnding()
	if len(good) > 0 {
		e.Reasons = append(e.Reasons, fmt.Sprintf("it says %q", good[0]))
	} else if bad == 0 {
		e.Reasons = append(e.Reasons, "it speaks of no death or failure")
	}
	if e.scores {
		e.winScore++
		e.Reasons = append(e.Reasons, "it changes the score")
	}
	switch {
	case e.steps < 0: // being out of reach does not make it less likely to be the win
		e.winScore += 5
	case e.steps == farthest:
		e.Reasons = append(e.Reasons, "no ending takes more to reach")
		fallthrough
	default:
		e.winScore += 6 * float64(e.steps) / float64(farthest)
	}
	if !e.final {
		e.winScore -= 5
	}
}

// markOtherWins records, in the first ending's goal, the other endings that may be wins.
// The game is lost only when those are out of reach too.
func markOtherWins(endings []Ending) {
	best := &endings[0]
	best.Goal.goesOn = !best.final
	best.Goal.guessed = best.Doubtful && (best.doom > 0 || !best.final)
	anyWin := Goal{goesOn: best.Goal.goesOn}
	for _, e := range endings[1:] {
		switch {
		case e.doom > best.doom:
		case best.Doubtful:
			best.Goal.guessed = true
		case e.praise > 0 && (e.final || !best.final && e.praise >= best.praise):
			anyWin.exit = append(anyWin.exit, e.Goal.exit...)
			anyWin.fire = append(anyWin.fire, e.Goal.fire...)
		}
	}
	if anyWin.isEnding() {
		anyWin.exit = append(anyWin.exit, best.Goal.exit...)
		anyWin.fire = append(anyWin.fire, best.Goal.fire...)
		best.Goal.anyWin = &anyWin
	}
}
