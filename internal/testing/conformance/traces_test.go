package conformance_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/regress/lockstep"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/testing/regresstest"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func TestCorpusTraces(t *testing.T) {
	traces := corpus.Glob(t, "gac/traces/*.jsonl")
	eachSetup(t, func(t *testing.T, s setup) {
		options := s.options(t)
		open := func(ctx context.Context, ref gamefile.Ref) (*regress.Game, error) {
			own := options
			own.Part = ref.Part
			f, err := host.OpenEngines(ctx, ref.Path, own)
			if err != nil {
				return nil, err
			}
			return regress.GameOf(f), nil
		}
		report, err := gametest.Run(t.Context(), traces, gametest.Options{Files: regresstest.Disk, Open: open, Engine: engines.Z80})
		require.NoError(t, err)
		require.NoError(t, report.Err())
		require.Len(t, report.Results, len(traces))
		var text strings.Builder
		report.Print(&text, false)
		require.Zero(t, report.Failed(), text.String())
	})
}

func TestThePlayerAgreesWithTheInterpreterOnCorpusGames(t *testing.T) {
	for _, name := range []string{"ransom.gac", "advinman.gac", "chantie.gac", "necris-dome.sna"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := regress.GameOf(playerOnSinclair.openCorpus(t, name))
			tally, err := lockstep.Verify(t.Context(), g, lockstep.Verification{Turns: 80, Seed: 1})
			require.NoError(t, err)
			require.Equal(t, 80, tally.Turns)
		})
	}
}

func TestGeneratedGamesAgreeWithTheInterpreter(t *testing.T) {
	eachSetup(t, func(t *testing.T, s setup) {
		games := 6
		if s == playerOnFirmware {
			games = 40
		}
		tally, err := lockstep.VerifyGenerated(t.Context(), regress.GameOf(s.tower(t)), games, lockstep.Verification{Turns: 30, Seed: 1})
		require.NoError(t, err)
		require.Positive(t, tally.Fired)
		t.Log(tally)
	})
}
