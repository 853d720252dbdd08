package source

import (
	"bytes"
	"maps"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/expand"
)

// tableID names the high table, the low table or one room's conditions.
type tableID struct {
	table gac.Table
	room  uint16
}

func (id tableID) condition(index int) gac.ConditionID {
	return gac.ConditionID{Table: id.table, Room: id.room, Index: index}
}

// compiled is the bytecode of one condition, and where and how it was written.
type compiled struct {
	code    gac.Code
	pos     game.Pos
	wording game.Wording

	generated bool         // the compiler wrote it
	place     *expansion   // it has no code, and only holds the place of this
	rule      *expand.Rule // as it was before any expansion changed it
}

// tableEdit gathers the changes to one table, so that every number in a patch means what it did before the patch.
type tableEdit struct {
	tableID
	old       []gac.Code
	index     map[string]int // into old
	gone      []bool
	before    [][]compiled // what goes before each old condition, and last what goes after them all
	duplicate bool
	keepEmpty bool
}

func (c *compiler) table(id tableID, duplicate bool) *tableEdit {
	if t := c.tables[id]; t != nil && !duplicate {
		return t
	}
	t := &tableEdit{tableID: id, duplicate: duplicate}
	if !duplicate {
		t.old = c.game.DB.Code(id.table, id.room).Split()
		c.tables[id] = t
	}
	t.index = make(map[string]int, len(t.old))
	for i, code := range t.old {
		t.index[string(code)] = i
	}
	t.gone = make([]bool, len(t.old))
	t.before = make([][]compiled, len(t.old)+1)
	c.tableOrder = append(c.tableOrder, t)
	return t
}

func (t *tableEdit) clear() {
	for i := range t.gone {
		t.gone[i] = true
	}
	clear(t.before)
	t.keepEmpty = false
}

// add appends conditions, except those that the table had already, so that a patch can be applied twice.
func (t *tableEdit) add(conditions []compiled) {
	for _, condition := range conditions {
		if i, had := t.index[string(condition.code)]; !had || t.gone[i] {
			t.before[len(t.old)] = append(t.before[len(t.old)], condition)
		}
	}
}

// tableName reads "high", "low", or "room" and a room.
func (c *cursor) tableName() tableID {
	switch t := c.next(); {
	case t.Is("high"):
		return tableID{table: gac.TableHigh}
	case t.Is("room"), t.Is("local"):
		return tableID{gac.TableLocal, uint16(c.reference(gac.RefRoom, 1))}
	case !t.Is("low"):
		c.expected("high, low or room", t, "high", "low", "room")
	}
	return tableID{table: gac.TableLow}
}

func (c *compiler) section(s *statement) {
	args := &cursor{compiler: c, tokens: s.Head}
	if id := args.tableName(); args.finish() {
		table := c.table(id, s.Duplicate)
		table.add(c.conditions(s))
		table.keepEmpty = true
	} else if c.gameUnknown {
		c.conditions(s) // for their errors
	}
}

// conditionIndex reads the number of a condition, and returns it counting from 0. An insertion may go one past the end.
func (c *cursor) conditionIndex(t *tableEdit, inserting bool) int {
	if t.table == gac.TableLocal && !c.accept("condition") {
		c.expected("condition and its number", c.peek(), "condition")
	}
	index := c.number("a condition", 1, gac.MaxSize)
	highest := len(t.old)
	if inserting {
		highest++
	}
	if index > highest {
		c.editsOldConditions = c.editsOldConditions || !c.failed
		c.failUnlessInGame(c.last, "there is no %v: before this patch the table had %d conditions", t.condition(index), len(t.old))
	} else if !inserting && t.gone[index-1] {
		c.fail(c.last, "%v has already been deleted or replaced", t.condition(index))
	}
	return index - 1
}

