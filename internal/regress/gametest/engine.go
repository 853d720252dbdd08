// Package gametest runs test files, replays traces and says what changed, and measures what they cover. It also
// writes test files. docs/testing.md is its manual.
package gametest

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/lockstep"
)

// Both stands in for a kind of engine: the Z80 engine and the Go interpreter play in lockstep.
const Both engines.Kind = "both"

// ParseKind reads the value of --engine, which may be Both.
func ParseKind(text string) (engines.Kind, error) {
	if strings.EqualFold(text, string(Both)) {
		return Both, nil
	}
	var kind engines.Kind
	if kind.Set(text) != nil {
		return "", fmt.Errorf("--engine is %q, not z80, go or both", text)
	}
	return kind, nil
}

// testEngine is what a test needs of an engine, or of two in lockstep.
type testEngine interface {
	Restart(seed uint16) (trace.Record, error)
	Input(line string) (trace.Record, error)
	Position() trace.Position
	SetPosition(trace.Position) error
	SetStore(trace.Store)
}

func newEngine(g *regress.Game, kind engines.Kind) (testEngine, error) {
	if kind == engines.Go {
		return g.NewGo(), nil
	}
	z80, err := g.NewZ80()
	if kind == Both {
		return lockstep.NewPair(z80, g.NewGo()), err
	}
	return z80, err
}
