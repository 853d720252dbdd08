package z80_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/z80"
)

// Pieces of loops. The first five are idle; the rest only look it for a while.
var loopPieces = [][]byte{
	{0x00},                         // NOP
	{0x3a, 0x00, 0x50},             // LD A,(5000)
	{0xc5, 0xc1},                   // PUSH BC; POP BC
	{0xcd, 0x00, 0x90},             // CALL a RET
	{0xfb, 0xdd, 0xcb, 0x01, 0x6e}, // EI; BIT 5,(IX+1)
	{0x34, 0xcc, 0x01, 0x90, 0xaf}, // INC (HL); CALL Z a HALT; XOR A
	{0xed, 0x5f, 0xfe, 0x07, 0xcc, 0x01, 0x90, 0xaf}, // LD A,R; CP 7; CALL Z a HALT; XOR A
	{0xed, 0x4f},       // LD R,A
	{0xdb, 0xfe, 0xaf}, // IN A,(FE); XOR A
	{0x13},             // INC DE
}

func TestSkippingAnIdleLoopEndsInTheSameStateAsRunningIt(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	table := new(z80.Contention)
	for i := range 192 * 224 {
		if i%224 < 128 {
			table[14335+i] = uint8(max(6-i%8, 0))
		}
	}
	for round := range 400 {
		start := uint16(0x6000 + round%2*0x2000)
		var code []byte
		for range 1 + random.IntN(6) {
			code = append(code, loopPieces[random.IntN(5+round%3/2*5)]...)
		}
		fast := program(z80.State{PC: start, SP: start - 2, HL: 0x5000, IX: 0x5c3a}, append(code, 0xc3, 0, byte(start>>8))...)
		copy(fast.Memory[0x9000:], []byte{0xc9, 0x76})
		fast.SetContention(table)
		fast.Mark(0x4000, 0x7fff, z80.Contended)
		plain := *fast
		fastBus, plainBus := &recorder{port: func(uint16) byte { return 0 }}, &recorder{port: func(uint16) byte { return 0 }}
		fast.Bus, plain.Bus = fastBus, plainBus

		until := 20_000 + random.IntN(50_000)
		require.False(t, fast.Run(until))
		for plain.T < until {
			plain.Step()
		}
		require.Equal(t, plain.State(), fast.State(), "% x", code)
		require.Equal(t, [2]uint64{uint64(plain.T), plain.Fetches()}, [2]uint64{uint64(fast.T), fast.Fetches()}, "% x", code)
		require.True(t, plain.Memory == fast.Memory, "% x", code)
		require.Len(t, fastBus.events, len(plainBus.events))
	}
}

func TestABreakIsMetWhileAnIdleLoopIsSought(t *testing.T) {
	for nops := 480; nops < 520; nops++ {
		cpu := program(z80.State{})
		cpu.Mark(uint16(nops), uint16(nops), z80.Break)
		require.True(t, cpu.Run(50_000))
		require.Equal(t, 4*nops, cpu.T)
		cpu.Step()
		require.False(t, cpu.Run(50_000), "no Break is left behind")
	}
}
