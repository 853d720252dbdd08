package solve

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// quest writes a full-size game: zones of rooms with a puzzle between each and the next, some with no way back.
// Things are needed far from where they lie, little can be carried, hunger kills, and treasure must be brought to the end.
type quest struct {
	*rand.Rand
	text, low, high strings.Builder
	objects, marks  int
	burden          []int // how many things must be carried into each zone
	oneWay          []bool
}

const (
	zoneSide     = 3
	zoneRooms    = zoneSide * zoneSide
	questCarries = 4 // things
)

func questSource(seed uint64, zones int) string {
	q := &quest{Rand: rand.New(rand.NewPCG(seed, 3)), burden: make([]int, zones+1), oneWay: make([]bool, zones+1)}
	fmt.Fprintf(&q.text, "start 1\nverb USE\nverb KILL\nverb EAT\nverb PUSH\nverb PULL\nverb BUY\nverb DIG\nverb GIVE\nverb MAKE\n")
	for zone := range zones {
		q.oneWay[zone] = zone > 0 && q.IntN(3) == 0
		q.zone(zone)
	}
	for zone := 1; zone < zones; zone++ {
		q.gate(zone)
	}
	last := zones * zoneRooms
	tests := "AT " + fmt.Sprint(last)
	for range 4 {
		tests += fmt.Sprintf(" AND ( %d IN %d )", last, q.needed(zones-1))
	}
	for zone := range zones {
		food := q.object(q.roomIn(zone), 10)
		q.object(q.roomIn(zone), 10) // of no use
		fmt.Fprintf(&q.low, "IF ( VERB EAT AND NOUN %d AND AVAI %[1]d AND NOT CARR %[1]d ) %[1]d TO 0 0 CSET 1 OKAY END\n", food)
	}
	return fmt.Sprintf(`%s
high
IF ( RES? 4 ) SET 4 STRE %d 30 CSET 2 END
INCR 1 IF ( CTR 1 > 200 ) MESS "You die of hunger." EXIT END
IF ( %s ) MESS "Well done." EXIT END
%s
low
%s`, &q.text, 10*questCarries+1, tests, &q.high, &q.low)
}

func (q *quest) roomIn(zone int) int { return zone*zoneRooms + 1 + q.IntN(zoneRooms) }

func (q *quest) zone(zone int) {
	for i := range zoneRooms {
		n := zone*zoneRooms + 1 + i
		fmt.Fprintf(&q.text, "room %d \"Place %[1]d.\"\n", n)
		for _, exit := range []struct {
			open bool
			verb string
			step int
		}{{i%zoneSide > 0, "W", -1}, {i%zoneSide < zoneSide-1, "E", 1}, {i >= zoneSide, "N", -zoneSide}, {i < zoneRooms-zoneSide, "S", zoneSide}} {
			if exit.open {
				fmt.Fprintf(&q.text, "  exit %s %d\n", exit.verb, n+exit.step)
			}
		}
	}
}

func (q *quest) object(room, weight int) int {
	q.objects++
	fmt.Fprintf(&q.text, "object %d \"thing %[1]d\" room %d weight %d\nnoun %[1]d T%[1]dX\nmessage %[1]d \"Plain.\"\n", q.objects, room, weight)
	return q.objects
}

// source picks a zone from which something can be brought to another.
func (q *quest) source(zone int) int {
	from := zone
	for from > 0 && q.IntN(8) != 0 && (!q.oneWay[from] || q.burden[from] < questCarries) {
		q.burden[from]++
		from--
	}
	return from
}

// needed makes an object for use in a zone. It may be buried, and it may be possible to waste it.
func (q *quest) needed(zone int) int {
	from := q.source(zone)
	room := q.roomIn(from)
	if q.IntN(3) == 0 {
		o := q.object(0, 10)
		fmt.Fprintf(&q.text, "local %d\nIF ( VERB DIG AND RES? %d ) SET %[2]d %d TO ROOM OKAY END\n", room, q.marker(), o)
		return o
	}
	o := q.object(room, 10)
	if q.IntN(2) == 0 {
		fmt.Fprintf(&q.text, "local %d\nIF ( VERB BUY AND CARR %d ) DROP %[2]d %[2]d TO 0 %d TO ROOM INCR 0 OKAY END\n", q.roomIn(from), o, q.object(0, 10))
	}
	return o
}

func (q *quest) marker() int {
	q.marks++
	return 10 + q.marks
}

// gate joins a zone to the one before, by DOWN.
func (q *quest) gate(zone int) {
	from, to, open, counter := q.roomIn(zone-1), q.roomIn(zone), q.marker(), 10+zone
	rules := &q.text
	var rule string
	switch q.IntN(6) {
	case 0:
		rule = fmt.Sprintf("IF ( VERB USE AND NOUN %d AND CARR %[1]d ) SET %d OKAY END", q.needed(zone-1), open)
	case 1:
		made := q.object(0, 10)
		fmt.Fprintf(&q.low, "IF ( VERB MAKE AND NOUN %d AND CARR %d AND CARR %d ) DROP %[2]d DROP %[3]d %[2]d TO 0 %[3]d TO 0 %[1]d TO ROOM OKAY END\n", made, q.needed(zone-1), q.needed(zone-1))
		rule = fmt.Sprintf("IF ( VERB USE AND CARR %d ) SET %d OKAY END", made, open)
	case 2: // a fight
		rule = fmt.Sprintf(`IF ( VERB KILL AND RES? %d AND CARR %d ) CTR %d + RAND 5 CSET %[3]d CTR 2 - RAND 3 CSET 2 END
IF ( CTR 2 > 100 ) MESS "You die." EXIT END
IF ( CTR %[3]d > 15 AND RES? %[1]d ) SET %[1]d 30 CSET 2 OKAY END`, open, q.needed(zone-1), counter)
	case 3: // a combination
		rule = fmt.Sprintf(`IF ( VERB PUSH ) CTR %d + CTR %[1]d CSET %[1]d OKAY END
IF ( VERB PULL ) INCR %[1]d OKAY END
IF ( VERB USE AND ( %d EQU? %[1]d ) ) SET %[3]d OKAY END
IF ( VERB USE ) 0 CSET %[1]d OKAY END`, counter, 9+q.IntN(30), open)
	case 4: // a keeper who comes and goes
		keeper := q.object(0, 200)
		fmt.Fprintf(&q.high, "INCR %d IF ( 17 EQU? %[1]d ) 0 CSET %[1]d %d TO 0 END\nIF ( 15 EQU? %[1]d ) %[2]d TO %d END\n", counter, keeper, from)
		rule = fmt.Sprintf("IF ( VERB GIVE AND HERE %d AND CARR %d ) DROP %[2]d %[2]d TO 0 SET %d OKAY END", keeper, q.needed(zone-1), open)
	default: // a door that closes again
		fmt.Fprintf(rules, "local %d\nIF ( VERB PULL ) 7 CSET %d SET %d OKAY END\n", q.roomIn(zone-1), counter, open)
		fmt.Fprintf(&q.high, "IF ( SET? %d ) DECR %d IF ( 0 EQU? %[2]d ) RESE %[1]d END\n", open, counter)
	}
	fmt.Fprintf(rules, "local %d\n%s\nIF ( VERB DOWN AND SET? %d ) GOTO %d WAIT END\n", from, rule, open, to)
	if !q.oneWay[zone] {
		fmt.Fprintf(rules, "local %d\nIF ( VERB UP ) GOTO %d WAIT END\n", to, from)
	}
}
