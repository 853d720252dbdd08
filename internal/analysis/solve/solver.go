package solve

import (
	"context"
	"sync"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/source"
)

// Solver holds what has been worked out about one game. Any number of goroutines may share it.
type Solver struct {
	game       *game.Game
	places     func() *game.Places
	compiled   *interp.Game
	conditions []gac.Condition
	statements [][]*bytecode.Expr // of each condition
	serials    map[gac.ConditionID]int
	model      *relax.Model
	menus      map[uint16]*menu
	idlers     []interp.Command
	usage      map[string]int // how often the game's texts use each word
	classes    classCache
	spellable  map[interp.Command]bool
}

// New studies a game. If the context ends first, the Solver is of no use with another.
func New(ctx context.Context, g *game.Game) *Solver { return newSolver(ctx, g, 0) }

func newSolver(ctx context.Context, g *game.Game, it uint8) *Solver {
	s := &Solver{
		game: g, compiled: interp.CompileGame(g), serials: map[gac.ConditionID]int{},
		places: sync.OnceValue(func() *game.Places { return source.Locate(g) }),
		menus:  map[uint16]*menu{}, spellable: map[interp.Command]bool{},
	}
	s.conditions, s.model = s.compiled.Conditions(), relax.New(ctx, s.compiled, it)
	for serial, c := range s.conditions {
		s.serials[c.ID], s.statements = serial, append(s.statements, bytecode.Parse(c.Code))
	}
	s.countUsage()
	s.buildMenus()
	return s
}
