package solve

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func open(tb testing.TB, path string) *game.Game {
	tb.Helper()
	g, err := host.OpenGame(tb.Context(), path, host.Options{})
	require.NoError(tb, err)
	return g.Game
}

func TestExamplesAreWonInNoMoreThanTheirWalkthroughs(t *testing.T) {
	for name, walkthrough := range map[string]int{
		"sign-of-four/sign-of-four": 71, "dungeon/cave": 20, "dungeon/tower": 22, "starter/game": 4, "maps/bends": 5,
		"maps/regions": 6, "maps/fixed-order": 3, "maps/maze": 4, "maps/carousel": 8, "maps/opening-exit": 6, "maps/hexes": 5,
	} {
		t.Run(name, func(t *testing.T) {
			s, r := win(t, open(t, filepath.Join(corpus.Root(t), "examples", name+".adv")), Options{Seed: 1})
			require.True(t, r.Solved)
			assert.False(t, s.Endings(t.Context())[0].Doubtful)
			assert.LessOrEqual(t, len(r.Lines), walkthrough)
		})
	}
}

func TestSmallCorpusGamesAreWonInNoMoreThanTheirWalkthroughs(t *testing.T) {
	for _, name := range []string{"ransom", "advinman"} {
		walkthrough := strings.Count(string(corpus.Read(t, "gac/walkthroughs/"+name+".txt")), "\n")
		_, r := win(t, open(t, corpus.Path(t, "gac/"+name+".gac")), Options{Seed: 1})
		require.True(t, r.Solved, name)
		assert.LessOrEqual(t, len(r.Lines), walkthrough, name)
	}
}

func TestRansomWithoutItsKeyCannotBeWon(t *testing.T) {
	ransom := open(t, corpus.Path(t, "gac/ransom.gac"))
	for patch, reason := range map[string]string{
		"delete room 4 condition 5":                                        "stays nowhere: nothing puts it within reach",
		"replace room 4 condition 5 IF ( VERB 16 AND NOUN 7 ) 3 TO 6 END":  "stays nowhere or in room 6",
		"replace room 4 condition 5 IF ( VERB 16 AND SET? 99 ) 3 TO 4 END": "nothing gives marker 99 set",
		"insert low 1 IF ( VERB 7 AND NOUN 3 ) WAIT END":                   "no command picks it up",
		`object 3 "a key" weight 111`:                                      "no command picks it up (it weighs 111)",
	} {
		g, err := source.Patch(disk.FS, ransom, "patch", patch)
		require.NoError(t, err)
		s, r := win(t, g, Options{Seed: 1})
		assert.Contains(t, s.Verdict(r), "the game cannot be won", patch)
		assert.Contains(t, s.ReportFailure(r), reason, patch)
	}
}

func benchmarkWin(b *testing.B, g *game.Game) {
	for b.Loop() {
		_, r := win(b, g, Options{Seed: 1})
		require.True(b, r.Solved)
		b.ReportMetric(float64(len(r.Lines)), "commands")
		b.ReportMetric(float64(r.Positions), "positions")
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, name := range []string{"necris-dome.sna", "chantie.gac"} {
		b.Run(name, func(b *testing.B) { benchmarkWin(b, open(b, corpus.Path(b, "gac/"+name))) })
	}
	for seed := range uint64(3) {
		b.Run(fmt.Sprint("generated-", seed), func(b *testing.B) { benchmarkWin(b, compile(b, questSource(seed, 14))) })
	}
}

func BenchmarkExplore(b *testing.B) {
	for _, name := range []string{"necris-dome.sna", "chantie.gac"} {
		b.Run(name, func(b *testing.B) {
			s := study(b.Context(), open(b, corpus.Path(b, "gac/"+name)))
			for b.Loop() {
				x, err := s.Explore(b.Context(), s.Endings(b.Context())[0].Goal, Options{Seed: 1})
				require.NoError(b, err)
				fired := 0
				for _, expansion := range x.Tests {
					fired += len(expansion.fires)
				}
				b.ReportMetric(100*float64(fired)/float64(len(s.conditions)), "%fired")
				b.ReportMetric(float64(len(x.Tests)), "tests")
			}
		})
	}
}
