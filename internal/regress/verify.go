package regress

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

const (
	// maxGameLength is how many lines a game gets before the next begins, which bounds the script to be shrunk.
	maxGameLength = 1000
	// shrinkBudget is how many lines may be played in looking for a shorter script.
	shrinkBudget = 30_000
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
	// Progress, if not nil, is called after each turn.
	Progress func()
}

// Verify plays a game on both engines in lockstep. A disagreement is returned as a *Counterexample.
func Verify(ctx context.Context, g *Game, v Verification) (Tally, error) {
	z80, err := g.NewZ80()
	if err != nil {
		return Tally{}, err
	}
	return verify(ctx, z80, g.NewGo(), g.DB, v)
}

func verify(ctx context.Context, z80, goEngine trace.Engine, db *gac.Database, v Verification) (tally Tally, err error) {
	random := rand.New(rand.NewPCG(uint64(v.Seed), 1))
	pair := &lockstep{z80: z80, goEngine: goEngine}
	steer := newSteerer(interp.Compile(db, interp.Strings{}), random)
	defer func() {
		tally.Conditions, tally.Fired = len(steer.fired), len(steer.fired)-steer.left
	}()
	var record trace.Record
	var script []string
	for seed := v.Seed; tally.Turns < v.Turns && ctx.Err() == nil; {
		if record.End.Waiting() && len(script) < maxGameLength {
			script = append(script, steer.next(&record))
			record, err = pair.Input(script[len(script)-1])
		} else {
			if tally.Games++; tally.Games > 1 {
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

// begin starts a game in which each engine can load only what it has saved itself.
func (l *lockstep) begin(seed uint16) (trace.Record, error) {
	l.z80.SetStore(&trace.MemoryStore{})
	l.goEngine.SetStore(&trace.MemoryStore{})
	return l.Restart(seed)
}

// shrink drops lines, in runs of falling length, and then words, for as long as the engines still disagree.
func (l *lockstep) shrink(ctx context.Context, c *Counterexample) *Counterexample {
	budget := shrinkBudget
	try := func(script []string) bool {
		if budget <= 0 || ctx.Err() != nil {
			return false
		}
		record, err := l.begin(c.Seed)
		played := 0
		for ; err == nil && record.End.Waiting() && played < len(script); played++ {
			record, err = l.Input(script[played])
		}
		budget -= played + 1
		if !errors.As(err, &c.Disagreement) {
			return false
		}
		c.Script = script[:played]
		return true
	}
	for before := -1; before != len(c.Script); {
		before = len(c.Script)
		c.dropLines(try)
	}
	c.dropWords(try)
	return c
}

// dropLines offers try the script without each run of lines but the last. try shortens the script if it accepts.
func (c *Counterexample) dropLines(try func([]string) bool) {
	for run := len(c.Script) - 1; run > 0; run = min(run-1, (run+1)/2) {
		for at := 0; at+run < len(c.Script); {
			if !try(slices.Concat(c.Script[:at], c.Script[at+run:])) {
				at += run
			}
		}
	}
}

func (c *Counterexample) dropWords(try func([]string) bool) {
	for line, word := 0, 0; line < len(c.Script); {
		words, shorter := strings.Fields(c.Script[line]), slices.Clone(c.Script)
		if len(words) < 2 || word >= len(words) {
			line, word = line+1, 0
			continue
		}
		if shorter[line] = strings.Join(slices.Delete(words, word, word+1), " "); !try(shorter) {
			word++
		}
	}
}
