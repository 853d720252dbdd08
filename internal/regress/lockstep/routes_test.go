package lockstep_test

import (
	"cmp"
	"fmt"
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

// steered verifies a game along the solver's routes. It returns how many conditions fired, and how many were not
// proved unable to.
func steered(t *testing.T, path string, part, turns int) (fired, possible int) {
	g := regresstest.Open(t, path, host.Options{Options: gamefile.Options{Part: part}})
	v := lockstep.Verification{Turns: turns, Seed: 1}
	tour, err := lockstep.FindTour(t.Context(), g, v, nil)
	require.NoError(t, err)
	v.Routes, v.Turns = tour.Routes, cmp.Or(turns, lockstep.TurnsFor(tour.Routes))
	tally, err := lockstep.Verify(t.Context(), g, v)
	require.NoError(t, err)
	return tally.Fired, tally.Conditions - tour.Impossible
}

// Only the right word, sixty times in a row, gets to the last conditions, and any other command starts the count again.
func TestRoutesReachWhatWanderingCannot(t *testing.T) {
	text := `verb 1 KNOCK
		room 1 "A door."
		  IF ( NOT VERB 1 ) 0 CSET 1 END
		  IF ( VERB 1 ) INCR 1 END
		  IF ( 60 EQU? 1 ) MESS "Well done." EXIT END
		  IF ( SET? 9 ) MESS "Never." END
		`
	for n := 240; n <= 255; n++ {
		text += fmt.Sprintf("message %d \"m\"\n", n)
	}
	path := filepath.Join(t.TempDir(), "door.adv")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	fired, possible := steered(t, path, 0, 500)
	assert.Equal(t, [2]int{3, 3}, [2]int{fired, possible})
}

func TestTurnsAreEnoughForTheRoutes(t *testing.T) {
	assert.Equal(t, 1000, lockstep.TurnsFor(nil))
	assert.Equal(t, 2300, lockstep.TurnsFor([][]string{make([]string, 1200), make([]string, 800)}))
}

func TestRoutesFireMostConditionsOfRealGames(t *testing.T) {
	if os.Getenv("ZXGAC_LONG") == "" {
		t.Skip("set ZXGAC_LONG=1 to verify every game of the corpus")
	}
	check := func(name string, part int) {
		t.Run(name, func(t *testing.T) {
			fired, possible := steered(t, corpus.Path(t, name), part, 0)
			t.Logf("%s fired %d of %d", name, fired, possible)
			assert.GreaterOrEqual(t, 100*fired, 85*possible) // some of the rest cannot fire either, though there is no proof
		})
	}
	for name := range strings.FieldsSeq(`gac/advinman.gac gac/ransom.gac gac/necris-dome.sna gac/chantie.gac
		bbc/alien.ssd bbc/beastie.ssd bbc/bungle.ssd bbc/cloak.ssd bbc/crystal.ssd bbc/devil.ssd bbc/gobal.ssd bbc/jail.ssd bbc/jailbreak.ssd
		bbc/party.ssd bbc/qegs-1.ssd bbc/ransom.ssd bbc/time-balls.ssd bbc/tythy.ssd bbc/underground.ssd bbc/winter.ssd`) {
		check(name, 0)
	}
	for part := 1; part <= 3; part++ {
		check("bbc/plane-crash.ssd", part)
	}
}
