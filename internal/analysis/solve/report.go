package solve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// report gathers lines of text.
type report struct{ strings.Builder }

func (r *report) line(format string, args ...any) { fmt.Fprintf(r, format+"\n", args...) }

func (r *report) list(heading string, items []string) {
	if len(items) > 0 {
		r.line("%s", heading)
	}
	for _, item := range items {
		r.line("  %s", item)
	}
}

// How much of a list a report shows, so that the whole fits a screen.
const (
	maxListed    = 5 // endings
	maxUnfired   = 3
	maxShown     = 6 // links of an explanation
	maxLastLines = 6 // commands
)

// DescribeGoal puts a goal into words.
func (s *Solver) DescribeGoal(g Goal) string {
	if len(g.anyOf) > 1 {
		return fmt.Sprintf("%s (or %s)", s.DescribeGoal(*g.anyOf[0]), plaintext.Count(len(g.anyOf)-1, "other ending"))
	} else if g.anyOf != nil {
		return s.DescribeGoal(*g.anyOf[0])
	}
	var parts []string
	if g.Message != 0 {
		parts = append(parts, s.name(gac.RefMessage, int(g.Message)))
	}
	if g.Room != 0 {
		parts = append(parts, s.name(gac.RefRoom, int(g.Room)))
	}
	if g.Score != 0 {
		parts = append(parts, fmt.Sprintf("a score of %d", g.Score))
	}
	if g.isEnding() {
		parts = append(parts, "the ending at "+s.listConditions(slices.Concat(g.exit, g.fire)))
	}
	if g.handover != nil {
		return strings.Join(parts, " and ") + " with " + listNeeds(g.handover)
	}
	return strings.Join(parts, " and ")
}

func (s *Solver) listConditions(serials []int) string {
	if first := s.conditions[serials[0]].ID; len(serials) > 1 {
		return fmt.Sprintf("%s (or %d more)", first, len(serials)-1)
	}
	return s.conditions[serials[0]].ID.String()
}

func (s *Solver) nameEnding(e *Ending) string {
	if e.conditions == nil {
		return fmt.Sprintf("%s %d", e.texts[0].ref, e.texts[0].number)
	}
	return s.listConditions(e.conditions)
}

// ReportEndings says why the first of some endings is taken for the win.
func (s *Solver) ReportEndings(endings []Ending, listAll bool) string {
	var r report
	var listed []Ending
	if listAll {
		listed = endings[:min(len(endings), maxListed)]
		r.line("The game has %s:", plaintext.Count(len(endings), "ending"))
	}
	for i, e := range listed {
		mark, words := " ", "prints nothing of its own"
		if i == 0 {
			mark = "*"
		}
		if len(e.texts) > 0 {
			words = s.name(e.texts[0].ref, e.texts[0].number)
		}
		if e.conditions != nil {
			words = s.listConditions(e.conditions) + ": " + words
		}
		r.line("%s %s", mark, words)
	}
	if listAll && len(listed) < len(endings) {
		r.line("  and %d more", len(endings)-len(listed))
	}
	win := endings[0]
	if win.isDeath() {
		return r.String()
	}
	if len(win.Reasons) == 0 {
		win.Reasons = []string{"the others look worse"}
	}
	r.line("Taking %s for the win: %s.", s.nameEnding(&win), strings.Join(win.Reasons, ", and "))
	if win.Doubtful {
		r.line("No ending says plainly that it is the win. To choose another, give --message, --room or --score.")
	}
	return r.String()
}

// ReportModel returns a line if the memory was too little for the model, which makes a search much weaker.
func (s *Solver) ReportModel() string {
	if !s.model.OutOfMemory() {
		return ""
	}
	return fmt.Sprintf("The game's model does not fit in %d MB, so the search has no estimate to guide it. A larger --memory may help.\n",
		s.memory>>20)
}

