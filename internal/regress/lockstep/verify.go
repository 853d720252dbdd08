// Package lockstep plays a game's machine code and the Go interpreter on the same input, and compares every
// instruction. It chooses the input, and shrinks a disagreement to a short script.
package lockstep

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/internal/regress"
)

const (
	// maxGameLength is how many lines a game gets before the next begins, which bounds the script to be shrunk.
	maxGameLength = 1000
	// maxShrinkLines is how many lines may be played in looking for a shorter script.
	maxShrinkLines = 30_000
)

// Tally counts what a verification has compared.
type Tally struct {
	Turns, Games      int
	Steps             int64 // opcodes and constants
	Fired, Conditions int
	Opcodes           [gac.OpCount]bool
	Errors            map[trace.Reason]int
}

func (t *Tally) add(other *Tally) {
	t.Turns += other.Turns
	t.Games += other.Games
	t.Steps += other.Steps
	t.Fired += other.Fired
	t.Conditions += other.Conditions
	for op, ran := range other.Opcodes {
		t.Opcodes[op] = t.Opcodes[op] || ran
	}
	for reason, n := range other.Errors {
		t.countError(reason, n)
	}
}

func (t *Tally) countError(reason trace.Reason, n int) {
	if t.Errors == nil {
		t.Errors = map[trace.Reason]int{}
	}
	t.Errors[reason] += n
}

// Verification says how to compare two engines.
type Verification struct {
	Turns int
	// Seed decides what is typed, and is the random seed of the first game.
	Seed uint16
	// Routes are scripts for games with that seed. They are played first, and may take up most of the turns.
	Routes [][]string
	// Progress, if not nil, is called after each turn.
	Progress func()

	supplied []position.Position
}

// Verify plays a game on both engines in lockstep. A disagreement is returned as a *Counterexample.
func Verify(ctx context.Context, g *regress.Game, v Verification) (Tally, error) {
	z80, err := g.NewZ80()
	if err != nil {
		return Tally{}, err
	}
	v.supplied = g.Positions
	return verify(ctx, z80, g.NewGo(), g.DB, v)
}

func verify(ctx context.Context, z80, goEngine trace.Engine, db *gac.Database, v Verification) (tally Tally, err error) {
	random := rand.New(rand.NewPCG(uint64(v.Seed), 1))
	pair := NewPair(z80, goEngine)
	pair.supplied = v.supplied
	steer := newSteerer(interp.Compile(db, interp.Strings{}), random)
	defer func() {
		tally.Conditions = len(steer.fired)
		tally.Fired = len(steer.fired) - steer.left
	}()
	var record trace.Record
	var script []string
	for seed := v.Seed; tally.Turns < v.Turns && ctx.Err() == nil; {
		if record.End.Waiting() && !steer.finished(len(script)) {
			script = append(script, steer.next(&record))
			record, err = pair.Input(script[len(script)-1])
		} else {
			tally.Games++
			if steer.onRoute = len(v.Routes) > 0 && tally.Turns*100 < v.Turns*routesShare; steer.onRoute {
				steer.plan, v.Routes = v.Routes[0], v.Routes[1:]
			} else if tally.Games > 1 {
				seed = steer.begin()
			}
			script = nil
			record, err = pair.begin(seed)
		}
		tally.Steps, tally.Opcodes = pair.steps, pair.opcodes
		if d := (*Disagreement)(nil); errors.As(err, &d) {
			return tally, pair.shrink(ctx, &Counterexample{d, seed, script, db})
		} else if err != nil {
			return tally, err
		}
		steer.note(&record, seed, script)
		if record.End == trace.EndError {
			tally.countError(record.Reason, 1)
		}
		// A game that stops before it reads anything must use turns up too.
		if len(script) > 0 || !record.End.Waiting() {
			tally.Turns++
			if v.Progress != nil {
				v.Progress()
			}
		}
	}
	return tally, ctx.Err()
}

// begin starts a game in which each engine can load only what it has saved itself, or what came with the game.
func (p *Pair) begin(seed uint16) (trace.Record, error) {
	p.z80.SetStore(&position.Store{Supplied: p.supplied})
	p.goEngine.SetStore(&position.Store{Supplied: p.supplied})
	return p.Restart(seed)
}

// String sums a verification up.
func (t Tally) String() string {
	opcodes, errs := 0, 0
	for _, ran := range t.Opcodes {
		opcodes += int(regress.Truth(ran))
	}
	for _, n := range t.Errors {
		errs += n
	}
	text := fmt.Sprintf("%s from %s: %d instructions, %d of the %d opcodes, conditions fired %v",
		plaintext.Count(t.Turns, "turn"), plaintext.Count(t.Games, "start"), t.Steps, opcodes, gac.OpCount,
		regress.Fraction{Part: t.Fired, Whole: t.Conditions})
	if errs > 0 {
		text += fmt.Sprintf(", %s of %s", plaintext.Count(errs, "run-time error"), plaintext.Count(len(t.Errors), "kind"))
	}
	return text
}
