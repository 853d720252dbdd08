package z80_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/z80"
)

type stepState struct {
	PC, SP, WZ, IX, IY     uint16
	A, F, B, C, D, E, H, L uint16
	AltAF                  uint16 `json:"af_"`
	AltBC                  uint16 `json:"bc_"`
	AltDE                  uint16 `json:"de_"`
	AltHL                  uint16 `json:"hl_"`
	I, R, IM, Q            uint8
	EI, P, IFF1, IFF2      uint8
	RAM                    [][2]uint16
}

func (s stepState) registers() z80.State {
	return z80.State{
		AF: s.A<<8 | s.F, BC: s.B<<8 | s.C, DE: s.D<<8 | s.E, HL: s.H<<8 | s.L,
		AltAF: s.AltAF, AltBC: s.AltBC, AltDE: s.AltDE, AltHL: s.AltHL,
		IX: s.IX, IY: s.IY, SP: s.SP, PC: s.PC, MemPtr: s.WZ, I: s.I, R: s.R, IM: s.IM, Q: s.Q,
		IFF1: s.IFF1 != 0, IFF2: s.IFF2 != 0, AfterEI: s.EI != 0, AfterLoadIR: s.P != 0,
	}
}

// tState is [address, data or null, "pins"], or for a port [address, data, "r" or "w"].
type tState struct {
	address uint16
	data    byte
	pins    string
}

func (s *tState) UnmarshalJSON(text []byte) error {
	fields := strings.Split(strings.Trim(string(text), "[]"), ",")
	if len(fields) != 3 {
		return fmt.Errorf("bad cycle %s", text)
	}
	s.address, s.data, s.pins = uint16(number(fields[0], 10)), byte(number(fields[1], 10)), strings.Trim(fields[2], `" `)
	return nil
}

type stepCase struct {
	Name           string
	Initial, Final stepState
	Cycles, Ports  []tState
}

// transfers lists the reads and writes. The suite shows the pins in a memory cycle's second T-state
// and an I/O cycle's third, and what was read in the T-state after.
func (c stepCase) transfers() []event {
	var events []event
	for t, cycle := range c.Cycles {
		switch cycle.pins {
		case "r-m-":
			events = append(events, event{t - 1, "MR", cycle.address, c.Cycles[t+1].data})
		case "-wm-":
			events = append(events, event{t - 1, "MW", cycle.address, cycle.data})
		case "r--i":
			events = append(events, event{t - 2, "PR", cycle.address, c.Cycles[t+1].data})
		case "-w-i":
			events = append(events, event{t - 2, "PW", cycle.address, cycle.data})
		}
	}
	return events
}

func TestSingleStep(t *testing.T) {
	for _, path := range corpus.Glob(t, "z80/singlestep/*.json.gz") {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".json.gz"), func(t *testing.T) {
			t.Parallel()
			cpu, bus := watchedCPU()
			for _, c := range readStepCases(t, path) {
				runStepCase(t, c, cpu, bus)
			}
		})
	}
}

func readStepCases(t *testing.T, path string) []stepCase {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer func() { require.NoError(t, file.Close()) }()
	text, err := gzip.NewReader(file)
	require.NoError(t, err)
	var cases []stepCase
	require.NoError(t, json.NewDecoder(text).Decode(&cases))
	require.NotEmpty(t, cases)
	return cases
}

func runStepCase(t *testing.T, c stepCase, cpu *z80.CPU, bus *recorder) {
	cpu.T, bus.events = 0, nil
	bus.port = func(uint16) byte { return c.Ports[0].data }
	cpu.SetState(c.Initial.registers())
	for _, cell := range c.Initial.RAM {
		cpu.Memory[cell[0]] = byte(cell[1])
	}
	instruction := z80.Disassemble(&cpu.Memory, cpu.PC()).Text
	cpu.Step()

	want := c.Final.registers()
	// The suite has no HALT latch, and its "ei" does not cover a RETN that restores IFF1.
	want.Halted = instruction == "HALT"
	if instruction == "RETN" || instruction == "RETI" {
		want.AfterEI = c.Initial.IFF1 != c.Initial.IFF2
	}
	if got := cpu.State(); got != want {
		require.Equal(t, want, got, c.Name)
	}
	require.Equal(t, len(c.Cycles), cpu.T, c.Name)
	for _, cell := range c.Final.RAM {
		require.Equal(t, byte(cell[1]), cpu.Memory[cell[0]], c.Name)
	}
	if got := bus.transfers(); !slices.Equal(c.transfers(), got) {
		require.Equal(t, c.transfers(), got, c.Name)
	}
}
