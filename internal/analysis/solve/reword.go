package solve

import (
	"context"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// polish trims a solution, and puts commands that read better in place of those that do the same. The search uses
// only the words that a condition insists on, which may be a bare noun.
func (p *problem) polish(ctx context.Context, commands []interp.Command) []interp.Command {
	if len(commands) > maxPolished {
		return commands
	}
	pl, state := p.newStepper(p.goal), p.start
	commands = p.trim(ctx, slices.Clone(commands), func(tried []interp.Command) int { return pl.replay(p.start, tried) })
	for i, c := range commands {
		next := state
		pl.play(&next, c)
		for _, better := range p.rewordings(c, slices.Clone(pl.fired), &state, &next) {
			if _, typeable := p.compiled.Spell(better); !typeable || ctx.Err() != nil {
				continue
			}
			commands[i] = better
			if pl.replay(state, commands[i:]) == len(commands)-i {
				break
			}
			commands[i] = c
		}
		pl.play(&state, commands[i])
	}
	return commands
}

// rewordings returns commands that may do the same as one, from the one that reads best.
func (p *problem) rewordings(c interp.Command, fired []int, before, after *gac.State) (list []interp.Command) {
	if c == (interp.Command{}) {
		return p.idlers
	}
	moved := before.Room() != after.Room()
	if moved {
		list = p.directions(before)
	}
	verbs, nouns := p.named(fired, c)
	switch { // authors name the natural verb first
	case c.Verb != 0:
		verbs = append(verbs[:max(slices.Index(verbs, c.Verb), 0)], c.Verb)
	case moved:
		verbs = slices.Concat(p.verbsSpelt("go"), verbs, []uint8{0})
	default:
		verbs = slices.Concat(verbs, p.verbsSpelt("examine"), []uint8{0})
	}
	pairs := [][2]uint8{{c.Noun1, c.Noun2}}
	switch {
	case c.Noun1 == 0 && !moved:
		pairs = nil
		for _, noun := range nouns {
			pairs = append(pairs, [2]uint8{noun})
		}
		pairs = append(pairs, [2]uint8{})
	case c.Noun2 != 0 && moved:
		pairs = slices.Insert(pairs, 0, [2]uint8{c.Noun2}, [2]uint8{c.Noun1})
	case c.Noun2 != 0 && slices.Index(nouns, c.Noun2) < slices.Index(nouns, c.Noun1):
		pairs = slices.Insert(pairs, 0, [2]uint8{c.Noun2, c.Noun1})
	}
	for _, object := range p.game.DB.Objects { // what is picked up is best called by its own name
		if c.Noun2 == 0 && after.Carrying(object.Number) && before.Location(object.Number) == before.Room() {
			for _, noun := range p.nounsFor(int(object.Number)) {
				pairs = slices.Insert(pairs, 0, [2]uint8{noun})
			}
		}
	}
	for _, pair := range pairs {
		for _, verb := range verbs {
			list = append(list, interp.Command{Verb: verb, Adverb: c.Adverb, Noun1: pair[0], Noun2: pair[1]})
		}
	}
	return list
}

// directions returns the familiar verbs that may lead out of a room by themselves.
func (p *problem) directions(s *gac.State) (list []interp.Command) {
	const directionWords = 16
	for _, verb := range p.verbsSpelt(familiarWords[:directionWords]...) {
		c := interp.Command{Verb: verb}
		for _, choice := range p.menu(s).choices {
			if choice.Moves && choice.Command == c && !slices.Contains(list, c) {
				list = append(list, c)
			}
		}
	}
	return list
}

func (s *Solver) verbsSpelt(words ...string) (verbs []uint8) {
	for _, word := range words {
		for _, w := range s.game.DB.Verbs {
			if lower(w.Text) == word && !slices.Contains(verbs, w.Number) {
				verbs = append(verbs, w.Number)
			}
		}
	}
	return verbs
}

// named returns the verbs and nouns of the fired conditions that look for a command's words, in their order. The nouns
// for the objects that they want carried come last.
func (s *Solver) named(fired []int, c interp.Command) (verbs, nouns []uint8) {
	var carried []uint8
	for _, serial := range fired {
		mentions := bytecode.Mentions(s.conditions[serial].Code)
		if !slices.ContainsFunc(mentions, func(m bytecode.Mention) bool {
			return m.Op == gac.OpVerb && m.Number == int(c.Verb) || m.Op == gac.OpNoun && m.Number == int(c.Noun1)
		}) {
			continue
		}
		for _, m := range mentions {
			switch m.Op {
			case gac.OpVerb:
				verbs = append(verbs, uint8(m.Number))
			case gac.OpNoun:
				nouns = append(nouns, uint8(m.Number))
			case gac.OpCarr:
				carried = append(carried, s.nounsFor(m.Number)...)
			}
		}
	}
	return verbs, append(nouns, carried...)
}

// nounsFor returns the noun for the last word of an object's name that is one, if any is.
func (s *Solver) nounsFor(number int) []uint8 {
	if object := s.game.DB.Object(number); object != nil {
		for _, word := range slices.Backward(s.splitWords(object.Text)) {
			if i := slices.IndexFunc(s.game.DB.Nouns, func(w gac.Word) bool { return lower(w.Text) == word }); i >= 0 {
				return []uint8{s.game.DB.Nouns[i].Number}
			}
		}
	}
	return nil
}
