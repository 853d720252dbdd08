package source

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/lcs"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Diff returns a patch that turns a into b, or "" if they are the same game. How each is stored,
// and what only source text holds (names, regions, the metadata and the character map), make no difference.
func Diff(a, b *game.Game) string {
	// The patch will be read with a's character map and the codes picked for b, and its words looked up in b's vocabulary.
	charmap := a.Charmap
	picked := printer{Game: a}
	for _, pair := range b.Charmap.Mappings() {
		if pair.TextOnly && !slices.Contains(charmap.Mappings(), pair) {
			charmap.Add(pair)
			picked.mapping(pair)
		}
	}
	target := &game.Game{DB: b.DB, Charmap: charmap, Names: b.Names, Font: b.Font, Strings: b.Strings}
	d := differ{printer{Game: target, seen: map[game.Place]bool{}}, effective(a.DB), effective(b.DB), a.Charmap}
	if d.from.Start != d.to.Start {
		d.start(d.to.Start)
	}
	for _, ref := range game.Vocabularies {
		d.vocabulary(ref)
	}
	d.records()
	d.table(tableID{table: gac.TableHigh})
	rooms := slices.Concat(numbersOf(d.from.Local, localNumber), numbersOf(d.to.Local, localNumber))
	for _, room := range slices.Compact(slices.Sorted(slices.Values(rooms))) {
		d.table(tableID{gac.TableLocal, uint16(room)})
	}
	d.table(tableID{table: gac.TableLow})
	d.extras(a)
	if d.out.Len() == 0 {
		return ""
	}
	return picked.out.String() + d.out.String()
}

type differ struct {
	printer
	from, to   *gac.Database
	oldCharmap game.Charmap
}

func (d *differ) vocabulary(ref gac.Ref) {
	from := *vocabulary(d.from, ref)
	to := *vocabulary(d.to, ref)
	var gone []int
	var written []gac.Word
	for n := 1; n <= game.Kinds[ref].Highest; n++ {
		other := func(w gac.Word) bool { return int(w.Number) != n }
		old := slices.DeleteFunc(slices.Clone(from), other)
		now := slices.DeleteFunc(slices.Clone(to), other)
		if len(now) == 0 && len(old) > 0 {
			gone = append(gone, n)
		} else if !sameWords(old, now) {
			written = append(written, now...)
		}
	}
	kept := slices.DeleteFunc(slices.Clone(from), func(w gac.Word) bool { return slices.Contains(gone, int(w.Number)) })
	if !sameWords(mergeWords(kept, written), to) {
		d.unsorted(ref)
		return
	}
	for _, n := range gone {
		d.line(fmt.Sprintf("delete %s %d", game.Kinds[ref].Noun, n), "")
	}
	d.words(ref, written)
}

// changes writes what differs between two lists that are in order of number. old is nil for a new record.
func changes[T any](d *differ, ref gac.Ref, from, to []T, number func(T) int, write func(old *T, now T)) {
	find := func(records []T, n int) *T {
		if i, ok := slices.BinarySearchFunc(records, n, func(r T, n int) int { return number(r) - n }); ok {
			return &records[i]
		}
		return nil
	}
	for _, old := range from {
		if find(to, number(old)) == nil {
			d.line(fmt.Sprintf("delete %s %d", game.Kinds[ref].Noun, number(old)), "")
		}
	}
	for _, now := range to {
		write(find(from, number(now)), now)
	}
}

// was shows the text that a record had.
func (d *differ) was(old, now string) {
	if old != now {
		d.line("", "was "+d.oldCharmap.Quote(old))
	}
}

func (d *differ) records() {
	changes(d, gac.RefMessage, d.from.Messages, d.to.Messages, messageNumber, func(old *gac.Message, now gac.Message) {
		if old != nil {
			d.was(old.Text, now.Text)
		}
		if old == nil || old.Text != now.Text {
			d.message(now)
		}
	})
	changes(d, gac.RefObject, d.from.Objects, d.to.Objects, objectNumber, func(old *gac.Object, now gac.Object) {
		if old != nil {
			d.was(old.Text, now.Text)
		}
		if old == nil || old.Text != now.Text || old.Room != now.Room || old.Weight != now.Weight {
			d.object(now)
		}
	})
	changes(d, gac.RefRoom, d.from.Rooms, d.to.Rooms, roomNumber, func(old *gac.Room, now gac.Room) {
		if old != nil {
			d.was(old.Text, now.Text)
		}
		if old == nil || old.Text != now.Text || old.Picture != now.Picture || !slices.Equal(old.Exits, now.Exits) {
			if old != nil && len(old.Exits) > 0 && len(now.Exits) == 0 {
				d.out.WriteString("replace ") // It says that the exits are meant to go.
			}
			d.room(now)
		}
	})
	changes(d, gac.RefPicture, d.from.Pictures, d.to.Pictures, pictureNumber, func(old *gac.Picture, now gac.Picture) {
		if old == nil || !slices.Equal(old.Commands, now.Commands) {
			d.picture(now)
		}
	})
}

func (d *differ) table(id tableID) {
	from := d.from.Code(id.table, id.room).Split()
	to := d.to.Code(id.table, id.room).Split()
	if id.table == gac.TableLocal && d.from.Room(int(id.room)) != nil && d.to.Room(int(id.room)) == nil {
		// Deleting the room has already deleted its conditions.
		for _, code := range to {
			d.edit("insert", id.condition(len(from)+1), code)
		}
		return
	}
	partner := append(lcs.Match(from, to), len(to))
	next := 0 // the first condition of to that is not yet accounted for
	for i, j := range partner {
		if j >= 0 {
			for ; next < j; next++ {
				d.edit("insert", id.condition(i+1), to[next])
			}
			next++
			continue
		}
		d.line("", "was "+d.DecompileParsed(from[i], bytecode.Parse(from[i]), false))
		nextKept := i + slices.IndexFunc(partner[i:], func(j int) bool { return j >= 0 })
		if next < partner[nextKept] {
			d.edit("replace", id.condition(i+1), to[next])
			next++
		} else {
			d.line("delete "+id.condition(i+1).String(), "")
		}
	}
}

func (d *differ) edit(verb string, id gac.ConditionID, code gac.Code) {
	statements := bytecode.Parse(code)
	d.line(fmt.Sprintf("%s %v %s", verb, id, d.DecompileParsed(code, statements, false)), d.ExplainParsed(statements, false))
}

func (d *differ) extras(a *game.Game) {
	for _, key := range game.StringKeys {
		old, had := a.Strings[key]
		if now, has := d.Strings[key]; had && !has {
			d.line("delete string "+key, "")
		} else if old != now || had != has {
			d.engineString(key)
		}
	}
	if d.Font == nil && a.Font != nil {
		d.line("delete font", "")
	} else if !bytes.Equal(a.Font, d.Font) {
		d.glyphs(a.Font)
	}
}
