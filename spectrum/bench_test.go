package spectrum_test

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/corpus"
	"github.com/zxgac/zxgac/internal/media"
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
	editor, err := media.OpenTape(b.Context(), corpus.Path(b, "gac/gac-side-a.tzx"))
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

// BenchmarkTwoMachines reports how much more work two machines on two goroutines do than one.
func BenchmarkTwoMachines(b *testing.B) {
	timed := func(machines int) time.Duration {
		var group sync.WaitGroup
		start := time.Now()
		for range machines {
			group.Go(func() { bare(early, busy...).RunFrames(5000) })
		}
		group.Wait()
		return time.Since(start)
	}
	var one, two time.Duration
	for b.Loop() {
		one += timed(1)
		two += timed(2)
	}
	b.ReportMetric(2*one.Seconds()/two.Seconds(), "x-one")
}
