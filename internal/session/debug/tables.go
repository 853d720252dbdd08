package debug

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
)

// tables is the game as it stands in memory, with the names of the one that was opened.
type tables struct {
	*game.Game
	// lines says where conditions are written: in the source if fromSource, and else in the game's dump.
	lines      *game.Places
	fromSource bool
	// read is the game that it was made from, or nil if there was no engine.
	read *game.Game
	// shown is the condition that was last printed for a stop.
	shown gac.ConditionID
}

// game returns the tables as they are now. With no engine they are empty.
func (d *Debugger) game() *tables {
	var now *game.Game
	if d.Engine != nil {
		d.runner.Tables.Read(d.m.Memory())
		now = d.runner.Tables.Game
	}
	if d.tables.Game == nil || d.tables.read != now {
		d.tables = d.locate(now)
	}
	return &d.tables
}

// locate finds where the conditions of the game in memory are written.
func (d *Debugger) locate(now *game.Game) tables {
	t := tables{Game: now, read: now}
	opened := d.started.Game
	switch {
	case now == nil:
		t.Game = &game.Game{DB: new(gac.Database)}
	case d.runner.Patched():
	case opened == nil:
		// Memory has more than the tables, such as the engine's own strings.
		if found, err := gamefile.FromSnapshot(d.started.Name, d.m.Snapshot()); err == nil {
			t.Game = found.Game
		}
	case slices.EqualFunc(now.DB.AllConditions(), opened.DB.AllConditions(), sameCondition):
		t.lines = source.Locate(opened.Game)
		t.fromSource = opened.Kind == gamefile.Source
		return t
	}
	t.lines = source.Locate(t.Game)
	return t
}

func sameCondition(a, b gac.Condition) bool { return a.ID == b.ID && bytes.Equal(a.Code, b.Code) }

func (d *Debugger) needEngine() error {
	if d.Engine == nil {
		return live.ErrNoEngine
	}
	return nil
}

func (d *Debugger) needGame() error {
	if d.Engine != nil && !d.gameState().Started() {
		return errors.New("no game has begun yet: continue first")
	}
	return d.needEngine()
}

func (d *Debugger) name(ref gac.Ref, n int) string { return d.game().name(ref, n) }

func (t *tables) name(ref gac.Ref, n int) string { return t.Label(ref, n, game.NoBrackets) }

func (d *Debugger) resolve(ref gac.Ref, text string) (int, error) { return d.game().Resolve(ref, text) }

// resolveDefined refuses a record that the game in memory does not have. With no game yet, any number will do.
func (d *Debugger) resolveDefined(ref gac.Ref, text string) (int, error) {
	n, err := d.resolve(ref, text)
	db := d.game().DB
	defined := map[gac.Ref]bool{
		gac.RefRoom: db.Room(n) != nil, gac.RefMessage: db.Message(n) != nil,
		gac.RefPicture: db.Picture(n) != nil, gac.RefObject: db.Object(n) != nil,
	}
	if err == nil && !db.Empty() && !defined[ref] {
		err = fmt.Errorf("the game has no %v %d", ref, n)
	}
	return n, err
}

// cite names a condition and its line.
func (t *tables) cite(id gac.ConditionID) string {
	switch at := t.lines.WhereCondition(id); {
	case at.Line == 0:
		return t.ConditionName(id)
	case t.fromSource:
		return t.ConditionName(id, fmt.Sprintf("%s:%d", at.File, at.Line))
	default:
		return t.ConditionName(id, fmt.Sprint("dump line ", at.Line))
	}
}

// quote is cite with the condition's text.
func (t *tables) quote(id gac.ConditionID) string {
	c, _ := t.DB.Condition(id)
	return t.cite(id) + ": " + t.Quote(c).Text
}

var (
	conditionName = regexp.MustCompile(`(?i)^(?:(high|low)|(?:room|local) +(\S+)(?: +condition)?) +(\S+)$`)
	lineName      = regexp.MustCompile(`(?i)^(?:line +|(.+):)(\d+)$`)
)

