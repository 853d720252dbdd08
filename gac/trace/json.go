package trace

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zxgac/zxgac/gac"
)

// ownCounters is how many counters are the game's: the last two hold the turn count.
const ownCounters = gac.CounterCount - 2

// line is a Record as a trace file spells it.
type line struct {
	Input    *string     `json:"input"`
	Text     codes       `json:"text"`
	End      End         `json:"end"`
	Reason   Reason      `json:"reason,omitempty"`
	Cause    *condition  `json:"cause,omitempty"`
	Room     uint16      `json:"room"`
	Turns    uint16      `json:"turns"`
	Markers  []small     `json:"markers"`
	Counters table       `json:"counters"`
	Objects  table       `json:"objects"`
	Weight   uint8       `json:"weight"`
	Seed     uint16      `json:"seed"`
	Fired    []condition `json:"fired"`
	Messages []small     `json:"messages,omitempty"`
	Rooms    []uint16    `json:"rooms,omitempty"`
	Picture  uint16      `json:"picture,omitempty"`
	Holds    []Hold      `json:"holds,omitempty"`
	Loaded   []byte      `json:"loaded,omitempty"`
	Steps    []string    `json:"steps,omitempty"`
}

// codes is text in Spectrum codes. JSON holds each as the character with its number, which keeps those from 80 up.
type codes string

func (c codes) MarshalText() (text []byte, err error) {
	for _, code := range []byte(c) {
		text = utf8.AppendRune(text, rune(code))
	}
	return text, nil
}

func (c *codes) UnmarshalText(text []byte) error {
	var decoded []byte
	for _, r := range string(text) {
		if r <= 0xFF {
			decoded = append(decoded, byte(r))
		} else {
			decoded = utf8.AppendRune(decoded, r)
		}
	}
	*c = codes(decoded)
	return nil
}

// small is a byte that JSON lists as a number, where a []uint8 would become base64.
type small uint8

func (s small) MarshalJSON() ([]byte, error) { return strconv.AppendUint(nil, uint64(s), 10), nil }

// table holds non-zero values, and writes them in numerical order.
type table map[uint8]uint16

func (t table) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for n := range 256 {
		if value, ok := t[uint8(n)]; ok {
			if len(out) > 1 {
				out = append(out, ',')
			}
			out = fmt.Appendf(out, `"%d":%d`, n, value)
		}
	}
	return append(out, '}'), nil
}

type condition gac.ConditionID

func (c condition) MarshalText() ([]byte, error) { return []byte(gac.ConditionID(c).String()), nil }

func (c *condition) UnmarshalText(text []byte) error {
	id, err := ParseCondition(string(text))
	*c = condition(id)
	return err
}

// ParseCondition is the inverse of gac.ConditionID.String. It ignores case and extra spaces.
func ParseCondition(text string) (gac.ConditionID, error) {
	number := func(word string) int {
		n, err := strconv.ParseUint(word, 10, 16)
		if err != nil {
			return 0
		}
		return int(n)
	}
	var id gac.ConditionID
	switch w := strings.Fields(strings.ToLower(text)); {
	case len(w) == 2 && w[0] == "high":
		id = gac.ConditionID{Table: gac.TableHigh, Index: number(w[1])}
	case len(w) == 2 && w[0] == "low":
		id = gac.ConditionID{Table: gac.TableLow, Index: number(w[1])}
	case len(w) == 4 && w[0] == "room" && w[2] == "condition" && number(w[1]) != 0:
		id = gac.ConditionID{Table: gac.TableLocal, Room: uint16(number(w[1])), Index: number(w[3])}
	}
	if id.Index == 0 {
		return gac.ConditionID{}, fmt.Errorf(`%.40q is not a condition such as "high 2", "low 14" or "room 5 condition 1"`, text)
	}
	return id, nil
}

// String gives a step as a trace file does: the condition, the offset, the instruction and the stack.
func (s Step) String() string {
	name := s.Op.String()
	if s.Op == gac.OpPush {
		name = strconv.Itoa(int(s.Value))
	}
	return fmt.Sprintf("%v +%d: %s %v", s.Condition, s.Offset, name, s.Stack)
}

func convert[To, From ~uint8](from []From) []To {
	var to []To
	for _, v := range from {
		to = append(to, To(v))
	}
	return to
}

func newLine(r *Record) line {
	s := &r.State
	l := line{
		Input: &r.Input, Text: codes(r.Text), End: r.End, Reason: r.Reason,
		Room: s.Room(), Turns: s.Turns(), Weight: s.Weight(), Seed: s.Seed(),
		Markers: []small{}, Counters: table{}, Objects: table{}, Fired: []condition{},
		Messages: convert[small](r.Messages), Rooms: r.Rooms, Picture: r.Picture, Holds: r.Holds,
	}
	if r.Cause.Index != 0 {
		l.Cause = (*condition)(&r.Cause)
	}
	if r.Loaded != nil {
		l.Loaded = r.Loaded[:]
	}
	for _, id := range r.Fired {
		l.Fired = append(l.Fired, condition(id))
	}
	for i := range 256 {
		n := uint8(i)
		if s.Marker(n) {
			l.Markers = append(l.Markers, small(n))
		}
		if n < ownCounters && s.Counter(n) != 0 {
			l.Counters[n] = uint16(s.Counter(n))
		}
		if s.Location(n) != gac.Nowhere {
			l.Objects[n] = s.Location(n)
		}
	}
	return l
}

func (l *line) record() (Record, error) {
	r := Record{
		Text: string(l.Text), End: l.End, Reason: l.Reason,
		Messages: convert[uint8](l.Messages), Rooms: l.Rooms, Picture: l.Picture, Holds: l.Holds,
	}
	if !l.End.Valid() {
		return r, fmt.Errorf("end is %.20q, not prompt, key, name, over, error or hang", l.End)
	}
	if l.Input != nil {
		r.Input = *l.Input
	}
	if l.Cause != nil {
		r.Cause = gac.ConditionID(*l.Cause)
	}
	if l.Loaded != nil {
		if len(l.Loaded) != gac.StateSize {
			return r, fmt.Errorf("loaded has %d bytes, and a position has %d", len(l.Loaded), gac.StateSize)
		}
		r.Loaded = (*gac.State)(l.Loaded)
	}
	if l.Fired != nil {
		r.Fired = make([]gac.ConditionID, len(l.Fired))
	}
	for i, id := range l.Fired {
		r.Fired[i] = gac.ConditionID(id)
	}
	s := &r.State
	s.SetRoom(l.Room)
	s.SetTurns(l.Turns)
	s.SetWeight(l.Weight)
	s.SetSeed(l.Seed)
	for _, n := range l.Markers {
		s.SetMarker(uint8(n), true)
	}
	for n, value := range l.Counters {
		if n >= ownCounters || value > 0xFF {
			return r, fmt.Errorf("counter %d is %d: counters run from 0 to %d, and hold up to 255", n, value, ownCounters-1)
		}
		s.SetCounter(n, uint8(value))
	}
	for n, room := range l.Objects {
		s.SetLocation(n, room)
	}
	return r, nil
}
