// Package spectrum is the ZX Spectrum 48K: a CPU, a ULA, memory and a tape deck on one clock.
//
// A [Machine] is deterministic and shares nothing that it changes, so many can run at once, one to a
// goroutine. [Machine.Clone] and [Checkpoint] copy it in microseconds. It draws and makes sound only
// when asked to, and a frame allocates nothing.
//
// Fields of [Options] plug in joysticks and devices, whose state is copied with the rest.
//
// Tape traps, debuggers and drivers all attach in one way: [Machine.Hook] for an address about to
// run, [Machine.Watch] for memory, [Machine.WatchPorts] and [Machine.OnFrame]. An address with nothing
// attached costs nothing.
package spectrum
