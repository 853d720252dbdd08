package gamepanel

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// turnCounter is the first of the two counters that hold the turn count.
const turnCounter = 126

// StatePage shows the game in progress, with what the last turn changed marked. A click edits a value.
func (g *Panel) StatePage() tabpage.Page {
	p := tabpage.Page{Field: &tabpage.Field{Hint: "Click a value, or type: object 1 carried", Submit: g.EditState}}
	if !g.playing() {
		p.Add(tabpage.Note, "No game is in progress.")
		return p
	}
	s := stateRows{g, g.observer.State(), g.stateBefore()}
	p.Tools = chooser(&g.listing, "Now", "Objects", "Markers", "Counters")
	p.Rows = []func() []tabpage.Row{s.overview, s.objects, s.markers, s.counters}[g.listing]()
	return p
}

// chooser returns a button for each value of a choice.
func chooser(choice *int, labels ...string) []tabpage.Button {
	buttons := make([]tabpage.Button, len(labels))
	for i, label := range labels {
		buttons[i] = tabpage.Button{Label: label, On: *choice == i, Do: func() { *choice = i }}
	}
	return buttons
}

// stateBefore returns the state before the turn that has just ended, or is under way.
func (g *Panel) stateBefore() gac.State {
	turn := g.story
	if turn != nil && g.observer.Waiting() != "" && turn.previous != nil && turn.previous.record != nil {
		turn = turn.previous
	}
	if turn == nil || turn.record == nil {
		return g.observer.State()
	}
	return turn.record.State
}

type stateRows struct {
	*Panel
	now, before gac.State
}

func (s stateRows) overview() []tabpage.Row {
	room := int(s.now.Room())
	rows := []tabpage.Row{
		{Style: tabpage.Heading, Text: "Room"},
		{Style: tabpage.Item, Label: strconv.Itoa(room), Text: s.roomName(room), Marked: s.now.Room() != s.before.Room(), Fill: "room "},
	}
	section := func(title, value, none string, items []tabpage.Row) {
		rows = append(append(rows, tabpage.Row{Style: tabpage.Heading, Text: title, Value: value}), items...)
		if len(items) == 0 {
			rows = append(rows, tabpage.Row{Style: tabpage.Note, Text: none})
		}
	}
	var carried, here, changed []tabpage.Row
	for _, o := range s.game.DB.Objects {
		switch row := s.object(o); {
		case s.now.Carrying(o.Number):
			carried = append(carried, row)
		case int(s.now.Location(o.Number)) == room:
			here = append(here, row)
		case row.Marked:
			changed = append(changed, row)
		}
	}
	for kind, all := range [][]tabpage.Row{s.markers(), s.counters()} {
		for _, row := range all {
			if row.Marked {
				row.Text = [...]string{"marker ", "counter "}[kind] + row.Text
				changed = append(changed, row)
			}
		}
	}
	section("Carried", fmt.Sprintf("weight %d of %d", s.now.Weight(), s.now.Strength()), "Nothing", carried)
	section("Here", "", "Nothing", here)
	section("Also changed last turn", fmt.Sprintf("turn %d", s.now.Turns()), "Nothing", changed)
	return rows
}

func (g *Panel) roomName(n int) string {
	room := g.game.DB.Room(n)
	if room == nil {
		return "(no such room)"
	}
	return cmp.Or(g.game.Names.Name(gac.RefRoom, n), g.text(room.Text))
}

func (g *Panel) place(location uint16) string {
	switch {
	case location == gac.Nowhere:
		return "nowhere"
	case gac.IsCarried(location):
		return "carried"
	}
	return cmp.Or(g.game.Names.Name(gac.RefRoom, int(location)), fmt.Sprintf("room %d", location))
}

// item is the row for one value, which shows what it was if that differs.
func item(n int, text, now, before string) tabpage.Row {
	row := tabpage.Row{Style: tabpage.Item, Label: strconv.Itoa(n), Text: text, Value: now, Marked: now != before}
	if row.Marked {
		row.Value = before + " → " + now
	}
	return row
}

func (s stateRows) object(o gac.Object) tabpage.Row {
	row := item(int(o.Number), strings.TrimSpace(s.text(o.Text)), s.place(s.now.Location(o.Number)), s.place(s.before.Location(o.Number)))
	row.Fill = fmt.Sprintf("object %d ", o.Number)
	return row
}

func (s stateRows) objects() (rows []tabpage.Row) {
	for _, o := range s.game.DB.Objects {
		rows = append(rows, s.object(o))
	}
	return rows
}

func (s stateRows) markers() (rows []tabpage.Row) {
	words := map[bool]string{true: "on", false: "off"}
	used := s.used(gac.RefMarker)
	for n := range gac.MarkerCount {
		now, before := s.now.Marker(uint8(n)), s.before.Marker(uint8(n))
		if name := s.nameOf(gac.RefMarker, n); now || before || used[n] != "" || name != "" {
			row := item(n, cmp.Or(name, used[n]), words[now], words[before])
			row.Do = func() { s.host.Report(s.EditState(fmt.Sprintf("marker %d %s", n, words[!now]))) }
			rows = append(rows, row)
		}
	}
	return rows
}

