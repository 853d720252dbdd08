package solve

import (
	"context"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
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
		for _, better := range p.rewordings(p.newScene(c, &state), i < len(commands)-1) {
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
func (p *problem) rewordings(it *scene, mayIdle bool) (list []interp.Command) {
	c, before, after := it.command, it.before, it.after
	if c == (interp.Command{}) {
		return p.idlers
	}
	moved := before.Room() != after.Room()
	if moved {
		list = p.directions(before)
	} else if mayIdle && p.settled.same(before, after) { // it may only pass the time
		list = slices.Clone(p.idlers[:min(len(p.idlers), 1)])
	}
	verbs, nouns := it.numbers(gac.OpVerb), it.numbers(gac.OpNoun)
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
		for _, noun := range p.belonging(it) {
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
			for _, noun := range p.nounsFor(object.Number) {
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
