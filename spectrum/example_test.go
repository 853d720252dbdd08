package spectrum_test

import (
	"fmt"

	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/z80"
)

// A routine is timed twice: in the top border, and while the ULA is drawing the paper.
func ExampleMachine_Hook() {
	m := spectrum.New(roms.ROM{Data: new([roms.Size]byte)}, spectrum.Options{})
	copy(m.Memory()[0x6000:], []byte{0x06, 100, 0x10, 0xfe}) // LD B,100; DJNZ to itself
	m.Hook(0x6004, m.Stop)
	for _, start := range []uint32{0, 20_000} {
		state := m.Snapshot()
		state.CPU, state.TState = z80.State{PC: 0x6000}, start
		m.Restore(state)
		m.RunFrame()
		fmt.Println(m.TState()-int(start), "T-states")
	}
	// Output:
	// 1302 T-states
	// 1953 T-states
}
