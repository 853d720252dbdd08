package session

import (
	"errors"
	"maps"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/internal/engine/mapstore"
	"github.com/zxgac/zxgac/internal/game"
)

// Patcher returns a copy of a game with a patch compiled into it.
type Patcher func(g *game.Game, patch string) (*game.Game, error)

// Patched is a game after a patch.
type Patched struct {
	// Game has the compiler's warnings.
	Game *game.Game
	// Damage has a warning for each broken record of the old tables, which the new ones lack.
	Damage []string
	// Report is set once the game is in a machine's memory.
	Report gac.PatchReport
}

// Warnings returns all the warnings, a line each.
func (p Patched) Warnings() []string {
	var lines []string
	for _, warning := range p.Game.Warnings {
		lines = append(lines, warning.String())
	}
	return append(lines, p.Damage...)
}

// Prepare compiles a patch for a game that is running, whose tables have some damage or none. It changes nothing.
func (compile Patcher) Prepare(running *game.Game, damage gac.Damage, patch string) (Patched, error) {
	if compile == nil {
		return Patched{}, errors.New("a game cannot be patched here")
	}
	patched, err := compile(running, patch)
	if err != nil {
		return Patched{}, err
	}
	if !maps.Equal(patched.Strings, running.Strings) {
		return Patched{}, errors.New("the engine's own strings cannot change while it runs: use `zxgac patch` or --with")
	}
	// The Go interpreter would take a game of any size, but the Spectrum would not.
	if _, _, err := patched.DB.Fit(gac.MaxSize); err != nil {
		return Patched{}, err
	}
	return Patched{Game: patched, Damage: game.DamageLines(running.Name, damage)}, nil
}

// Prepare compiles a patch for the tables that are in memory now. It changes nothing there: see Install.
func (t *Tables) Prepare(mem *gac.Memory, compile Patcher, patch string) (Patched, error) {
	t.Read(mem)
	damage := t.Damage()
	if t.Err != nil && damage == nil {
		return Patched{}, t.Err
	}
	return compile.Prepare(t.Game, damage, patch)
}

// Install puts a game's tables, font and character map in memory, and keeps the position. Its names serve from then on.
// It redraws the picture on the screen. The engine must be at rest, or the error is live.ErrBusy.
func (t *Tables) Install(mem *gac.Memory, engine *live.Game, g *game.Game) (gac.PatchReport, error) {
	t.Read(mem)
	report, err := engine.Patch(g.DB, gac.PatchOptions{Font: g.Font})
	if err != nil {
		return report, err
	}
	if !engine.Editor() {
		// Where the engine has no room for the map, it is still known here.
		_ = mapstore.Write(mem, g.Charmap)
		redraw(mem, t.Game.DB, g.DB)
	}
	*t = Tables{Game: g}
	return report, nil
}
