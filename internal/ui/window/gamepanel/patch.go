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
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

const maxLogLines = 200

// builds follows a source file as it is saved.
type builds struct {
	latest *game.Game
	// count numbers the builds, and applied is the one that memory holds.
	count, applied int
	// fault is what is wrong with the file now.
	fault error
}

func (g *Panel) note(style tabpage.Style, text string) {
	g.log = append(g.log[max(len(g.log)-maxLogLines, 0):], tabpage.Row{Style: style, Text: plaintext.PrintableLines(text)})
	g.host.Changed()
}

func (g *Panel) patchField() *tabpage.Field {
	return &tabpage.Field{Hint: `A patch, such as: message 240 "Well?"`, Submit: g.Patch}
}

// Patch applies a fragment of source text to the game in memory.
func (g *Panel) Patch(text string) error {
	patched, err := g.Live.Patch(text)
	if err != nil {
		return err
	}
	g.host.Edited()
	g.note(tabpage.Code, text)
	g.announce("Patched: "+game.PatchSummary(patched.Report), patched.Warnings())
	return nil
}

func (g *Panel) announce(news string, warnings []string) {
	g.note(tabpage.Note, news)
	for _, warning := range warnings {
		g.note(tabpage.Error, warning)
		news += "\n" + warning
	}
	g.host.Say(news)
}

// Built takes a new build of the source file, or else why there is none. The first is what the machine started with.
func (g *Panel) Built(built *game.Game, fault error) {
	b := &g.builds
	b.fault = fault
	if fault == nil {
		if b.latest != nil && !sameTables(b.latest, built) {
			b.count++
		}
		b.latest = built
		// Names may have changed although the tables have not.
		g.Rename(built)
	}
	g.host.Changed()
}

// atRest reports whether a game is waiting where its tables can be replaced.
func (g *Panel) atRest() bool {
	if !g.Playing() {
		return false
	}
	end := g.Engine().Waiting()
	return end != "" && end != trace.EndName || g.Engine().Holding()
}

// PatchSoon has ApplyWaitingPatch apply a patch, in place of any that is still waiting.
func (g *Panel) PatchSoon(text string) { g.waitingPatch = text }

// ApplyWaitingPatch does so once a game is at rest. The editor is asked at once, and refuses away from its main menu.
func (g *Panel) ApplyWaitingPatch() {
	if g.waitingPatch == "" || !g.atRest() && (g.Playing() || !g.Editor()) {
		return
	}
	_, err := g.Live.Patch(g.waitingPatch)
	if errors.Is(err, live.ErrBusy) && g.Playing() {
		return
	}
	g.waitingPatch = ""
	if g.edited(err) != nil {
		g.host.Report(fmt.Errorf("the patch is saved, but is not in memory: %w", err))
	}
}

// ApplyBuild puts the latest build in memory, as soon as the engine can take it.
func (g *Panel) ApplyBuild() {
	b := &g.builds
	if b.latest == nil || b.applied == b.count || !g.atRest() {
		return
	}
	g.ReadTables()
	running := g.Game()
	if sameTables(running, b.latest) {
		b.applied = b.count
		return
	}
	report, err := g.Install(b.latest)
	if errors.Is(err, live.ErrBusy) {
		return
	}
	b.applied = b.count
	b.fault = err
	if g.host.Report(g.edited(err)) {
		return
	}
	news := filepath.Base(b.latest.Name) + " is in the running game: " + game.PatchSummary(report)
	if !maps.Equal(b.latest.Strings, running.Strings) {
		news += "; the engine's own strings change only in a game that is built afresh"
	}
	g.announce(news, session.Patched{Game: b.latest}.Warnings())
}

func sameTables(running, built *game.Game) bool {
	return (built.Font == nil || slices.Equal(running.Font, built.Font)) && maps.Equal(running.Strings, built.Strings) &&
		source.Diff(&game.Game{DB: running.DB}, &game.Game{DB: built.DB}) == ""
}

// Export returns the game that is in memory, ready to be written.
func (g *Panel) Export(name string) (*gamefile.Game, error) {
	found, err := gamefile.FromSnapshot(name, g.machine.Snapshot())
	if err != nil {
		return nil, err
	}
	named := g.Game().Clone()
	named.DB = found.DB
	named.Font = found.Font
	named.Strings = found.Strings
	found.Game = named
	return found, nil
}

// EditPage has the patch line, what is wrong with the source file, and a log of the changes.
func (g *Panel) EditPage() tabpage.Page {
	p := tabpage.Page{Field: g.patchField(), Follow: true}
	h := g.header()
	size := max(int(h.End)-gac.HeaderAddress, 0)
	db := g.Game().DB
	contents := details(
		plaintext.Count(len(db.Rooms), "room"), plaintext.Count(len(db.Objects), "object"),
		plaintext.Count(len(db.Messages), "message"), plaintext.Count(len(db.AllConditions()), "condition"),
		plaintext.Count(len(db.Pictures), "picture"))
	p.Rows = []tabpage.Row{
		{Style: tabpage.Heading, Text: "In memory", Value: fmt.Sprintf("%d bytes free", h.Free())},
		{Style: tabpage.Note, Progress: float64(size) / gac.MaxSize, Text: contents},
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
