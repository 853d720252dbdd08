package solve

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// toolWords are verbs that are done to one thing with another, so that what the player must carry is not their object.
var toolWords = []string{
	"dig", "cut", "chop", "saw", "open", "unlock", "force", "prise", "break", "smash", "hit", "kill", "attack", "fight",
	"stab", "shoot", "burn", "mend", "repair", "fix", "climb", "cross", "catch",
}

// groundWords are what one digs.
var groundWords = []string{"sand", "ground", "earth", "soil", "snow", "mud", "grave", "mound", "dirt"}

// measureWords say how much there is of something, as in "a box of matches".
var measureWords = []string{"box", "piece", "pair", "set", "bunch", "handful", "packet", "bar", "tube", "lump", "length", "pile"}

// scene is a command as it was played.
type scene struct {
	command       interp.Command
	before, after *gac.State
	asked         []bytecode.Mention // by the fired conditions that look for its words
	reply         []string
}

func (s *Solver) newScene(c interp.Command, before *gac.State) *scene {
	p, after := s.newStepper(nil), *before
	p.play(&after, c)
	it := &scene{command: c, before: before, after: &after}
	for _, serial := range p.fired {
		mentions := bytecode.MentionsIn(s.statements[serial])
		if slices.ContainsFunc(mentions, func(m bytecode.Mention) bool {
			return m.Op == gac.OpVerb && m.Number == int(c.Verb) || m.Op == gac.OpNoun && m.Number == int(c.Noun1)
		}) {
			it.asked = append(it.asked, mentions...)
		}
	}
	for _, n := range p.messages {
		if slices.Contains(it.asked, bytecode.Mention{Ref: gac.RefMessage, Number: int(n), Op: gac.OpMess}) {
			it.reply = append(it.reply, s.splitWords(s.game.DB.Message(int(n)).Text)...)
		}
	}
	return it
}

// numbers returns what the scene's conditions give to some opcodes, in their order.
func (it *scene) numbers(ops ...gac.Op) (numbers []uint8) {
	for _, m := range it.asked {
		if slices.Contains(ops, m.Op) {
			numbers = append(numbers, uint8(m.Number))
		}
	}
	return numbers
}

// belonging returns the nouns that would go with a command that has none, from the likeliest.
func (s *Solver) belonging(it *scene) []uint8 {
	var changed, present, tools []uint8
	for _, o := range s.game.DB.Objects {
		n := o.Number
		carried, here := it.before.Carrying(n), it.before.Location(n) == it.before.Room()
		switch {
		case !carried && !here:
		case it.before.Location(n) != it.after.Location(n) && !carried:
			changed = slices.Concat(s.nounsFor(n), changed)
		case carried && slices.Contains(it.numbers(gac.OpCarr, gac.OpAvai), n):
			tools = append(tools, s.nounsFor(n)...)
		case slices.Contains(it.numbers(gac.OpHere, gac.OpAvai), n):
			changed = append(changed, s.nounsFor(n)...)
		case here:
			present = append(present, s.nounsFor(n)...)
		}
	}
	named, sight := it.numbers(gac.OpNoun), s.nounsIn(s.inSight(it.before))
	told := s.nounsIn(it.reply)
	seenAndTold := slices.DeleteFunc(slices.Clone(told), func(n uint8) bool { return !slices.Contains(sight, n) })
	if !slices.Contains(s.verbsSpelt(toolWords...), it.command.Verb) {
		return slices.Concat(named, changed, tools, seenAndTold)
	}
	var ground []uint8
	if slices.Contains(s.verbsSpelt("dig"), it.command.Verb) {
		ground = slices.DeleteFunc(s.nounsIn(groundWords), func(n uint8) bool { return !slices.Contains(sight, n) })
	}
	if len(present) > 1 {
		present = nil
	}
	isTool := func(n uint8) bool { return slices.Contains(tools, n) }
	return slices.DeleteFunc(slices.Concat(named, changed, ground, seenAndTold, told[:min(len(told), 1)], present), isTool)
}

// nounsIn returns the nouns among some words, in their order. It leaves out directions.
func (s *Solver) nounsIn(words []string) (nouns []uint8) {
	for _, word := range words {
		spelt := func(w gac.Word) bool { return lower(w.Text) == word && w.Number != gac.NounIt }
		i := slices.IndexFunc(s.game.DB.Nouns, spelt)
		if i >= 0 && !slices.Contains(familiarWords[:directionWords], word) {
			nouns = append(nouns, s.game.DB.Nouns[i].Number)
		}
	}
	return nouns
}

// nounsFor returns the noun that best says what an object is, if there is one.
func (s *Solver) nounsFor(number uint8) []uint8 {
	if object := s.game.DB.Object(int(number)); object != nil {
		nouns := s.nounsIn(s.nameWords(object.Text))
		return nouns[:min(len(nouns), 1)]
	}
	return nil
}

// nameWords returns the words of an object's name, from the one that says what it is: "key" in "a key on a chain".
func (s *Solver) nameWords(name string) []string {
	words := s.splitWords(name)
	end := slices.IndexFunc(words, func(w string) bool { return slices.Contains([]string{"of", "with", "on", "in", "which", "who"}, w) })
	if end < 0 || end > 0 && slices.Contains(measureWords, words[end-1]) {
		end = len(words)
	}
	slices.Reverse(words[:end])
	return words
}
