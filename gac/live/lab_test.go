package live_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

const labPath = "testdata/lab.adv"

func openLab(t *testing.T, options host.Options) *engines.Factory {
	t.Helper()
	f, err := host.OpenEngines(t.Context(), labPath, options)
	require.NoError(t, err)
	return f
}

// onEachRuntime runs a test with the project's player and firmware, and, given the corpus, with the originals.
func onEachRuntime(t *testing.T, test func(t *testing.T, lab *engines.Factory)) {
	t.Helper()
	t.Run("player", func(t *testing.T) {
		test(t, openLab(t, host.Options{Options: gamefile.Options{Runtime: gamefile.Builtin}, ROM: roms.BuiltinName}))
	})
	t.Run("original", func(t *testing.T) { test(t, openLab(t, withOriginal(t))) })
}

func low(index int) gac.ConditionID { return gac.ConditionID{Table: gac.TableLow, Index: index} }

func patched(t *testing.T, db *gac.Database, patch string) *gac.Database {
	t.Helper()
	g, err := source.Patch(disk.FS, &game.Game{DB: db}, "patch", patch)
	require.NoError(t, err)
	return g.DB
}

// person plays on the Spectrum's own keyboard, and is watched.
type person struct {
	*live.Observer
	t       *testing.T
	machine *spectrum.Machine
	typist  *spectrum.Typist
	records []trace.Record
}

func sitAt(t *testing.T, m *spectrum.Machine) *person {
	t.Helper()
	g, err := live.Find(m)
	require.NoError(t, err)
	p := &person{t: t, machine: m, typist: spectrum.NewTypist(m)}
	p.Observer = g.Observe(live.Events{Turn: func(r trace.Record) { p.records = append(p.records, r) }})
	return p
}

func sitDown(t *testing.T, f *engines.Factory) *person {
	t.Helper()
	m, err := f.Machine()
	require.NoError(t, err)
	return sitAt(t, m)
}

func (p *person) waitFor(what string, done func() bool) {
	p.t.Helper()
	for frame := 0; !done(); frame++ {
		require.Less(p.t, frame, 10_000, "waiting for %s", what)
		p.machine.RunFrame()
	}
}

func (p *person) waitToSee(text string) {
	p.t.Helper()
	p.waitFor(text, func() bool { return p.machine.Shows(text) })
}

func (p *person) press(keys string) {
	p.t.Helper()
	require.NoError(p.t, p.typist.Type(keys))
	p.waitFor("the keys to be taken", p.typist.Settled)
}

// play types, and returns the record that comes of it.
func (p *person) play(keys string) trace.Record {
	p.t.Helper()
	before := len(p.records)
	p.press(keys)
	p.waitFor("a record", func() bool { return len(p.records) > before })
	return p.records[before]
}

// start ends the HOLD that a game opens with, and returns the first record.
func (p *person) start() trace.Record {
	p.t.Helper()
	p.waitFor("a HOLD", p.Holding)
	p.machine.RunFrames(10)
	space, err := ula.ParseKeys("SPACE")
	require.NoError(p.t, err)
	p.typist.Press(space)
	return p.play("")
}
