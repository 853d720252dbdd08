package spectrum_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

// Where the ROM's tape routines start, and the place that both return to.
const saveBytes, loadBytes, tapeReturn = 0x04c2, 0x0556, 0x053f

// runTo runs until an address, and returns the registers that a program could tell apart by anything but time.
func runTo(t *testing.T, m *spectrum.Machine, address uint16) z80.State {
	t.Helper()
	defer m.Hook(address, m.Stop)()
	require.False(t, m.RunFrames(20_000), "never reached %04X", address)
	s := m.Registers()
	s.R = 0
	return s
}

func TestTrapLeavesWhatARealLoadWould(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 150 {
		payload := make([]byte, random.IntN(12))
		for i := range payload {
			payload[i] = byte(random.Uint32())
		}
		flag := byte(0x80 + random.IntN(128))
		data := slices.Clone(tape.NewBlock(flag, payload).Data())
		entry := z80.State{PC: loadBytes, SP: 0xff00, IX: 0x9000, DE: uint16(len(payload)), AF: uint16(flag)<<8 | z80.FlagC}
		memory := payload
		switch round % 8 {
		case 1: // the wrong flag
			entry.AF ^= uint16(1+random.IntN(255)) << 8
		case 2: // a short block, as GAC's loader meets
			entry.DE += uint16(1 + random.IntN(500))
		case 3: // a bad checksum
			data[len(data)-1] ^= 1 << random.IntN(8)
		case 4: // a good verify
			entry.AF &^= z80.FlagC
		case 5: // a bad verify
			entry.AF, memory = entry.AF&^z80.FlagC, nil
		case 6: // into the ROM, and over the top of memory
			entry.IX = 0xfffc
		case 7: // a length from FF00 up, which makes the flag data
			entry.DE = 0xff00
		}
		var ends [2]z80.State
		var rams [2][]byte
		for i, options := range []spectrum.Options{{NoTraps: true}, {}} {
			m := sinclair(t, options)
			copy(m.Memory()[0x9000:], memory)
			m.SetRegisters(entry)
			m.Insert(&tape.Tape{Blocks: []tape.Block{tape.RawBlock(data)}})
			ends[i], rams[i] = runTo(t, m, tapeReturn), m.Memory()[:]
			require.Equal(t, options.NoTraps, m.Frames() > 1, "only pulses take time")
		}
		require.Equal(t, ends[0], ends[1], "round %d", round)
		require.True(t, slices.Equal(rams[0], rams[1]), "round %d: memory differs", round)
	}
}

func TestTrapLeavesWhatARealSaveWould(t *testing.T) {
	var ends [2]z80.State
	for i, options := range []spectrum.Options{{NoTraps: true}, {}} {
		m := sinclair(t, options)
		copy(m.Memory()[0x9000:], "abc")
		var saved []byte
		m.OnSave(func(block []byte) { saved = block })
		m.SetRegisters(z80.State{PC: saveBytes, SP: 0xff00, IX: 0x9000, DE: 3, AF: 0xff00})
		ends[i] = runTo(t, m, tapeReturn)
		require.Equal(t, []byte("\xffabc\x9f"), saved)
	}
	require.Equal(t, ends[0], ends[1])
}

// Every time the ROM's loader returns, the two machines must agree. What depends on time is left out:
// R, the count of frames and the random seed taken from it, the state of the keyboard, what interrupts have left under this stack and
// the first one, and the level that the signal had when the loader began, which it keeps in C and A'.
func TestTrapsAndPulsesAgreeOnEveryStandardTape(t *testing.T) {
	for _, pattern := range []string{"*/*.tap", "*/*/*.tap", "*/*.tzx", "*/*/*.tzx"} {
		for _, path := range corpus.Glob(t, pattern) {
			loaded, err := host.OpenTape(t.Context(), path)
			require.NoError(t, err)
			if standardBlocks(loaded) == 0 {
				continue
			}
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				pulses, traps := loadsOf(t, loaded, spectrum.Options{NoTraps: true}), loadsOf(t, loaded, spectrum.Options{})
				require.NotEmpty(t, traps)
				require.Len(t, pulses, len(traps))
				for i := range traps {
					require.Equal(t, pulses[i].registers, traps[i].registers, "load %d", i)
					for address := range traps[i].memory {
						if pulses[i].memory[address] != traps[i].memory[address] {
							t.Fatalf("load %d: memory differs at %04X", i, address)
						}
					}
				}
			})
		}
	}
}

// standardBlocks counts a tape's blocks, or gives 0 if it has any that the ROM cannot load.
func standardBlocks(t *tape.Tape) (count int) {
	for _, block := range t.Blocks {
		switch {
		case block.Standard():
			count++
		case !slices.Contains([]string{"info", "pause", "stop"}, block.Kind()):
			return 0
		}
	}
	return count
}

type finishedLoad struct {
	registers z80.State
	memory    [1 << 16]byte
}

func loadsOf(t *testing.T, loaded *tape.Tape, options spectrum.Options) (loads []finishedLoad) {
	m := sinclair(t, options)
	m.Hook(tapeReturn, func() {
		load := finishedLoad{m.Registers(), *m.Memory()}
		load.registers.R = 0
		load.registers.BC &= 0xff00
		load.registers.AltAF &= z80.FlagZ | z80.FlagC
		clear(load.memory[0xff00:0xff58])
		clear(load.memory[0x5c00:0x5c09])
		clear(load.memory[0x5c76:0x5c7b])
		clear(load.memory[load.registers.SP-64 : load.registers.SP-4])
		loads = append(loads, load)
	})
	require.NoError(t, m.Load(t.Context(), loaded))
	return loads
}

// The ROM looks for BREAK as it loads, but in a save only after the pilot tone.
func TestTrapsTreatSpaceAsTheROMDoes(t *testing.T) {
	const breakReport, done = 0x0552, 0x8000
	for name, test := range map[string]struct {
		routine uint16
		frames  int
		want    uint16
	}{
		"a tap as a save starts": {saveBytes, 10, done},
		"held through a save":    {saveBytes, 1000, breakReport},
		"held through a load":    {loadBytes, 1000, breakReport},
	} {
		for _, options := range []spectrum.Options{{NoTraps: true}, {}} {
			m := sinclair(t, options)
			m.Insert(&tape.Tape{Blocks: []tape.Block{tape.NewBlock(tape.FlagData, []byte("abc"))}})
			m.SetWord(0xff00, done)
			m.SetRegisters(z80.State{PC: test.routine, SP: 0xff00, IX: 0x9000, DE: 3, AF: 0xff00 | z80.FlagC})
			m.Hook(breakReport, m.Stop)
			m.Hook(done, m.Stop)
			m.SetKeys(ula.Space)
			if m.RunFrames(test.frames) {
				m.SetKeys(0)
				m.RunFrames(1000)
			}
			require.Equal(t, test.want, m.PC(), "%s, %+v", name, options)
			require.Zero(t, m.Memory()[0x9000], name)
		}
	}
}
