package solve

import (
	"context"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
)

// measure estimates how much must be done before each ending.
func (s *Solver) measure(ctx context.Context, endings []Ending) {
	const maxMeasured = 200
	if !s.model.Complete() {
		return
	}
	var start gac.State
	s.newStepper(nil).start(&start, 1)
	reach := s.model.From(false, &start)
	var target relax.Target
	var measured []*Ending
	for i := range endings[:min(len(endings), maxMeasured)] {
		e := &endings[i]
		if ways := e.Goal.target(s.model); reach.Allows(ways) {
			target, measured = append(target, ways[0]), append(measured, e)
		} else {
			e.steps = -1
		}
	}
	if ctx.Err() != nil {
		return
	}
	estimator := reach.LikelyFor(target).Scope(target).NewEstimator(nil)
	if _, ok := estimator.Estimate(&start); ok {
		for i, e := range measured {
			e.steps = estimator.Part(i).Acts
		}
	}
}

// judge gives an ending its score, and the reasons for it.
func (e *Ending) judge(farthest int) {
	e.winScore = float64(5*min(len(e.praise), 2) - 3*e.doom)
	e.Doubtful = !e.victorious && (e.praise == nil && !e.saves || !e.Goal.isEnding())
	switch {
	case e.saves:
		e.Reasons = append(e.Reasons, "it asks for the position to be saved, as the end of a part does")
	case e.praise != nil:
		e.Reasons = append(e.Reasons, fmt.Sprintf("it says %q", e.praise[0]))
	case e.isWin():
		e.Reasons = append(e.Reasons, fmt.Sprintf("it says %q", e.happiness[0]))
	case e.doom == 0:
		e.Reasons = append(e.Reasons, "it speaks of no death or failure")
	}
	if e.praise == nil && e.readsLikeWin() {
		e.winScore += 3
	}
	if e.mocks {
		e.winScore -= 3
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
		const fewest = 3 // any game has deaths that take a step or two
		e.winScore += 6 * float64(e.steps) / float64(max(farthest, fewest))
	}
	if !e.final {
		e.winScore -= 5
	}
}

func (e *Ending) readsLikeWin() bool { return e.isWin() || e.saves && !e.death }

// mayBeWin reports whether an ending must be ruled out before the game is called unwinnable, given the best one.
// Beside one that reads like a win, a word of doom makes a loss unless it is said of another, and so does giving up or running out of time.
func (e *Ending) mayBeWin(best *Ending) bool {
	switch {
	case !e.final && best.final:
		return e.victorious
	case e.readsLikeWin():
		return true
	case best.readsLikeWin():
		return !e.isDeath() && !e.isGloomy() && !e.passive
	}
	return !e.isDeath()
}

// winGoal returns the goal of the first of some endings, with what it must know of the others.
func winGoal(endings []Ending) Goal {
	best := &endings[0]
	goal := best.Goal
	goal.isWin, goal.goesOn = true, !best.final
	goal.guessed = !best.final && (best.Doubtful || !best.Goal.isEnding()) || best.doom > 0 && !best.readsLikeWin()
	var wins, unclear []*Goal
	for _, e := range endings[1:] {
		switch {
		case !e.mayBeWin(best):
		case e.readsLikeWin() && e.doom <= best.doom && (e.final || e.victorious || len(e.praise) >= len(best.praise)):
			wins = append(wins, &e.Goal)
		default:
			unclear = append(unclear, &e.Goal)
		}
	}
	if unclear != nil {
		goal.unclear = &Goal{anyOf: unclear}
	}
	if wins != nil {
		goal.anyWin = &Goal{anyOf: slices.Insert(wins, 0, &best.Goal), isWin: true, goesOn: goal.goesOn, guessed: goal.guessed}
	}
	if !best.readsLikeWin() {
		goal.runnersUp = slices.DeleteFunc(slices.Clone(endings[1:]), func(e Ending) bool { return e.isDeath() })
	}
	return goal
}
