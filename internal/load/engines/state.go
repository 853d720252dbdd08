package engines

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

// DescribeState lists all that is not zero in a state, by name where the game has names.
func DescribeState(g *game.Game, state *gac.State) string {
	named := func(ref gac.Ref, n int) string {
		return strings.TrimSpace(fmt.Sprint(ref, " ", n, " ", g.Describe(ref, n)))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s\nturn %d, score %d, weight %d of %d, seed %d\n", named(gac.RefRoom, int(state.Room())),
		state.Turns(), state.Counter(0), state.Weight(), state.Strength(), state.Seed())
	for n := range gac.ObjectCount {
		switch room := state.Location(uint8(n)); {
		case state.Carrying(uint8(n)):
			fmt.Fprintf(&text, "%s is carried\n", named(gac.RefObject, n))
		case room == gac.Nowhere:
		case room == state.Room():
			fmt.Fprintf(&text, "%s is here\n", named(gac.RefObject, n))
		default:
			fmt.Fprintf(&text, "%s is in room %d\n", named(gac.RefObject, n), room)
		}
	}
	for n := range gac.MarkerCount {
		if state.Marker(uint8(n)) {
			fmt.Fprintf(&text, "%s is set\n", named(gac.RefMarker, n))
		}
	}
	const firstTurnCounter = 126
	for n := 1; n < firstTurnCounter; n++ {
		if value := state.Counter(uint8(n)); value != 0 {
			fmt.Fprintf(&text, "%s is %d\n", named(gac.RefCounter, n), value)
		}
	}
	return text.String()
}
