package solve

import (
	"cmp"
	"context"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// problem is a goal, a state to start from, and what bears on getting from one to the other. It never changes.
type problem struct {
	*Solver
	goal  *Goal
	start gac.State
	reach *relax.Reach
	// guesses says that the scope leaves out what is unlikely, so that it guides better but proves nothing.
	guesses bool
	scope   *relax.Scope
	caution *relax.Scope // of the goal's precautions alone, if it has any

	lasting, clocks []relax.Variable // those that matter, other than the room
	whole           mask             // all that matters
	settled         mask             // the lasting variables
	menus           map[uint16]*menu
}

// menu holds the commands that may help in one room.
type menu struct {
	choices []relax.Choice
	drops   []relax.Choice // those that may put an object down, whether or not it matters
	idle    interp.Command // passes the time
}

// newProblem leaves out what is unlikely, unless the goal needs it.
func (s *Solver) newProblem(goal *Goal, start *gac.State, reach *relax.Reach) *problem {
	return s.newProblemWithin(goal, start, reach, reach.LikelyFor(goal.target(s.model)))
}

// sure returns the same problem with nothing left out.
func (p *problem) sure() *problem {
	if !p.guesses {
		return p
	}
	return p.newProblemWithin(p.goal, &p.start, p.reach, p.reach)
}

func (s *Solver) newProblemWithin(goal *Goal, start *gac.State, reach, within *relax.Reach) *problem {
	p := &problem{
		Solver: s, goal: goal, start: *start, reach: reach, guesses: within != reach,
		scope: within.Scope(goal.target(s.model)), menus: map[uint16]*menu{},
	}
	for _, v := range p.scope.Relevant {
		switch {
		case v == relax.Room || v == relax.Strength || s.model.SumsWeight(v):
		case p.scope.IsClock(v):
			p.clocks = append(p.clocks, v)
		default:
			p.lasting = append(p.lasting, v)
		}
	}
	p.whole = newMask(maskOf(p.scope.Relevant))
	p.settled = newMask(maskOf(p.lasting))
	if !s.model.Complete() { // every choice matters
		p.menus = s.menus
		return p
	}
	for room, all := range s.menus {
		m := menu{drops: all.drops, idle: all.idle}
		for _, c := range all.choices {
			if p.scope.Matters(&c) {
				m.choices = append(m.choices, p.scope.Narrow(c))
			}
		}
		p.menus[room] = &m
	}
	return p
}

func (p *problem) menu(s *gac.State) *menu {
	if m := p.menus[s.Room()]; m != nil {
		return m
	}
	return &menu{}
}

// mask picks some bits of a state.
type mask []maskWord

type maskWord struct {
	offset int
	bits   uint64
}

func maskOf(variables []relax.Variable) *gac.State {
	var bits gac.State
	for _, v := range variables {
		v.Mark(&bits)
	}
	return &bits
}

func newMask(picked *gac.State) (m mask) {
	for offset := 0; offset < gac.StateSize; offset += 8 {
		if word := binary.LittleEndian.Uint64(picked[offset:]); word != 0 {
			m = append(m, maskWord{offset, word})
		}
	}
	return m
}

func (w maskWord) read(s *gac.State) uint64 { return binary.LittleEndian.Uint64(s[w.offset:]) & w.bits }

func (m mask) hash(s *gac.State) (h uint64) {
	for _, w := range m {
		h = mix(h, w.read(s))
	}
	return h
}

func (m mask) same(a, b *gac.State) bool {
	for _, w := range m {
		if w.read(a) != w.read(b) {
			return false
		}
	}
	return true
}

// mix folds a word into a hash, the same way on every run.
func mix(h, word uint64) uint64 {
	high, low := bits.Mul64(h^word^0xA0761D6478BD642F, 0xE7037ED1A0B428DB)
	return high ^ low
}

// idleWords are the verbs that players use to pass a turn, the best first.
var idleWords = []string{"wait", "look", "l", "inventory", "i", "score"}

// buildMenus keeps the model's choices that can be typed.
func (s *Solver) buildMenus(ctx context.Context) {
	for _, verb := range s.verbsSpelt(idleWords...) {
		if c := (interp.Command{Verb: verb}); s.typeable(c) {
			s.idlers = append(s.idlers, c)
		}
	}
	for _, object := range s.game.DB.Objects {
		n := object.Number
		if verbs := s.game.DB.Verbs; len(verbs) > 0 && s.typeable(interp.Command{Verb: verbs[0].Number, Noun1: n, Noun2: n}) {
			s.seconds = append(s.seconds, n)
		}
	}
	var m *menu
	for _, room := range s.game.DB.Rooms {
		if m == nil || s.model.Complete() { // otherwise all rooms have the same
			m = s.newMenu(s.typeableChoices(ctx, s.model.Choices(room.Number)))
		}
		s.menus[room.Number] = m
	}
}

func (s *Solver) newMenu(choices []relax.Choice) *menu {
	m := &menu{choices: choices}
	for _, c := range choices {
		if c.Needs != 0 && c.Changes {
			m.drops = append(m.drops, c)
		}
	}
	for _, idler := range slices.Backward(s.idlers) {
		if !slices.ContainsFunc(choices, func(c relax.Choice) bool { return c.Command == idler && (c.Changes || c.Moves) }) {
			m.idle = idler
		}
	}
	return m
}

// typeableChoices leaves out what cannot be typed. A noun that the parser would take for a verb or an adverb can
// be, once a word that the room ignores has filled that slot.
func (s *Solver) typeableChoices(ctx context.Context, all []relax.Choice) (choices []relax.Choice) {
	var verbs, adverbs [256]bool
	for _, c := range all {
		verbs[c.Command.Verb], adverbs[c.Command.Adverb] = true, true
	}
	spareVerb := spareWord(s.game.DB.Verbs, &verbs)
	spareAdverb := spareWord(s.game.DB.Adverbs, &adverbs)
	for _, c := range all {
		if ctx.Err() != nil {
			break
		}
		withVerb := c.Command
		withAdverb := c.Command
		withBoth := c.Command
		withVerb.Verb = cmp.Or(c.Command.Verb, spareVerb)
		withAdverb.Adverb = cmp.Or(c.Command.Adverb, spareAdverb)
		withBoth.Verb = withVerb.Verb
		withBoth.Adverb = withAdverb.Adverb
		forms := []interp.Command{c.Command, withVerb, withAdverb, withBoth}
		if i := slices.IndexFunc(forms, s.typeable); i >= 0 {
			c.Command, c.AnySecond = forms[i], c.AnySecond && forms[i].Noun1 != 0
			choices = append(choices, c)
		}
	}
	return choices
}

// spareWord returns a word that is not in use, or failing that the last, or 0 if there are none.
func spareWord(words []gac.Word, used *[256]bool) (number uint8) {
	for _, w := range words {
		number = w.Number
		if !used[number] {
			break
		}
	}
	return number
}
