package z80_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/z80"
)

func TestInterruptModes(t *testing.T) {
	for mode, want := range []struct {
		pc      uint16
		tStates int
	}{{0x28, 13}, {0x38, 13}, {0x5678, 19}} {
		cpu := program(z80.State{PC: 0x1234, SP: 0x9000, I: 0x80, R: 0xff, IM: uint8(mode), IFF1: true, IFF2: true})
		copy(cpu.Memory[0x80ef:], []byte{0x78, 0x56})
		require.True(t, cpu.Interrupt(0xef))
		require.Equal(t, z80.State{PC: want.pc, MemPtr: want.pc, SP: 0x8ffe, I: 0x80, R: 0x80, IM: uint8(mode)}, cpu.State())
		require.Equal(t, want.tStates, cpu.T)
		require.Equal(t, []byte{0x34, 0x12}, cpu.Memory[0x8ffe:0x9000])
	}
}

func TestNoInterruptStraightAfterEIOrAPrefix(t *testing.T) {
	cpu := program(z80.State{SP: 0x9000, IM: 1}, 0xfb, 0xfb, 0xdd, 0xfd, 0x00)
	for range 4 {
		require.False(t, cpu.Interrupt(0xff))
		cpu.Step()
	}
	require.Equal(t, uint16(5), cpu.PC())
	require.True(t, cpu.Interrupt(0xff))
}

func TestHaltCountsInRAndReturnsPastItself(t *testing.T) {
	cpu := program(z80.State{PC: 0x8000, SP: 0x9000, IM: 1, IFF1: true}, 0x76)
	cpu.Run(401)
	require.Equal(t, 404, cpu.T)
	require.Equal(t, uint8(101), cpu.State().R)
	require.True(t, cpu.Interrupt(0xff))
	require.False(t, cpu.State().Halted)
	require.Equal(t, []byte{0x01, 0x80}, cpu.Memory[0x8ffe:0x9000])
}

func TestInterruptAfterLoadAIClearsParity(t *testing.T) {
	cpu := program(z80.State{SP: 0x9000, IM: 1, IFF1: true, IFF2: true}, 0xed, 0x57)
	cpu.Step()
	require.NotZero(t, cpu.State().AF&z80.FlagPV)
	require.True(t, cpu.Interrupt(0xff))
	require.Zero(t, cpu.State().AF&z80.FlagPV)
}

func TestNMIKeepsIFF2ForRETN(t *testing.T) {
	cpu := program(z80.State{PC: 0x8000, SP: 0x9000, IM: 1, IFF1: true, IFF2: true})
	copy(cpu.Memory[0x66:], []byte{0xed, 0x45})
	cpu.NMI()
	require.Equal(t, 11, cpu.T)
	require.False(t, cpu.Interrupt(0xff))
	cpu.Step()
	require.Equal(t, uint16(0x8000), cpu.PC())
	require.False(t, cpu.Interrupt(0xff), "IFF1 comes back one instruction late")
	cpu.Step()
	require.True(t, cpu.Interrupt(0xff))
}

func TestSCFShowsWhetherFlagsWereJustComputed(t *testing.T) {
	// CP 0x28 sets X and Y in F while A has neither.
	for between, want := range map[string]uint16{"": 0, "\x00": z80.FlagX | z80.FlagY} {
		cpu := program(z80.State{}, []byte("\xfe\x28"+between+"\x37")...)
		cpu.Run(11 + 4*len(between))
		require.Equal(t, want, cpu.State().AF&(z80.FlagX|z80.FlagY))
	}
}
