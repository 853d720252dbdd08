// Package gamepanel makes the side panel's pages about the GAC game, or the editor, that is on a running machine.
package gamepanel

import (
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/session/hinting"
	"github.com/zxgac/zxgac/internal/session/patching"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
	"github.com/zxgac/zxgac/spectrum"
)

// Host is what a panel needs of the window.
type Host interface {
	session.Person
	// Changed says that a page may have changed.
	Changed()
	// Edited says that the user has changed the machine.
	Edited()
	Say(text string)
	// Report shows an error, unless it is nil, and reports whether there was one.
	Report(err error) bool
}

// Panel shows the session of one machine.
type Panel struct {
	*session.Live
	// InstantPictures finishes each picture within the frame in which it starts.
	InstantPictures bool

	machine *spectrum.Machine
	host    Host

	mapView mapView
	builds  builds
	// waitingPatch is for when the engine can take it.
	waitingPatch string
	log          []tabpage.Row
	// listing and table are the buttons that are chosen on the State and Rules pages.
	listing int
	table   int
}

// New attaches a panel to a machine for good. If known is not nil, it gives names to the game's numbers.
func New(m *spectrum.Machine, host Host, known *game.Game) *Panel {
	options := session.Options{
		Known: known, Patcher: patching.Text(disk.FS), Hinter: hinting.Solver, Changed: host.Changed, Person: host,
	}
	return &Panel{Live: session.NewLive(m, options), machine: m, host: host}
}

// Summary says in a few words how far things have got, or nothing without GAC.
func (g *Panel) Summary() string {
	switch {
	case g.Playing():
		return fmt.Sprintf("Turn %d, score %d", g.State().Turns(), g.State().Counter(gac.CounterScore))
	case g.Editor() && !g.hasTables():
		return "Editor"
	case g.Editor():
		return fmt.Sprintf("Editor: %s, %d bytes free", plaintext.Count(len(g.Game().DB.Rooms), "room"), g.header().Free())
	}
	return ""
}

// Frame is called after each frame.
func (g *Panel) Frame() {
	if g.InstantPictures && g.Present() {
		g.Engine().FinishPicture()
	}
	g.Live.Frame()
}

// edited tells the window of a change to the machine, unless that failed.
func (g *Panel) edited(err error) error {
	if err == nil {
		g.host.Edited()
	}
	return err
}

func (g *Panel) header() gac.Header { return gac.ReadHeader(g.machine.Memory()[gac.HeaderAddress:]) }

// hasTables is false at the editor's title page, before it has set them up.
func (g *Panel) hasTables() bool { return g.header().End >= gac.TablesAddress }

// text makes a game's text safe to show.
func (g *Panel) text(codes string) string { return g.Game().Charmap.Decode(codes) }
