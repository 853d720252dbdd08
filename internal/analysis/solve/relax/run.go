package relax

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// thread is one way in which the engine can get to some point: the room that the player is then in, and what it takes.
type thread struct {
	room  int32
	needs Node
}

func (b *builder) join(threads []thread, t thread) []thread {
	if t.needs == never {
		return threads
	}
	if i := slices.IndexFunc(threads, func(old thread) bool { return old.room == t.room }); i >= 0 {
		threads[i].needs = b.or(threads[i].needs, t.needs)
		return threads
	}
	return append(threads, t)
}

// pass is one run through one condition. The needs of its threads count from the condition's start.
type pass struct {
	*builder
	*condition
	entry    Node    // what it takes to get to the condition, or never if its effects are not wanted
	last     bool    // nothing follows it, so its threads are not wanted
	recorded [2]Node // the needs of the last effect, and those together with the entry
	onward   []thread
	stopped  []thread // by WAIT, and so bound for the next table but one
}

func (b *builder) newPass(c *condition, from int, t thread, record bool) pass {
	p := pass{builder: b, condition: c}
	if record {
		p.entry = t.needs
		if from == 0 && c.trigger < 0 {
			p.mark(eventFired, always)
		}
	}
	return p
}

// through runs a condition from an instruction on. It returns the threads that go on and those that stop the table.
func (b *builder) through(c *condition, from int, s setting, threads []thread, record bool) (onward, stopped []thread) {
	for _, t := range threads {
		p := b.newPass(c, from, t, record)
		p.run(from, b.operands[:0], s.with(slotRoom, t.room), always)
		for _, out := range p.onward {
			onward = b.join(onward, thread{out.room, b.and(t.needs, out.needs)})
		}
		for _, out := range p.stopped {
			stopped = b.join(stopped, thread{out.room, b.and(t.needs, out.needs)})
		}
	}
	return onward, stopped
}

func (p *pass) run(from int, stack []*value, s setting, needs Node) {
	for i := from; i < len(p.code) && needs != never && !p.spent(); i++ {
		in := p.code[i]
		if in.Op == gac.OpPush {
			stack = append(stack, p.number(in.Value))
			continue
		}
		args := [2]*value{anything, anything} // whatever an earlier condition left
		for n := in.Op.Pops() - 1; n >= 0; n-- {
			if top := len(stack) - 1; top >= 0 {
				args[n], stack = stack[top], stack[:top]
			} else {
				p.mark(eventFault, needs)
			}
		}
		if !isCopy(in) {
			p.check(in.Op, args, needs)
		}
		switch {
		case in.Op.Info().Result != gac.RefNone:
			stack = append(stack, p.evaluate(in.Op, args, s))
		case in.Op == gac.OpIf:
			yes, no := p.sides(args[0])
			if !p.last {
				p.onward = p.join(p.onward, thread{s[slotRoom], p.and(needs, no)})
			}
			needs = p.and(needs, yes)
			if in.Offset == p.trigger {
				p.mark(eventFired, needs)
			}
		case in.Op == gac.OpGoto || in.Op == gac.OpFind:
			for _, t := range p.destinations(in.Op, args[0], s, needs) {
				p.enter(t)
				p.run(i+1, slices.Clone(stack), s.with(slotRoom, t.room), t.needs)
			}
			return
		default:
			needs = p.act(in.Op, args[0], args[1], s, needs)
		}
	}
	if !p.last {
		p.onward = p.join(p.onward, thread{s[slotRoom], needs})
	}
}

func (p *pass) evaluate(op gac.Op, args [2]*value, s setting) *value {
	if len(p.assumed) > 0 {
		if result, settled := p.assume(op, args); settled {
			return result
		}
	}
	return p.yield(op, args[0], args[1], s)
}

func (p *pass) record(gate, needs Node) {
	if p.recorded[0] != needs {
		p.recorded = [2]Node{needs, p.both(p.entry, needs)}
	}
	p.feed(gate, p.recorded[1])
}

func (p *pass) mark(kind eventKind, needs Node) {
	if p.entry != never {
		p.record(p.event(kind, p.serial), needs)
	}
}

func (p *pass) stop(s setting, needs Node) {
	if !p.last {
		p.stopped = p.join(p.stopped, thread{s[slotRoom], needs})
	}
}

