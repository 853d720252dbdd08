// Package gamepanel follows a GAC game, or the editor, on a running machine, and makes the side panel's pages about it.
package gamepanel

import (
	"bytes"
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/session/rewind"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
	"github.com/zxgac/zxgac/spectrum"
)

// lookEvery is how many frames pass between looks for changes that no hook tells of.
const lookEvery = 10

// Host is what a guide needs of the window.
type Host interface {
	// Changed says that a page may have changed.
	Changed()
	// Edited says that the user has changed the machine.
	Edited()
	Say(text string)
	// Report shows an error, unless it is nil, and reports whether there was one.
	Report(err error) bool
}

// Panel follows one machine. It does nothing until GAC is in memory.
type Panel struct {
	// InstantPictures finishes each picture within the frame in which it starts.
	InstantPictures bool

	machine *spectrum.Machine
	host    Host
	// observer is nil unless an engine is in memory.
	observer *live.Observer
	frames   int

	// game has the tables that are in memory, with the names and character map that source text gave.
	game   *game.Game
	damage error
	// tables is the memory that game was decoded from, and state the game's state at the last look.
	tables []byte
	state  gac.State
	// heard is the text of the turn so far, at the last look.
	heard string

	story  *Turn
	camera rewind.Camera
	// jumped is set when the next turn does not follow from the last, as in a new game.
	jumped bool
	// roomLeft is where the player was when the present turn began.
	roomLeft uint16

	chart   chart
	builds  builds
	hints   hints
	log     []tabpage.Row
	listing int
	table   int
}

// New attaches a guide to a machine for good. If known is not nil, it gives names to the game's numbers.
func New(m *spectrum.Machine, host Host, known *game.Game) *Panel {
	g := &Panel{machine: m, host: host, game: known}
	if known == nil {
		g.game = &game.Game{DB: new(gac.Database)}
	}
	// A tape can load and start within one frame.
	m.Hook(gac.EntryAddress, g.findEngine)
	g.GoTo(Mark{})
	return g
}

// Present reports whether a game or the editor is in memory.
func (g *Panel) Present() bool { return g.observer != nil }

// Editor reports whether the editor is in memory.
func (g *Panel) Editor() bool { return g.Present() && g.observer.Editor() }

func (g *Panel) playing() bool { return g.Present() && g.observer.Playing() }

// Summary says in a few words how far things have got, or nothing without GAC.
func (g *Panel) Summary() string {
	switch {
	case g.playing():
		return fmt.Sprintf("Turn %d, score %d", g.state.Turns(), g.state.Counter(0))
	case g.Editor() && !g.hasTables():
		return "Editor"
	case g.Editor():
		return fmt.Sprintf("Editor: %s, %d bytes free", plaintext.Count(len(g.game.DB.Rooms), "room"), g.header().Free())
	}
	return ""
}

// Spell returns the character of the Spectrum's keyboard that the game shows as one of the host's.
func (g *Panel) Spell(character rune) rune {
	if code, ok := g.game.Charmap.Code(character); ok && character > 0x7f && code < 0x7f {
		return rune(code)
	}
	return character
}

// Frame is called after each frame.
func (g *Panel) Frame() {
	if g.InstantPictures && g.Present() {
		g.observer.FinishPicture()
	}
	g.rememberPrompt()
	if g.frames++; g.frames%lookEvery == 0 {
		g.look()
	}
}

func (g *Panel) look() {
	if g.findEngine(); !g.Present() {
		return
	}
	if !g.machine.Deck().Playing {
		g.readTables()
	}
	if state, heard := g.observer.State(), g.observer.Pending().Text; state != g.state || heard != g.heard {
		g.state, g.heard = state, heard
		g.host.Changed()
	}
}

func (g *Panel) findEngine() {
	found, err := live.Find(g.machine)
	if g.Present() && (err != nil || found.Original() != g.observer.Original()) {
		g.observer.Close()
		g.observer = nil
		g.host.Changed()
	}
	if !g.Present() && err == nil {
		g.observer = found.Observe(live.Events{Turn: g.addTurn, NewGame: func() { g.jumped = true }})
		g.host.Changed()
	}
}

func (g *Panel) header() gac.Header { return gac.ReadHeader(g.machine.Memory()[gac.HeaderAddress:]) }

// hasTables is false at the editor's title page, before it has set them up.
func (g *Panel) hasTables() bool { return g.header().End >= gac.TablesAddress }

// readTables decodes the tables if they have changed.
func (g *Panel) readTables() {
	end := max(int(g.header().End), gac.TablesAddress)
	tables := g.machine.Memory()[gac.StartAddress:end]
	if bytes.Equal(tables, g.tables) {
		return
	}
	g.tables = bytes.Clone(tables)
	db, err := g.observer.Database()
	if db == nil {
		db = new(gac.Database)
	}
	g.game, g.damage = g.game.Clone(), err
	g.game.DB, g.game.Font = db, nil
	if address, ok := gac.FindFont(g.machine.Memory()); ok {
		g.game.Font = bytes.Clone(g.machine.Memory()[address:][:gac.FontSize])
	}
	g.host.Changed()
}

// text makes a game's text safe to show.
func (g *Panel) text(codes string) string { return g.game.Charmap.Decode(codes) }
