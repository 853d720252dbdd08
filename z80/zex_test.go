package z80_test

import (
	"bytes"
	"hash/fnv"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/z80"
)

const systemCall = 0xff00

// loadCPM sets up a CP/M program, with a system call that only returns.
func loadCPM(tb testing.TB, name string) *z80.CPU {
	cpu := new(z80.CPU)
	copy(cpu.Memory[0x100:], corpus.Read(tb, name))
	copy(cpu.Memory[5:], []byte{0xc3, systemCall & 0xff, systemCall >> 8})
	cpu.Memory[systemCall] = 0xc9
	cpu.SetState(z80.State{
		PC: 0x100, AF: 0xffff, BC: 0xffff, DE: 0xffff, HL: 0xffff, IX: 0xffff, IY: 0xffff, SP: 0xffff,
		AltAF: 0xffff, AltBC: 0xffff, AltDE: 0xffff, AltHL: 0xffff,
	})
	return cpu
}

func TestZexall(t *testing.T) {
	if os.Getenv("ZXGAC_LONG") == "" {
		t.Skip("47 billion T-states: run `make zexall`")
	}
	cpu := loadCPM(t, "z80/zex/zexall.com")
	cpu.Mark(0, 0, z80.Break)
	cpu.Mark(systemCall, systemCall, z80.Break)
	var output strings.Builder
	for cpu.Run(60e9) && cpu.PC() == systemCall {
		if s := cpu.State(); s.BC&0xff == 2 {
			output.WriteByte(byte(s.DE))
		} else {
			text, _, _ := bytes.Cut(cpu.Memory[s.DE:], []byte("$"))
			output.Write(text)
		}
		cpu.Step()
	}
	require.Equal(t, 67, strings.Count(output.String(), "OK"), output.String())
	require.Contains(t, output.String(), "Tests complete")
}

// BenchmarkZexdoc runs the first three billion T-states of zexdoc in flat memory.
func BenchmarkZexdoc(b *testing.B) {
	const length = 3e9
	start := loadCPM(b, "z80/zex/zexdoc.com")
	var cpu z80.CPU
	for b.Loop() {
		cpu = *start
		cpu.Run(length)
	}
	b.ReportMetric(length/1e6*float64(b.N)/b.Elapsed().Seconds(), "MHz")
	hash := fnv.New32a()
	_, _ = hash.Write(cpu.Memory[:])
	require.Equal(b, uint32(0xb275c889), hash.Sum32())
}
