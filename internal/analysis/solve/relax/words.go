package relax

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// vocabulary holds the numbers that each slot can take: 0 first, and then from the word that the game minds least.
type vocabulary [wordSlots][]int32

var (
	slotTables = [wordSlots]gac.Table{gac.TableVerbs, gac.TableNouns, gac.TableNouns, gac.TableAdverbs}
	slotTests  = [wordSlots]gac.Op{gac.OpVerb, gac.OpNoun, gac.OpNoun, gac.OpAdve}
)

func (m *Model) readVocabulary(it uint8) {
	for slot, table := range slotTables {
		var uses [256]int
		m.eachConstant(func(op gac.Op, value uint16) {
			if op == slotTests[slot] && value <= 0xFF {
				uses[value]++
			}
		})
		var words []int32
		for _, w := range m.typeableWords(table) {
			if table != gac.TableNouns || w.Number != gac.NounIt { // the parser replaces IT
				words = append(words, int32(w.Number))
			}
		}
		switch table {
		case gac.TableVerbs:
			for _, room := range m.db.Rooms {
				for _, exit := range room.Exits {
					uses[exit.Verb] += 100
				}
			}
		case gac.TableNouns:
			words = append(words, int32(it))
			for _, object := range m.db.Objects {
				uses[object.Number]++
			}
		}
		uses[0] = -1
		words = append(words, 0)
		slices.SortFunc(words, func(a, b int32) int { return cmp.Or(uses[a]-uses[b], int(a-b)) })
		m.words[slot] = slices.Compact(words)
	}
}

// typeableWords leaves out the words that the parser always takes for an earlier one, however much of them is typed.
func (m *Model) typeableWords(table gac.Table) []gac.Word {
	const longestToken = 32 // the parser may read on into a longer one, as if it were part of the word before
	words := m.db.Vocabulary(table)
	if slices.ContainsFunc(m.db.Dictionary, func(token string) bool { return len(token) > longestToken }) {
		return words
	}
	v := interp.NewVocabulary(words, m.db.Dictionary)
	return slices.DeleteFunc(slices.Clone(words), func(w gac.Word) bool {
		found := v.Lookup([]byte(w.Text))
		return found != nil && found.Number != w.Number && strings.HasPrefix(found.Text, w.Text)
	})
}

// pattern is a set of commands that one condition cannot tell apart.
type pattern struct {
	sample  setting // one of them
	typed   setting // one that has no second noun without a first, if there is such a one
	spare   setting // another word for each wild slot, if there is one
	shared  setting // the words that they all have; the rest are wild
	residue residue
	// anySecond says that the second noun is left wild although the condition tells nouns apart.
	anySecond bool
	lumped    bool // see lumpPatterns

	// These are the same in every room, and are worked out for the first.
	way      *lowWay
	variants []interp.Command
	facts    []bytecode.Fact
	inRoom   []bytecode.Fact // see countersOfRoom
	relayed  []Choice
}

// maxSynonyms is how many words with one effect get a pattern each. Other conditions may tell them apart.
const maxSynonyms = 6

// A condition that tells more pairs of nouns apart than maxNounPairs, and more than maxPairRooms over all the rooms, is
// modelled as if its second noun could be anything. Up to maxSifted pairs, those that never get to it do not count.
const (
	maxNounPairs = 400
	maxPairRooms = 10_000
	maxSifted    = 1000
)

func (p pattern) withWord(slot int, word int32) pattern {
	p.sample[slot], p.spare[slot], p.shared[slot] = word, word, word
	return p
}

func withAnySecond(list []pattern) []pattern {
	for i := range list {
		list[i].spare[slotNoun2], list[i].anySecond = 0, true
	}
	return slices.DeleteFunc(list, func(p pattern) bool { return p.residue.id == 0 })
}

// refineAll splits some patterns by the word in one slot. It fails if there are too many for the memory.
func (b *builder) refineAll(c *condition, list []pattern, slot int) (refined []pattern, ok bool) {
	rooms := 1
	if c.ID.Table != gac.TableLocal {
		rooms = len(b.roomNumbers)
	}
	tooMany := func() bool {
		return slot == slotNoun2 && len(refined) > maxNounPairs && len(refined)*rooms > maxPairRooms
	}
	for _, p := range list {
		if !b.roomForPatterns(len(list) + len(refined)) {
			return nil, false
		}
		if refined = b.refine(refined, &b.constantFolder, c.code, p, slot); tooMany() && len(refined) > maxSifted {
			break
		}
	}
	if tooMany() && len(refined) <= maxSifted && c.ID.Table == gac.TableLow {
		refined = slices.DeleteFunc(refined, func(p pattern) bool { return b.newLowWay(c, p.shared).needs == never })
	}
	if tooMany() {
		pairs := b.containerPairs(c, list)
		refined = append(withAnySecond(list), pairs...)
	}
	return refined, true
}

