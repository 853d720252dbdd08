package conformance_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
)

// setup is an engine on a ROM.
type setup struct {
	original bool
	rom      roms.Kind
}

var (
	reference          = setup{true, roms.Sinclair}
	originalOnFirmware = setup{true, roms.Builtin}
	playerOnSinclair   = setup{false, roms.Sinclair}
	playerOnOpenSE     = setup{false, roms.OpenSE}
	playerOnFirmware   = setup{false, roms.Builtin}
)

func (s setup) String() string {
	if s.original {
		return "original on " + s.rom.String()
	}
	return "player on " + s.rom.String()
}

// eachSetup runs a test on all that has code of ours in it.
func eachSetup(t *testing.T, test func(*testing.T, setup)) {
	t.Helper()
	for _, s := range []setup{originalOnFirmware, playerOnSinclair, playerOnOpenSE, playerOnFirmware} {
		t.Run(s.String(), func(t *testing.T) {
			t.Parallel()
			test(t, s)
		})
	}
}

// options skips the test if the engine or the ROM is not at hand.
func (s setup) options(tb testing.TB) host.Options {
	tb.Helper()
	options := host.Options{Options: gamefile.Options{Runtime: gamefile.Builtin}, ROM: romName(tb, s.rom)}
	if s.original {
		options.Runtime = corpus.Path(tb, "gac/necris-dome.sna")
	}
	return options
}

func romName(tb testing.TB, kind roms.Kind) string {
	tb.Helper()
	switch kind {
	case roms.Sinclair:
		return corpus.Path(tb, "roms/48.rom")
	case roms.Builtin:
		return roms.BuiltinName
	}
	for _, rom := range roms.Search() {
		if rom.Kind == kind {
			return rom.Path
		}
	}
	tb.Skipf("%v is not installed", kind)
	return ""
}

func newMachine(tb testing.TB, kind roms.Kind, options spectrum.Options) *spectrum.Machine {
	tb.Helper()
	rom, err := roms.Find(romName(tb, kind))
	require.NoError(tb, err)
	return spectrum.New(rom, options)
}

func (s setup) openCorpus(tb testing.TB, name string) *engines.Factory {
	tb.Helper()
	f, err := host.OpenEngines(tb.Context(), corpus.Path(tb, "gac/"+name), s.options(tb))
	require.NoError(tb, err)
	return f
}

func (s setup) factory(tb testing.TB, game *game.Game) *engines.Factory {
	tb.Helper()
	options := s.options(tb)
	g, err := gamefile.FromSource(tb.Context(), options.Env(), game, options.Options)
	require.NoError(tb, err)
	return engines.For(g)
}

// tower opens a small game that has a command for each thing that an engine does with the machine.
func (s setup) tower(tb testing.TB) *engines.Factory {
	tb.Helper()
	g, err := source.CompileFile(disk.FS, "testdata/tower.adv")
	require.NoError(tb, err)
	return s.factory(tb, g)
}

// user plays at the keyboard.
type user struct {
	testing.TB
	*spectrum.Machine
	typist *spectrum.Typist
}

func newUser(tb testing.TB, m *spectrum.Machine) *user {
	return &user{tb, m, spectrum.NewTypist(m)}
}

func play(tb testing.TB, f *engines.Factory) *user {
	tb.Helper()
	m, err := f.Machine()
	require.NoError(tb, err)
	u := newUser(tb, m)
	u.enter("")
	return u
}

const patience = 6000 // frames

func (u *user) until(what string, done func() bool) {
	u.Helper()
	for frames := 0; !done(); frames++ {
		require.Less(u, frames, patience, "waiting for %s, with this on the screen:\n%q", what, u.Text())
		u.RunFrame()
	}
}

// send types some keys.
func (u *user) send(keys string) {
	u.Helper()
	require.NoError(u, u.typist.Type(keys))
	u.until("the keys to be taken", u.typist.Settled)
}

// enter types some keys, and waits until the game asks for more.
func (u *user) enter(keys string) {
	u.Helper()
	u.send(keys)
	u.until("a question", u.typist.Asking)
}

func (u *user) sees(text string) {
	u.Helper()
	u.until(text, func() bool { return u.Shows(text) })
}

func (u *user) state() *gac.State { return new(gac.ReadState(u.Memory())) }

func (u *user) observe(events live.Events) *live.Observer {
	u.Helper()
	g, err := live.Find(u.Machine)
	require.NoError(u, err)
	return g.Observe(events)
}
