package relax

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// builder holds what is needed only while a model is made.
type builder struct {
	*Model
	constantFolder
	numbers  []*value
	values   map[operation]*value
	effects  map[operation]effect
	compared map[*value]int         // with how many numbers
	anyIn    [len(setting{})]*value // what each slot holds when it is wild
	truths   map[[2]Node]*value
	residues map[residueKey]residue
	blocking map[setting][]*condition // the low conditions that may divert a verb
	operands [gac.StackDepth]*value
	arrivals map[arrival]Node
	pending  []arrival
	assumed  []bytecode.Fact // see assumptions
	idle     bool            // the condition in hand runs whatever the player types

	cancelled           func() bool
	abandoned           bool // the model cannot be finished
	steps, blockerCount int
}

type residueKey struct {
	serial  int
	setting setting
}

// arrival is the start of the high table.
type arrival struct{ room, verb int32 }

func (m *Model) build(cancelled func() bool) {
	b := &builder{
		Model: m, numbers: make([]*value, 1<<16), values: map[operation]*value{}, residues: map[residueKey]residue{},
		blocking: map[setting][]*condition{}, arrivals: map[arrival]Node{}, truths: map[[2]Node]*value{}, cancelled: cancelled,
		effects: map[operation]effect{}, compared: map[*value]int{},
	}
	for slot := range b.anyIn {
		b.anyIn[slot] = &value{other: always}
	}
	m.loading, m.unlikely = b.gate(), b.gate()
	for _, c := range m.conditions {
		c.patterns = b.patterns(c)
		m.patternCount += len(c.patterns)
		c.anyVerb = m.changesForMostVerbs(c)
		b.lumpPatterns(c)
	}
	for _, c := range m.conditions {
		c.shields = !b.spent() && m.shields(c)
	}
	for v := range Variables {
		for i := 0; (m.SumsWeight(v) || m.scratch[v]) && i < m.size(v); i++ {
			b.feed(b.factsOf(v)[i], always)
		}
	}
	b.fact(Strength, 0)
	b.read(Counter(gac.CounterScore))
	b.buildTime()
	for _, room := range m.roomNumbers {
		if b.spent() {
			return
		}
		b.buildRoom(room)
	}
	m.findCommonplace()
	for _, l := range m.loads {
		b.buildLoad(l)
	}
	for _, a := range b.pending {
		b.buildHigh(a)
	}
	m.forgetLastingCommonplace()
	m.complete = !b.spent() && b.work <= maxFoldWork
}

// findCommonplace lists the values of markers and counters that many commands give in every room, as they do to a
// scratch value. An estimate takes them for granted.
func (m *Model) findCommonplace() {
	const commands, fewestRooms = 8, 10
	for _, fact := range slices.Concat(m.facts[firstMarker:Room]...) {
		if len(m.needs[fact]) > commands*max(len(m.roomNumbers), fewestRooms) {
			m.commonplace = append(m.commonplace, fact)
		}
	}
}

// forgetLastingCommonplace leaves out the markers that nothing resets. Those are no scratch values.
func (m *Model) forgetLastingCommonplace() {
	for _, facts := range m.facts[firstMarker:firstCounter] {
		if facts != nil && len(m.needs[facts[0]]) == 0 {
			m.commonplace = slices.DeleteFunc(m.commonplace, func(fact Node) bool { return fact == facts[1] })
		}
	}
}

func (b *builder) event(kind eventKind, number int) Node {
	key := event{kind, number}
	if b.events[key] == never {
		b.events[key] = b.gate()
	}
	return b.events[key]
}

func (b *builder) residueOf(c *condition, s setting) residue {
	key := residueKey{c.serial, s}
	r, ok := b.residues[key]
	if !ok {
		r = b.fold(c.code, s)
		b.residues[key] = r
	}
	return r
}

// buildTime adds what the engine changes by itself: the turn count, and marker 0 at each description.
func (b *builder) buildTime() {
	b.feed(b.fact(Marker(gac.MarkerDescribed), 1), always)
	for _, v := range []Variable{TurnsLow, TurnsHigh, Luck} {
		b.ticks[v] = []Node{always}
	}
	carry := b.fact(TurnsLow, 0xFF)
	for n := range uint16(256) {
		b.feed(b.fact(TurnsLow, n+1), b.add(kindTick, b.fact(TurnsLow, n)))
		b.feed(b.fact(TurnsHigh, n+1), b.add(kindTick, b.fact(TurnsHigh, n), carry))
	}
}