// patterns covers every command for which a condition does anything. If there are too many it returns none,
// and the model cannot be finished.
func (b *builder) patterns(c *condition) []pattern {
	code, f := c.code, &b.constantFolder
	list := []pattern{{sample: anySetting, spare: anySetting, shared: anySetting, residue: f.fold(code, anySetting)}}
	for slot := range wordSlots {
		var ok bool
		if list, ok = b.refineAll(c, list, slot); !ok {
			b.abandoned, f.ids = true, nil
			return nil
		}
	}
	for slot := 0; slot < wordSlots && c.ID.Table != gac.TableHigh; slot++ {
		var narrowed []pattern
		for _, p := range list {
			narrowed = append(narrowed, b.pastRefusals(c, p, slot)...)
		}
		list = narrowed
	}
	for i := range list {
		p := &list[i]
		// A condition that reads the second noun alone needs some other word before it.
		if p.anySecond {
			p.typed = p.sample.with(slotNoun2, 0)
		} else if p.typed = plain(p.sample); p.typed != p.sample && f.fold(code, p.typed).id != p.residue.id {
			p.typed = p.sample.with(slotNoun1, p.spare[slotNoun1])
		}
	}
	return list
}

// pastRefusals narrows a pattern to the words of a slot that earlier conditions let through, if those are few.
// A game may refuse UNLOCK with any noun but DOOR, and then look at the verb alone.
func (b *builder) pastRefusals(c *condition, p pattern, slot int) (narrowed []pattern) {
	if p.shared[slot] != wild || p.sample[slot] == wild || b.spent() {
		return []pattern{p}
	}
	blockers := b.lowBlockers(c, p.shared)
	if c.ID.Table == gac.TableLocal {
		blockers = b.localBlockers(c.ID.Room, c, p.shared)
	}
	blockers = slices.DeleteFunc(blockers, func(earlier *condition) bool { return b.residueOf(earlier, p.shared).reads&(1<<slot) == 0 })
	refused := func(word int32) bool {
		return slices.ContainsFunc(blockers, func(earlier *condition) bool { return b.fold(earlier.code, p.shared.with(slot, word)).mustStop })
	}
	if !refused(p.sample[slot]) {
		return []pattern{p}
	}
	for _, word := range b.words[slot] {
		if single := p.withWord(slot, word); !refused(word) && b.fold(c.code, single.sample).id == p.residue.id {
			narrowed = append(narrowed, single)
		}
		if len(narrowed) > maxSynonyms {
			break
		}
	}
	if len(narrowed) == 0 || len(narrowed) > maxSynonyms {
		return []pattern{p}
	}
	return narrowed
}

// maxUnlumped is the most patterns of little worth that one condition may have in the graph.
const maxUnlumped = 128

// lumpPatterns gives the graph one pattern in place of a great many that are of little worth to it: those of a condition
// that only answers, and those whose second noun can be anything. They all stay on the menus.
func (b *builder) lumpPatterns(c *condition) {
	answers := !endsGame(c) && !slices.ContainsFunc(c.patterns, func(p pattern) bool { return p.residue.changes || p.residue.moves })
	var members []*pattern
	for i := range c.patterns {
		if p := &c.patterns[i]; answers || p.anySecond {
			members = append(members, p)
		}
	}
	if len(members) <= maxUnlumped {
		return
	}
	shared := members[0].shared
	for _, p := range members {
		p.lumped = true
		for slot := range wordSlots {
			if p.shared[slot] != shared[slot] {
				shared[slot] = wild
			}
		}
	}
	c.lump = &pattern{sample: shared, shared: shared, residue: b.fold(c.code, shared), anySecond: !answers}
}

// refine splits a pattern by the word in one slot.
func (m *Model) refine(list []pattern, f *constantFolder, code []gac.Instruction, p pattern, slot int) []pattern {
	words := m.words[slot]
	if p.residue.id == 0 {
		return list
	}
	if p.residue.reads&(1<<slot) == 0 {
		p.sample[slot] = 0
		p.spare[slot] = words[min(1, len(words)-1)]
		return append(list, p)
	}
	var residues []residue
	groups := map[int32][]int32{}
	for _, word := range words {
		if r := f.fold(code, p.sample.with(slot, word)); r.id != 0 {
			if groups[r.id] == nil {
				residues = append(residues, r)
			}
			groups[r.id] = append(groups[r.id], word)
		}
	}
	for _, r := range residues {
		group := groups[r.id]
		if len(group) > maxSynonyms || len(group) > 1 && group[0] == 0 {
			many := p
			many.sample[slot], many.spare[slot], many.residue = group[0], group[1], r
			list = append(list, many)
			continue
		}
		for _, word := range group {
			single := p.withWord(slot, word)
			single.residue = r
			list = append(list, single)
		}
	}
	return list
}

// changesForMostVerbs finds a clock such as IF ( SET? 1 AND VBNO > 0 ), where each verb has a pattern of its own.
func (m *Model) changesForMostVerbs(c *condition) bool {
	verbs := 0
	for _, p := range c.patterns {
		if p.residue.changes && p.shared.with(slotVerb, wild) == anySetting {
			verbs++
		}
	}
	return verbs > max(maxSynonyms, len(m.words[slotVerb])/3)
}

