package relax

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// builder holds what is needed only while a model is made.
type builder struct {
	*Model
	constantFolder
	numbers  []*value
	values   map[operation]*value
	truths   map[[2]Node]*value
	residues map[residueKey]residue
	blocking map[setting][]*condition
	arrivals map[arrival]Node
	pending  []arrival
	idle     bool // the condition in hand runs whatever the player types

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
	}
	for _, c := range m.conditions {
		c.patterns = b.patterns(c.code)
		m.patternCount += len(c.patterns)
		c.anyVerb = m.changesForMostVerbs(c)
	}
	m.loading = b.gate()
	b.fact(Strength, 0)
	b.read(Counter(gac.CounterScore))
	b.buildTime()
	for _, room := range m.roomNumbers {
		if b.spent() {
			return
		}
		b.buildRoom(room)
	}
	for _, l := range m.loads {
		b.buildLoad(l)
	}
	for _, a := range b.pending {
		b.buildHigh(a)
	}
	m.complete = !b.spent() && b.work <= maxFoldWork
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
	b.clocks[TurnsLow], b.clocks[TurnsHigh], b.clocks[Luck] = true, true, true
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
		for _, p := range c.patterns {
			if _, leaves := exitBy(record, p.shared[slotVerb]); !leaves && !b.spent() {
				menu.add(c, p, b.buildCommand(room, c, p))
			}
		}
	}
	menu.addHigh()
	b.choices[room] = menu.choices
}

// blockers returns the conditions that may keep a command from getting to another in the same room.
func (b *builder) blockers(room uint16, target *condition, s setting) []*condition {
	byVerb := anySetting.with(slotVerb, s[slotVerb]).with(slotRoom, int32(room))
	likely, ok := b.blocking[byVerb]
	if !ok { // more words can only rule more conditions out
		likely = slices.DeleteFunc(slices.Concat(b.local[room], b.low), func(c *condition) bool {
			return !b.residueOf(c, byVerb.with(slotRoom, wild)).diverts()
		})
		b.blocking[byVerb] = slices.Clone(likely) // without the spare capacity
		b.blockerCount += len(likely)
	}
	var blockers []*condition
	for _, c := range likely {
		if c.serial < target.serial && b.residueOf(c, s).diverts() {
			blockers = append(blockers, c)
		}
	}
	return blockers
}

// buildCommand adds what one condition does for some commands. It returns the node for typing one, or never.
func (b *builder) buildCommand(room uint16, c *condition, p pattern) Node {
	threads := []thread{{int32(room), always}}
	for _, earlier := range b.blockers(room, c, p.shared) {
		threads, _ = b.through(earlier, 0, p.shared, threads, false)
	}
	if len(threads) == 0 {
		return never
	}
	cost := kindAct
	if p.residue.moves && !p.residue.changes {
		cost = kindMove
	}
	typed := b.add(cost, b.fact(Room, room))
	if r := p.residue; r.drops && !r.more && !r.moves && r.needs != 0 {
		b.drops = append(b.drops, drop{typed, Object(r.needs), room})
	}
	for i := range threads {
		threads[i].needs = b.and(typed, threads[i].needs)
	}
	b.idle = p.shared == anySetting || c.anyVerb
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
		if t.room != wild {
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
