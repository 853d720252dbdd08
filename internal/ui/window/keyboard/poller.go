package keyboard

import (
	"slices"
	"time"
	"unicode"
)

// A key that types no character repeats at about the usual rate. The host repeats characters by itself.
const (
	repeatDelay    = 500 * time.Millisecond
	repeatInterval = 40 * time.Millisecond
)

// Tick is the host's keyboard as one poll finds it.
type Tick struct {
	Time time.Time
	// Down has the keys that are down, and Pressed those that went down since the last poll, in no order.
	Down, Pressed []Key
	// Characters were typed since the last poll, in this order.
	Characters []rune
	Modifiers  Modifiers
}

// Poller makes events for a host that can only be polled. The order of the keys within a tick is unknown, so it
// gives the likeliest: shifts, then characters, then keys such as Enter.
type Poller struct {
	down []Key
	// last is the latest press, which is the one that repeats.
	last       Event
	nextRepeat time.Time
}

// Events returns what has happened since the last tick.
func (p *Poller) Events(t Tick) []Event {
	events := p.releases(t)
	var printing, others []Key
	for _, key := range t.Pressed {
		switch {
		case shiftFor[key] != 0:
			events = append(events, p.press(t, key, 0))
		case key.Prints():
			printing = append(printing, key)
		default:
			others = append(others, key)
		}
	}

	repeating := slices.Contains(p.down, p.last.Key)
	for _, character := range t.Characters {
		if repeating && character == p.last.Character {
			events = append(events, p.repeat(t))
			continue
		}
		repeating = false
		var key Key
		key, printing = takeKeyFor(character, printing)
		events = append(events, p.press(t, key, character))
	}
	// A key that could print and did not is part of a shortcut.
	for _, key := range append(printing, others...) {
		events = append(events, p.press(t, key, 0))
	}

	if p.last.Character == 0 && slices.Contains(p.down, p.last.Key) && t.Time.After(p.nextRepeat) {
		events = append(events, p.repeat(t))
	}
	return events
}

// releases lets go of the keys that are up, and of those that have been up and are down again.
func (p *Poller) releases(t Tick) (events []Event) {
	var stillDown []Key
	for _, key := range p.down {
		if slices.Contains(t.Down, key) && !slices.Contains(t.Pressed, key) {
			stillDown = append(stillDown, key)
		} else {
			events = append(events, Event{Key: key, Action: Release, Modifiers: t.Modifiers})
		}
	}
	p.down = stillDown
	return events
}

func (p *Poller) press(t Tick, key Key, character rune) Event {
	if key != Unknown {
		p.down = append(p.down, key)
	}
	p.last = Event{Key: key, Action: Press, Modifiers: t.Modifiers, Character: character}
	p.nextRepeat = t.Time.Add(repeatDelay)
	return p.last
}

func (p *Poller) repeat(t Tick) Event {
	p.nextRepeat = t.Time.Add(repeatInterval)
	return Event{Key: p.last.Key, Action: Repeat, Modifiers: t.Modifiers, Character: p.last.Character}
}

// takeKeyFor picks the key that typed a character: the one that has it on a US keyboard, or else any.
func takeKeyFor(character rune, keys []Key) (key Key, rest []Key) {
	if len(keys) == 0 {
		return Unknown, nil
	}
	i := max(slices.Index(keys, Key(unicode.ToUpper(character))), 0)
	key = keys[i]
	return key, slices.Delete(keys, i, i+1)
}