// classifier sorts all commands into classes that have the same effect.
type classifier struct {
	*Model
	constantFolder
	room     *gac.Room
	commands []interp.Command
	index    map[int32]int
	typeable []bool // of each command
	// alike holds, for each slot, some words that do the same as the one in hand.
	alike [wordSlots][]int32

	limit     int // of the work
	cancelled func() bool
}

// part is a condition whose residue still depends on some word.
type part struct {
	serial int32
	code   []gac.Instruction
}

// Classes returns commands for a room such that any other does exactly what one of them does, in every state and
// whatever IT stands for. Some may be impossible to type. It gives up if the work would pass a limit, if it
// would take more memory than a Scope may, or if the context ends.
func (m *Model) Classes(ctx context.Context, room uint16, limit int) (commands []interp.Command, work int, ok bool) {
	var parts []part
	add := func(code []gac.Instruction) { parts = append(parts, part{int32(len(parts)), code}) }
	for _, c := range slices.Concat(m.local[room], m.low, m.high) {
		add(c.written(0))
	}
	// A loaded position brings back the words of the command that saved it.
	for _, l := range m.loads {
		add(l.condition.written(l.condition.code[l.next-1].Offset + 1))
		for _, c := range l.rest {
			if c.ID.Table == gac.TableLocal {
				add(c.written(0))
			}
		}
	}
	c := classifier{Model: m, room: m.rooms[room], index: map[int32]int{}, limit: limit}
	c.cancelled = func() bool { return ctx.Err() != nil }
	ok = c.split(parts, anySetting, 0, 0)
	return c.commands, c.work, ok
}

// maxAlike is how many words of one effect are tried in each slot, for a command that can be typed.
const maxAlike = 3

// branch is the words of one slot that leave the same to be done.
type branch struct {
	words []int32
	open  []part
	done  int32
}

// split tries each word in a slot. Settled stands for the residues that depend on no word any more.
func (c *classifier) split(parts []part, s setting, slot int, settled int32) bool {
	if slot == wordSlots {
		c.keep(s, settled)
		return true
	}
	var branches []branch
	seen := map[[2]int32]int{}
	for _, word := range c.words[slot] {
		if c.work > c.limit || (len(c.ids)+len(c.index))*entryBytes > c.maxPartBytes() || c.cancelled() {
			return false
		}
		next := s.with(slot, word)
		done := c.intern(tagList, settled, c.outside(s, slot, word))
		pending := int32(0)
		var open []part
		for _, p := range parts {
			switch r := c.fold(p.code, next); {
			case r.reads&^(1<<slotRoom) != 0:
				open = append(open, p)
				pending = c.intern(tagList, pending, c.intern(tagSlot, -1-p.serial, r.id))
			case r.id != 0:
				done = c.intern(tagList, done, c.intern(tagSlot, -1-p.serial, r.id))
			}
		}
		key := [2]int32{done, pending}
		if i, ok := seen[key]; !ok {
			seen[key] = len(branches)
			branches = append(branches, branch{[]int32{word}, open, done})
		} else if len(branches[i].words) < maxAlike {
			branches[i].words = append(branches[i].words, word)
		}
	}
	for _, b := range branches {
		if c.alike[slot] = b.words; !c.split(b.open, s.with(slot, b.words[0]), slot+1, b.done) {
			return false
		}
	}
	return true
}

// outside stands for what the engine itself makes of a word: an exit, or the complaint that no word was known.
func (c *classifier) outside(s setting, slot int, word int32) int32 {
	if slot == slotVerb && c.room != nil {
		if to, ok := exitBy(c.room, word); ok {
			return 2 + int32(to)
		}
	}
	if s.with(slot, word).command() == (interp.Command{}) {
		return 0
	}
	return 1
}

// keep notes a command of some class, and prefers one that can be typed.
func (c *classifier) keep(s setting, class int32) {
	i, ok := c.index[class]
	if !ok {
		i = len(c.commands)
		c.index[class] = i
		c.commands = append(c.commands, s.command())
		c.typeable = append(c.typeable, false)
	}
	if c.typeable[i] {
		return
	}
	if command, ok := c.spell(s, 0); ok {
		c.commands[i], c.typeable[i] = command, true
	}
}

// spell looks for a command that can be typed, among those whose words from some slot on are alike.
func (c *classifier) spell(s setting, slot int) (command interp.Command, ok bool) {
	if slot == wordSlots {
		if s[slotNoun1] != 0 || s[slotNoun2] == 0 {
			_, ok = c.game.Spell(s.command())
		}
		return s.command(), ok
	}
	for _, word := range c.alike[slot] {
		if command, ok = c.spell(s.with(slot, word), slot+1); ok {
			break
		}
	}
	return command, ok
}

func exitBy(room *gac.Room, verb int32) (to uint16, ok bool) {
	for _, exit := range room.Exits {
		if int32(exit.Verb) == verb {
			return exit.Room, true
		}
	}
	return 0, false
}
