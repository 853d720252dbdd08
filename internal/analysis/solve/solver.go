package solve

import (
	"context"
	"sync"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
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
	seconds    []uint8 // the objects that have a noun of their own number, which can be typed second
	idlers     []interp.Command
	usage      map[string]int // how often the game's texts use each word, and each pair that stands close
	classes    *classCache
	spellable  map[interp.Command]bool
	memory     int      // bytes
	loading    *loading // nil if a game starts with nothing loaded
}

// Locator says where the parts of a game stand in its source text, as source.Locate does. It is called at most once,
// to name the line of an error.
type Locator func(*game.Game) *game.Places

// New studies a game. If the context ends first, the Solver is of no use with another.
func New(ctx context.Context, g *game.Game, locate Locator) *Solver {
	return NewWithin(ctx, g, locate, DefaultMemory)
}

// NewWithin is New for a Solver that keeps within some bytes of memory, which must be well over ProgramMemory.
func NewWithin(ctx context.Context, g *game.Game, locate Locator, memory int) *Solver {
	return newSolver(ctx, g, locate, 0, memory)
}

func newSolver(ctx context.Context, g *game.Game, locate Locator, it uint8, memory int) *Solver {
	s := &Solver{
		game: g, compiled: interp.CompileGame(g), serials: map[gac.ConditionID]int{},
		places: sync.OnceValue(func() *game.Places { return locate(g) }),
		menus:  map[uint16]*menu{}, spellable: map[interp.Command]bool{}, memory: memory, classes: &classCache{},
	}
	s.conditions = s.compiled.Conditions()
	s.model = relax.New(ctx, s.compiled, it, memory-ProgramMemory)
	s.classes.free.Store(int64(s.jobMemory() / 4))
	for serial, c := range s.conditions {
		s.serials[c.ID] = serial
		s.statements = append(s.statements, bytecode.Parse(c.Code))
	}
	s.countUsage()
	s.buildMenus(ctx)
	return s
}
