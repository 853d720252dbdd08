package debug

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"cmp"

	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/snapshot"
)

func vaultPath(tb testing.TB) string {
	return filepath.Join(corpus.Root(tb), "cmd", "zxgac", "testdata", "debug", "vault.adv")
}

// bench is a debugger that a test drives.
type bench struct {
	*Debugger
	t    require.TestingT
	said strings.Builder
}

// setup says what a bench opens.
type setup struct {
	File string
	Boot host.Options
	Seed *uint16
}

func (s setup) start(t require.TestingT) *boot.Started {
	s.Boot.ROM = cmp.Or(s.Boot.ROM, "builtin")
	started, err := host.StartOrSwitchOn(context.Background(), s.File, s.Boot)
	require.NoError(t, err)
	require.NoError(t, started.Finish(context.Background(), nil))
	return started
}

func openBench(t require.TestingT, s setup) *bench {
	b := &bench{t: t}
	b.Debugger = New(s.start(t), Options{Out: &b.said, Files: new(host.StepFiles), Seed: s.Seed})
	return b
}

// do obeys commands that must succeed, and returns what they print.
func (b *bench) do(lines ...string) string {
	b.said.Reset()
	for _, line := range lines {
		require.NoError(b.t, b.obey(line, true), line)
	}
	return b.said.String()
}

// portrait is everything about a machine that going back must restore.
type portrait struct {
	snapshot.Snapshot
	frames   uint64
	block    int
	progress float64
}

func (b *bench) portrait() portrait {
	return portrait{*b.m.Snapshot(), b.m.Frames(), b.m.Deck().Block, b.m.Deck().Progress}
}

func (b *bench) requireAt(want portrait) {
	got := b.portrait()
	require.Equal(b.t, want.CPU, got.CPU)
	require.True(b.t, want == got, "the machine differs, at frame %d T %d", got.frames, got.TState)
}