// ReportSolution says how long a solution is and whether it depends on luck.
func (s *Solver) ReportSolution(result *Result) string {
	var r report
	if result.missed != nil && s.DescribeGoal(*result.missed) != s.DescribeGoal(result.Goal) {
		r.line("It found no way to %s that wins, so it tried the other endings.", s.DescribeGoal(*result.missed))
	}
	r.line("Reached %s in %s.", s.DescribeGoal(result.Goal), plaintext.Count(len(result.Lines), "command"))
	switch {
	case s.loading != nil:
		r.line("It begins by loading the position %q, which also decides its luck.", s.game.Charmap.Decode(s.loading.Name))
	case result.Lucky < sequences:
		r.line("It depends on luck: it works with seed %d, and with %d of the %d random sequences.",
			result.Seed, result.Lucky, sequences)
	case result.Dice:
		r.line("It does not depend on luck: it works with every seed. But the game uses RAND, so type it exactly.")
	default:
		r.line("It does not depend on luck: it works with every seed.")
	}
	if result.lastEnd == trace.EndError {
		r.line("Its last command ends in a run-time error.")
	}
	if result.TimedOut {
		r.line("The time ran out while it was being shortened.")
	}
	return r.String()
}

// Verdict says in one line why there is no solution.
func (s *Solver) Verdict(result *Result) string {
	goal, p := s.DescribeGoal(result.Goal), result.Proof
	switch {
	case result.NeedsLoad:
		return fmt.Sprintf("needs a LOAD: the game asks for a saved position, and a new game does not get to %s", goal)
	case p == nil && result.TimedOut:
		return fmt.Sprintf("timed out: no way to %s was found, which does not prove that there is none", goal)
	case p == nil:
		return fmt.Sprintf("gave up: no way to %s was found, which does not prove that there is none", goal)
	}
	claim := "proved impossible: " + goal + " cannot be reached"
	switch {
	case result.fatal:
		claim += " without a death"
	case result.Goal.isWin && !result.Goal.guessed && result.open == nil:
		claim = "proved impossible: the game cannot be won"
	}
	if s.loading != nil {
		claim += fmt.Sprintf(" after loading %q", s.game.Charmap.Decode(s.loading.Name))
	}
	switch {
	case p.Positions == 0:
		return claim + ", as it needs something that nothing can make true"
	case p.AnySeed:
		return fmt.Sprintf("%s from any of its %s, all of which were searched", claim, plaintext.Count(p.Positions, "position"))
	case p.Lucky != nil:
		return fmt.Sprintf("%s with seed %d (%s, all searched), but it can with --seed %d",
			claim, result.Seed, plaintext.Count(p.Positions, "position"), *p.Lucky)
	}
	return fmt.Sprintf("%s with seed %d (%s, all searched); other seeds may do better",
		claim, result.Seed, plaintext.Count(p.Positions, "position"))
}

