package conformance_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/examples"
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engines"
	"github.com/zxgac/zxgac/internal/fusetest"
	"github.com/zxgac/zxgac/internal/source"
)

func demo(t *testing.T) (game *source.Game, walkthrough []string) {
	t.Helper()
	game, err := source.CompileFS(examples.FS, "sign-of-four/sign-of-four.adv")
	require.NoError(t, err)
	text, err := fs.ReadFile(examples.FS, "sign-of-four/tests/walkthrough.txt")
	require.NoError(t, err)
	return game, strings.Split(strings.TrimSpace(string(text)), "\n")
}

// records plays some lines from the start of a game.
func records(t *testing.T, f *engines.Factory, kind engines.Kind, lines []string) []trace.Record {
	t.Helper()
	engine, first, err := f.Begin(engines.Start{Engine: kind, Seed: 1})
	require.NoError(t, err)
	played := []trace.Record{first}
	for _, line := range lines {
		r, err := engine.Input(line)
		require.NoError(t, err, line)
		played = append(played, r)
	}
	return played
}

func TestTheDemoPlaysToItsEnd(t *testing.T) {
	game, lines := demo(t)
	toItsEnd := func(t *testing.T, s setup) {
		f := s.factory(t, game)
		want, got := records(t, f, engines.Go, lines), records(t, f, engines.Z80, lines)
		for i := range want {
			require.Equal(t, want[i].Text, got[i].Text)
		}
		require.Equal(t, trace.EndOver, got[len(lines)].End)
	}
	eachSetup(t, toItsEnd)
	t.Run(reference.String(), func(t *testing.T) { toItsEnd(t, reference) })
}

// Fuse is given no keys that would end a HOLD, so it plays only the opening.
func TestTheDemosTapePlaysInFuse(t *testing.T) {
	t.Parallel()
	game, lines := demo(t)
	f := playerOnFirmware.factory(t, game)
	path := filepath.Join(t.TempDir(), "demo.tap")
	require.NoError(t, f.Game.Build(t.Context(), path, false))
	played, turns := records(t, f, engines.Go, lines), 0
	for turns < 6 && len(played[turns+1].Holds) == 0 {
		turns++
	}
	require.Greater(t, turns, 2)

	const beforeStack = 0xA4A3 - gac.StateAddress // the objects, the counters and the markers
	var state []uint16
	for offset := range uint16(beforeStack) {
		state = append(state, gac.StateAddress+offset)
	}
	m := fusetest.Play(t, path, lines[:turns], state...)
	require.Equal(t, played[turns].State[:beforeStack], m.Memory()[gac.StateAddress:][:beforeStack])
	require.True(t, m.Shows(played[turns].Text), "%q", m.Text())
}
