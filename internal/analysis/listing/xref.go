package listing

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/flow"
)

// thing is anything that has a number.
type thing struct {
	ref    gac.Ref
	number int
}

func (t thing) anchor() string { return fmt.Sprintf("%v-%d", t.ref, t.number) }

func conditionAnchor(id gac.ConditionID) string {
	if id.Table == gac.TableLocal {
		return fmt.Sprintf("local-%d-%d", id.Room, id.Index)
	}
	return fmt.Sprintf("%v-%d", id.Table, id.Index)
}

// link is a piece of text, which leads somewhere if it has an anchor.
type link struct {
	Text, Anchor string
}

// role is the places that do one thing with something, such as set a marker.
type role struct {
	Name  string
	Links []link
}

// crossReferences says who uses each thing.
type crossReferences map[thing][]role

// maxComputed is the most things that a computed operand, as in MESS ( RAND 3 + 10 ), counts as using.
const maxComputed = 16

func newCrossReferences(db *gac.Database) crossReferences {
	x := crossReferences{}
	from := func(ref gac.Ref, n int) link { return link{fmt.Sprint(ref, " ", n), thing{ref, n}.anchor()} }
	for _, room := range db.Rooms {
		here := from(gac.RefRoom, int(room.Number))
		x.add(thing{gac.RefPicture, int(room.Picture)}, "Shown in", here)
		for _, exit := range room.Exits {
			x.add(thing{gac.RefRoom, int(exit.Room)}, "Exits lead here from", here)
		}
	}
	for _, p := range db.Pictures {
		for _, c := range p.Commands {
			if c.Op == gac.DrawCall {
				x.add(thing{gac.RefPicture, int(c.Target())}, "Called by", from(gac.RefPicture, int(p.Number)))
			}
		}
	}
	for _, c := range flow.Anywhere(db).Conditions {
		by := link{c.ID.String(), conditionAnchor(c.ID)}
		for use := range c.Uses() {
			// A computed word or place is not the name of one: it is whatever was typed, or wherever the player is.
			computed := use.Operand.Op != gac.OpPush
			if computed && (use.Operand.Op.Info().Result == use.Ref || use.Ref >= gac.RefVerb) {
				continue
			}
			if numbers := use.Values().List(); len(numbers) <= maxComputed {
				for _, n := range numbers {
					x.add(thing{use.Ref, int(n)}, roleOf(use.By.Op, use.Ref), by)
				}
			}
		}
	}
	return x
}

func (x crossReferences) add(to thing, name string, from link) {
	i := slices.IndexFunc(x[to], func(r role) bool { return r.Name == name })
	if i < 0 {
		x[to] = append(x[to], role{name, []link{from}})
	} else if r := &x[to][i]; r.Links[len(r.Links)-1] != from {
		r.Links = append(r.Links, from)
	}
}

func roleOf(op gac.Op, ref gac.Ref) string {
	switch op {
	case gac.OpSet, gac.OpCset:
		return "Set by"
	case gac.OpReset:
		return "Reset by"
	case gac.OpIncr:
		return "Raised by"
	case gac.OpDecr:
		return "Lowered by"
	case gac.OpCtr, gac.OpWeig:
		return "Read by"
	case gac.OpMess, gac.OpObj, gac.OpDesc:
		return "Printed by"
	case gac.OpList:
		return "Listed by"
	case gac.OpGoto:
		return "Entered by"
	case gac.OpGet:
		return "Taken by"
	case gac.OpDrop:
		return "Dropped by"
	case gac.OpFind:
		return "Found by"
	case gac.OpTo, gac.OpSwap, gac.OpBrin:
		if ref == gac.RefRoom {
			return "Objects put here by"
		}
		return "Moved by"
	}
	return "Tested by"
}
