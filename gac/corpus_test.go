package gac_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// necrisDome returns the memory in the snapshot of a full-size game.
func necrisDome(tb testing.TB) *gac.Memory {
	var mem gac.Memory
	copy(mem[0x4000:], corpus.Read(tb, "gac/necris-dome.sna")[27:])
	return &mem
}

func TestPublishedDatabasesComeBackByteForByte(t *testing.T) {
	mem := necrisDome(t)
	databases := map[string][]byte{"necris-dome": mem[gac.HeaderAddress:gac.ReadHeader(mem[gac.HeaderAddress:]).End]}
	for _, name := range []string{"advinman", "ransom", "chantie"} {
		databases[name] = corpus.Read(t, "gac/"+name+".gac")
	}
	for name, data := range databases {
		t.Run(name, func(t *testing.T) {
			db, err := gac.Decode(data)
			require.NoError(t, err)
			again, err := db.Encode()
			require.NoError(t, err)
			require.Equal(t, data, again)

			db.Repack()
			packed, err := db.Encode()
			require.NoError(t, err)
			require.Less(t, len(packed), len(data))
			t.Logf("%d bytes, %d when repacked", len(data), len(packed))
			same, err := gac.Decode(packed)
			require.NoError(t, err)
			same.Repack()
			require.Equal(t, db, same)
		})
	}
}

func BenchmarkDecodeFullSizeGame(b *testing.B) {
	mem := necrisDome(b)
	b.ReportAllocs()
	for b.Loop() {
		_, err := gac.DecodeMemory(mem)
		require.NoError(b, err)
	}
}