func (s stateRows) counters() (rows []tabpage.Row) {
	used := s.used(gac.RefCounter)
	for n := range turnCounter {
		now, before := int(s.now.Counter(uint8(n))), int(s.before.Counter(uint8(n)))
		if name := s.nameOf(gac.RefCounter, n); now != 0 || before != 0 || used[n] != "" || name != "" {
			row := item(n, cmp.Or(name, used[n]), strconv.Itoa(now), strconv.Itoa(before))
			row.Fill = fmt.Sprintf("counter %d ", n)
			rows = append(rows, row)
		}
	}
	return rows
}

// nameOf returns the name of a marker or counter, or what the engine uses it for.
func (g *Panel) nameOf(ref gac.Ref, n int) string {
	system := []string{"score"}
	if ref == gac.RefMarker {
		system = []string{"room described", "place is lit", "has a light", "no final score"}
	}
	if name := g.game.Names.Name(ref, n); name != "" || n >= len(system) {
		return name
	}
	return system[n]
}

// used says, for each marker or counter that the conditions mention, which does so first.
func (g *Panel) used(ref gac.Ref) map[int]string {
	used := map[int]string{}
	for _, c := range g.game.DB.AllConditions() {
		for _, m := range bytecode.Mentions(c.Code) {
			if m.Ref == ref && used[m.Number] == "" {
				used[m.Number] = "in " + c.ID.String()
			}
		}
	}
	return used
}

var errEditForm = errors.New("write room ROOM, object OBJECT PLACE, marker MARKER on or off, counter COUNTER VALUE, or strength VALUE")

// EditState changes one value of the game in progress, as in "object lamp carried".
func (g *Panel) EditState(line string) error {
	if !g.playing() {
		return errors.New("no game is in progress")
	}
	edit, err := g.parseEdit(strings.Fields(strings.ToLower(strings.ReplaceAll(line, "=", " "))))
	if err != nil {
		return err
	}
	g.finishTurn()
	if err := g.observer.EditState(edit); err != nil {
		return err
	}
	g.look()
	g.roomLeft = g.state.Room()
	g.host.Edited()
	return nil
}

func (g *Panel) parseEdit(words []string) (func(*gac.State), error) {
	if len(words) == 4 && words[0] == "object" && words[2] == "room" {
		words = []string{words[0], words[1], words[3]}
	}
	switch {
	case len(words) == 2 && words[0] == "room":
		room, err := g.existingRoom(words[1])
		return func(s *gac.State) { s.SetRoom(room) }, err
	case len(words) == 2 && words[0] == "strength":
		value, err := plaintext.Number(words[1], 0, 0xff)
		return func(s *gac.State) { s.SetStrength(uint8(value)) }, err
	case len(words) != 3:
	case words[0] == "object":
		return g.parseMove(words[1], words[2])
	case words[0] == "counter":
		n, err := g.game.Resolve(gac.RefCounter, words[1])
		value, valueErr := plaintext.Number(words[2], 0, 0xff)
		return func(s *gac.State) { s.SetCounter(uint8(n), uint8(value)) }, cmp.Or(err, valueErr)
	case words[0] == "marker":
		n, err := g.game.Resolve(gac.RefMarker, words[1])
		if set, ok := map[string]bool{"on": true, "set": true, "1": true, "off": false, "reset": false, "0": false}[words[2]]; ok {
			return func(s *gac.State) { s.SetMarker(uint8(n), set) }, err
		}
	}
	return nil, errEditForm
}

func (g *Panel) existingRoom(word string) (uint16, error) {
	n, err := g.game.Resolve(gac.RefRoom, word)
	if err == nil && g.game.DB.Room(n) == nil {
		err = fmt.Errorf("there is no room %s", word)
	}
	return uint16(n), err
}

// parseMove moves an object, and keeps the engine's running total of weight right.
func (g *Panel) parseMove(name, place string) (func(*gac.State), error) {
	n, err := g.game.Resolve(gac.RefObject, name)
	if err != nil {
		return nil, err
	}
	object := g.game.DB.Object(n)
	if object == nil {
		return nil, fmt.Errorf("there is no object %s", name)
	}
	location, known := map[string]uint16{"carried": gac.Carried, "nowhere": gac.Nowhere, "0": gac.Nowhere, "here": g.state.Room()}[place]
	if !known {
		location, err = g.existingRoom(place)
	}
	return func(s *gac.State) {
		if s.Carrying(object.Number) {
			s.SetWeight(s.Weight() - min(object.Weight, s.Weight()))
		}
		if s.SetLocation(object.Number, location); location == gac.Carried {
			s.SetWeight(s.Weight() + object.Weight)
		}
	}, err
}
