package picture_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/testing/corpus"
)

func corpusPictures(tb testing.TB, game string) *picture.Set {
	tb.Helper()
	return picture.NewSet(corpusRecords(tb, game))
}

func corpusRecords(tb testing.TB, game string) []gac.Picture {
	tb.Helper()
	var data []byte
	if game == "necris-dome" {
		const snaOffset = 0x4000 - 27
		data = corpus.Read(tb, "gac/necris-dome.sna")[gac.HeaderAddress-snaOffset:]
	} else {
		data = corpus.Read(tb, "gac/"+game+".gac")
	}
	db, err := gac.Decode(data)
	require.NoError(tb, err)
	return db.Pictures
}

func TestCorpusPicturesMatchTheEngine(t *testing.T) {
	compared := 0
	for _, game := range []string{"advinman", "chantie", "necris-dome", "ransom"} {
		set := corpusPictures(t, game)
		for _, number := range set.Numbers() {
			name := fmt.Sprintf("gac/pictures/%s-%d.scr", game, number)
			want := corpus.Read(t, name)
			got, _ := set.Render(number)
			require.Nil(t, set.Fault(number), name)
			require.Equal(t, want[:4096], got[:4096], "pixels of %s", name)
			require.Equal(t, want[6144:6656], got[6144:6656], "attributes of %s", name)
			compared++
		}
	}
	require.Len(t, corpus.Glob(t, "gac/pictures/*.scr"), compared)
}

func BenchmarkDrawEveryPicture(b *testing.B) {
	set := corpusPictures(b, "chantie")
	var screen picture.Screen
	for b.Loop() {
		for _, number := range set.Numbers() {
			set.Draw(&screen, 0, number)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(set.Numbers())), "µs/picture")
}
