package z80_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/z80"
)

func program(state z80.State, code ...byte) *z80.CPU {
	cpu := new(z80.CPU)
	copy(cpu.Memory[state.PC:], code)
	cpu.SetState(state)
	return cpu
}

func TestInstructionLengthsInTStates(t *testing.T) {
	for _, c := range []struct {
		text    string
		code    []byte
		tStates int
	}{
		{"NOP", []byte{0}, 4},
		{"LD BC,0x1234", []byte{0x01, 0x34, 0x12}, 10},
		{"DJNZ 0x0000", []byte{0x10, 0xfe}, 13},
		{"JR Z,0x0004", []byte{0x28, 0x02}, 7},
		{"INC (HL)", []byte{0x34}, 11},
		{"CALL 0x8000", []byte{0xcd, 0x00, 0x80}, 17},
		{"RST 0x38", []byte{0xff}, 11},
		{"EX (SP),IY", []byte{0xfd, 0xe3}, 23},
		{"LD (IX-0x02),0x07", []byte{0xdd, 0x36, 0xfe, 0x07}, 19},
		{"LD H,(IY+0x7F)", []byte{0xfd, 0x66, 0x7f}, 19},
		{"LD IXH,IXL", []byte{0xdd, 0x65}, 8},
		{"LD B,0x09", []byte{0xdd, 0x06, 0x09}, 11},
		{"BIT 7,(IX-0x80)", []byte{0xdd, 0xcb, 0x80, 0x7e}, 20},
		{"SLL (IY+0x01),C", []byte{0xfd, 0xcb, 0x01, 0x31}, 23},
		{"SET 0,(HL)", []byte{0xcb, 0xc6}, 15},
		{"OUT (C),0", []byte{0xed, 0x71}, 12},
		{"RLD", []byte{0xed, 0x6f}, 18},
		{"LDIR", []byte{0xed, 0xb0}, 21},
		{"DEFB 0xED,0x00", []byte{0xed, 0x00}, 8},
	} {
		cpu := program(z80.State{HL: 0x9000, DE: 0xa000}, c.code...)
		in := z80.Disassemble(&cpu.Memory, 0)
		require.Equal(t, c.text, in.Text)
		require.Len(t, c.code, in.Length, c.text)
		cpu.Step()
		require.Equal(t, c.tStates, cpu.T, c.text)
	}
}

func TestEveryCycleOfAPushIsContended(t *testing.T) {
	cpu := program(z80.State{PC: 0x4000, SP: 0x5000, I: 0x40}, 0xc5)
	table := new(z80.Contention)
	for i := range table {
		table[i] = 100
	}
	cpu.SetContention(table)
	cpu.Mark(0x4000, 0x7fff, z80.Contended)
	cpu.Step()
	require.Equal(t, 11+4*100, cpu.T)
}

func TestBreakStopsBeforeTheInstructionAndStepPassesIt(t *testing.T) {
	cpu := program(z80.State{}, 0x3c, 0x3c, 0x3c)
	cpu.Mark(1, 1, z80.Break)
	require.True(t, cpu.Run(100))
	require.Equal(t, uint16(1), cpu.State().AF>>8)
	cpu.Step()
	require.False(t, cpu.Run(12))
	require.Equal(t, uint16(3), cpu.State().AF>>8)
}

func TestReadOnlyMemoryKeepsItsValue(t *testing.T) {
	cpu := program(z80.State{AF: 0x5500}, 0x77)
	cpu.Mark(0, 0x3fff, z80.ReadOnly)
	cpu.Step()
	require.Equal(t, byte(0x77), cpu.Memory[0])
	require.Equal(t, 7, cpu.T)
}

func randomCPU(random *rand.Rand) *z80.CPU {
	cpu := new(z80.CPU)
	for i := range cpu.Memory {
		cpu.Memory[i] = byte(random.Uint32())
	}
	table := new(z80.Contention)
	for i := range 1 << 15 {
		table[i] = byte(random.IntN(7))
	}
	cpu.SetContention(table)
	cpu.Mark(0, 0x3fff, z80.ReadOnly)
	cpu.Mark(0x4000, 0x7fff, z80.Contended)
	return cpu
}

// Watching every address turns off the inline cycles, the HALT skip and the batched block copy.
func TestShortCutsEndInTheSameStateAsThePlainPath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() uint16 { return uint16(random.Uint32()) }
	start := randomCPU(random)
	for round := range 1500 {
		fast := *start
		state := z80.State{AF: word(), BC: word() >> random.IntN(16), DE: word(), HL: word(), IX: word(), IY: word(), SP: word(), PC: word(), I: byte(word())}
		if round%2 == 0 {
			fast.Memory[state.PC], fast.Memory[state.PC+1] = 0xed, 0xb0|byte(word()&8)
		}
		if round%8 == 0 {
			// The copy runs over its own instruction.
			state.DE = state.PC + uint16(random.IntN(40)) - 20
		}
		fast.SetState(state)
		fast.Bus = &recorder{port: func(port uint16) byte { return byte(port) }}
		slow := fast
		slow.Mark(0, 0xffff, z80.WatchRead|z80.WatchWrite|z80.WatchOther)
		until := random.IntN(6000)
		fast.Run(until)
		slow.Run(until)
		require.Equal(t, slow.State(), fast.State(), "round %d", round)
		require.Equal(t, slow.T, fast.T, "round %d", round)
		require.True(t, slow.Memory == fast.Memory, "round %d", round)
	}
}

// The disassembler's length must be the number of bytes that the CPU takes in.
func FuzzDisassemble(f *testing.F) {
	for _, prefix := range []byte{0xcb, 0xdd, 0xed, 0xfd} {
		for op := 0; op < 256; op += 3 {
			f.Add(prefix, byte(op), byte(0x80), byte(op))
			f.Add(byte(op), prefix, byte(0x80), byte(op))
		}
	}
	f.Fuzz(func(t *testing.T, a, b, c, d byte) {
		cpu, bus := watchedCPU()
		copy(cpu.Memory[0x100:], []byte{a, b, c, d})
		cpu.SetState(z80.State{PC: 0x100, BC: 0x9000, DE: 0x9000, HL: 0x9000, IX: 0x9000, IY: 0x9000, SP: 0x9000})
		in := z80.Disassemble(&cpu.Memory, 0x100)
		if in.HasWord && in.Word>>8 <= 1 {
			t.Skip("the operand could point at the instruction")
		}
		cpu.Step()
		taken := 0
		for _, e := range bus.transfers() {
			if e.kind == "MR" && e.address>>8 == 1 {
				taken++
			}
		}
		require.Equal(t, taken, in.Length, in.Text)
	})
}