func (p *pass) enter(t thread) {
	if p.entry != never {
		p.record(p.event(eventEntered, int(t.room)), t.needs)
	}
}

// destinations returns where GOTO or FIND can leave the player.
func (p *pass) destinations(op gac.Op, operand *value, s setting, needs Node) (threads []thread) {
	place := operand
	if op == gac.OpFind {
		place = p.location(operand)
		p.stop(s, needs)
		carried, _ := p.sides(p.carried(operand))
		threads = p.join(threads, thread{s[slotRoom], p.and(needs, carried)})
	}
	for _, c := range place.cases {
		if op == gac.OpGoto || c.number != gac.Nowhere && !gac.IsCarried(c.number) {
			threads = p.join(threads, thread{int32(c.number), p.and(needs, c.needs)})
		}
	}
	if anywhere := p.and(needs, place.other); anywhere != never {
		threads = p.join(threads, thread{wild, anywhere}) // a room that is not defined
		for _, room := range p.roomNumbers {
			threads = p.join(threads, thread{int32(room), anywhere})
		}
	}
	return threads
}

// act takes an action, and returns what it takes to get past it.
func (p *pass) act(op gac.Op, x, y *value, s setting, needs Node) Node {
	switch {
	case op == gac.OpExit:
		p.mark(eventExit, needs)
		return never
	case bytecode.EndsTable(op):
		p.stop(s, needs)
		return never
	case bytecode.MayRefuse(op):
		p.stop(s, needs)
		return p.handle(op, x, s, needs)
	}
	switch computed := op.Pops() > 0 && !x.constant() || op.Pops() > 1 && !y.constant(); {
	case p.entry == never:
	case computed && (op == gac.OpMess || bytecode.Writes(op) != 0):
		key := operation{op: op, a: x, b: y, detail: int32(bytecode.Truth(p.idle))}
		p.record(p.share(key, func(inner *pass) Node {
			inner.change(op, x, y, s, always)
			return always
		}).gate, needs)
	default:
		p.change(op, x, y, s, needs)
	}
	return needs
}

// handle is GET, DROP or BRIN, each of which may refuse.
func (p *pass) handle(op gac.Op, objects *value, s setting, needs Node) Node {
	if objects.constant() {
		return p.handleEach(op, objects, s, needs)
	}
	shared := p.share(operation{op: op, a: objects, detail: s[slotRoom]}, func(inner *pass) Node {
		return inner.handleEach(op, objects, s, always)
	})
	if p.entry != never {
		p.record(shared.gate, needs)
	}
	return p.and(needs, shared.done)
}

// effect is what an action with a computed operand does, wherever it stands. It is built once, as it may touch every
// object, marker or counter.
type effect struct {
	gate Node // the action is taken
	done Node // it does not refuse
}

func (p *pass) share(key operation, build func(inner *pass) Node) effect {
	e, ok := p.effects[key]
	if !ok {
		e.gate = p.gate()
		e.done = build(&pass{builder: p.builder, condition: p.condition, entry: e.gate})
		p.effects[key] = e
	}
	return e
}

func (p *pass) handleEach(op gac.Op, objects *value, s setting, needs Node) Node {
	done := never
	p.each(objects, gac.ObjectCount, func(n uint8, chosen Node) {
		object, to := p.number(uint16(n)), p.slot(s, slotRoom)
		allowed, _ := p.sides(p.carried(object))
		switch op {
		case gac.OpGet:
			allowed = p.present(n, s)
			to = p.number(gac.Carried)
		case gac.OpBrin:
			allowed = p.remember(operation{op: op, a: object}, func() *value {
				return p.wrap(p.where(p.location(object), func(n uint16) bool { return n != gac.Nowhere && !gac.IsCarried(n) }))
			}).other
		}
		allowed = p.and(needs, p.and(chosen, allowed))
		p.set(Object(n), to, allowed)
		done = p.or(done, allowed)
	})
	return done
}

// present returns what it takes for an object to be here.
func (p *pass) present(object uint8, s setting) Node {
	if room := s[slotRoom]; room != wild && p.placeIndex[room] != 0 {
		return p.fact(Object(object), uint16(room))
	}
	yes, _ := p.sides(p.here(p.number(uint16(object)), s))
	return yes
}

