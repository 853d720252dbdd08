package source_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// published returns a published database, as bytes and as a game.
func published(tb testing.TB, name string) ([]byte, *game.Game) {
	var data []byte
	if name == "necris-dome" {
		const fileOffset = gac.HeaderAddress - 0x3FE5
		data = corpus.Read(tb, "gac/necris-dome.sna")[fileOffset:]
		data = data[:gac.ReadHeader(data).End-gac.HeaderAddress]
	} else {
		data = corpus.Read(tb, "gac/"+name+".gac")
	}
	db, err := gac.Decode(data)
	require.NoError(tb, err)
	return data, &game.Game{DB: db, Name: name}
}

var publishedNames = []string{"advinman", "ransom", "chantie", "necris-dome"}

func TestPublishedGamesBuildFromTheirDumps(t *testing.T) {
	for _, name := range publishedNames {
		data, g := published(t, name)
		require.Equal(t, data, exactlyRebuilt(t, g.DB), name)
		built := compile(t, dump(g))
		require.Empty(t, built.Warnings, name)
		sameGame(t, g.DB, built.DB)
	}
}

func TestDiffTurnsAnyPublishedGameIntoAnyOther(t *testing.T) {
	for _, from := range publishedNames {
		for _, to := range publishedNames {
			_, a := published(t, from)
			_, b := published(t, to)
			patched, err := source.Patch(disk.FS, a, "diff", source.Diff(a, b))
			require.NoError(t, err, "%s to %s", from, to)
			require.Equal(t, dump(b), dump(patched), "%s to %s", from, to)
		}
	}
}

func BenchmarkBuildFullSizeGame(b *testing.B) {
	_, g := published(b, "necris-dome")
	text := source.Print(g, source.Options{})
	b.ReportAllocs()
	for b.Loop() {
		built, err := source.Compile(disk.FS, "game.adv", text)
		require.NoError(b, err)
		_, err = built.DB.Encode()
		require.NoError(b, err)
	}
}

func BenchmarkDumpFullSizeGame(b *testing.B) {
	_, g := published(b, "necris-dome")
	b.ReportAllocs()
	for b.Loop() {
		source.Print(g, source.Options{})
	}
}
