package interp_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/testing/regresstest"
)

const necrisSeed = 1234

func openNecris(b *testing.B) (*regress.Game, []string) {
	script := strings.TrimSpace(string(corpus.Read(b, "gac/traces/necris-dome.txt")))
	return regresstest.Open(b, corpus.Path(b, "gac/necris-dome.sna"), regresstest.Original(b)), strings.Split(script, "\n")
}

// BenchmarkAgainstZ80 plays one script, with text, on both engines by turns, and reports how their speeds compare.
func BenchmarkAgainstZ80(b *testing.B) {
	const repeats = 1000 // of the interpreter, so that both run for about as long
	g, lines := openNecris(b)
	play := func(e trace.Engine, times int, total *time.Duration) (last trace.Record) {
		start := time.Now()
		for range times {
			last, _ = e.Restart(necrisSeed)
			for _, line := range lines {
				last, _ = e.Input(line)
			}
		}
		*total += time.Since(start)
		return last
	}
	z80, goEngine := must(g.NewZ80()), g.NewGo()
	var inZ80, inGo time.Duration
	for b.Loop() {
		want, got := play(z80, 1, &inZ80), play(goEngine, repeats, &inGo)
		require.Equal(b, trace.EndPrompt, got.End)
		require.Equal(b, want.Text, got.Text)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(inGo.Nanoseconds())/float64(b.N*repeats*len(lines)), "ns/line")
	b.ReportMetric(repeats*inZ80.Seconds()/inGo.Seconds(), "times-z80")
}

// BenchmarkRunner plays the same script without text.
func BenchmarkRunner(b *testing.B) {
	g, lines := openNecris(b)
	game := g.NewGo().Game()
	var script []interp.Command
	for _, line := range lines {
		script = append(script, game.Parse(line)...)
	}
	runner := game.NewRunner()
	var state gac.State
	b.ReportAllocs()
	for b.Loop() {
		runner.Start(&state, necrisSeed)
		for _, c := range script {
			runner.Step(&state, c)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(script)), "ns/command")
}
