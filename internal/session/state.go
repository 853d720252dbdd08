package session

import (
	"cmp"
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/position"
)

// Describe lists all that is not zero in a state, by name where the game has names.
func Describe(g *game.Game, state *gac.State) string { return position.Summarise("", state).Text(g) }

// ToSave makes the state at a prompt into a position that the game's own LOAD can take.
func ToSave(state gac.State) gac.State {
	// LOAD carries on inside its condition with these flags, and must not then complain.
	state.SetFlags(state.Flags()&gac.FlagText | gac.FlagNewLine | gac.FlagMatched)
	return state
}

// ToRestore makes a saved position into the state at a prompt.
func ToRestore(db *gac.Database, state gac.State) (gac.State, error) {
	if db.Room(int(state.Room())) == nil {
		return state, fmt.Errorf("the position is in room %d, which this game does not have", state.Room())
	}
	// The game's own SAVE keeps the command that it was obeying.
	state.SetFlags(state.Flags()&gac.FlagText | gac.FlagNewLine)
	state.SetIt(cmp.Or(state.Noun2(), state.Noun1(), state.It()))
	state.SetVerb(0)
	state.SetAdverb(0)
	state.SetNoun1(0)
	state.SetNoun2(0)
	return state, nil
}