// ReportFailure says in a screenful what keeps the goal out of reach, and then how far the search got.
func (s *Solver) ReportFailure(result *Result) string {
	if stop := s.describeEarlyStop(result.Seed); stop != "" {
		return stop
	}
	if result.Proof == nil && result.Positions == 0 {
		return ""
	}
	var r report
	s.reportCause(&r, result)
	x := examiner{s, result.facts}
	rooms := 0
	for _, room := range s.game.DB.Rooms {
		if x.visited(room.Number) {
			rooms++
		}
	}
	var unfired []string
	for serial, fired := range result.fired {
		if !fired {
			unfired = append(unfired, x.whyUnfired(serial))
		}
	}
	share := fmt.Sprintf("%d of %s and fire %d of %s",
		rooms, plaintext.Count(len(s.game.DB.Rooms), "room"),
		len(s.conditions)-len(unfired), plaintext.Count(len(s.conditions), "condition"))
	if result.Proof != nil && result.Proof.Positions == 0 {
		r.line("A player can at most visit %s.", share)
	} else {
		r.line("The search saw %s. It could visit %s.", plaintext.Count(result.Positions, "position"), share)
	}
	if best := result.best; best != nil && len(result.Lines) > 0 {
		r.line("The nearest that it came is in %s, with a score of %d and about %s left to do:",
			s.name(gac.RefRoom, int(best.state.Room())), best.state.Counter(gac.CounterScore), plaintext.Count(best.left+1, "thing"))
		if skipped := len(result.Lines) - maxLastLines; skipped > 1 {
			r.line("  %d commands, and then %s", skipped, s.oneLine(result.Lines[skipped:]))
		} else {
			r.line("  %s", s.oneLine(result.Lines))
		}
	}
	if more := len(unfired) - maxUnfired; more > 1 {
		unfired = append(unfired[:maxUnfired], fmt.Sprintf("and %d more, which --explore lists", more))
	}
	r.list("Conditions that never fired:", unfired)
	switch {
	case result.reached != nil:
		r.line("A player can get to %s. Nothing in its words says whether that is a win.", s.DescribeGoal(*result.reached))
	case result.open != nil:
		r.line("The game may still be won at %s, which was not ruled out.", s.DescribeGoal(*result.open))
	}
	return r.String()
}

// reportCause gives the first thing that blocks the goal, and then how the goal depends on it.
func (s *Solver) reportCause(r *report, result *Result) {
	cause, links := s.explain(result)
	switch {
	case cause == "":
	case result.Proof != nil:
		r.line("The cause: %s.", cause)
	default:
		r.line("Where the search stuck: %s.", cause)
	}
	if len(links) > maxShown {
		links = slices.Concat(links[:maxShown/2], []string{"..."}, links[len(links)-maxShown/2:])
	}
	if len(links) > 1 {
		r.list("What stands in the way:", links)
	}
}

// describeEarlyStop returns a line if a new game does not get as far as its first prompt.
func (s *Solver) describeEarlyStop(seed uint16) string {
	p := s.newStepper(nil)
	if p.start(new(gac.State), seed) == alive {
		return ""
	}
	why := cmp.Or(string(p.runner.Reason()), "it hangs")
	switch {
	case p.end == trace.EndOver && len(p.fired) == 0:
		why = "EXIT"
	case p.end == trace.EndOver:
		why = "EXIT in " + s.conditions[p.fired[len(p.fired)-1]].ID.String()
	case p.cause >= 0:
		why += " in " + s.conditions[p.cause].ID.String()
	}
	return fmt.Sprintf("The game stops before its first prompt: %s.\n", why)
}

func (s *Solver) oneLine(lines []string) string {
	const longestSpelt = 5
	var parts []string
	for len(lines) > 0 {
		run := 1
		for run < len(lines) && lines[run] == lines[0] {
			run++
		}
		if run > longestSpelt {
			parts = append(parts, fmt.Sprintf("%s (%d times)", lines[0], run))
		} else {
			parts = append(parts, lines[:run]...)
		}
		lines = lines[run:]
	}
	return s.game.Charmap.Decode(strings.Join(parts, " / "))
}

func (x *examiner) whyUnfired(serial int) string {
	if needs := x.lacks(serial); len(needs) > 0 {
		return fmt.Sprintf("%s lacks %s", x.conditions[serial].ID, listNeeds(needs))
	}
	var earlier []string
	for _, blocker := range x.model.Blockers(serial) {
		earlier = append(earlier, x.conditions[blocker].ID.String())
	}
	reason := fmt.Sprintf("%s: its tests never all hold at once", x.conditions[serial].ID)
	if seen, ok := x.facts.(seenOrPossible); ok && !seen.all {
		reason = fmt.Sprintf("%s: its tests were not seen to hold at once", x.conditions[serial].ID)
	}
	if len(earlier) == 0 {
		return reason
	}
	return fmt.Sprintf("%s, or %s stops the table first", reason, strings.Join(earlier[max(0, len(earlier)-maxBranches):], " or "))
}