// arrive returns the gate of the high table in a room. The verb is kept only where it may decide the player's fate.
func (b *builder) arrive(room, verb int32) Node {
	key := arrival{room, wild}
	if slices.ContainsFunc(b.high, func(c *condition) bool {
		r := b.residueOf(c, anySetting.with(slotRoom, room))
		return r.diverts() && r.reads&(1<<slotVerb) != 0
	}) {
		key.verb = verb
	}
	if b.arrivals[key] == never {
		b.arrivals[key] = b.gate()
		b.pending = append(b.pending, key)
	}
	return b.arrivals[key]
}

func (b *builder) buildRoom(room uint16) {
	at, record := b.fact(Room, room), b.rooms[room]
	menu := menu{builder: b, room: room}
	b.feed(b.arrive(int32(room), wild), b.add(kindMove, at))
	for _, exit := range record.Exits {
		verb := int32(exit.Verb)
		if to, _ := exitBy(record, verb); to == exit.Room && slices.Contains(b.words[slotVerb], verb) {
			move := b.add(kindMove, at)
			b.feed(b.event(eventEntered, int(to)), move)
			b.feed(b.arrive(int32(to), verb), move)
			menu.addExit(exit)
		}
	}
	for _, c := range slices.Concat(b.local[room], b.low) {
		lumped := never
		if c.lump != nil {
			lumped = b.buildCommand(room, c, c.lump)
		}
		for i := range c.patterns {
			p := &c.patterns[i]
			switch _, leaves := exitBy(record, p.shared[slotVerb]); {
			case leaves || b.spent():
			case p.lumped:
				menu.add(c, p, lumped)
			default:
				menu.add(c, p, b.buildCommand(room, c, p))
			}
		}
	}
	menu.addHigh()
	b.choices[room] = menu.choices
}

// diverting returns those conditions before a target that may keep a command from getting to it.
func (b *builder) diverting(table []*condition, target *condition, s setting) (blockers []*condition) {
	for _, c := range table {
		if c.serial < target.serial && b.residueOf(c, s).diverts() {
			blockers = append(blockers, c)
		}
	}
	return blockers
}

// likelyBlockers returns the conditions of a room, or the low ones if it is wild, that may divert a verb.
func (b *builder) likelyBlockers(room, verb int32) []*condition {
	byVerb := anySetting.with(slotVerb, verb)
	likely, ok := b.blocking[byVerb.with(slotRoom, room)]
	if !ok { // more words can only rule more conditions out
		table := b.low
		if room != wild {
			table = b.local[uint16(room)]
		}
		for _, c := range table {
			if b.residueOf(c, byVerb).diverts() {
				likely = append(likely, c)
			}
		}
		b.blocking[byVerb.with(slotRoom, room)] = likely
		b.blockerCount += cap(likely)
	}
	return likely
}

func (b *builder) localBlockers(room uint16, target *condition, s setting) []*condition {
	if len(b.local[room]) == 0 {
		return nil
	}
	return b.diverting(b.likelyBlockers(int32(room), s[slotVerb]), target, s)
}

func (b *builder) lowBlockers(target *condition, s setting) []*condition {
	return b.diverting(b.likelyBlockers(wild, s[slotVerb]), target, s)
}

// lowWay is how a command gets past the low conditions that come before its own.
type lowWay struct {
	needs   Node         // for those that do the same in every room
	others  []*condition // the rest
	assumed []bytecode.Fact
	moves   bool // one of those may move the player
}

func (b *builder) newLowWay(c *condition, s setting) *lowWay {
	way := &lowWay{needs: always, assumed: b.assumptions(c, s)}
	b.assumed = way.assumed
	defer func() { b.assumed = nil }()
	for _, earlier := range b.lowBlockers(c, s) {
		if r := b.residueOf(earlier, s); r.byRoom {
			way.others = append(way.others, earlier)
			way.moves = way.moves || r.moves
		} else if onward, _ := b.through(earlier, 0, s, []thread{{wild, way.needs}}, false); len(onward) > 0 {
			way.needs = onward[0].needs
		} else {
			return &lowWay{needs: never}
		}
	}
	b.blockerCount += cap(way.others)
	return way
}

