package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"

	"github.com/zxgac/zxgac/internal/analysis/gamemap"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/ui/web/controller"
	"github.com/zxgac/zxgac/tape"
)

// NewBundle returns what a page holds of a game. Nothing of the original engine is in it.
func NewBundle(g *gamefile.Game) (*controller.Bundle, error) {
	g = g.OnPlayer()
	start, err := g.NewSnapshot()
	if err != nil {
		return nil, err
	}
	runnable, err := g.Tape()
	if err != nil {
		return nil, err
	}
	var tap bytes.Buffer
	if err := tape.EncodeTAP(&tap, runnable); err != nil {
		return nil, err
	}
	world := gamemap.New(g.Game)
	return &controller.Bundle{
		ID:         identify(g),
		Anonymous:  g.IFID == "" && g.Title == "",
		CPU:        start.CPU,
		RAM:        start.RAM[:],
		Characters: g.Charmap.Mappings(),
		Map:        *world,
		Ways:       world.Ways(g.Game),
		NoKey:      g.EngineString(game.StringNo),
		Tape:       tap.Bytes(),
	}, nil
}

// identify returns the name under which a game's saves are stored. Changing this rule would lose players their saves.
func identify(g *gamefile.Game) string {
	if g.IFID != "" {
		return g.IFID
	}
	sum := sha256.Sum256([]byte(g.ShownTitle() + "\n" + g.Author))
	return fmt.Sprintf("%x", sum[:16])
}
