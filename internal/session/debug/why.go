package debug

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
)

// why explains what a line would do. It plays the line on a copy.
func (d *Debugger) why(argument string) error {
	flag, rest := cutWord(argument)
	all := flag == "-a"
	if all {
		argument = rest
	}
	if argument == "" {
		return errors.New("it needs a line to explain, such as: why get lamp")
	}
	line, err := d.codes(argument)
	if err != nil {
		return err
	}
	from, err := d.nextPrompt()
	if err != nil {
		return err
	}
	t := d.game()
	played, err := runDry(t.Game, from, line)
	if err != nil {
		return err
	}
	(&explainer{Debugger: d, t: t, dryRun: played, all: all}).explainLine(line)
	return nil
}

// nextPrompt returns the game as it is when it next reads a line, which a copy of the machine runs on to.
func (d *Debugger) nextPrompt() (trace.Position, error) {
	if err := d.needEngine(); err != nil {
		return trace.Position{}, err
	}
	ahead := d.m.Clone()
	ahead.SetKeys(0)
	engine, err := live.NewEngine(ahead)
	if err != nil {
		return trace.Position{}, err
	}
	record, err := engine.Resume(*cmp.Or(d.options.Seed, new(uint16(1))))
	switch {
	case err != nil:
		return trace.Position{}, err
	case record.End != trace.EndPrompt:
		return trace.Position{}, fmt.Errorf("the game does not come to its prompt from here. %s", describeEnd(record.End, record.Reason))
	case d.Engine.Waiting() != trace.EndPrompt:
		d.printf("The game is not at its prompt, so this is from the next one.\n")
	}
	return engine.Position(), nil
}

type explainer struct {
	*Debugger
	*dryRun
	t *tables
	// all shows every condition that was tried, whatever words it wants.
	all bool
}

func (x *explainer) explainLine(line string) {
	commands := x.compiled.Parse(line)
	words := x.compiled.Words(line)
	// SAVE and LOAD write over the line, but they also end the dry run with their question.
	for i, turn := range x.turns[:min(len(x.turns), len(commands))] {
		if len(commands) > 1 {
			x.printf("Command %d of %d, which costs a turn:\n", i+1, len(commands))
		}
		x.explainWords(slices.DeleteFunc(slices.Clone(words), func(w interp.Word) bool { return w.Command != i }), turn)
		x.explainTurn(turn)
		end := len(x.record.Text)
		if i+1 < len(x.turns) {
			end = x.turns[i+1].textStart
		}
		x.printf("It prints:\n")
		x.quoteText("  ", x.record.Text[min(turn.textStart, end):end])
	}
	if x.record.End != trace.EndPrompt {
		x.printf("Then: %s\n", describeEnd(x.record.End, x.record.Reason))
		if x.record.Cause.Index != 0 {
			x.printf("  in %s\n", x.t.quote(x.record.Cause))
		}
	}
	if left := len(commands) - len(x.turns); left > 0 {
		x.printf("That leaves %s of the line unplayed.\n", plaintext.Count(left, "command"))
	}
}

func (x *explainer) explainWords(words []interp.Word, turn *turn) {
	x.printf("Words:\n")
	if len(words) == 0 {
		x.printf("  none: the command is empty\n")
	}
	nouns := []uint8{turn.parsed.Noun1(), turn.parsed.Noun2()}
	for _, w := range words {
		meaning := x.meaning(w)
		if w.Kind == gac.RefNoun {
			if w.Number == gac.NounIt && nouns[0] == 0 {
				meaning += ", the pronoun, which stands for nothing yet"
			} else if w.Number == gac.NounIt {
				meaning += ", the pronoun, which stands for " + x.t.name(gac.RefNoun, int(nouns[0]))
			}
			nouns = nouns[1:]
		}
		x.printf("  %-12s %s\n", x.t.Charmap.Decode(w.Text), meaning)
	}
}

// vocabularies are in the order in which the engine tries a word.
var vocabularies = []struct {
	ref gac.Ref
	// full is the most that a command can hold.
	full string
}{
	{gac.RefVerb, "a verb"}, {gac.RefAdverb, "an adverb"}, {gac.RefNoun, "two nouns"},
}

// meaning says how a word was taken, and what else it might have been meant as.
func (x *explainer) meaning(w interp.Word) string {
	typed := strings.ToUpper(w.Text)
	meaning := ""
	hidden := ""
	tooLong := ""
	for _, v := range vocabularies {
		for _, entry := range x.t.DB.Vocabulary(game.Kinds[v.ref].Table) {
			taken := w.Kind == v.ref && w.Number == entry.Number
			switch spelling := x.t.Charmap.Decode(entry.Text); {
			case !interp.Matches([]byte(w.Text), entry.Text):
				if len(entry.Text) > max(len(tooLong), 2) && strings.HasPrefix(typed, entry.Text) {
					tooLong = spelling
				}
			case w.Kind == gac.RefNone:
				return fmt.Sprintf("dropped: it is %s, but the command already has %s", x.t.name(v.ref, int(entry.Number)), v.full)
			case taken && entry.Text == typed:
				meaning = x.t.name(w.Kind, int(w.Number))
			case taken && meaning == "":
				meaning = fmt.Sprintf("%s, as the start of %s", x.t.name(w.Kind, int(w.Number)), spelling)
			case !taken && entry.Text == typed:
				hidden = fmt.Sprintf("; it is also %s, which comes too late", x.t.name(v.ref, int(entry.Number)))
			}
		}
	}
	switch {
	case w.Kind != gac.RefNone:
		return cmp.Or(meaning, x.t.name(w.Kind, int(w.Number))) + hidden
	case tooLong != "":
		return "unknown, and dropped: it is longer than " + tooLong + ", and only a shorter word matches"
	}
	return "unknown, and dropped"
}

