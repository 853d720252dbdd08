package lockstep

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// move is a command and a line that types it.
type move struct {
	interp.Command
	line string
}

// commandSet holds the commands that a game's own conditions and exits ask for.
type commandSet struct {
	game     *interp.Game
	anywhere []move
	byRoom   map[uint16][]move
}

// maxMovesPerCondition keeps a condition that names many words from swamping the others.
const maxMovesPerCondition = 300

func newCommandSet(g *interp.Game) *commandSet {
	r := &commandSet{game: g, byRoom: map[uint16][]move{}}
	type placed struct {
		interp.Command
		room uint16
	}
	seen := map[placed]bool{}
	add := func(c interp.Command, room uint16) {
		if seen[placed{c, room}] {
			return
		}
		seen[placed{c, room}] = true
		if line, ok := g.Spell(c); ok && room == 0 {
			r.anywhere = append(r.anywhere, move{c, line})
		} else if ok {
			r.byRoom[room] = append(r.byRoom[room], move{c, line})
		}
	}
	add(interp.Command{}, 0)
	for _, room := range g.Database().Rooms {
		for _, exit := range room.Exits {
			add(interp.Command{Verb: exit.Verb}, room.Number)
		}
	}
	for _, condition := range g.Conditions() {
		commands := commandsFor(condition.Code, g.Database())
		for _, c := range commands[:min(len(commands), maxMovesPerCondition)] {
			add(c, condition.ID.Room)
		}
	}
	return r
}

// in returns the moves worth trying in a room.
func (r *commandSet) in(room uint16) (local, anywhere []move) { return r.byRoom[room], r.anywhere }

// commandsFor combines the words that a condition tests for. One that computes with a noun gets every noun.
func commandsFor(code gac.Code, db *gac.Database) (commands []interp.Command) {
	verbs, adverbs, nouns, anyNoun := wordsOf(code)
	pairs := [][2]uint8{}
	for _, first := range nouns {
		pairs = append(pairs, [2]uint8{first})
		for _, second := range nouns {
			if second != first {
				pairs = append(pairs, [2]uint8{first, second})
			}
		}
	}
	pairs = append(pairs, [2]uint8{})
	if anyNoun && len(nouns) == 0 {
		for _, w := range db.Nouns {
			if pair := [2]uint8{w.Number}; !slices.Contains(pairs, pair) {
				pairs = append(pairs, pair)
			}
		}
	}
	if len(verbs) == 0 {
		verbs = []uint8{0}
	}
	if len(adverbs) == 0 {
		adverbs = []uint8{0}
	}
	for _, pair := range pairs {
		for _, verb := range verbs {
			for _, adverb := range adverbs {
				commands = append(commands, interp.Command{Verb: verb, Adverb: adverb, Noun1: pair[0], Noun2: pair[1]})
			}
		}
		if len(commands) > maxMovesPerCondition {
			break
		}
	}
	return commands
}

// wordsOf finds the forms VERB 7 and VBNO = 7, either way round, and their like for adverbs and nouns.
func wordsOf(code gac.Code) (verbs, adverbs, nouns []uint8, anyNoun bool) {
	lists := map[gac.Ref]*[]uint8{gac.RefVerb: &verbs, gac.RefAdverb: &adverbs, gac.RefNoun: &nouns}
	statements := bytecode.Parse(code)
	for _, m := range bytecode.MentionsIn(statements) {
		list := lists[m.Ref]
		if list != nil && m.Op != gac.OpConn && !slices.Contains(*list, uint8(m.Number)) {
			*list = append(*list, uint8(m.Number))
		}
	}
	anyNoun = slices.ContainsFunc(statements, func(e *bytecode.Expr) bool { return e.Contains(gac.OpNo1, gac.OpNo2) })
	return verbs, adverbs, nouns, anyNoun
}
