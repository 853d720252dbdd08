package gamepanel

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

const (
	// longestTurn is how many frames an edit waits for a turn to end.
	longestTurn  = 3000
	mostLogLines = 200
)

// builds follows a source file as it is saved.
type builds struct {
	latest *game.Game
	// count numbers the builds, and applied is the one that memory holds.
	count, applied int
	// fault is what is wrong with the file now.
	fault error
}

func (g *Panel) note(style tabpage.Style, text string) {
	g.log = append(g.log[max(len(g.log)-mostLogLines, 0):], tabpage.Row{Style: style, Text: plaintext.PrintableLines(text)})
	g.host.Changed()
}

// finishTurn runs a turn that is under way to its end, when things may be changed.
func (g *Panel) finishTurn() {
	if g.playing() && g.observer.Waiting() == "" {
		// If the turn does not end, the change that follows says so.
		_ = g.observer.Pause(longestTurn)
	}
}

func (g *Panel) patchField() *tabpage.Field {
	return &tabpage.Field{Hint: `A patch, such as: message 240 "Well?"`, Submit: g.Patch}
}

// Patch applies a fragment of source text to the game in memory.
func (g *Panel) Patch(text string) error {
	if !g.Present() {
		return errors.New("there is no GAC game in memory")
	}
	g.readTables()
	if g.damage != nil {
		return fmt.Errorf("a patch would lose the records that cannot be read: %w", g.damage)
	}
	patched, err := source.Patch(disk.FS, g.game, "patch", text)
	if err != nil {
		return err
	}
	g.finishTurn()
	summary, err := g.install(patched)
	if err != nil {
		return err
	}
	g.note(tabpage.Code, text)
	g.announce("Patched: "+summary, patched)
	return nil
}

func (g *Panel) announce(news string, game *game.Game) {
	g.note(tabpage.Note, news)
	for _, warning := range game.Warnings {
		g.note(tabpage.Error, warning.String())
		news += "\n" + warning.String()
	}
	g.host.Say(news)
}

// install puts a game's tables and font in memory, keeping the position.
func (g *Panel) install(game *game.Game) (summary string, err error) {
	report, err := g.observer.Patch(game.DB, gac.PatchOptions{Font: game.Font})
	if err != nil {
		return "", err
	}
	summary = gamefile.Summary(report)
	if !maps.Equal(game.Strings, g.game.Strings) {
		summary += "; the engine's own strings change only in a game that is built afresh"
	}
	g.game, g.tables = game, nil
	g.look()
	g.host.Edited()
	return summary, nil
}

// Built takes a new build of the source file, or else why there is none. The first is what the machine started with.
func (g *Panel) Built(game *game.Game, fault error) {
	b := &g.builds
	if b.fault = fault; fault == nil {
		if b.latest != nil && !sameTables(b.latest, game) {
			b.count++
		}
		b.latest = game
		// Names may have changed although the tables have not.
		g.rename(game)
	}
	g.host.Changed()
}

// rename keeps the tables, and takes all else from a game.
func (g *Panel) rename(from *game.Game) {
	renamed := from.Clone()
	renamed.DB, renamed.Font, renamed.Strings = g.game.DB, g.game.Font, g.game.Strings
	g.game = renamed
}

// Tend puts the latest build in memory, as soon as the engine can take it.
func (g *Panel) Tend() {
	b := &g.builds
	if b.latest == nil || b.applied == b.count || !g.playing() {
		return
	}
	if end := g.observer.Waiting(); (end == "" || end == trace.EndName) && !g.observer.Holding() {
		return
	}
	g.readTables()
	if sameTables(g.game, b.latest) {
		b.applied = b.count
		return
	}
	summary, err := g.install(b.latest)
	if errors.Is(err, live.ErrBusy) {
		return
	}
	if b.applied, b.fault = b.count, err; !g.host.Report(err) {
		g.announce(filepath.Base(b.latest.Name)+" is in the running game: "+summary, b.latest)
	}
}

func sameTables(running, built *game.Game) bool {
	return (built.Font == nil || slices.Equal(running.Font, built.Font)) && maps.Equal(running.Strings, built.Strings) &&
		source.Diff(&game.Game{DB: running.DB}, &game.Game{DB: built.DB}) == ""
}

// Export returns the game that is in memory, ready to be written.
func (g *Panel) Export(name string) (*gamefile.Game, error) {
	game, err := gamefile.FromSnapshot(name, g.machine.Snapshot())
	if err != nil {
		return nil, err
	}
	named := g.game.Clone()
	named.DB, named.Font, named.Strings = game.DB, game.Font, game.Strings
	game.Game = named
	return game, nil
}

// EditPage has the patch line, what is wrong with the source file, and a log of the changes.
func (g *Panel) EditPage() tabpage.Page {
	p := tabpage.Page{Field: g.patchField(), Follow: true}
	h := g.header()
	size := max(int(h.End)-gac.HeaderAddress, 0)
	db := g.game.DB
	p.Rows = []tabpage.Row{
		{Style: tabpage.Heading, Text: "In memory", Value: fmt.Sprintf("%d bytes free", h.Free())},
		{Style: tabpage.Note, Progress: float64(size) / gac.MaxSize, Text: details(plaintext.Count(len(db.Rooms), "room"), plaintext.Count(len(db.Objects), "object"),
			plaintext.Count(len(db.Messages), "message"), plaintext.Count(len(db.AllConditions()), "condition"), plaintext.Count(len(db.Pictures), "picture"))},
		{Style: tabpage.Heading, Text: "Changes"},
	}
	if !g.hasTables() {
		p.Rows[0].Value = ""
	}
	if b := g.builds; b.latest != nil {
		p.Add(tabpage.Note, "Each time that "+plaintext.Printable(filepath.Base(b.latest.Name))+" is saved, it goes into the running game.")
	}
	if len(g.log) == 0 {
		p.Add(tabpage.Note, "A patch in the line below changes the running game and keeps the position. In Rules, a click on any record starts one.")
	}
	p.Rows = append(p.Rows, g.log...)
	if g.builds.fault != nil {
		p.Add(tabpage.Error, plaintext.PrintableLines(g.builds.fault.Error()))
	}
	return p
}
