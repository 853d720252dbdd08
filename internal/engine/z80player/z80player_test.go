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

func TestItLiesBetweenItsEntryAndTheState(t *testing.T) {
	mem := installed()
	require.True(t, z80player.Is(mem))
	require.True(t, gac.HasSignature(mem))
	require.False(t, z80player.Is(new(gac.Memory)))
	require.Equal(t, make([]byte, z80player.Address), mem[:z80player.Address])
	require.Equal(t, make([]byte, len(mem)-gac.StateAddress), mem[gac.StateAddress:])
	require.Equal(t, make([]byte, gac.FontSize), mem[z80player.FontAddress(mem):][:gac.FontSize])
}

func TestStringsAreReplacedOneByOne(t *testing.T) {
	require.GreaterOrEqual(t, z80player.MaxString, game.MaxString)
	mem, longest := installed(), strings.Repeat("x", z80player.MaxString)
	question := z80player.AskName.Read(mem)
	require.Equal(t, "nothing", z80player.Nothing.Read(mem))
	for _, text := range []string{longest, "", "nada"} {
		require.NoError(t, z80player.Nothing.Write(mem, text))
		require.Equal(t, text, z80player.Nothing.Read(mem))
		require.Equal(t, question, z80player.AskName.Read(mem))
	}
	require.Error(t, z80player.Nothing.Write(mem, longest+"x"))
}

func TestADamagedDirectoryDoesNoHarm(t *testing.T) {
	mem := new(gac.Memory)
	for i := range mem {
		mem[i] = 0xFF
	}
	require.Empty(t, z80player.TapeError.Read(mem))
	require.NoError(t, z80player.TapeError.Write(mem, "x"))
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
