package gamepanel

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// RulesPage shows the conditions that fired last turn, or any table. A click puts a record in the patch line.
func (g *Panel) RulesPage() tabpage.Page {
	tables := []func() []tabpage.Row{
		g.firedRows,
		func() []tabpage.Row { return g.conditionRows(gac.TableHigh, 0) },
		func() []tabpage.Row { return g.roomRows(g.State().Room()) },
		func() []tabpage.Row { return g.conditionRows(gac.TableLow, 0) },
		g.allRoomRows, g.objectRows, g.messageRows, g.wordRows, g.pictureRows,
	}
	p := tabpage.Page{
		Tools: choiceButtons(&g.table, "Fired", "High", "Here", "Low", "Rooms", "Objects", "Messages", "Words", "Pictures"),
		Rows:  tables[g.table](), Field: g.patchField(),
	}
	if len(p.Rows) == 0 {
		p.Add(tabpage.Note, "Nothing.")
	}
	if damage := g.Damage(); damage != nil {
		p.Rows = slices.Insert(p.Rows, 0, tabpage.Row{Style: tabpage.Error, Text: damage.Error()})
	}
	return p
}

func (g *Panel) fired() []gac.ConditionID {
	turn := g.Live.Story()
	if turn == nil || turn.Record == nil {
		return nil
	}
	return turn.Record.Fired
}

func (g *Panel) firedRows() []tabpage.Row {
	turn := g.Live.Story()
	if turn == nil {
		return []tabpage.Row{{Style: tabpage.Note, Text: "The conditions that fire in each turn are listed here."}}
	}
	rows := []tabpage.Row{{Style: tabpage.Heading, Text: "Before the first command", Value: plaintext.Count(len(g.fired()), "condition")}}
	if turn.Input != "" {
		rows[0].Text = "After " + turn.Input
	}
	for _, id := range g.fired() {
		if c, ok := g.Game().DB.Condition(id); ok {
			rows = append(rows, g.conditionRow(c))
		}
	}
	if r := turn.Record; r != nil && r.Reason != "" {
		rows = append(rows, tabpage.Row{Style: tabpage.Error, Text: string(r.Reason)})
		if c, ok := g.Game().DB.Condition(r.Cause); ok {
			rows = append(rows, g.conditionRow(c))
		}
	}
	return rows
}

func (g *Panel) conditionRow(c gac.Condition) tabpage.Row {
	running := g.Game()
	// The author's line would not do as a patch: each text in it would become a second message.
	patch := fmt.Sprintf("replace %v %s", c.ID, running.Decompile(c.Code))
	return tabpage.Row{
		Style: tabpage.Code, Label: running.ConditionName(c.ID), Text: running.Quote(c).Text, Detail: running.Explain(c.Code), Fill: patch,
	}
}

func (g *Panel) conditionRows(table gac.Table, room uint16) (rows []tabpage.Row) {
	for _, c := range g.Game().DB.Conditions(table, room) {
		row := g.conditionRow(c)
		row.Marked = slices.Contains(g.fired(), c.ID)
		rows = append(rows, row)
	}
	return rows
}

// recordRow shows a text, with the patch that would put it back.
func (g *Panel) recordRow(ref gac.Ref, n int, text, patch string) tabpage.Row {
	return tabpage.Row{Style: tabpage.Text, Label: strconv.Itoa(n), Text: g.text(text), Detail: g.Game().Names.Name(ref, n), Fill: patch}
}

func details(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func (g *Panel) roomRows(n uint16) (rows []tabpage.Row) {
	if room := g.Game().DB.Room(int(n)); room != nil {
		row := g.recordRow(gac.RefRoom, int(n), room.Text, fmt.Sprintf("room %d text %s", n, g.Game().Charmap.Quote(room.Text)))
		var parts []string
		for _, exit := range room.Exits {
			verb := cmp.Or(g.Game().Word(gac.RefVerb, int(exit.Verb)), fmt.Sprintf("verb %d", exit.Verb))
			parts = append(parts, fmt.Sprintf("%s %d", verb, exit.Room))
		}
		if room.Picture != 0 {
			parts = append(parts, fmt.Sprintf("picture %d", room.Picture))
		}
		heading := tabpage.Row{Style: tabpage.Heading, Text: "Room " + row.Label, Value: row.Detail}
		row.Label = ""
		row.Detail = details(parts...)
		rows = append(rows, heading, row)
	}
	return append(rows, g.conditionRows(gac.TableLocal, n)...)
}

func (g *Panel) allRoomRows() (rows []tabpage.Row) {
	var numbers []uint16
	for _, room := range g.Game().DB.Rooms {
		numbers = append(numbers, room.Number)
	}
	for _, local := range g.Game().DB.Local {
		numbers = append(numbers, local.Room)
	}
	slices.Sort(numbers)
	for _, n := range slices.Compact(numbers) {
		rows = append(rows, g.roomRows(n)...)
	}
	return rows
}

func (g *Panel) objectRows() (rows []tabpage.Row) {
	for _, o := range sortedBy(g.Game().DB.Objects, func(o gac.Object) uint16 { return uint16(o.Number) }) {
		patch := fmt.Sprintf("object %d %s room %d weight %d", o.Number, g.Game().Charmap.Quote(o.Text), o.Room, o.Weight)
		row := g.recordRow(gac.RefObject, int(o.Number), o.Text, patch)
		row.Detail = details(row.Detail, "starts: "+g.place(o.Room), fmt.Sprintf("weight %d", o.Weight))
		rows = append(rows, row)
	}
	return rows
}

func (g *Panel) messageRows() (rows []tabpage.Row) {
	for _, m := range sortedBy(g.Game().DB.Messages, func(m gac.Message) uint16 { return uint16(m.Number) }) {
		rows = append(rows, g.recordRow(gac.RefMessage, int(m.Number), m.Text, fmt.Sprintf("message %d %s", m.Number, g.Game().Charmap.Quote(m.Text))))
	}
	return rows
}

func (g *Panel) wordRows() (rows []tabpage.Row) {
	for _, ref := range game.Vocabularies {
		kind, table := game.Kinds[ref].Noun, game.Kinds[ref].Table
		words := g.Game().DB.Vocabulary(table)
		rows = append(rows, tabpage.Row{Style: tabpage.Heading, Text: kind + "s", Value: plaintext.Count(len(words), "word")})
		for n := range 256 {
			if synonyms := g.text(strings.Join(g.Game().DB.Synonyms(table, n), " ")); synonyms != "" {
				rows = append(rows, tabpage.Row{Style: tabpage.Text, Label: strconv.Itoa(n), Text: synonyms, Fill: fmt.Sprintf("%s %d %s", kind, n, synonyms)})
			}
		}
	}
	return rows
}

func (g *Panel) pictureRows() (rows []tabpage.Row) {
	for _, p := range sortedBy(g.Game().DB.Pictures, func(p gac.Picture) uint16 { return p.Number }) {
		commands := make([]string, len(p.Commands))
		for i, command := range p.Commands {
			commands[i] = command.String()
		}
		rows = append(rows, tabpage.Row{
			Style: tabpage.Code, Label: details(fmt.Sprintf("picture %d", p.Number), g.Game().Names.Name(gac.RefPicture, int(p.Number))),
			Text: strings.Join(commands, "  "), Fill: fmt.Sprintf("picture %d\n%s", p.Number, strings.Join(commands, "\n")),
		})
	}
	return rows
}

func sortedBy[T any](records []T, number func(T) uint16) []T {
	return slices.SortedStableFunc(slices.Values(records), func(a, b T) int { return cmp.Compare(number(a), number(b)) })
}
