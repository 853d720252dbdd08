package mapstore_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/mapstore"
	"github.com/zxgac/zxgac/internal/engine/z80player"
	"github.com/zxgac/zxgac/internal/game"
)

func player() *gac.Memory {
	mem := new(gac.Memory)
	z80player.Install(mem)
	return mem
}

func TestTheStoredFormatIsFixed(t *testing.T) {
	var m game.Charmap
	m.Add(game.Mapping{Char: 'ñ', Code: '{', TextOnly: true})
	m.Add(game.Mapping{Char: '€', Code: '@'})
	mem := player()
	require.NoError(t, mapstore.Write(mem, m))
	require.Equal(t, "MAP\x01\xFBñ@€\x00", string(mapstore.Bytes(mem)[:12]))
	require.Equal(t, m, mapstore.Read(mem))
	require.NoError(t, mapstore.Write(mem, game.Charmap{}))
	require.Equal(t, player(), mem)
}

func TestAMapThatIsTooLargeLeavesNone(t *testing.T) {
	var m game.Charmap
	mem := player()
	for i := range rune(84) {
		m.Add(game.Mapping{Char: 'Ā' + i, Code: byte('!' + i)})
	}
	require.NoError(t, mapstore.Write(mem, m))
	require.Equal(t, m, mapstore.Read(mem))
	m.Add(game.Mapping{Char: 'é', Code: '~'})
	require.ErrorContains(t, mapstore.Write(mem, m), "259 bytes")
	require.Equal(t, player(), mem)
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("\xFBñ@€\x00"))
	f.Add([]byte("a\x1B"))
	f.Fuzz(func(t *testing.T, entries []byte) {
		mem := player()
		copy(z80player.MapRoom(mem), append([]byte("MAP\x01"), entries...))
		m := mapstore.Read(mem)
		require.NoError(t, mapstore.Write(mem, m))
		require.Equal(t, m, mapstore.Read(mem))
	})
}
