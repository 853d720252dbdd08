package relax

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Choice is a command worth trying in some room, in the words that a condition or an exit asks for.
type Choice struct {
	Command interp.Command
	Needs   uint8  // an object that must be here or carried for it to do anything, or 0
	Moves   bool   // it may lead to another room
	Changes bool   // it may change something else
	Exit    uint16 // where the room's exit for it leads, or 0
	Local   bool   // one of the room's own conditions asks for it
	// AnySecond says that it is also worth trying with any object at hand for its second noun.
	AnySecond bool

	reasons []reason
	meets   []reason          // those that ask whether somebody is in the room
	always  bool              // the graph cannot tell whether it matters
	when    [][]bytecode.Fact // if set, all the facts of one list must hold
}

// reason is a condition that asks for a command.
type reason struct {
	typed     Node
	anySecond bool
	facts     []bytecode.Fact // that must hold at the prompt for it to fire
}

// Applies reports whether a choice is worth trying in a state.
func (c *Choice) Applies(s *gac.State) bool {
	if c.Needs != 0 && !s.Carrying(c.Needs) && s.Location(c.Needs) != s.Room() {
		return false
	}
	for _, facts := range c.when {
		if bytecode.AllHold(facts, s) {
			return true
		}
	}
	return c.when == nil
}

// Meets reports whether a choice has to do with somebody who is in the player's room, and is kept in a counter.
func (c *Choice) Meets(s *gac.State) bool {
	return slices.ContainsFunc(c.meets, func(r reason) bool { return bytecode.AllHold(r.facts, s) })
}

// Choices returns every command worth trying in a room, whatever the goal. If the model is not Complete, all rooms
// have the same.
func (m *Model) Choices(room uint16) []Choice {
	if !m.complete {
		return m.anywhere
	}
	return m.choices[room]
}

// listAnywhere lists the commands that any exit or condition asks for. One list serves every room, as a list for
// each may be what was too large.
func (m *Model) listAnywhere() {
	m.choiceCount = 0
	all := menu{builder: &builder{Model: m}}
	for _, room := range m.db.Rooms {
		for _, exit := range room.Exits {
			all.addExit(gac.Exit{Verb: exit.Verb})
		}
	}
	for _, c := range m.conditions {
		for _, p := range c.patterns {
			r := p.residue
			all.put(Choice{
				Command: p.typed.command(), Needs: r.needs, Moves: r.moves, Changes: r.changes, always: true,
				AnySecond: p.anySecond,
			})
		}
		c.patterns = slices.Clone(c.patterns[:min(len(c.patterns), 1)]) // Blockers needs only the first
	}
	m.anywhere, m.patternCount = all.choices, len(m.conditions)
}

// menu gathers the choices of one room.
type menu struct {
	*builder
	room    uint16
	choices []Choice
	index   map[interp.Command]int
}

func (m *menu) put(c Choice) {
	i, ok := m.index[c.Command]
	if !ok {
		if m.index == nil {
			m.index = map[interp.Command]int{}
		}
		m.index[c.Command] = len(m.choices)
		m.choices = append(m.choices, c)
		m.choiceCount++
		return
	}
	// A condition that only answers does not make the command worth trying without the object.
	old := &m.choices[i]
	if matters := c.Moves || c.Changes; matters && !old.Moves && !old.Changes {
		old.Needs = c.Needs
	} else if matters && old.Needs != c.Needs {
		old.Needs = 0
	}
	old.AnySecond = old.AnySecond || c.AnySecond
	old.Local = old.Local || c.Local
	old.Moves = old.Moves || c.Moves
	old.Changes = old.Changes || c.Changes
	old.always = old.always || c.always
	old.reasons = append(old.reasons, c.reasons...)
	old.meets = append(old.meets, c.meets...)
}

func (m *menu) addExit(exit gac.Exit) {
	m.put(Choice{Command: interp.Command{Verb: exit.Verb}, Moves: true, Exit: exit.Room, always: true})
}

// plain moves a lone noun to the first slot, as typing it would.
func plain(s setting) setting {
	if s[slotNoun1] == 0 {
		s[slotNoun1], s[slotNoun2] = s[slotNoun2], 0
	}
	return s
}

