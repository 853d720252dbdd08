package conformance_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/examples"
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/fusetest"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func demo(t *testing.T) (g *game.Game, walkthrough []string) {
	t.Helper()
	g, err := source.CompileFile(examples.FS, "sign-of-four/sign-of-four.adv")
	require.NoError(t, err)
	text, err := fs.ReadFile(examples.FS, "sign-of-four/tests/walkthrough.txt")
	require.NoError(t, err)
	return g, strings.Split(strings.TrimSpace(string(text)), "\n")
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
	g, lines := demo(t)
	toItsEnd := func(t *testing.T, s setup) {
		f := s.factory(t, g)
		want, got := records(t, f, engines.Go, lines), records(t, f, engines.Z80, lines)
		for i := range want {
			require.Equal(t, want[i].Text, got[i].Text)
		}
		require.Equal(t, trace.EndOver, got[len(lines)].End)
	}
	eachSetup(t, toItsEnd)
	t.Run(reference.String(), func(t *testing.T) { toItsEnd(t, reference) })
}

func TestTheDemosTapePlaysToItsEndInFuse(t *testing.T) {
	t.Parallel()
	g, lines := demo(t)
	f := playerOnFirmware.factory(t, g)
	path := filepath.Join(t.TempDir(), "demo.tap")
	require.NoError(t, host.Build(t.Context(), f.Game, path, false, nil))
	last := records(t, f, engines.Go, lines)[len(lines)]

	_, ours, err := f.NewZ80()
	require.NoError(t, err)
	running, err := live.Find(ours)
	require.NoError(t, err)
	named := map[string]uint16{}
	for address, name := range running.Labels() {
		named[name] = address
	}
	at := fusetest.Places{Start: gac.EntryAddress, KeyPoll: named["key_poll"], HoldPoll: named["hold_poll"], Spare: 0x6400}
	require.NotContains(t, []uint16{at.KeyPoll, at.HoldPoll}, uint16(0))

	const beforeStack = 0xA4A3 - gac.StateAddress // the objects, the counters and the markers
	var state []uint16
	for offset := range uint16(beforeStack) {
		state = append(state, gac.StateAddress+offset)
	}
	m := fusetest.PlayThrough(t, path, at, lines, state...)
	require.Equal(t, last.State[:beforeStack], m.Memory()[gac.StateAddress:][:beforeStack])
	// Of Fuse's memory there are only the screen and the state, and reading the screen needs the game's font.
	copy(m.Memory()[gac.FontAddress:], g.Font)
	m.SetWord(gac.CharsAddress, gac.FontAddress-256)
	require.True(t, m.Shows("THE END"), "%q", m.Text())
}
