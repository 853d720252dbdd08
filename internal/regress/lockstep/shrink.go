package lockstep

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
)

// shrink drops lines, in runs of falling length, and then words, for as long as the engines still disagree.
func (p *Pair) shrink(ctx context.Context, c *Counterexample) *Counterexample {
	budget := maxShrinkLines
	try := func(script []string) bool {
		if budget <= 0 || ctx.Err() != nil {
			return false
		}
		record, err := p.begin(c.Seed)
		played := 0
		for ; err == nil && record.End.Waiting() && played < len(script); played++ {
			record, err = p.Input(script[played])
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
		words := strings.Fields(c.Script[line])
		shorter := slices.Clone(c.Script)
		if len(words) < 2 || word >= len(words) {
			line, word = line+1, 0
			continue
		}
		shorter[line] = strings.Join(slices.Delete(words, word, word+1), " ")
		if !try(shorter) {
			word++
		}
	}
}

// Counterexample is a script on whose last line the engines disagree.
type Counterexample struct {
	*Disagreement
	Seed     uint16
	Script   []string
	Database *gac.Database
}
