package engines_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/host"
)

const lab = "../../../gac/live/testdata/lab.adv"

func TestOnlyTheZ80NeedsAROM(t *testing.T) {
	f, err := host.OpenEngines(t.Context(), lab, host.Options{ROM: "missing.rom"})
	require.NoError(t, err)
	_, first, err := f.Begin(engines.Start{Engine: engines.Go, Seed: 3})
	require.NoError(t, err)
	require.EqualValues(t, 3, first.State.Seed())
	_, err = f.New(engines.Z80)
	require.ErrorContains(t, err, "missing.rom")
}

func TestEnginesShareNothing(t *testing.T) {
	f, err := host.OpenEngines(t.Context(), lab, host.Options{ROM: "builtin"})
	require.NoError(t, err)
	var group errgroup.Group
	records := make([]trace.Record, 6)
	for i := range records {
		group.Go(func() error {
			engine, _, err := f.Begin(engines.Start{Engine: []engines.Kind{engines.Z80, engines.Go}[i%2], Seed: 1})
			if err == nil {
				records[i], err = engine.Input("dice, get lamp, look")
			}
			return err
		})
	}
	require.NoError(t, group.Wait())
	for _, r := range records {
		require.Equal(t, records[0].Text, r.Text)
		require.EqualValues(t, 4, r.State.Turns())
	}
}

func TestTyped(t *testing.T) {
	game, err := source.Compile(disk.FS, "map.adv", "char \"É\" \"@\"\nroom 1 \"x\"")
	require.NoError(t, err)
	keys, err := game.Charmap.Typed("Café\tÉclair £5")
	require.NoError(t, err)
	require.Equal(t, "Caf@ @clair `5", keys)
	_, err = game.Charmap.Typed("☃")
	require.EqualError(t, err, "'☃' cannot be typed in this game")
}
