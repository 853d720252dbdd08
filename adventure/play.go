package adventure

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/spectrum"
)

// EngineKind says what plays a game. Both kinds give the same records.
type EngineKind string

// The kinds of engine.
const (
	// Z80 is the game's machine code, on an emulated Spectrum.
	Z80 EngineKind = "z80"
	// Go is the project's interpreter, which is thousands of times faster.
	Go EngineKind = "go"
)

func (k EngineKind) internal() (engines.Kind, error) {
	if k != Z80 && k != Go {
		return "", fmt.Errorf("there is no engine called %q", string(k))
	}
	return engines.Kind(k), nil
}

// NewEngine returns an engine that waits for its Restart or SetPosition.
func (g *Game) NewEngine(kind EngineKind) (trace.Engine, error) {
	k, err := kind.internal()
	if err != nil {
		return nil, err
	}
	return g.engines.New(k)
}

// Play returns an engine that wants its first input, and the record of what it has printed so far.
// A snapshot carries on from where it was saved, even if that was inside a ROM that is not installed.
// Any other game begins with the seed as its random word.
func (g *Game) Play(kind EngineKind, seed uint16) (trace.Engine, trace.Record, error) {
	k, err := kind.internal()
	if err != nil {
		return nil, trace.Record{}, err
	}
	return g.engines.Begin(engines.Start{Engine: k, Seed: seed})
}

// NewMachine returns a Spectrum with the game in it: as its snapshot was saved, or else about to start.
// Package gac/live can watch and patch the game as that machine runs.
func (g *Game) NewMachine() (*spectrum.Machine, error) { return g.engines.Machine() }

// Difference is the first turn that a game does not play as a trace records it.
type Difference struct {
	// Turn counts the records from 0, which is the game's opening. Line is where the record stands in the trace.
	Turn, Line int
	// Input is what was typed.
	Input string
	// Want is the trace's record, and Got the engine's.
	Want, Got trace.Record
	// Culprit is the condition that is responsible. Its Index is 0 if none is.
	Culprit gac.ConditionID
	// Explanation says in a few lines what differs, and what is responsible.
	Explanation string
}

// Replay plays the input of a trace from a new game, and returns the first turn that differs from the trace,
// or nil if none does. The game that the trace's header names is not looked at.
func (g *Game) Replay(ctx context.Context, kind EngineKind, r io.Reader) (*Difference, error) {
	engine, err := g.NewEngine(kind)
	if err != nil {
		return nil, err
	}
	d, err := gametest.FirstDifference(ctx, regress.GameOf(g.engines), engine, "the trace", r)
	if d == nil || err != nil {
		return nil, err
	}
	return &Difference{
		Turn:        d.Turn,
		Line:        d.Line,
		Input:       d.Input,
		Want:        d.Want,
		Got:         d.Got,
		Culprit:     d.Culprit,
		Explanation: strings.Join(append([]string{d.Summary}, d.Details...), "\n"),
	}, nil
}