func (x *explainer) explainTurn(turn *turn) {
	room := turn.before.Room()
	byExit := x.explainExit(turn)
	reached := map[gac.ConditionID]bool{}
	stopper := "the exit was taken"
	for _, a := range turn.attempts {
		reached[a.id] = true
		if a.id.Table != gac.TableHigh {
			stopper = x.t.ConditionName(a.id) + " ended the turn"
		}
	}
	x.explainAttempts("Conditions:", turn, func(t gac.Table) bool { return t != gac.TableHigh })
	if !byExit && !slices.ContainsFunc(turn.attempts, func(a *attempt) bool { return a.id.Table != gac.TableHigh && a.fired }) {
		x.printf("No local or low-priority condition fired.\n")
	}
	var missed, elsewhere []gac.ConditionID
	for _, c := range x.t.DB.AllConditions() {
		switch f, _ := fitOf(c.Code, &turn.parsed); {
		case f != fitsWords || reached[c.ID] || c.ID.Table == gac.TableHigh:
		case c.ID.Table == gac.TableLocal && c.ID.Room != room:
			elsewhere = append(elsewhere, c.ID)
		default:
			missed = append(missed, c.ID)
		}
	}
	x.listConditions("For these words, but never reached, since "+stopper+":", missed)
	x.listConditions("For these words, but in other rooms:", elsewhere)
	x.explainAttempts("Then, in the high-priority table:", turn, func(t gac.Table) bool { return t == gac.TableHigh })
}

func (x *explainer) explainExit(turn *turn) (taken bool) {
	from := int(turn.before.Room())
	room := x.t.DB.Room(from)
	if room == nil {
		x.printf("The player is in room %d, which the game does not have.\n", from)
		return false
	}
	var verbs []string
	for _, exit := range room.Exits {
		if exit.Verb == turn.parsed.Verb() {
			x.printf("An exit takes it, from %s to %s, so no local or low-priority condition runs.\n", x.t.name(gac.RefRoom, from), x.t.name(gac.RefRoom, int(exit.Room)))
			return true
		}
		verbs = append(verbs, cmp.Or(x.t.Describe(gac.RefVerb, int(exit.Verb)), fmt.Sprint("verb ", exit.Verb)))
	}
	x.printf("No exit takes it: %s has %s.\n", x.t.name(gac.RefRoom, from), cmp.Or(strings.Join(verbs, ", "), "none"))
	return false
}

// explainAttempts shows the conditions of some tables that fired or might have answered, and sums up the near misses.
func (x *explainer) explainAttempts(heading string, turn *turn, wanted func(gac.Table) bool) {
	var lines, nearMisses []string
	for _, a := range turn.attempts {
		c, ok := x.t.DB.Condition(a.id)
		if !ok || !wanted(a.id.Table) {
			continue
		}
		switch f, against := fitOf(c.Code, &turn.parsed); {
		case x.all || a.fired || a.id == x.record.Cause || f == fitsWords || f == fitsAny && a.id.Table != gac.TableHigh:
			lines = append(lines, "  "+x.t.quote(a.id))
			for _, line := range x.verdict(a, c) {
				lines = append(lines, "    "+line)
			}
		case f == fitsVerb:
			nearMisses = append(nearMisses, fmt.Sprintf("  %s is for this verb, but wants %s", x.t.cite(a.id), x.t.wants(c, against)))
		}
	}
	const maxNearMisses = 8
	if extra := len(nearMisses) - maxNearMisses; extra > 1 {
		nearMisses = append(nearMisses[:maxNearMisses], fmt.Sprintf("  and so are %d more, which why -a shows", extra))
	}
	lines = append(lines, nearMisses...)
	if len(lines) > 0 {
		x.printf("%s\n%s\n", heading, strings.Join(lines, "\n"))
	}
}

func (x *explainer) verdict(a *attempt, c gac.Condition) (lines []string) {
	if a.fired {
		lines = append(lines, "fires")
	}
	switch {
	case a.failed:
		for _, obstacle := range x.t.obstacles(a, c) {
			lines = append(lines, "stopped: "+obstacle)
		}
	case a.stopped:
		lines = append(lines, x.t.ending(a))
	case a.id == x.record.Cause && failed(x.record.End):
		lines = append(lines, fmt.Sprintf("fails at %v, with the stack %v", a.last.Op, a.last.Stack))
	}
	return lines
}

func (x *explainer) listConditions(heading string, ids []gac.ConditionID) {
	const maxListed = 8
	if len(ids) > 0 {
		x.printf("%s\n", heading)
	}
	for i, id := range ids {
		if i == maxListed && !x.all {
			x.printf("  and %d more, which why -a shows\n", len(ids)-i)
			return
		}
		x.printf("  %s\n", x.t.quote(id))
	}
}
