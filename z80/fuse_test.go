package z80_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/z80"
)

// vector is one side of a Fuse test: the start, or what is expected at the end.
type vector struct {
	name   string
	events []event
	state  z80.State
	t      int
	memory map[uint16]byte
}

func readVectors(t *testing.T, name string) []vector {
	var vectors []vector
	for paragraph := range strings.SplitSeq(strings.TrimSpace(string(corpus.Read(t, name))), "\n\n") {
		lines := strings.Split(strings.TrimSpace(paragraph), "\n")
		v := vector{name: lines[0], memory: map[uint16]byte{}}
		for lines = lines[1:]; lines[0][0] == ' '; lines = lines[1:] {
			f := append(strings.Fields(lines[0]), "0")
			v.events = append(v.events, event{number(f[0], 10), f[1], uint16(number(f[2], 16)), byte(number(f[3], 16))})
		}
		s := &v.state
		for i, pair := range []*uint16{&s.AF, &s.BC, &s.DE, &s.HL, &s.AltAF, &s.AltBC, &s.AltDE, &s.AltHL, &s.IX, &s.IY, &s.SP, &s.PC, &s.MemPtr} {
			*pair = uint16(number(strings.Fields(lines[0])[i], 16))
		}
		f := strings.Fields(lines[1])
		s.I, s.R, s.IM = byte(number(f[0], 16)), byte(number(f[1], 16)), byte(number(f[4], 10))
		s.IFF1, s.IFF2, s.Halted, v.t = f[2] == "1", f[3] == "1", f[5] == "1", number(f[6], 10)
		for _, line := range lines[2:] {
			f := strings.Fields(line)
			for i := 1; i < len(f)-1; i++ {
				v.memory[uint16(number(f[0], 16)+i-1)] = byte(number(f[i], 16))
			}
		}
		vectors = append(vectors, v)
	}
	return vectors
}

// inFuseTerms rewrites cycles as Fuse logs them: MC or PC wherever the ULA could contend,
// and a transfer when it ends.
func inFuseTerms(cycles []event) []event {
	var events []event
	for _, c := range cycles {
		if c.kind == "PR" || c.kind == "PW" {
			events = append(events, portEvents(c)...)
			continue
		}
		events = append(events, event{c.t, "MC", c.address, 0})
		switch c.kind {
		case "M1":
			events = append(events, event{c.t + 4, "MR", c.address, c.value})
		case "MR", "MW":
			events = append(events, event{c.t + 3, c.kind, c.address, c.value})
		}
	}
	return events
}

func portEvents(c event) []event {
	contended := func(t int) event { return event{c.t + t, "PC", c.address, 0} }
	transfer := event{c.t + 1, c.kind, c.address, c.value}
	switch slowPage, ula := c.address>>14 == 1, c.address&1 == 0; {
	case slowPage && ula:
		return []event{contended(0), transfer, contended(1)}
	case slowPage:
		return []event{contended(0), transfer, contended(1), contended(2), contended(3)}
	case ula:
		return []event{transfer, contended(1)}
	}
	return []event{transfer}
}

// fuseExceptions corrects the vectors where they contradict the SingleStep suite, which follows later
// measurements of real chips. z80test, which checks itself against hardware, sides with SingleStep.
var fuseExceptions = map[string]func(*z80.State){
	// A halted Z80 has moved PC past the HALT. Fuse keeps it on the HALT as a convenience.
	"76": func(s *z80.State) { s.PC++ },
	// These stop a block instruction in mid-repeat. The repeat puts bits of PC in X and Y; for input
	// and output it also loads MEMPTR with PC+1 and changes H and P/V. Fuse predates those findings.
	"edb2_1": midRepeat(0x00), "edb3_1": midRepeat(0x03), "edb9_2": midRepeat(0xaf),
	"edba_1": midRepeat(0x00), "edbb_1": midRepeat(0x03),
}

func midRepeat(flags uint16) func(*z80.State) {
	return func(s *z80.State) { s.AF, s.MemPtr = s.AF&0xff00|flags, s.PC+1 }
}

// untakenJumps read their displacement, as SingleStep shows. Fuse takes the time but logs no read.
var untakenJumps = []string{"10", "20_2", "28_1", "30_2", "38_1"}

func TestFuseVectors(t *testing.T) {
	starts, ends := readVectors(t, "z80/fuse/tests.in"), readVectors(t, "z80/fuse/tests.expected")
	require.Len(t, starts, 1356)
	require.Len(t, ends, len(starts))
	for i, start := range starts {
		t.Run(start.name, func(t *testing.T) { runVector(t, start, ends[i]) })
	}
}

func runVector(t *testing.T, start, want vector) {
	cpu, bus := watchedCPU()
	cpu.SetState(start.state)
	for address, value := range start.memory {
		cpu.Memory[address] = value
	}
	memory := cpu.Memory
	for address, value := range want.memory {
		memory[address] = value
	}
	cpu.Run(start.t)

	if correct, ok := fuseExceptions[start.name]; ok {
		before := want.state
		correct(&want.state)
		require.NotEqual(t, before, want.state, "the exception is not needed")
	}
	got := cpu.State()
	got.Q, got.AfterEI, got.AfterLoadIR = 0, false, false
	require.Equal(t, want.state, got)
	require.Equal(t, want.t, cpu.T)
	require.True(t, memory == cpu.Memory, "memory differs")
	events := inFuseTerms(bus.events)
	if slices.Contains(untakenJumps, start.name) {
		last := len(events) - 1
		if start.name == "10" {
			// One more instruction follows the loop.
			last -= 2
		}
		require.Equal(t, "MR", events[last].kind)
		events = slices.Delete(events, last, last+1)
	}
	require.Equal(t, want.events, events)
}
