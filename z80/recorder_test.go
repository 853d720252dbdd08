package z80_test

import (
	"strconv"

	"github.com/zxgac/zxgac/z80"
)

// event is a cycle on the bus, from the T-state at which it starts.
type event struct {
	t       int
	kind    string
	address uint16
	value   byte
}

// recorder is a bus with no contention that notes every cycle.
type recorder struct {
	events []event
	port   func(uint16) byte
}

func watchedCPU() (*z80.CPU, *recorder) {
	bus := &recorder{port: func(port uint16) byte { return byte(port >> 8) }}
	cpu := &z80.CPU{Bus: bus}
	cpu.Mark(0, 0xffff, z80.WatchRead|z80.WatchWrite|z80.WatchOther)
	return cpu, bus
}

func (r *recorder) In(port uint16, start int) (byte, int) {
	r.events = append(r.events, event{start, "PR", port, r.port(port)})
	return r.port(port), start + 4
}

func (r *recorder) Out(port uint16, value byte, start int) int {
	r.events = append(r.events, event{start, "PW", port, value})
	return start + 4
}

func (r *recorder) Watch(c z80.Cycle) {
	kind := [...]string{z80.Fetch: "M1", z80.Read: "MR", z80.Write: "MW", z80.Idle: "--"}[c.Kind]
	r.events = append(r.events, event{c.T, kind, c.Address, c.Value})
}

// transfers returns the cycles that move a byte, with fetches as plain reads.
func (r *recorder) transfers() []event {
	var events []event
	for _, e := range r.events {
		if e.kind == "M1" {
			e.kind = "MR"
		}
		if e.kind != "--" {
			events = append(events, e)
		}
	}
	return events
}

// number reads a field of a test vector. A missing value, written null, is 0.
func number(field string, base int) int {
	n, _ := strconv.ParseInt(field, base, 32)
	return int(n)
}
