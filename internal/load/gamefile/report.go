package gamefile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/snapshot"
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

// BuildWarnings returns a line for each thing that will be amiss in what Build writes with these arguments.
func (g *Game) BuildWarnings(path string, data bool) []string {
	if data {
		return g.editorWarnings()
	}
	lines := append(formatNotes(path), g.accentWarnings(path, false)...)
	runnable := media.OutputKind(path) != media.Unknown || IsStory(path) || IsPage(path)
	if IsPage(path) && g.IFID == "" {
		lines = append(lines, fmt.Sprintf("%v: the game has no ifid, so a later build keeps its players' saves only if it has the same name", game.Pos{File: path}))
	}
	if runnable && g.DB.Message(gac.MessagePrompt) == nil {
		lines = append(lines, fmt.Sprintf("%v: warning: there is no message %d, so the engine will stop at its first prompt (zxgac check lists what else it needs)",
			game.Pos{File: g.Name}, gac.MessagePrompt))
	}
	if loss := g.mapLoss(); loss != "" && media.OutputKind(path) != media.Unknown {
		lines = append(lines, fmt.Sprintf("%v: warning: %s", game.Pos{File: g.Name}, loss))
	}
	return lines
}

// RewriteWarnings returns a line for each thing that the game loses in what Rewrite writes with these arguments.
func (g *Game) RewriteWarnings(path string, data bool) []string {
	staysData := g.Kind == DataFile && g.runtime == nil && media.OutputKind(path) == media.Tape
	return slices.Concat(formatNotes(path), g.accentWarnings(path, data || staysData), g.snapshotWarnings(path), g.metadataWarnings(path))
}

// metadataWarnings says that a title or an author, which a published game can have only from a patch, will not be kept.
func (g *Game) metadataWarnings(path string) []string {
	given := g.Kind != Source && (g.Title != "" || g.Metadata != game.Metadata{})
	if !given || IsStory(path) || files.Ext(path) == sourceExt {
		return nil
	}
	return []string{fmt.Sprintf("%v: warning: this file cannot hold a title, author, blurb or IFID: "+
		"give the patch to build with --with, to make a web page or a story", game.Pos{File: path})}
}

// snapshotWarnings names the hardware that a game's snapshot loses when it is written again.
func (g *Game) snapshotWarnings(path string) (lines []string) {
	if g.Snapshot == nil || media.OutputKind(path) != media.Snapshot {
		return nil
	}
	for _, warning := range []string{media.LeftOutWarning(g.Snapshot), media.FormatWarning(path, g.Snapshot, snapshot.Encoder{})} {
		if warning != "" {
			lines = append(lines, fmt.Sprintf("%v: warning: %s", game.Pos{File: path}, warning))
		}
	}
	return lines
}

// formatNotes returns a line for each thing that any game loses in the kind of file that a name asks for.
func formatNotes(path string) []string {
	if IsStory(path) {
		return []string{fmt.Sprintf("%v: a Z-machine story has no pictures", game.Pos{File: path})}
	}
	return nil
}

// editorWarnings returns a line for each thing in the game that the original editor cannot hold or change.
func (g *Game) editorWarnings() []string {
	const longestText = 255
	places := source.Locate(g.Game)
	var lines []string
	check := func(ref gac.Ref, n int, text string) {
		if len(text) > longestText {
			lines = append(lines, fmt.Sprintf("%v: warning: %v %d has %d characters, and the editor can change only texts of up to %d",
				places.Where(ref, n), ref, n, len(text), longestText))
		}
	}
	for _, m := range g.DB.Messages {
		check(gac.RefMessage, int(m.Number), m.Text)
	}
	for _, o := range g.DB.Objects {
		check(gac.RefObject, int(o.Number), o.Text)
	}
	for _, r := range g.DB.Rooms {
		check(gac.RefRoom, int(r.Number), r.Text)
	}
	if g.Font != nil || g.Screen != nil || len(g.Strings) > 0 {
		lines = append(lines, fmt.Sprintf("%v: warning: a data file holds no font, screen or engine strings", game.Pos{File: g.Name}))
	}
	return lines
}