func (m *menu) add(c *condition, p *pattern, typed Node) {
	if typed == never {
		return
	}
	r := p.residue
	choice := Choice{Needs: r.needs, Moves: r.moves, Changes: r.changes, reasons: []reason{{typed, p.anySecond, m.promptFacts(c, p)}}}
	choice.Local = c.ID.Table == gac.TableLocal
	if len(p.inRoom) > 0 {
		choice.meets = choice.reasons[:1:1]
	}
	// A condition that only answers may still keep a later one from doing harm.
	choice.always = r.stops && !r.changes && p.sample == c.patterns[0].sample && c.shields
	choice.Command, choice.AnySecond = p.typed.command(), p.anySecond
	m.put(choice)
	// A word that this condition ignores may get the command past an earlier one.
	if p.variants == nil {
		p.variants = m.variants(p, m.lowBlockers(c, p.typed))
	}
	variants := p.variants
	if local := m.localBlockers(m.room, c, p.typed); local != nil {
		variants = slices.Concat(variants, m.variants(p, local))
	}
	for _, choice.Command = range variants {
		m.put(choice)
	}
	if p.relayed == nil {
		p.relayed = m.relayed(c, p)
	}
	for _, relayed := range p.relayed {
		relayed.reasons = []reason{{typed: typed, anySecond: relayed.AnySecond}}
		m.put(relayed)
	}
}

// maxRelayed limits the commands that relayed finds for one pattern.
const maxRelayed = 8

// relayed returns the commands whose words are tested partly by a condition, and partly by an earlier one that sets a
// marker for it, as in IF ( VERB HIT OR VERB CUT ) SET 9 END and then IF ( SET? 9 AND NOUN ROPE ).
func (b *builder) relayed(c *condition, p *pattern) []Choice {
	choices := []Choice{}
	if !p.residue.changes && !p.residue.moves {
		return choices
	}
	for _, earlier := range slices.Backward(b.conditions[c.serial-c.ID.Index+1 : c.serial]) {
		if !slices.ContainsFunc(c.facts, func(f bytecode.Fact) bool {
			return f.Op == gac.OpIsSet && !f.Negated && slices.Contains(earlier.writes, Marker(uint8(f.Number)))
		}) {
			continue
		}
		for i := 0; i < len(earlier.patterns) && len(choices) < maxRelayed; i++ {
			q := &earlier.patterns[i]
			if both, ok := p.typed.together(q.typed); ok && both != p.typed && both != q.typed && q.residue.changes {
				choices = append(choices, Choice{
					Command: both.command(), Needs: max(p.residue.needs, q.residue.needs), Moves: p.residue.moves, Changes: true,
					AnySecond: p.anySecond && both[slotNoun2] == 0,
				})
			}
		}
	}
	return choices
}

// together returns the words of two commands as one, unless they have different words in some slot.
func (s setting) together(other setting) (both setting, ok bool) {
	for slot := range wordSlots {
		if s[slot] > 0 && other[slot] > 0 && s[slot] != other[slot] {
			return s, false
		}
		s[slot] = max(s[slot], other[slot])
	}
	return s, true
}

// variants returns the commands of a pattern that have a spare word and so get past one of some conditions.
func (b *builder) variants(p *pattern, blockers []*condition) []interp.Command {
	commands := []interp.Command{}
	for slot := range wordSlots {
		variant := plain(p.sample.with(slot, p.spare[slot]))
		if p.typed[slotNoun2] != 0 || p.anySecond {
			variant = p.typed.with(slot, p.spare[slot])
		}
		getsPast := func(earlier *condition) bool { return !b.residueOf(earlier, variant).diverts() }
		if variant != p.typed && slices.ContainsFunc(blockers, getsPast) {
			commands = append(commands, variant.command())
		}
	}
	return commands
}

// shields reports whether some later condition of the same table changes the game whatever is typed.
func (m *Model) shields(c *condition) bool {
	return slices.ContainsFunc(m.after(c), func(later *condition) bool {
		return later.ID.Table == c.ID.Table && slices.ContainsFunc(later.patterns, func(p pattern) bool {
			return p.shared == anySetting && (p.residue.changes || p.residue.moves || endsGame(later))
		})
	})
}

func endsGame(c *condition) bool {
	return slices.ContainsFunc(c.code, func(in gac.Instruction) bool { return in.Op == gac.OpExit })
}

// addHigh adds the words that the high table looks for, wherever the command may leave the player.
func (m *menu) addHigh() {
	for _, c := range m.high {
		for _, p := range c.patterns {
			s := p.typed
			if s.command() != (interp.Command{}) && m.residueOf(c, s.with(slotRoom, int32(m.room))).id != 0 {
				m.put(Choice{Command: s.command(), Moves: p.residue.moves, Changes: true, always: true})
			}
		}
	}
}
