package live_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/engines"
)

// pair plays the machine code and the Go interpreter together, and requires the same records of them.
type pair struct {
	t          *testing.T
	z80, model trace.Engine
}

func newPair(t *testing.T, f *engines.Factory) *pair {
	t.Helper()
	z80, err := f.New(engines.Z80)
	require.NoError(t, err)
	model, err := f.New(engines.Go)
	require.NoError(t, err)
	return &pair{t, z80, model}
}

func (p *pair) restart(seed uint16) trace.Record {
	p.t.Helper()
	return p.both(func(e trace.Engine) (trace.Record, error) { return e.Restart(seed) })
}

// input plays some lines, and returns the record of the last.
func (p *pair) input(lines ...string) (r trace.Record) {
	p.t.Helper()
	for _, line := range lines {
		r = p.both(func(e trace.Engine) (trace.Record, error) { return e.Input(line) })
	}
	return r
}

func (p *pair) both(play func(trace.Engine) (trace.Record, error)) trace.Record {
	p.t.Helper()
	got, err := play(p.z80)
	require.NoError(p.t, err)
	want, err := play(p.model)
	require.NoError(p.t, err)
	requireSameRecord(p.t, want, got)
	return got
}

func requireSameRecord(t *testing.T, want, got trace.Record) {
	t.Helper()
	want.State, got.State = traced(want.State), traced(got.State)
	require.Equal(t, want, got)
}
