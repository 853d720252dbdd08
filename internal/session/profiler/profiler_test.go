package profiler

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/session/symbols"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/z80"
)

// tStatesByCalls gives the time in each chain of routines, written innermost first, and the total.
func tStatesByCalls(t *testing.T, p *Profiler, table *symbols.Table) (byCalls map[string]int64, total int64) {
	var file bytes.Buffer
	require.NoError(t, p.Output(table, roms.Other)(&file))
	read, err := profile.Parse(&file)
	require.NoError(t, err)
	byCalls = map[string]int64{}
	for _, sample := range read.Sample {
		var names []string
		for _, location := range sample.Location {
			names = append(names, location.Line[0].Function.Name)
		}
		require.LessOrEqual(t, len(names), maxDepth+1)
		byCalls[strings.Join(names, " ")] += sample.Value[1]
		total += sample.Value[1]
	}
	return byCalls, total
}

func TestTimeGoesToRoutinesAndTheirCallers(t *testing.T) {
	rom := new([roms.Size]byte)
	copy(rom[0x38:], []byte{0, 0, 0, 0xFB, 0xC9}) // NOPs that outlast the interrupt; EI; RET
	m := spectrum.New(roms.ROM{Data: rom}, spectrum.Options{})
	copy(m.Memory()[0x8000:], []byte{0xFB, 0x76, 0xCD, 0x00, 0x90, 0x18, 0xFA}) // EI; again: HALT; CALL draw; JR again
	copy(m.Memory()[0x9000:], []byte{0xCD, 0x00, 0xA0, 0xC9})                   // CALL A000; RET
	copy(m.Memory()[0xA000:], []byte{0x00, 0xE1, 0xE9})                         // NOP; POP HL; JP (HL)
	m.SetRegisters(z80.State{PC: 0x8000, IM: 1})
	var table symbols.Table
	require.NoError(t, table.Read("s", "main = $8000\ndraw = $9000\ndraw.end = $9003\n.again = $8001"))
	p := Attach(m)
	const frames = 10
	m.RunFrames(frames)

	got, total := tStatesByCalls(t, p, &table)
	assert.EqualValues(t, m.Clock(), total)
	delete(got, "main")
	assert.Equal(t, map[string]int64{
		"0x0038": frames * (13 + 3*4 + 4 + 10), "draw main": frames * (17 + 10), "0xA000 draw main": frames * (4 + 10), "0xA000 main": frames * 4,
	}, got)
}

func TestRandomCodeRunsAsItWouldAndEveryTStateCounts(t *testing.T) {
	for seed := range byte(8) {
		m := spectrum.New(roms.Firmware(), spectrum.Options{})
		_, _ = rand.NewChaCha8([32]byte{seed}).Read(m.Memory()[0x4000:])
		m.SetRegisters(z80.State{PC: 0x6000, IM: seed % 3, IFF1: true})
		plain := m.Clone()
		p := Attach(m)
		m.RunFrames(20)
		plain.RunFrames(20)
		require.Equal(t, plain.Registers(), m.Registers())
		require.Equal(t, plain.Clock(), m.Clock())
		_, total := tStatesByCalls(t, p, new(symbols.Table))
		require.EqualValues(t, m.Clock(), total)
	}
}

func TestEndlessRecursionIsCutShort(t *testing.T) {
	m := spectrum.New(roms.Firmware(), spectrum.Options{})
	copy(m.Memory()[0x8000:], []byte{0xCD, 0x00, 0x80})
	m.SetRegisters(z80.State{PC: 0x8000})
	p := Attach(m)
	m.RunFrame()
	got, _ := tStatesByCalls(t, p, new(symbols.Table))
	assert.Len(t, got, maxDepth+1)
}
