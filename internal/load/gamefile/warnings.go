package gamefile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/snapshot"
)

func warningAt(at game.Pos, message string) string {
	return fmt.Sprintf("%v: warning: %s", at, message)
}

// warning returns a line about a file as a whole.
func warning(file, message string) string { return warningAt(game.Pos{File: file}, message) }

// Problems returns a line for each warning and each broken record.
func (g *Game) Problems() []string {
	var lines []string
	for _, w := range g.Warnings {
		w.Pos.File = cmp.Or(w.Pos.File, g.Name)
		lines = append(lines, warningAt(w.Pos, w.Message))
	}
	return append(lines, game.DamageLines(g.Name, g.Damage)...)
}

// BuildWarnings returns a line for each thing that will be amiss in what Build writes with these arguments.
func (g *Game) BuildWarnings(path string, data bool) []string {
	lines := g.discWarnings(path, data)
	if data {
		return append(lines, g.editorWarnings()...)
	}
	lines = slices.Concat(lines, formatNotes(path), g.accentWarnings(path, false))
	runnable := media.OutputKind(path) != media.Unknown || IsStory(path) || IsPage(path)
	if IsPage(path) && g.IFID == "" {
		lines = append(lines, fmt.Sprintf("%v: the game has no ifid, so a later build keeps its players' saves only if it has the same name", game.Pos{File: path}))
	}
	if runnable && g.DB.Message(gac.MessagePrompt) == nil {
		lines = append(lines, warning(g.Name, fmt.Sprintf(
			"there is no message %d, so the engine will stop at its first prompt (zxgac check lists what else it needs)", gac.MessagePrompt)))
	}
	if media.OutputKind(path) == media.Unknown {
		return lines
	}
	if loss := g.mapLoss(); loss != "" {
		lines = append(lines, warning(g.Name, loss))
	}
	return lines
}

// RewriteWarnings returns a line for each thing that the game loses in what Rewrite writes with these arguments.
func (g *Game) RewriteWarnings(path string, data bool) []string {
	staysData := g.Kind == DataFile && g.runtime == nil && media.OutputKind(path) == media.Tape
	return slices.Concat(g.discWarnings(path, data), formatNotes(path), g.accentWarnings(path, data || staysData),
		g.snapshotWarnings(path), g.metadataWarnings(path))
}

// metadataWarnings says that a title or an author, which a published game can have only from a patch, will not be kept.
func (g *Game) metadataWarnings(path string) []string {
	given := g.Kind != Source && (g.Title != "" || g.Metadata != game.Metadata{})
	if !given || IsStory(path) || files.Ext(path) == sourceExt {
		return nil
	}
	return []string{warning(path, "this file cannot hold a title, author, blurb or IFID: "+
		"give the patch to build with --with, to make a web page or a story")}
}

// snapshotWarnings names the hardware that a game's snapshot loses when it is written again.
func (g *Game) snapshotWarnings(path string) (lines []string) {
	if g.Snapshot == nil || media.OutputKind(path) != media.Snapshot {
		return nil
	}
	for _, loss := range []string{media.LeftOutWarning(g.Snapshot), media.FormatWarning(path, g.Snapshot, snapshot.Encoder{})} {
		if loss != "" {
			lines = append(lines, warning(path, loss))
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
			lines = append(lines, warningAt(places.Where(ref, n), fmt.Sprintf(
				"%v %d has %d characters, and the editor can change only texts of up to %d", ref, n, len(text), longestText)))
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
		lines = append(lines, warning(g.Name, "a data file holds no font, screen or engine strings"))
	}
	return lines
}
