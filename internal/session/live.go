package session

import (
	"errors"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/session/rewind"
	"github.com/zxgac/zxgac/spectrum"
)

const (
	// framesBetweenRefreshes is how often to look for changes that no hook reports.
	framesBetweenRefreshes = 10
	// maxTurnFrames is how long a change waits for a turn to end.
	maxTurnFrames = 3000
)

// Options set up a Live. Each may be left out.
type Options struct {
	// Known gives names to the game's numbers.
	Known *game.Game
	// Seed becomes the random word of each new game.
	Seed    *uint16
	Patcher Patcher
	Hinter  Hinter
	// Changed is called when the game, its state or the story may have changed.
	Changed func()
	// Person, if set, gives UNDO and AGAIN to whoever types on the machine, as [Typing] does.
	Person Person
}

// Live is a game, or the editor, that a person plays on a running machine. It does nothing until GAC is in memory.
// Like the machine, it is for one goroutine.
type Live struct {
	options  Options
	machine  *spectrum.Machine
	follower *Follower
	tables   *Tables
	hints    Hints
	frames   int

	// state is the game's state at the last refresh, and pendingText what the turn had printed by then.
	state       gac.State
	pendingText string

	story    *Turn
	rewinder rewind.Rewinder
	// jumped is set when the next turn does not follow from the last, as in a new game.
	jumped bool
	// roomLeft is where the player was when the present turn began.
	roomLeft uint16
	// outgoing is the adventure that the editor held when it was asked to load another, or to delete it.
	outgoing *game.Game

	typing Typing
	// spelling is the latest line that Spell was given.
	spelling string
	// undoFrom is the turn at whose prompt UNDO has been typed, until that is acted on.
	undoFrom *Turn
}

// NewLive attaches a session to a machine for good.
func NewLive(m *spectrum.Machine, options Options) *Live {
	l := &Live{options: options, machine: m, tables: NewTables(options.Known), hints: Hints{Hinter: options.Hinter}}
	l.follower = Follow(m, live.Events{Turn: l.addTurn, NewGame: l.newGame, Command: l.readCommand}, l.changed)
	l.followEditor()
	l.GoTo(nil)
	return l
}

func (l *Live) changed() {
	if l.options.Changed != nil {
		l.options.Changed()
	}
}

func (l *Live) newGame() {
	l.jumped = true
	if l.options.Seed != nil {
		l.Engine().PlantSeed(*l.options.Seed)
	}
}

// Engine returns the engine that is in memory, or nil.
func (l *Live) Engine() *live.Observer { return l.follower.Engine }

// Present reports whether a game or the editor is in memory.
func (l *Live) Present() bool { return l.Engine() != nil }

// Editor reports whether the editor is in memory.
func (l *Live) Editor() bool { return l.Present() && l.Engine().Editor() }

// Playing reports whether a game is in progress.
func (l *Live) Playing() bool { return l.Present() && l.Engine().Playing() }

// AtPrompt reports whether a game is waiting for a command.
func (l *Live) AtPrompt() bool { return l.Playing() && l.Engine().Waiting() == trace.EndPrompt }

// Game returns the game as it was last read from memory. The pointer changes whenever the game does.
func (l *Live) Game() *game.Game { return l.tables.Game }

// Damage returns why some of the tables cannot be read, or nil.
func (l *Live) Damage() error { return l.tables.Err }

// State returns the game's state at the last refresh. It must not be changed: see Edit.
func (l *Live) State() *gac.State { return &l.state }

// Frame must be called after each frame.
func (l *Live) Frame() {
	l.rememberPrompt()
	l.undoIfTyped()
	l.frames++
	if l.frames%framesBetweenRefreshes == 0 {
		l.Refresh()
	}
}

// Refresh reads the tables and the state now, as is needed when the machine has stopped between frames.
func (l *Live) Refresh() {
	if !l.Present() {
		return
	}
	if !l.machine.Deck().Playing {
		l.ReadTables()
	}
	state := l.Engine().State()
	text := l.Engine().Pending().Text
	if state != l.state || text != l.pendingText {
		l.state = state
		l.pendingText = text
		l.changed()
	}
}

// ReadTables brings Game up to date without waiting for the next refresh.
func (l *Live) ReadTables() {
	if l.tables.Read(l.machine.Memory()) {
		l.changed()
	}
}

// Rename keeps what is in memory, and takes the names and all else from another game.
func (l *Live) Rename(from *game.Game) { l.tables.Rename(from) }

// finishTurn runs a turn that is under way to its end, when things may be changed.
func (l *Live) finishTurn() {
	if l.Playing() && l.Engine().Waiting() == "" {
		// If the turn does not end, the change that follows says so.
		_ = l.Engine().Pause(maxTurnFrames)
	}
}

// Edit changes one value of the game in progress, as in "object lamp carried".
// It refuses a room or an object that the game lacks.
func (l *Live) Edit(line string) error {
	if !l.Playing() {
		return errors.New("no game is in progress")
	}
	edit, err := ParseEdit(line)
	if err != nil {
		return err
	}
	change, err := edit.Resolve(l.Game(), nil)
	if err != nil {
		return err
	}
	if err := change.Undefined(); err != nil {
		return err
	}
	l.finishTurn()
	return l.editState(change.Apply)
}

func (l *Live) editState(edit func(*gac.State)) error {
	if err := l.Engine().EditState(edit); err != nil {
		return err
	}
	l.Refresh()
	l.roomLeft = l.state.Room()
	return nil
}

// Patch applies a patch to the game in memory, and keeps the position.
func (l *Live) Patch(patch string) (Patched, error) {
	if !l.Present() {
		return Patched{}, errors.New("there is no GAC game in memory")
	}
	patched, err := l.tables.Prepare(l.machine.Memory(), l.options.Patcher, patch)
	if err != nil {
		return patched, err
	}
	l.finishTurn()
	patched.Report, err = l.Install(patched.Game)
	return patched, err
}

// Install puts another game's tables and font in memory, as Tables.Install does.
func (l *Live) Install(g *game.Game) (gac.PatchReport, error) {
	if !l.Present() {
		return gac.PatchReport{}, live.ErrNoEngine
	}
	report, err := l.tables.Install(l.machine.Memory(), l.Engine().Game, g)
	if err == nil {
		l.Refresh()
	}
	return report, err
}

// needPrompt finishes the turn, and fails unless the game then waits for a command.
func (l *Live) needPrompt(what string) error {
	l.finishTurn()
	if !l.AtPrompt() {
		return errors.New(what + " only when a game is waiting for a command")
	}
	l.ReadTables()
	l.rememberPrompt()
	return nil
}

// Save returns the position, as the game's own SAVE would put it on tape.
func (l *Live) Save() (gac.State, error) {
	if err := l.needPrompt("a position can be saved"); err != nil {
		return gac.State{}, err
	}
	return ToSave(l.Engine().State()), nil
}

// Restore goes to a saved position. It counts as a turn with no text, so that it can be undone.
func (l *Live) Restore(saved gac.State) error {
	if err := l.needPrompt("a position can be restored"); err != nil {
		return err
	}
	state, err := ToRestore(l.Game().DB, saved)
	if err != nil {
		return err
	}
	if err := l.editState(func(s *gac.State) { *s = state }); err != nil {
		return err
	}
	l.jumped = true
	l.addTurn(trace.Record{End: trace.EndPrompt, State: l.Engine().State()})
	l.rememberPrompt()
	return nil
}