// edit handles insert and replace.
func (c *compiler) edit(s *statement) {
	args := c.after(s.Head)
	inserting := s.Keyword == "insert"
	t := c.table(args.tableName(), false)
	i := args.conditionIndex(t, inserting)
	if s.Code == nil {
		args.expected("a condition", args.peek())
	}
	if !args.finish() {
		if c.gameUnknown {
			c.conditions(s) // for their errors
		}
		return
	}
	added := c.conditions(s)
	if !inserting && len(added) == 1 && bytes.Equal(added[0].code, t.old[i]) {
		added[0] = c.kept(t, i) // Nothing changes, so the author's words stay.
	}
	t.before[i] = append(t.before[i], added...)
	if !inserting {
		t.gone[i] = true
	}
}

func (c *compiler) removeConditions(args *cursor) {
	t := c.table(args.tableName(), false)
	if args.accept("conditions") {
		t.clear()
	} else if i := args.conditionIndex(t, false); !args.failed {
		t.gone[i] = true
	}
	args.finish()
}

func (c *compiler) finishTables() {
	db := c.game.DB
	wordings := make(map[gac.ConditionID]game.Wording, len(c.statements)/2)
	maps.Copy(wordings, c.game.Wordings)
	for _, t := range c.tableOrder {
		code := c.join(t, wordings)
		i := slices.IndexFunc(db.Local, func(l gac.Local) bool { return l.Room == t.room })
		switch {
		case t.table == gac.TableHigh:
			db.High = code
		case t.table == gac.TableLow:
			db.Low = code
		case t.room == 0: // The room was in error.
		case code == nil && !t.keepEmpty:
			drop(&db.Local, int(t.room), localNumber)
		case i < 0 || t.duplicate:
			db.Local = append(db.Local, gac.Local{Room: t.room, Code: code})
		default:
			db.Local[i].Code = code
		}
	}
	c.game.Wordings = wordings
}

// join makes a table's bytecode, and notes where and how each of its conditions was written.
func (c *compiler) join(t *tableEdit, wordings map[gac.ConditionID]game.Wording) gac.Code {
	var code gac.Code
	var all []compiled
	starts := map[int]int{} // into all, by offset
	open := false
	add := func(condition compiled) {
		// A table's last IF needs no END, but it must not swallow what is put after it.
		if open {
			code = code.Op(gac.OpEnd)
		}
		starts[len(code)] = len(all)
		all = append(all, condition)
		code = append(code, condition.code...)
		open = lacksEnd(condition.code)
	}
	for i, added := range t.before {
		each(added, add)
		if i < len(t.old) && !t.gone[i] {
			add(c.kept(t, i))
		}
	}
	if t.duplicate {
		return code
	}
	offset := 0
	var from compiled
	for i, part := range code.Split() {
		if n, ok := starts[offset]; ok {
			from = all[n]
		}
		offset += len(part)
		id := t.condition(i + 1)
		c.places.Conditions[id] = from.pos
		if from.generated || c.placesBefore != nil { // A patch may put the author's condition where a generated one was.
			c.places.Generated[id] = from.generated
		}
		delete(wordings, id)
		// BYTES can make several conditions of one, and spans would then not fit.
		if w := from.wording; w.Text != "" && (len(w.Spans) == 0 || bytes.HasPrefix(part, from.code)) {
			w.Code = part
			wordings[id] = w
		}
	}
	return code
}

// kept returns a condition that a patch leaves as it was.
func (c *compiler) kept(t *tableEdit, i int) compiled {
	old := compiled{code: t.old[i]}
	id := t.condition(i + 1)
	if w := c.game.Wordings[id]; bytes.Equal(w.Code, old.code) {
		old.wording = w
	}
	if c.placesBefore != nil {
		old.pos = c.placesBefore.Conditions[id]
		old.generated = c.placesBefore.Generated[id]
	}
	return old
}

func lacksEnd(code gac.Code) bool {
	open := false
	for in := range code.Instructions() {
		open = code[in.Offset] != byte(gac.OpEnd)
	}
	return open
}
