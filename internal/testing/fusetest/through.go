package fusetest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zxgac/zxgac/spectrum"
)

// Places are addresses in a game's machine code.
type Places struct {
	// Start is reached when the game has loaded.
	Start uint16
	// KeyPoll and HoldPoll are reached on each lap of a wait for a key, and of a HOLD, with its frames in HL.
	KeyPoll, HoldPoll uint16
	// Spare is memory that the game leaves alone, with room for all the keys.
	Spare uint16
}

// PlayThrough is Play for a whole game. It hands over each key when the game asks for one, cuts each HOLD short,
// and stops when the game wants more keys than there are.
func PlayThrough(tb testing.TB, path string, at Places, lines []string, addresses ...uint16) *spectrum.Machine {
	tb.Helper()
	keys := strings.Join(lines, "\r") + "\r"
	return run(tb, path, addresses, func(finish string) string {
		// Fuse tries every breakpoint at every instruction, so the keys wait in memory and one breakpoint gives them all.
		loading := script(nil, "continue\n")
		id := strings.Count(loading, "tbreakpoint")
		var text strings.Builder
		on := func(place, commands string) {
			id++
			fmt.Fprintf(&text, "\n%s\ncommands %d\n%send", place, id, commands)
		}
		var store strings.Builder
		for i, key := range []byte(keys) {
			fmt.Fprintf(&store, "set %d %d\n", int(at.Spare)+i, key)
		}
		on(fmt.Sprint("tbreakpoint ", at.Start), store.String()+"set $typed 0\ncontinue\n")
		on(fmt.Sprint("breakpoint ", at.HoldPoll), "set z80:hl 0\ncontinue\n")
		on(fmt.Sprintf("breakpoint %d if $typed == %d", at.KeyPoll, len(keys)), finish)
		on(fmt.Sprint("breakpoint ", at.KeyPoll),
			fmt.Sprintf("set %d [%d + $typed]\nset %d [%[3]d] | %d\nset $typed $typed + 1\ncontinue\n", lastKey, at.Spare, flags, newKey))
		return loading + text.String()
	})
}
