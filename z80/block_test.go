package z80_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/z80"
)

// onlooker notes the registers at each watched cycle, and stops the CPU at one of them.
type onlooker struct {
	recorder
	cpu    *z80.CPU
	states []z80.State
	stopAt int
}

func (o *onlooker) Watch(cycle z80.Cycle) {
	o.recorder.Watch(cycle)
	o.states = append(o.states, o.cpu.State())
	if len(o.states) == o.stopAt {
		o.cpu.Stop()
	}
}

func TestCopyingInBatchesIsTheSameAsRoundByRound(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	table := new(z80.Contention)
	for i := range 20_000 {
		if i%224 < 128 {
			table[i] = uint8(max(6-i%8, 0))
		}
	}
	// Each copy starts near an edge: of the ROM, the watch, the contended memory or the instruction itself.
	nearEdge := func() uint16 {
		return []uint16{0x4000, 0x5b00, 0x8000, 0x9000}[random.IntN(4)] - 100 + uint16(random.IntN(200))
	}
	for range 200 {
		start := z80.State{PC: 0x9000, HL: nearEdge(), DE: nearEdge(), BC: uint16(1 + random.IntN(300))}
		fast := program(start, 0xed, 0xb0+byte(random.IntN(2))*8, 0x76)
		for address := 0x3000; address < 0x8f00; address++ {
			fast.Memory[address] = byte(address >> 3 & 7 * 8) // nothing that uses a port, should it be run
		}
		fast.SetContention(table)
		fast.Mark(0, 0x3fff, z80.ReadOnly)
		fast.Mark(0x4000, 0x7fff, z80.Contended)
		fast.Mark(0x4000, 0x5aff, z80.WatchWrite)
		plain := *fast
		stopAt := random.IntN(300)
		fastBus, plainBus := &onlooker{cpu: fast, stopAt: stopAt}, &onlooker{cpu: &plain, stopAt: stopAt}
		fast.Bus, plain.Bus = fastBus, plainBus

		until := 1 + random.IntN(8000)
		fast.Run(until)
		for plain.T < until && (stopAt == 0 || len(plainBus.states) < stopAt) {
			plain.Step()
		}
		require.Equal(t, plain.State(), fast.State(), "%+v", start)
		require.Equal(t, plain.T, fast.T, "%+v", start)
		require.True(t, plain.Memory == fast.Memory, "%+v", start)
		require.Equal(t, plainBus.events, fastBus.events, "%+v", start)
		require.Equal(t, plainBus.states, fastBus.states, "%+v", start)
	}
}

func TestAnIgnoredPrefixIsPartOfTheNextInstruction(t *testing.T) {
	cpu := program(z80.State{}, 0xdd, 0x04, 0xfd, 0x0c, 0x14, 0xdd, 0x76, 0x1c) // INC B; INC C; INC D; HALT; INC E
	cpu.Mark(3, 3, z80.Break)
	require.False(t, cpu.Run(1))
	require.Equal(t, 8, cpu.T)
	require.False(t, cpu.Run(100))
	state := cpu.State()
	require.Equal(t, []uint16{0x0101, 0x0100, 7}, []uint16{state.BC, state.DE, state.PC})
	require.True(t, state.Halted)
}
