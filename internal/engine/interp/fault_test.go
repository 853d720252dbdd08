package interp_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/regress/lockstep"
	"github.com/zxgac/zxgac/internal/testing/regresstest"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func sabotaged(g *regress.Game, op gac.Op) *regress.Game {
	faulty := *g
	faulty.NewGo = func() *interp.Engine {
		e := g.NewGo()
		interp.Sabotage(e, op)
		return e
	}
	return &faulty
}

func TestVerifyCatchesAFaultInEachOpcode(t *testing.T) {
	regresstest.EachRuntime(t, func(t *testing.T, options host.Options) {
		host := regresstest.Open(t, regresstest.Quirks(t), options)
		for op := range gac.Op(gac.OpCount) {
			_, err := lockstep.VerifyGenerated(t.Context(), sabotaged(host, op), 20, lockstep.Verification{Turns: 200, Seed: 1})
			var found *lockstep.Counterexample
			require.ErrorAs(t, err, &found, "%v", op)
			assert.LessOrEqual(t, len(found.Script), 6, "%v: the script is not short: %q", op, found.Script)
			assert.True(t, runs(found, op), "%v: the script never runs it: %q", op, found.Script)
		}
	})
}

// runs reports whether a sound engine meets an opcode in playing a counterexample.
func runs(c *lockstep.Counterexample, op gac.Op) (met bool) {
	e := interp.NewEngine(interp.Compile(c.Database, interp.Strings{}), trace.Buffers{})
	e.Observe(func(s trace.Step) { met = met || s.Op == op })
	must(e.Restart(c.Seed))
	for _, line := range c.Script {
		must(e.Input(line))
	}
	return met
}

func TestCounterexampleIsATest(t *testing.T) {
	options := regresstest.Builtin(t)
	host := regresstest.Open(t, regresstest.Quirks(t), options)
	_, err := lockstep.Verify(t.Context(), sabotaged(host, gac.OpGet), lockstep.Verification{Turns: 500, Seed: 1})
	var own, generated *lockstep.Counterexample
	require.ErrorAs(t, err, &own)
	assert.Len(t, own.Script, 1)
	assert.Regexp(t, `^# the engines disagree on .*, after low 1 \+\d+: GET \[\d\]\n# z80: `, string(gametest.CounterexampleText(own, host)))
	_, err = lockstep.VerifyGenerated(t.Context(), sabotaged(host, gac.OpGet), 20, lockstep.Verification{Turns: 200})
	require.ErrorAs(t, err, &generated)

	for _, found := range []*lockstep.Counterexample{own, generated} {
		path := t.TempDir() + "/found.test"
		require.NoError(t, regresstest.Disk.SaveCounterexample(path, found, host, gamefile.Ref{Path: regresstest.Quirks(t), Runtime: options.Runtime}))
		failure := func(change func(*regress.Game) *regress.Game) string {
			report := must(gametest.Run(t.Context(), []string{path}, gametest.Options{
				Files:  regresstest.Disk,
				Engine: gametest.Both,
				Open: func(_ context.Context, ref gamefile.Ref) (*regress.Game, error) {
					return change(must(regresstest.Opener(options)(t.Context(), ref))), nil
				},
			}))
			require.NoError(t, report.Err())
			return strings.Join(report.Results[0].Failure, "\n")
		}
		assert.Contains(t, failure(func(g *regress.Game) *regress.Game { return sabotaged(g, gac.OpGet) }), "the engines disagree")
		assert.NotContains(t, failure(func(g *regress.Game) *regress.Game { return g }), "the engines disagree")
	}
}
