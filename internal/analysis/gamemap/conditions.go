package gamemap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/flow"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// maxFan is the most rooms, or verbs, that one GOTO is drawn from, or to.
const maxFan = 8

// vocabulary spells a game's words.
type vocabulary struct {
	spellings  map[gac.Ref]map[uint8][]string
	directions map[uint8]Direction
}

func newVocabulary(g *game.Game) vocabulary {
	v := vocabulary{spellings: map[gac.Ref]map[uint8][]string{}}
	for ref, words := range map[gac.Ref][]gac.Word{gac.RefVerb: g.DB.Verbs, gac.RefNoun: g.DB.Nouns, gac.RefAdverb: g.DB.Adverbs} {
		v.spellings[ref] = map[uint8][]string{}
		for _, w := range words {
			v.spellings[ref][w.Number] = append(v.spellings[ref][w.Number], g.Charmap.Decode(w.Text))
		}
	}
	v.directions = directionsOf(v.spellings[gac.RefVerb])
	return v
}

// spell returns the first spelling that is more than an abbreviation of another.
func (v vocabulary) spell(ref gac.Ref, number uint8) string {
	words := v.spellings[ref][number]
	for i, word := range words {
		if last := i == len(words)-1; last || len(word) > 1 && !strings.HasPrefix(words[i+1], word) {
			return strings.ToLower(word)
		}
	}
	return fmt.Sprintf("%v %d", ref, number)
}

// addConditionExits adds an exit for each GOTO whose rooms can be worked out.
func (m *Map) addConditionExits(db *gac.Database, words vocabulary) {
	known := map[Exit]bool{}
	for _, exit := range m.Exits {
		known[exit] = true
	}
	for _, c := range flow.Anywhere(db).Conditions {
		first := -1 // the GOTO that takes the player from where the condition finds them
		for i, step := range c.Steps {
			// GOTO CONN only follows exits that are on the map already.
			if step.Op != gac.OpGoto || !step.Live || step.Contains(gac.OpConn) {
				continue
			}
			if first < 0 {
				first = i
			}
			if passesThrough(c.Steps[i+1:]) {
				continue
			}
			ways := words.ways(c, i)
			origins, narrowed := c.Steps[first].State.Rooms()
			from := origins.List()
			if c.ID.Table == gac.TableLocal && origins.Has(c.ID.Room) {
				from = []uint16{c.ID.Room}
			}
			if !narrowed || len(from) > maxFan {
				m.addArrivals(destinations(step.State, step.Expr), ways)
				continue
			}
			for _, room := range from {
				for _, to := range destinations(step.State.InRoom(room), step.Expr) {
					for _, exit := range ways {
						exit.From, exit.To = room, to
						if !known[exit] && room != to && to != Unexplored && m.Room(room) != nil {
							known[exit] = true
							exit.Condition = c.ID
							m.Exits = append(m.Exits, exit)
						}
					}
				}
			}
		}
	}
}

// passesThrough reports whether another GOTO is sure to follow, so that a room is only shown, like a scene in a film.
func passesThrough(rest []flow.Step) bool {
	i := slices.IndexFunc(rest, func(s flow.Step) bool { return s.Op == gac.OpGoto || s.Op == gac.OpIf || bytecode.EndsTable(s.Op) })
	return i >= 0 && rest[i].Op == gac.OpGoto
}

func destinations(state flow.State, jump *bytecode.Expr) []uint16 {
	if rooms := state.Eval(jump.Args[0]).List(); len(rooms) <= maxFan {
		return rooms
	}
	return nil
}

func (m *Map) addArrivals(rooms []uint16, ways []Exit) {
	for _, number := range rooms {
		if room := m.Room(number); room != nil && !slices.Contains(room.Arrivals, ways[0].Command) {
			room.Arrivals = append(room.Arrivals, ways[0].Command)
		}
	}
}

// ways returns the commands that lead to a step, as exits without their rooms. There is at least one.
func (v vocabulary) ways(c *flow.Condition, step int) []Exit {
	var rest []string
	for _, earlier := range c.Steps[max(0, step-64):step] {
		if earlier.Op == gac.OpIf {
			rest = append(rest, v.required(earlier.Args[0])...)
		}
	}
	rest = rest[:min(len(rest), 3)]
	verbs, narrowed := c.Steps[step].State.Verbs()
	if !narrowed || len(verbs.List()) > maxFan || verbs.Has(0) {
		return []Exit{{Command: strings.Join(rest, " ")}}
	}
	var ways []Exit
	for _, verb := range verbs.List() {
		command := strings.Join(append([]string{v.spell(gac.RefVerb, uint8(verb))}, rest...), " ")
		// Of several verbs for one action, one will do.
		if d := v.directions[uint8(verb)]; d != NoDirection || len(ways) == 0 {
			ways = append(ways, Exit{Direction: d, Command: command})
		}
	}
	return ways
}

// required returns the nouns and adverbs that a test asks for, taking the first of any alternatives.
func (v vocabulary) required(test *bytecode.Expr) (words []string) {
	for _, e := range test.Conjuncts() {
		for e.Op == gac.OpOr {
			e = e.Args[0]
		}
		if (e.Op == gac.OpNoun || e.Op == gac.OpAdve) && e.Args[0].Op == gac.OpPush && e.Args[0].Value != 0 {
			words = append(words, v.spell(e.Op.Info().Operands[0], uint8(e.Args[0].Value)))
		}
	}
	return words
}
