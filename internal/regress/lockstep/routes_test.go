package lockstep_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress/lockstep"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/testing/regresstest"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// firesNineTenths verifies a game along the solver's routes, and checks how many of its conditions fire.
func firesNineTenths(t *testing.T, path string, part, turns int) {
	g := regresstest.Open(t, path, host.Options{Options: gamefile.Options{Part: part}})
	v := lockstep.Verification{Turns: turns, Seed: 1}
	tour, err := lockstep.FindTour(t.Context(), g, v, nil)
	require.NoError(t, err)
	v.Routes = tour.Routes
	tally, err := lockstep.Verify(t.Context(), g, v)
	require.NoError(t, err)
	possible := tally.Conditions - tour.Impossible
	t.Logf("fired %d of the %d that may, of %d", tally.Fired, possible, tally.Conditions)
	assert.GreaterOrEqual(t, 10*tally.Fired, 9*possible)
}

func TestRoutesFireMostConditions(t *testing.T) {
	firesNineTenths(t, filepath.Join(corpus.Root(t), "examples", "dungeon", "cave.adv"), 0, 500)
}

func TestRoutesFireMostConditionsOfRealGames(t *testing.T) {
	if os.Getenv("ZXGAC_LONG") == "" {
		t.Skip("set ZXGAC_LONG=1 to verify every game of the corpus")
	}
	const turns = 5000
	for name := range strings.FieldsSeq(`gac/advinman.gac gac/ransom.gac gac/necris-dome.sna gac/chantie.gac
		bbc/beastie.ssd bbc/bungle.ssd bbc/cloak.ssd bbc/crystal.ssd bbc/devil.ssd bbc/gobal.ssd bbc/jail.ssd bbc/jailbreak.ssd
		bbc/party.ssd bbc/qegs-1.ssd bbc/ransom.ssd bbc/time-balls.ssd bbc/tythy.ssd bbc/underground.ssd bbc/winter.ssd`) {
		t.Run(name, func(t *testing.T) { firesNineTenths(t, corpus.Path(t, name), 0, turns) })
	}
	for part := 1; part <= 3; part++ {
		t.Run("plane-crash", func(t *testing.T) { firesNineTenths(t, corpus.Path(t, "bbc/plane-crash.ssd"), part, turns) })
	}
}
