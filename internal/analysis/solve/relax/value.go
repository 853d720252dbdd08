package relax

import (
	"maps"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// value is what an expression can yield, and what each result needs. Values never change, and are compared by address.
type value struct {
	cases []outcome // in order of number
	other Node      // with this, it can be any number
}

type outcome struct {
	number uint16
	needs  Node
}

var anything = &value{other: always}

// maxPairs limits the work of one operation. Past it, the result can be any number.
const maxPairs = 8192

// maxPlainTests is how many numbers a value is compared with before the tree of differs is worth its nodes.
const maxPlainTests = 4

// operation is a key under which a value or an effect is remembered.
type operation struct {
	a, b   *value
	detail int32
	op     gac.Op
}

func (v *value) constant() bool {
	return v.other == never && len(v.cases) == 1 && v.cases[0].needs == always
}

func (v *value) isTruth() bool {
	return v.other == never && (len(v.cases) == 0 || v.cases[len(v.cases)-1].number <= 1)
}

// each visits the numbers below a limit that a value can be. It stops if the model cannot be finished.
func (b *builder) each(v *value, limit int, visit func(number uint8, needs Node)) {
	for _, c := range v.cases {
		if int(c.number) < limit && !b.spent() {
			visit(uint8(c.number), c.needs)
		}
	}
	for n := 0; v.other != never && n < limit && !b.spent(); n++ {
		visit(uint8(n), v.other)
	}
}

func (b *builder) remember(key operation, build func() *value) *value {
	v := b.values[key]
	if v == nil {
		v = build()
		b.values[key] = v
	}
	return v
}

func (b *builder) number(n uint16) *value {
	if b.numbers[n] == nil {
		b.numbers[n] = &value{cases: []outcome{{n, always}}}
	}
	return b.numbers[n]
}

func (b *builder) truth(yes, no Node) *value {
	key := [2]Node{yes, no}
	v := b.truths[key]
	if v != nil {
		return v
	}
	v = &value{cases: slices.DeleteFunc([]outcome{{0, no}, {1, yes}}, func(c outcome) bool { return c.needs == never })}
	if v.constant() {
		v = b.number(v.cases[0].number)
	}
	b.truths[key] = v
	return v
}

// wrap returns a value that can be any number once a node is true.
func (b *builder) wrap(n Node) *value {
	return b.remember(operation{op: gac.OpNop, detail: int32(n)}, func() *value { return &value{other: n} })
}

func (b *builder) collect(ways map[uint16][]Node, other Node) *value {
	v := &value{other: other}
	for _, n := range slices.Sorted(maps.Keys(ways)) {
		if needs := b.anyOf(ways[n]); needs != never {
			v.cases = append(v.cases, outcome{n, needs})
		}
	}
	if v.constant() {
		return b.number(v.cases[0].number)
	}
	return v
}

// where returns what it takes for a value to be a number that passes a test.
func (b *builder) where(v *value, test func(uint16) bool) Node {
	ways := []Node{v.other}
	for _, c := range v.cases {
		if test(c.number) {
			ways = append(ways, c.needs)
		}
	}
	return b.anyOf(ways)
}

// sides returns what it takes for IF to find a value true, and false.
func (b *builder) sides(v *value) (yes, no Node) {
	if !v.isTruth() {
		v = b.remember(operation{op: gac.OpNot, a: v}, func() *value {
			return b.truth(b.where(v, func(n uint16) bool { return n != 0 }), b.where(v, func(n uint16) bool { return n == 0 }))
		})
	}
	var needs [2]Node
	for _, c := range v.cases {
		needs[c.number] = c.needs
	}
	return needs[1], needs[0]
}

func (b *builder) negate(v *value) *value {
	yes, no := b.sides(v)
	return b.truth(no, yes)
}

// arithmetic is bytecode.Calculate, and also takes a counter's value through INCR or DECR.
func arithmetic(op gac.Op, a, b uint16) uint16 {
	switch op {
	case gac.OpIncr:
		return uint16(bytecode.Increment(uint8(a)))
	case gac.OpDecr:
		return uint16(bytecode.Decrement(uint8(a)))
	}
	return bytecode.Calculate(op, a, b)
}

// calculate applies arithmetic to each pair of numbers that two values can be.
func (b *builder) calculate(op gac.Op, x, y *value) *value {
	if x.constant() && y.constant() {
		return b.number(arithmetic(op, x.cases[0].number, y.cases[0].number))
	}
	if op == gac.OpAnd || op == gac.OpOr {
		if x.constant() {
			x, y = y, x
		}
		// Most tests of the command's words leave one side as it is.
		if y.constant() && y.isTruth() && x.isTruth() && (y.cases[0].number == 1) == (op == gac.OpAnd) {
			return x
		}
	}
	return b.remember(operation{op: op, a: x, b: y}, func() *value {
		if (op == gac.OpAnd || op == gac.OpOr) && x.isTruth() && y.isTruth() {
			xYes, xNo := b.sides(x)
			yYes, yNo := b.sides(y)
			if op == gac.OpAnd {
				return b.truth(b.and(xYes, yYes), b.or(xNo, yNo))
			}
			return b.truth(b.or(xYes, yYes), b.and(xNo, yNo))
		}
		if op == gac.OpEqual && (b.lacksWord(x, y) || b.lacksWord(y, x)) {
			return b.number(0)
		}
		if op == gac.OpEqual && y.constant() {
			if b.compared[x]++; b.compared[x] > maxPlainTests {
				return b.equals(x, y.cases[0].number)
			}
		}
		return b.tabulate(op, x, y)
	})
}

func (b *builder) tabulate(op gac.Op, x, y *value) *value {
	ways, other := map[uint16][]Node{}, never
	fits := len(x.cases)*len(y.cases) <= maxPairs
	if !fits || x.other != never || y.other != never {
		xYes, xNo := b.sides(x)
		yYes, yNo := b.sides(y)
		xSome, ySome := b.or(xYes, xNo), b.or(yYes, yNo)
		other = b.and(xSome, ySome)
		if fits {
			other = b.or(b.and(x.other, ySome), b.and(y.other, xSome))
		}
		if op == gac.OpAnd {
			ways[0] = []Node{other}
			other = b.and(other, b.and(xYes, yYes))
		}
	}
	for _, i := range x.cases {
		for _, j := range y.cases {
			if !fits {
				break
			}
			n := arithmetic(op, i.number, j.number)
			ways[n] = append(ways[n], b.and(i.needs, j.needs))
		}
	}
	if bytecode.MaxResult(op) == 1 {
		ways[0] = append(ways[0], other)
		ways[1] = append(ways[1], other)
		other = never
	}
	return b.collect(ways, other)
}

// read returns the value of a variable.
func (b *builder) read(v Variable) *value {
	if b.SumsWeight(v) {
		return anything
	}
	if b.scratch[v] {
		return b.truth(b.unlikely, always)
	}
	return b.remember(operation{op: gac.OpCtr, detail: int32(v)}, func() *value {
		result := &value{}
		for i, fact := range b.factsOf(v) {
			switch {
			case !v.isPlace():
				result.cases = append(result.cases, outcome{uint16(i), fact})
			case i == 0:
				result.other = fact
			default:
				result.cases = append(result.cases, outcome{b.places[i], fact})
			}
		}
		return result
	})
}

// choose unites the values that each possible operand leads to.
func (b *builder) choose(key operation, limit int, pick func(n uint8) *value) *value {
	if key.a.constant() && int(key.a.cases[0].number) < limit {
		return pick(uint8(key.a.cases[0].number))
	}
	return b.remember(key, func() *value {
		ways, other := map[uint16][]Node{}, never
		b.each(key.a, limit, func(n uint8, needs Node) {
			picked := pick(n)
			for _, c := range picked.cases {
				ways[c.number] = append(ways[c.number], b.and(needs, c.needs))
			}
			other = b.or(other, b.and(needs, picked.other))
		})
		return b.collect(ways, other)
	})
}

func (b *builder) slot(s setting, slot int) *value {
	if s[slot] != wild {
		return b.number(uint16(s[slot]))
	}
	return b.anyIn[slot]
}

// lacksWord reports whether one value is a word that can be anything, and the other a number for which there is no word.
func (b *builder) lacksWord(word, number *value) bool {
	slot := slices.Index(b.anyIn[:wordSlots], word)
	return slot >= 0 && number.constant() && !slices.Contains(b.words[slot], int32(number.cases[0].number))
}

// yield returns the result of an opcode that has one.
func (b *builder) yield(op gac.Op, x, y *value, s setting) *value {
	if slot, ok := slotRead(op); ok {
		return b.slot(s, slot)
	}
	if slot, ok := slotTested(op); ok {
		return b.calculate(gac.OpEqual, x, b.slot(s, slot))
	}
	switch op {
	case gac.OpNoun:
		return b.calculate(gac.OpOr, b.calculate(gac.OpEqual, x, b.slot(s, slotNoun1)), b.calculate(gac.OpEqual, x, b.slot(s, slotNoun2)))
	case gac.OpNot:
		return b.negate(x)
	case gac.OpWith:
		return b.number(gac.Carried)
	case gac.OpIsSet:
		return b.choose(operation{op: op, a: x}, gac.MarkerCount, func(n uint8) *value { return b.read(Marker(n)) })
	case gac.OpIsReset:
		return b.negate(b.yield(gac.OpIsSet, x, y, s))
	case gac.OpCtr:
		return b.choose(operation{op: op, a: x}, gac.CounterCount, b.counter)
	case gac.OpIsEqu:
		return b.calculate(gac.OpEqual, b.yield(gac.OpCtr, y, nil, s), b.calculate(gac.OpAnd, x, b.number(0xFF)))
	case gac.OpIn:
		return b.calculate(gac.OpEqual, b.location(y), x)
	case gac.OpHere:
		return b.here(x, s)
	case gac.OpCarr:
		return b.carried(x)
	case gac.OpAvai:
		return b.calculate(gac.OpOr, b.carried(x), b.here(x, s))
	case gac.OpTurn:
		return b.turn()
	case gac.OpRand:
		return b.random(x)
	case gac.OpConn, gac.OpWeig:
		return b.lookUp(op, x, s[slotRoom])
	}
	return b.calculate(op, x, y)
}

// counter returns the value of a counter. One that sums weights can be anything, as the engine's own total can.
func (b *builder) counter(n uint8) *value {
	if b.sumsWeight[n] {
		return anything
	}
	return b.read(Counter(n))
}

func (b *builder) location(object *value) *value {
	return b.choose(operation{op: gac.OpIn, a: object}, gac.ObjectCount, func(n uint8) *value { return b.read(Object(n)) })
}

func (b *builder) carried(object *value) *value {
	return b.remember(operation{op: gac.OpCarr, a: object}, func() *value {
		place := b.location(object)
		return b.truth(b.and(b.where(place, gac.IsCarried), b.keeping(object)), b.where(place, func(n uint16) bool { return !gac.IsCarried(n) }))
	})
}

func (b *builder) here(object *value, s setting) *value {
	room := s[slotRoom]
	if room == wild {
		return b.calculate(gac.OpEqual, b.location(object), anything)
	}
	return b.remember(operation{op: gac.OpHere, a: object, detail: room}, func() *value {
		return b.equals(b.location(object), uint16(room))
	})
}

func (b *builder) equals(v *value, number uint16) *value {
	return b.truth(b.where(v, func(n uint16) bool { return n == number }), b.differs(v, number))
}

// differs returns what it takes for a value to be other than a number. All numbers share one tree of ranges, since
// a list for each would grow with the square of how many there are.
func (b *builder) differs(v *value, number uint16) Node {
	result := v.other
	for low, high := 0, len(v.cases); low < high; {
		if high-low == 1 {
			if v.cases[low].number != number {
				result = b.or(result, v.cases[low].needs)
			}
			break
		}
		if middle := (low + high) / 2; number < v.cases[middle].number {
			result = b.or(result, b.span(v, middle, high))
			high = middle
		} else {
			result = b.or(result, b.span(v, low, middle))
			low = middle
		}
	}
	return result
}

func (b *builder) span(v *value, low, high int) Node {
	if high-low == 1 {
		return v.cases[low].needs
	}
	return b.remember(operation{op: gac.OpList, a: v, detail: int32(low<<16 | high)}, func() *value {
		middle := (low + high) / 2
		return &value{other: b.or(b.span(v, low, middle), b.span(v, middle, high))}
	}).other
}

// turn is exact for the first 256 turns.
func (b *builder) turn() *value {
	return b.remember(operation{op: gac.OpTurn}, func() *value {
		late, early := b.sides(b.read(TurnsHigh))
		ways := map[uint16][]Node{}
		for _, c := range b.read(TurnsLow).cases {
			ways[c.number] = []Node{b.and(c.needs, early)}
		}
		return b.collect(ways, late)
	})
}

func (b *builder) random(limit *value) *value {
	return b.remember(operation{op: gac.OpRand, a: limit}, func() *value {
		luck, top := b.fact(Luck, 0), uint16(0xFF)
		if limit.constant() {
			top = limit.cases[0].number
		} else {
			luck = b.and(luck, b.or(b.sides(limit)))
		}
		ways := map[uint16][]Node{}
		for n := range bytecode.MaxRandom(top) + 1 {
			ways[n] = []Node{luck}
		}
		return b.collect(ways, never)
	})
}

// lookUp is CONN or WEIG, which read the tables.
func (b *builder) lookUp(op gac.Op, operand *value, room int32) *value {
	if op == gac.OpWeig {
		return b.choose(operation{op: op, a: operand}, gac.ObjectCount, func(n uint8) *value {
			if object := b.db.Object(int(n)); object != nil {
				return b.number(uint16(object.Weight))
			}
			return b.number(0)
		})
	}
	record := b.rooms[uint16(room)]
	if room == wild || record == nil {
		return anything
	}
	return b.choose(operation{op: op, a: operand, detail: room}, 256, func(verb uint8) *value {
		to, _ := exitBy(record, int32(verb))
		return b.number(to)
	})
}
