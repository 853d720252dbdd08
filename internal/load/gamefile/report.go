package gamefile

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Usage is the memory that one table takes.
type Usage struct {
	Table   string `json:"table"`
	Entries int    `json:"entries"`
	Bytes   int    `json:"bytes"`
}

// Usage returns the size of each table.
func (g *Game) Usage() []Usage {
	db, local := g.DB, 0
	for _, l := range db.Local {
		local += len(l.Code.Split())
	}
	words := len(db.Dictionary)
	if data, _, err := db.Fit(g.Size()); err == nil {
		if stored, _ := gac.Decode(data); stored != nil {
			words = len(stored.Dictionary)
		}
	}
	entries := [gac.TableCount]int{
		len(db.Verbs), len(db.Nouns), len(db.Adverbs), len(db.Objects), len(db.Rooms),
		len(db.High.Split()), local, len(db.Low.Split()), len(db.Messages), len(db.Pictures), words,
	}
	usage := make([]Usage, gac.TableCount)
	for t := range gac.TableCount {
		usage[t] = Usage{t.String(), entries[t], g.Header.Size(t)}
	}
	return usage
}

// Size returns the bytes that the database takes, with its header.
func (g *Game) Size() int { return max(int(g.Header.End)-gac.HeaderAddress, 0) }

// Free returns the bytes that are left above the tables, below any font.
func (g *Game) Free() int {
	if g.Font == nil {
		return g.Header.Free()
	}
	if mem, err := g.Image(); err == nil {
		if font, ok := gac.FindFont(mem); ok && font > gac.HeaderAddress {
			return font - 1 - int(g.Header.End)
		}
	}
	return g.Header.Free()
}

// MemoryReport lays out Usage as a table, with the totals.
func (g *Game) MemoryReport() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%-10s %7s %6s\n", "table", "entries", "bytes")
	for _, u := range g.Usage() {
		fmt.Fprintf(&out, "%-10s %7d %6d\n", u.Table, u.Entries, u.Bytes)
	}
	fmt.Fprintf(&out, "%-18s %6d\n%-18s %6d\n", "header", gac.HeaderSize, "total", g.Size())
	free := g.Free()
	if font := g.Header.Free() - free; font > 0 {
		fmt.Fprintf(&out, "%-18s %6d\n", "font", font)
	}
	fmt.Fprintf(&out, "%-18s %6d\n", "free", free)
	if g.Expansions != nil {
		fmt.Fprintln(&out, "of the conditions, expand wrote:")
	}
	for _, x := range g.Expansions {
		fmt.Fprintf(&out, "%-12s %5d %6d\n", x.Name, x.Conditions, x.Bytes)
	}
	for _, t := range g.Tracings {
		number := int(t.Pictures[0])
		fmt.Fprintf(&out, "picture %s from %s: %d bytes of %d, likeness %d%%\n",
			cmp.Or(g.Names.Name(gac.RefPicture, number), strconv.Itoa(number)), plaintext.Printable(t.Image), t.Size, t.Budget, t.Likeness)
	}
	return out.String()
}
