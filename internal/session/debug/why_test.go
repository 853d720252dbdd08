package debug

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// checkWhy explains random lines and then plays them. The machine code must fire just what was foretold, and no
// condition may fire that the words were said to rule out.
func checkWhy(t *testing.T, options setup) {
	b := openBench(t, options)
	b.do("continue")
	tables := b.game()
	words := []string{"xyzzy", "then", "."}
	for _, v := range vocabularies {
		for _, w := range tables.DB.Vocabulary(game.Kinds[v.ref].Table) {
			if _, err := trace.Keys(trace.EndPrompt, w.Text); err == nil {
				words = append(words, w.Text)
			}
		}
	}
	var fired []gac.ConditionID
	b.onTurn = func(r trace.Record) { fired = r.Fired }
	rapid.Check(t, func(t *rapid.T) {
		b.t = t
		line := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 4).Draw(t, "words"), " ")
		before := b.portrait()
		b.do("why -a " + line)
		b.requireAt(before)

		from, err := b.nextPrompt()
		require.NoError(t, err)
		played, err := runDry(tables.Game, from, line)
		require.NoError(t, err)
		var foretold []gac.ConditionID
		for _, turn := range played.turns {
			for _, a := range turn.attempts {
				if c, ok := tables.DB.Condition(a.id); ok && a.fired {
					foretold = append(foretold, a.id)
					_, against := fitOf(c.Code, &turn.parsed)
					require.Empty(t, against, a.id)
				}
			}
		}
		b.do("enter " + line)
		require.Equal(t, foretold, fired)
		if played.record.End == trace.EndPrompt {
			require.Len(t, played.turns, len(played.compiled.Parse(line)))
		} else {
			b.do("back turn")
		}
	})
}

func TestWhyForetellsThePlayer(t *testing.T) { checkWhy(t, setup{File: vaultPath(t)}) }

func TestWhyForetellsTheOriginal(t *testing.T) {
	for _, name := range []string{"gac/gac-side-b.tzx", "gac/necris-dome.sna"} {
		options := setup{File: corpus.Path(t, name)}
		options.Boot.ROM = corpus.Path(t, "roms/48.rom")
		checkWhy(t, options)
	}
}

func TestWhyWithNoHighTable(t *testing.T) {
	text, err := files.ReadText(disk.FS, vaultPath(t))
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "bare.adv")
	require.NoError(t, disk.Write(path, []byte(strings.Replace(text, "IF ( CTR tries > 2 ) EXIT END", "", 1))))
	said := openBench(t, setup{File: path}).do("why -a n, s, n")
	require.Equal(t, 3, strings.Count(said, "An exit takes it"))
	require.NotContains(t, said, "high")
}