func namesCondition(text string) bool {
	return conditionName.MatchString(text) || lineName.MatchString(text)
}

// readCondition reads `high N`, `low N`, `room ROOM [condition] N`, `line N` or `FILE:N`.
func (d *Debugger) readCondition(text string) (c gac.Condition, err error) {
	if err := d.needEngine(); err != nil {
		return c, err
	}
	t := d.game()
	if parts := lineName.FindStringSubmatch(text); parts != nil {
		return t.conditionOnLine(parts[1], parts[2])
	}
	parts := conditionName.FindStringSubmatch(text)
	if parts == nil {
		return c, fmt.Errorf("%.40q names no condition: write high N, low N, room ROOM N, line N or FILE:N", text)
	}
	all, err := t.table(parts[1], parts[2])
	if err != nil {
		return c, err
	}
	index, err := plaintext.Number(parts[3], 1, memorySize)
	if err == nil && index > len(all) {
		err = fmt.Errorf("there is no %.40s: that table has %s", text, plaintext.Count(len(all), "condition"))
	}
	if err != nil {
		return c, err
	}
	return all[index-1], nil
}

// table returns the conditions of high, of low, or else of a room.
func (t *tables) table(name, room string) ([]gac.Condition, error) {
	switch strings.ToLower(name) {
	case "high":
		return t.DB.Conditions(gac.TableHigh, 0), nil
	case "low":
		return t.DB.Conditions(gac.TableLow, 0), nil
	}
	n, err := t.Resolve(gac.RefRoom, room)
	return t.DB.Conditions(gac.TableLocal, uint16(n)), err
}

func (t *tables) conditionOnLine(file, number string) (gac.Condition, error) {
	line, err := plaintext.Number(number, 1, maxSteps)
	if err != nil {
		return gac.Condition{}, err
	}
	wanted := "/" + filepath.ToSlash(filepath.Clean(cmp.Or(file, t.lines.File)))
	for _, c := range t.DB.AllConditions() {
		at := t.lines.WhereCondition(c.ID)
		if at.Line == line && (!t.fromSource || strings.HasSuffix("/"+filepath.ToSlash(filepath.Clean(at.File)), wanted)) {
			return c, nil
		}
	}
	return gac.Condition{}, fmt.Errorf("no condition starts on line %d", line)
}

func (d *Debugger) list(argument string) error {
	if err := d.needEngine(); err != nil {
		return err
	}
	t := d.game()
	word, rest := cutWord(argument)
	switch {
	case argument == "" && d.opcode.Condition.Index == 0:
		return errors.New("no condition is running, so name one: see help list")
	case argument == "":
		argument = d.opcode.Condition.String()
	case !namesCondition(argument) && (rest == "" && (word == "high" || word == "low") || rest != "" && word == "room"):
		all, err := t.table(word, rest)
		for _, c := range all {
			d.printf("%s\n", t.quote(c.ID))
		}
		if err == nil && len(all) == 0 {
			d.printf("It has no conditions.\n")
		}
		return err
	}
	c, err := d.readCondition(argument)
	if err == nil {
		d.listCondition(c)
	}
	return err
}

func (d *Debugger) listCondition(c gac.Condition) {
	t := d.game()
	d.printf("%s\n", t.quote(c.ID))
	if notes := t.Explain(c.Code); notes != "" {
		d.printf("; %s\n", notes)
	}
	header := gac.ReadHeader(d.m.Memory()[gac.HeaderAddress:])
	address, _ := header.Address(t.DB, gac.Position{Table: c.ID.Table, Room: c.ID.Room, Offset: c.Offset})
	for in := range c.Code.Instructions() {
		mark := "  "
		if c.ID == d.opcode.Condition && in.Offset == d.opcode.Offset {
			mark = "=>"
		}
		d.printf("%s 0x%04X  %s\n", mark, address+uint16(in.Offset), opcodeText(in))
	}
}