// buildCommand adds what one condition does for some commands. It returns the node for typing one, or never.
func (b *builder) buildCommand(room uint16, c *condition, p *pattern) Node {
	if p.way == nil {
		p.way = b.newLowWay(c, p.shared)
	}
	if p.way.needs == never {
		return never
	}
	local := b.localBlockers(room, c, p.shared)
	if p.residue.reads&(1<<slotRoom) != 0 && c.trigger >= 0 && !p.way.moves &&
		!slices.ContainsFunc(local, func(c *condition) bool { return b.residueOf(c, p.shared).moves }) &&
		b.fold(c.code, p.sample.with(slotRoom, int32(room))).id == 0 {
		return never // it is for some other room
	}
	threads := []thread{{int32(room), p.way.needs}}
	b.assumed = p.way.assumed
	for _, earlier := range append(local, p.way.others...) {
		threads, _ = b.through(earlier, 0, p.shared, threads, false)
	}
	b.assumed = nil
	if len(threads) == 0 {
		return never
	}
	cost := kindAct
	if p.residue.moves && !p.residue.changes {
		cost = kindMove
	}
	typed := b.add(cost, b.fact(Room, room))
	if p.anySecond {
		b.feed(typed, b.unlikely)
	}
	if r := p.residue; r.drops && !r.more && !r.moves && r.dropped != 0 {
		b.drops = append(b.drops, drop{typed, Object(r.dropped), room})
	}
	for i := range threads {
		threads[i].needs = b.both(typed, threads[i].needs)
	}
	b.idle = p.shared == anySetting && p != c.lump || c.anyVerb
	if len(threads) == 1 && threads[0].room == int32(room) && !p.residue.moves {
		run := b.newPass(c, 0, threads[0], true)
		run.last = true
		run.run(0, b.operands[:0], p.sample.with(slotRoom, int32(room)), always)
		return typed
	}
	onward, stopped := b.through(c, 0, p.sample, threads, true)
	for _, t := range append(onward, stopped...) {
		if t.room != int32(room) {
			b.feed(b.arrive(t.room, p.shared[slotVerb]), t.needs)
		}
	}
	return typed
}

// runAll runs the rest of a table, and returns the threads that live to its end or stop it.
func (b *builder) runAll(table []*condition, s setting, threads []thread) (out []thread) {
	for _, c := range table {
		if b.spent() {
			return nil
		}
		r := b.residueOf(c, s)
		if r.id == 0 && c.trigger >= 0 {
			continue
		}
		b.idle = c.anyVerb || slices.ContainsFunc(c.patterns, func(p pattern) bool {
			return p.shared == anySetting && p.residue.changes
		})
		onward, stopped := b.through(c, 0, s, threads, true)
		if r.diverts() {
			threads = onward
			out = append(out, stopped...)
		}
	}
	return append(out, threads...)
}

func (b *builder) buildHigh(a arrival) {
	b.prompt(b.runAll(b.high, anySetting.with(slotVerb, a.verb), []thread{{a.room, b.arrivals[a]}}))
}

func (b *builder) prompt(threads []thread) {
	for _, t := range threads {
		if t.room == wild {
			b.feed(b.factsOf(Room)[0], t.needs) // some room that is not defined
		} else {
			b.feed(b.fact(Room, uint16(t.room)), t.needs)
		}
	}
}

// buildLoad carries on after a LOAD, with any words and stack, in each room where a position can have been saved.
func (b *builder) buildLoad(l load) {
	resume := func(room int32, saved Node) {
		loaded := b.and(b.loading, saved)
		b.feed(b.event(eventEntered, int(room)), loaded)
		b.idle = false
		onward, stopped := b.through(l.condition, l.next, anySetting, []thread{{room, loaded}}, true)
		threads := slices.Concat(stopped, b.runAll(l.rest, anySetting, onward))
		if l.condition.ID.Table == gac.TableHigh {
			b.prompt(threads)
			return
		}
		for _, t := range threads {
			b.feed(b.arrive(t.room, wild), t.needs)
		}
	}
	for _, room := range b.places[1:] {
		if b.spent() {
			return
		}
		resume(int32(room), b.event(eventSaved, int(room)))
	}
	resume(wild, b.event(eventSaved, wild))
}
