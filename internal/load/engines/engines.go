// Package engines makes a game into a [trace.Engine] of either kind: its machine code on an emulated Spectrum, or the
// Go interpreter.
package engines

import (
	"errors"
	"strings"
	"sync"

	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/spectrum"
)

// Kind is a kind of engine. It is also the value of a flag.
type Kind string

// The kinds.
const (
	Z80 Kind = "z80"
	Go  Kind = "go"
)

func (k Kind) String() string { return string(k) }

// Type names the flag's value in help.
func (Kind) Type() string { return "z80|go" }

// Set reads a kind's name, in either case.
func (k *Kind) Set(name string) error {
	kind := Kind(strings.ToLower(name))
	if kind != Z80 && kind != Go {
		return errors.New("it must be z80 or go")
	}
	*k = kind
	return nil
}

// Factory makes any number of engines for one game, from any goroutine. All of them begin a game from the same
// buffers, and so break their lines alike. Only the Z80 kind needs a ROM.
type Factory struct {
	Game *gamefile.Game

	machine  func() (*spectrum.Machine, error)
	compiled func() *interp.Game
	buffers  func() trace.Buffers
	// saved gives the factory that can carry on from the file's snapshot, or nil.
	saved func() *Factory
}

// For returns the factory for a game.
func For(g *gamefile.Game) *Factory {
	f := &Factory{Game: g}
	f.machine = sync.OnceValues(f.startMachine)
	f.compiled = sync.OnceValue(func() *interp.Game { return interp.CompileGame(g.Game) })
	f.buffers = sync.OnceValue(f.readBuffers)
	f.saved = sync.OnceValue(f.findSaved)
	return f
}

func (f *Factory) startMachine() (*spectrum.Machine, error) {
	started, err := boot.StartGame(f.Game, spectrum.Options{})
	if err != nil {
		return nil, err
	}
	return started.Machine, nil
}

func (f *Factory) readBuffers() trace.Buffers {
	mem, err := f.Game.Image()
	if err != nil {
		return trace.Buffers{} // a game that no machine code can run still plays in Go
	}
	return trace.ReadBuffers(mem)
}

func (f *Factory) findSaved() *Factory {
	switch resumable := f.Game.Resumable(); resumable {
	case nil:
		return nil
	case f.Game:
		return f
	default:
		own := For(resumable)
		if _, _, err := own.NewZ80(); err != nil {
			return nil // a new game begins on the engine that was asked for
		}
		return own
	}
}

// Machine returns a new Spectrum with the game in it: as its snapshot was saved, or else about to start.
func (f *Factory) Machine() (*spectrum.Machine, error) {
	m, err := f.machine()
	if err != nil {
		return nil, err
	}
	return m.Clone(), nil
}

// Compiled returns the game as the Go interpreter holds it.
func (f *Factory) Compiled() *interp.Game { return f.compiled() }

// New returns a new engine, which waits for Restart or SetPosition.
func (f *Factory) New(kind Kind) (trace.Engine, error) {
	if kind == Go {
		return f.NewGo(), nil
	}
	engine, _, err := f.NewZ80()
	if errors.Is(err, romswap.ErrInsideROM) {
		// A new game needs nothing of where the snapshot stood.
		engine, _, err = For(f.Game.Restarted()).NewZ80()
	}
	if err != nil {
		return nil, err
	}
	return engine, nil
}

// NewGo is New for the Go kind.
func (f *Factory) NewGo() *interp.Engine { return interp.NewEngine(f.compiled(), f.buffers()) }

// NewZ80 is New for the Z80 kind. It also returns the machine, to look at.
func (f *Factory) NewZ80() (*live.Engine, *spectrum.Machine, error) {
	m, err := f.Machine()
	if err != nil {
		return nil, nil, err
	}
	engine, err := live.NewEngine(m)
	if errors.Is(err, live.ErrNoEngine) {
		err = errors.New("its machine code is not a GAC engine that is known: try --runtime builtin, or --engine go with --restart")
	}
	return engine, m, files.Named(f.Game.Name, err)
}

// Start says how play begins.
type Start struct {
	Engine Kind
	// Restart begins a new game even if the file holds one in progress.
	Restart bool
	// Seed is the random word of a new game.
	Seed uint16
}

// Resumes reports whether play will carry on from a snapshot.
func (f *Factory) Resumes(start Start) bool { return !start.Restart && f.saved() != nil }

// Begin returns a new engine, and the record with which it first wants input. Unless it is to restart, a snapshot runs
// on to its next prompt on its own machine code, and the engine that was asked for takes over there.
// Each setUp has the engine before it plays.
func (f *Factory) Begin(start Start, setUp ...func(trace.Engine)) (trace.Engine, trace.Record, error) {
	prepared := func(engine trace.Engine) trace.Engine {
		for _, prepare := range setUp {
			prepare(engine)
		}
		return engine
	}
	if !f.Resumes(start) {
		engine, err := f.New(start.Engine)
		if err != nil {
			return nil, trace.Record{}, err
		}
		first, err := prepared(engine).Restart(start.Seed)
		return engine, first, err
	}
	z80, _, err := f.saved().NewZ80()
	if err != nil {
		return nil, trace.Record{}, err
	}
	prepared(z80)
	first, err := z80.Resume(start.Seed)
	// Only the machine code can finish a condition that is half done, so it keeps a game that is not at the prompt.
	if err != nil || start.Engine != Go && f.saved() == f || first.End != trace.EndPrompt {
		return z80, first, err
	}
	engine, err := f.New(start.Engine)
	if err != nil {
		return nil, first, err
	}
	return engine, first, prepared(engine).SetPosition(z80.Position())
}