func (p *pass) change(op gac.Op, x, y *value, s setting, needs Node) {
	each := func(which *value, limit int, change func(n uint8, needs Node)) {
		p.each(which, limit, func(n uint8, chosen Node) { change(n, p.and(needs, chosen)) })
	}
	switch op {
	case gac.OpSet:
		each(x, gac.MarkerCount, func(n uint8, needs Node) { p.set(Marker(n), p.number(1), needs) })
	case gac.OpReset:
		each(x, gac.MarkerCount, func(n uint8, needs Node) { p.set(Marker(n), p.number(0), needs) })
	case gac.OpCset:
		each(y, gac.CounterCount, func(n uint8, needs Node) { p.set(Counter(n), x, needs) })
	case gac.OpIncr, gac.OpDecr:
		each(x, gac.CounterCount, func(n uint8, needs Node) { p.set(Counter(n), p.stepped(op, n), needs) })
	case gac.OpTo:
		each(x, gac.ObjectCount, func(n uint8, needs Node) { p.set(Object(n), y, needs) })
	case gac.OpSwap:
		each(x, gac.ObjectCount, func(n uint8, needs Node) { p.set(Object(n), p.location(y), needs) })
		each(y, gac.ObjectCount, func(n uint8, needs Node) { p.set(Object(n), p.location(x), needs) })
	case gac.OpStre:
		p.record(p.fact(Strength, 0), needs)
		p.record(p.fact(Luck, 0), needs)
	case gac.OpMess:
		each(x, 256, func(n uint8, needs Node) { p.record(p.event(eventMessage, int(n)), needs) })
	case gac.OpSave:
		room := s[slotRoom]
		if room != wild && p.placeIndex[room] == 0 {
			room = wild
		}
		p.record(p.event(eventSaved, int(room)), needs)
	}
}

// set gives a variable a value. All the places that do the same share one gate, so that a counter's 256 steps are
// built once.
func (p *pass) set(v Variable, to *value, needs Node) {
	if p.entry == never || p.SumsWeight(v) {
		return
	}
	if to.constant() {
		p.record(p.fact(v, to.cases[0].number), needs)
		return
	}
	step := kindAll
	if ref, _ := v.Ref(); ref == gac.RefCounter {
		step = kindCount
		if p.idle {
			step = kindTick
		}
	}
	gate := p.remember(operation{op: gac.OpCset, a: to, detail: int32(v)<<8 | int32(step)}, func() *value {
		gate := p.gate()
		if step == kindTick {
			p.ticks[v] = append(p.ticks[v], gate)
		}
		for _, c := range to.cases {
			p.feed(p.fact(v, c.number), p.add(step, gate, c.needs))
		}
		if arbitrary := p.and(gate, to.other); arbitrary != never {
			for _, fact := range p.factsOf(v) {
				p.feed(fact, arbitrary)
			}
		}
		return &value{other: gate}
	}).other
	p.record(gate, needs)
}

// check notes what it takes for an instruction to fail, and that RAND moves the random sequence on.
func (p *pass) check(op gac.Op, args [2]*value, needs Node) {
	if p.entry == never {
		return
	}
	if op == gac.OpRand {
		p.record(p.fact(Luck, 0), needs)
	}
	for i := range op.Pops() {
		if args[i].constant() && !p.faulty(op, i, args[i].cases[0].number) {
			continue
		}
		bad := p.remember(operation{op: gac.OpEnd, a: args[i], detail: int32(op)<<8 | int32(i)}, func() *value {
			if !p.faulty(op, i, 0xFFFF) {
				return p.wrap(never)
			}
			return p.wrap(p.where(args[i], func(n uint16) bool { return p.faulty(op, i, n) }))
		}).other
		p.mark(eventFault, p.and(needs, bad))
	}
}

// faulty reports whether an operand is likely to end in a run-time error.
func (m *Model) faulty(op gac.Op, operand int, n uint16) bool {
	switch op {
	case gac.OpMess:
		return n > 0xFF || !m.hasMessage[n]
	case gac.OpObj, gac.OpWeig:
		return n > 0xFF || !m.hasObject[n]
	case gac.OpGoto, gac.OpDesc:
		return m.rooms[n] == nil
	case gac.OpList:
		return n == gac.Nowhere
	}
	return n > bytecode.MaxOperand(op.Info().Operands[operand])
}
