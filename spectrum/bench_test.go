package spectrum_test

import (
	"hash/adler32"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

func reportMHz(b *testing.B) {
	b.ReportMetric(float64(b.N)*ula.FrameLength/1e6/b.Elapsed().Seconds(), "MHz")
}

func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name  string
		start func(*testing.B) *spectrum.Machine
	}{
		{"busy", func(*testing.B) *spectrum.Machine { return bare(early, busy...) }},
		{"basic", func(b *testing.B) *spectrum.Machine { return sinclair(b, early) }},
	} {
		for _, kind := range []string{"headless", "rendered"} {
			b.Run(c.name+"/"+kind, func(b *testing.B) {
				m := c.start(b)
				m.SetVideo(kind == "rendered")
				m.SetSound(kind == "rendered")
				m.RunFrames(100)
				b.ReportAllocs()
				for b.Loop() {
					m.RunFrame()
				}
				reportMHz(b)
			})
		}
	}
}

// BenchmarkLoadEditor loads GAC's own two-minute turbo tape, from switching on.
func BenchmarkLoadEditor(b *testing.B) {
	editor, err := host.OpenTape(b.Context(), corpus.Path(b, "gac/gac-side-a.tzx"))
	require.NoError(b, err)
	for b.Loop() {
		m := sinclair(b, early)
		require.NoError(b, m.Load(b.Context(), editor))
		require.True(b, m.Shows("Press a key"))
	}
}

func BenchmarkClone(b *testing.B) {
	m := bare(early, busy...)
	for b.Loop() {
		m.Clone()
	}
}

// BenchmarkTwoMachines reports how much more work two machines on two goroutines do than one, as the
// median of many short rounds. Beside it is the same for checksums, which shows what the host's cores can give.
func BenchmarkTwoMachines(b *testing.B) {
	speedUp := func(work func()) float64 {
		var took [2]time.Duration
		for extra := range took {
			var group sync.WaitGroup
			start := time.Now()
			for range 1 + extra {
				group.Go(work)
			}
			group.Wait()
			took[extra] = time.Since(start)
		}
		return 2 * took[0].Seconds() / took[1].Seconds()
	}
	var machines, checksums []float64
	for b.Loop() {
		machines = append(machines, speedUp(func() { bare(early, busy...).RunFrames(1000) }))
		checksums = append(checksums, speedUp(func() {
			block := make([]byte, 1<<14)
			for range 6000 {
				adler32.Checksum(block)
			}
		}))
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	b.ReportMetric(median(machines), "x-one")
	b.ReportMetric(median(checksums), "x-one-checksums")
}
