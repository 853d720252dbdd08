package gamepanel

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// StatePage shows the game in progress, with what the last turn changed marked. A click edits a value.
func (g *Panel) StatePage() tabpage.Page {
	p := tabpage.Page{Field: &tabpage.Field{Hint: "Click a value, or type: object 1 carried", Submit: g.EditState}}
	if !g.Playing() {
		p.Add(tabpage.Note, "No game is in progress.")
		return p
	}
	s := stateRows{g, g.Engine().State(), g.StateBefore()}
	p.Tools = choiceButtons(&g.listing, "Now", "Objects", "Markers", "Counters")
	listings := []func() []tabpage.Row{s.overview, s.objects, s.markers, s.counters}
	p.Rows = listings[g.listing]()
	return p
}

// choiceButtons returns a button for each value of a choice.
func choiceButtons(choice *int, labels ...string) []tabpage.Button {
	buttons := make([]tabpage.Button, len(labels))
	for i, label := range labels {
		buttons[i] = tabpage.Button{Label: label, On: *choice == i, Do: func() { *choice = i }}
	}
	return buttons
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
	section := func(title, value string, items []tabpage.Row) {
		rows = append(rows, tabpage.Row{Style: tabpage.Heading, Text: title, Value: value})
		rows = append(rows, items...)
		if len(items) == 0 {
			rows = append(rows, tabpage.Row{Style: tabpage.Note, Text: "Nothing"})
		}
	}
	var carried, here, changed []tabpage.Row
	for _, o := range s.Game().DB.Objects {
		switch row := s.object(o); {
		case s.now.Carrying(o.Number):
			carried = append(carried, row)
		case int(s.now.Location(o.Number)) == room:
			here = append(here, row)
		case row.Marked:
			changed = append(changed, row)
		}
	}
	changed = append(changed, markedRows("marker ", s.markers())...)
	changed = append(changed, markedRows("counter ", s.counters())...)
	section("Carried", fmt.Sprintf("weight %d of %d", s.now.Weight(), s.now.Strength()), carried)
	section("Here", "", here)
	section("Also changed last turn", fmt.Sprintf("turn %d", s.now.Turns()), changed)
	return rows
}

// markedRows picks out the rows that are marked, and puts a prefix before the text of each.
func markedRows(prefix string, rows []tabpage.Row) (marked []tabpage.Row) {
	for _, row := range rows {
		if row.Marked {
			row.Text = prefix + row.Text
			marked = append(marked, row)
		}
	}
	return marked
}

func (g *Panel) roomName(n int) string {
	room := g.Game().DB.Room(n)
	if room == nil {
		return "(no such room)"
	}
	return cmp.Or(g.Game().Names.Name(gac.RefRoom, n), g.text(room.Text))
}

func (g *Panel) place(location uint16) string {
	switch {
	case location == gac.Nowhere:
		return "nowhere"
	case gac.IsCarried(location):
		return "carried"
	}
	return cmp.Or(g.Game().Names.Name(gac.RefRoom, int(location)), fmt.Sprintf("room %d", location))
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
	now := s.place(s.now.Location(o.Number))
	before := s.place(s.before.Location(o.Number))
	row := item(int(o.Number), strings.TrimSpace(s.text(o.Text)), now, before)
	row.Fill = fmt.Sprintf("object %d ", o.Number)
	return row
}

func (s stateRows) objects() (rows []tabpage.Row) {
	for _, o := range s.Game().DB.Objects {
		rows = append(rows, s.object(o))
	}
	return rows
}

func (s stateRows) markers() (rows []tabpage.Row) {
	words := map[bool]string{true: "on", false: "off"}
	used := s.used(gac.RefMarker)
	for n := range gac.MarkerCount {
		now, before := s.now.Marker(uint8(n)), s.before.Marker(uint8(n))
		if name := s.Game().Describe(gac.RefMarker, n); now || before || used[n] != "" || name != "" {
			row := item(n, cmp.Or(name, used[n]), words[now], words[before])
			row.Do = func() { s.host.Report(s.EditState(fmt.Sprintf("marker %d %s", n, words[!now]))) }
			rows = append(rows, row)
		}
	}
	return rows
}

func (s stateRows) counters() (rows []tabpage.Row) {
	used := s.used(gac.RefCounter)
	for n := range gac.CounterTurnsLow {
		now, before := int(s.now.Counter(uint8(n))), int(s.before.Counter(uint8(n)))
		if name := s.Game().Describe(gac.RefCounter, n); now != 0 || before != 0 || used[n] != "" || name != "" {
			row := item(n, cmp.Or(name, used[n]), strconv.Itoa(now), strconv.Itoa(before))
			row.Fill = fmt.Sprintf("counter %d ", n)
			rows = append(rows, row)
		}
	}
	return rows
}

// used says, for each marker or counter that the conditions mention, which does so first.
func (g *Panel) used(ref gac.Ref) map[int]string {
	used := map[int]string{}
	for _, c := range g.Game().DB.AllConditions() {
		for _, m := range bytecode.Mentions(c.Code) {
			if m.Ref == ref && used[m.Number] == "" {
				used[m.Number] = "in " + c.ID.String()
			}
		}
	}
	return used
}

// EditState changes one value of the game in progress, as in "object lamp carried".
func (g *Panel) EditState(line string) error { return g.edited(g.Edit(line)) }
