package z80player_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/z80player"
	"github.com/zxgac/zxgac/internal/game"
)

// How the player plays is tested in package conformance.

func installed() *gac.Memory {
	mem := new(gac.Memory)
	z80player.Install(mem)
	return mem
}

func TestItLiesBetweenItsStartAndTheState(t *testing.T) {
	mem := installed()
	require.True(t, z80player.Is(mem))
	require.True(t, gac.HasSignature(mem))
	require.False(t, z80player.Is(new(gac.Memory)))
	require.Equal(t, make([]byte, z80player.Start(mem)), mem[:z80player.Start(mem)])
	require.Equal(t, make([]byte, len(mem)-gac.StateAddress), mem[gac.StateAddress:])
	require.Equal(t, make([]byte, gac.FontSize), mem[z80player.FontAddress(mem):][:gac.FontSize])
}

func TestStringsAreReplacedOneByOne(t *testing.T) {
	require.Len(t, game.EngineStrings, len(game.StringKeys))
	for _, key := range game.StringKeys {
		mem, longest := installed(), strings.Repeat("x", game.EngineStrings[key].Longest)
		for _, text := range []string{longest, "", "y"} {
			require.NoError(t, z80player.WriteString(mem, key, text))
			for other, kind := range game.EngineStrings {
				want := kind.Usual
				if other == key {
					want = text
				}
				got, ok := z80player.ReadString(mem, other)
				require.True(t, ok)
				require.Equal(t, want, got, "%s after %s", other, key)
			}
		}
		require.NoError(t, z80player.WriteString(mem, key, longest))
		require.Contains(t, string(mem[:]), longest+"\xFF\xFF")
		require.Error(t, z80player.WriteString(mem, key, longest+"x"))
	}
}

func TestADamagedDirectoryDoesNoHarm(t *testing.T) {
	mem := new(gac.Memory)
	for i := range mem {
		mem[i] = 0xFF
	}
	text, _ := z80player.ReadString(mem, game.StringTapeError)
	require.Empty(t, text)
	require.NoError(t, z80player.WriteString(mem, game.StringTapeError, "x"))
}

func TestLabelsNameTheHookPoints(t *testing.T) {
	mem := installed()
	word := func(at int) int { return int(mem[at]) | int(mem[at+1])<<8 }
	directory, labels := word(gac.SignatureAddress-2), z80player.Labels(mem)
	require.Equal(t, "hook_step", labels[uint16(word(directory+2))])
	require.Equal(t, "hook_fail", labels[uint16(word(directory+32))])
	require.Equal(t, "entry", labels[gac.EntryAddress])
	mem[directory]++
	require.Nil(t, z80player.Labels(mem))
	require.Nil(t, z80player.Labels(new(gac.Memory)))
}
