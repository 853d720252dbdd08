package romswap_test

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/z80"
)

// Snapshots that were really taken on Sinclair's ROM are tested in package conformance.

const ram, stack = 0x4000, 0x9000

func stoppedAt(pc uint16, words ...uint16) *snapshot.Snapshot {
	s := &snapshot.Snapshot{CPU: z80.State{PC: pc, SP: stack}}
	copy(s.RAM[gac.SignatureAddress-ram:], gac.Signature)
	for i, word := range words {
		binary.LittleEndian.PutUint16(s.RAM[stack-ram+2*i:], word)
	}
	return s
}

func TestAKeyboardScanIsLeft(t *testing.T) {
	m, rom, err := romswap.Machine(stoppedAt(0x0296, 0x02C2, 0x004D, 0xDEDE, 0xBCBC, 0x4141, 0xAFAF, 0x7162), load.FindROMs(roms.BuiltinName), spectrum.Options{})
	require.NoError(t, err)
	require.Equal(t, roms.Builtin, rom.Kind)
	want := z80.State{AF: 0xAFAF, BC: 0xBCBC, DE: 0xDEDE, HL: 0x4141, PC: 0x7162, SP: stack + 14, IFF1: true, IFF2: true}
	require.Equal(t, want, m.Registers())
}

func TestAnUnknownRoutineAsksForTheROM(t *testing.T) {
	_, _, err := romswap.Machine(stoppedAt(0x1B76), load.FindROMs(roms.BuiltinName), spectrum.Options{})
	require.ErrorIs(t, err, romswap.ErrInsideROM)
}

func TestASnapshotInsideAnUnknownROMIsRefused(t *testing.T) {
	const channels = 0x5CB6
	s := stoppedAt(0x0296, 0x02C2, 0x004D)
	binary.LittleEndian.PutUint16(s.RAM[0x5C4F-ram:], channels)
	copy(s.RAM[channels-ram:], "....K....S\x34\x12..R....P")
	_, _, err := romswap.Machine(s, load.FindROMs(roms.BuiltinName), spectrum.Options{})
	require.ErrorIs(t, err, romswap.ErrInsideROM)
	require.ErrorContains(t, err, "name that with --rom")
}

func TestAnyRegistersAndStackAreSafe(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	telling := []uint16{0x004D, 0x15FE, 0x0D30, 0x0E03, 0x0E3B, 0x6F1D, 0x70E4, 0x6F26, 0x6AFB, 0x7651, 0x6CBE, 0x8568, 0x8571}
	word := func() uint16 { return uint16(r.Uint32()) }
	resumed := 0
	for range 1500 {
		words := make([]uint16, 12)
		for i := range words {
			if words[i] = word(); r.IntN(2) == 0 {
				words[i] = telling[r.IntN(len(telling))]
			}
		}
		s := stoppedAt([]uint16{word() % ram, 0x0E00 + word()%0xB0, word() % 0x60}[r.IntN(3)], words...)
		s.CPU.BC, s.CPU.DE, s.CPU.HL = word(), word(), word()
		for i := range 256 {
			s.RAM[0x5C00-ram+i], s.RAM[gac.HeaderAddress-ram+i] = byte(word()), byte(word())
		}
		m, rom, err := romswap.Machine(s, load.FindROMs(roms.BuiltinName), spectrum.Options{})
		if err != nil {
			require.ErrorIs(t, err, romswap.ErrInsideROM)
			continue
		}
		require.True(t, *rom.Data == [ram]byte(m.Memory()[:]), "the ROM was written to")
		resumed++
	}
	require.Greater(t, resumed, 500)
}
