// Package conformance holds only tests. They run each Z80 engine on each ROM, and hold it to the recorded traces and
// pictures, to the Go interpreter and to the original engine on Sinclair's ROM.
package conformance
