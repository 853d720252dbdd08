// Package z80 is a Zilog NMOS Z80, timed per machine cycle, and its disassembler.
//
// A [CPU] owns 64K of memory and a clock. [CPU.Run] executes instructions until the clock reaches a
// given time. Whatever makes an address special is a [Mark] on it: contention, write protection, a
// breakpoint or a watch. An unmarked address costs one test, so nothing is paid for until it is armed.
// Ports and watched cycles go to a [Bus]. The owner decides when INT and NMI are active, and calls
// [CPU.Interrupt] or [CPU.NMI] between instructions.
//
// Every opcode is there, documented or not, with MEMPTR, the Q latch, the flags of interrupted block
// instructions, R, the delay after EI and the NMOS fault in LD A,I and LD A,R.
//
// Limits: in interrupt mode 0 the byte on the bus must be an RST, as it is on a Spectrum. WAIT and
// BUSRQ are not modelled beyond the contention table, and the refresh in the acknowledgement of an
// interrupt is not shown to the bus.
package z80

//go:generate go run ./internal/gen
