package live_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// withOriginal asks for the original engine and Sinclair's ROM.
func withOriginal(tb testing.TB) host.Options {
	tb.Helper()
	return host.Options{Options: gamefile.Options{Runtime: corpus.Path(tb, "gac/necris-dome.sna")}, ROM: corpus.Path(tb, "roms/48.rom")}
}

func openCorpus(tb testing.TB, name string, part int) *engines.Factory {
	tb.Helper()
	options := withOriginal(tb)
	options.Part = part
	f, err := host.OpenEngines(tb.Context(), corpus.Path(tb, "gac/"+name), options)
	require.NoError(tb, err)
	return f
}

func readTrace(tb testing.TB, path string) (trace.Header, []trace.Record) {
	tb.Helper()
	data, err := os.ReadFile(path)
	require.NoError(tb, err)
	reader, err := trace.NewReader(bytes.NewReader(data))
	require.NoError(tb, err)
	var records []trace.Record
	for {
		r, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return reader.Header, records
		}
		require.NoError(tb, err)
		records = append(records, r)
	}
}

// traced returns the part of a state that a trace file holds.
func traced(s gac.State) gac.State {
	var t gac.State
	for n := range gac.ObjectCount {
		t.SetLocation(uint8(n), s.Location(uint8(n)))
		t.SetMarker(uint8(n), s.Marker(uint8(n)))
		t.SetCounter(uint8(n), s.Counter(uint8(n)))
	}
	t.SetRoom(s.Room())
	t.SetWeight(s.Weight())
	t.SetSeed(s.Seed())
	return t
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), "") }

func TestCorpusTraces(t *testing.T) {
	for _, path := range corpus.Glob(t, "gac/traces/*.jsonl") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			header, records := readTrace(t, path)
			both := newPair(t, openCorpus(t, "traces/"+header.Game, header.Part))
			for turn, want := range records {
				var got trace.Record
				if turn == 0 {
					got = both.restart(header.Seed)
				} else {
					got = both.input(want.Input)
				}
				require.Equal(t, squeezed(want.Text), squeezed(got.Text), "turn %d", turn)
				require.Equal(t, want.End, got.End, "turn %d", turn)
				require.Equal(t, traced(want.State), traced(got.State), "turn %d", turn)
			}
		})
	}
}

// BenchmarkNecrisDome reports the speed of the original engine with its hooks, to set beside BenchmarkZexdoc's.
func BenchmarkNecrisDome(b *testing.B) {
	header, records := readTrace(b, corpus.Path(b, "gac/traces/necris-dome.jsonl"))
	engine, machine, err := openCorpus(b, "necris-dome.sna", 0).NewZ80()
	require.NoError(b, err)
	launch := machine.Clock()
	var tStates uint64
	for b.Loop() {
		last, _ := engine.Restart(header.Seed)
		for _, r := range records[1:] {
			last, _ = engine.Input(r.Input)
		}
		require.Equal(b, traced(records[len(records)-1].State), traced(last.State))
		tStates += machine.Clock() - launch
	}
	b.ReportMetric(float64(tStates)/1e6/b.Elapsed().Seconds(), "MHz")
}
