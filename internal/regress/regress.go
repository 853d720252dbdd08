// Package regress checks games and engines. It runs test files, replays traces and says what changed, measures
// what they cover, and plays the Z80 engine and the Go interpreter in lockstep. docs/testing.md is its manual.
package regress

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/source"
)

// Kind says which engine plays.
type Kind string

// The kinds of engine.
const (
	Z80  Kind = "z80"
	Go   Kind = "go"
	Both Kind = "both" // in lockstep
)

// Game is a game with the means to play it. Several goroutines may ask for engines at once.
type Game struct {
	*game.Game
	NewZ80 func() (trace.Engine, error)
	NewGo  func() *interp.Engine

	ownEngine bool // its file holds the machine code that plays it
}

// GameOf returns the game whose engines a factory makes.
func GameOf(f *engines.Factory) *Game {
	return &Game{
		Game:      f.Game.Game,
		NewZ80:    func() (trace.Engine, error) { return f.New(engines.Z80) },
		NewGo:     f.NewGo,
		ownEngine: f.Game.OwnEngine(),
	}
}

// player is what a test needs of an engine, or of two in lockstep.
type player interface {
	Restart(seed uint16) (trace.Record, error)
	Input(line string) (trace.Record, error)
	Position() trace.Position
	SetPosition(trace.Position) error
	SetStore(trace.Store)
}

func (g *Game) newPlayer(kind Kind) (player, error) {
	if kind == Go {
		return g.NewGo(), nil
	}
	z80, err := g.NewZ80()
	if kind == Both {
		return &lockstep{z80: z80, goEngine: g.NewGo()}, err
	}
	return z80, err
}

// label gives a number with a few words on what it stands for, as in: object 3 (a key).
func (g *Game) label(ref gac.Ref, n int) string {
	if words := g.Describe(ref, n); words != "" {
		return fmt.Sprintf("%v %d (%s)", ref, n, words)
	}
	return fmt.Sprint(ref, " ", n)
}

// conditionText gives a condition as source text, or "" if the game has no such condition.
func (g *Game) conditionText(id gac.ConditionID) string {
	c, ok := g.DB.Condition(id)
	if !ok {
		return ""
	}
	return g.Decompile(c.Code)
}

// quoteCondition gives the line that shows a condition in a report, if the game has it.
func (g *Game) quoteCondition(id gac.ConditionID) []string {
	if text := g.conditionText(id); text != "" {
		return []string{fmt.Sprintf("%s: %s", line(source.Locate(g.Game).WhereCondition(id)), text)}
	}
	return nil
}

// line drops the column from a place in source text.
func line(p game.Pos) game.Pos {
	p.Column = 0
	return p
}

// squeeze removes all white space, because an edit can move line breaks in unrelated turns.
func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// flow puts a text on one line.
func flow(text string) string { return strings.Join(strings.Fields(text), " ") }
