package adventure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
)

// Game is one adventure, with its names, font and character map, and the engine that it came with, if any.
type Game struct {
	game    *gamefile.Game
	engines *engines.Factory
}

func newGame(g *gamefile.Game, err error) (*Game, error) {
	if err != nil {
		return nil, err
	}
	return &Game{game: g, engines: engines.For(g)}, nil
}

// Title returns the title that the source gives, else the game's name on tape, else "".
func (g *Game) Title() string { return cmp.Or(g.game.Title, g.game.Label) }

// FromSource reports whether the game was compiled from source text.
func (g *Game) FromSource() bool { return g.game.Kind == gamefile.Source }

// Database returns a copy of the game's tables.
func (g *Game) Database() *gac.Database { return g.game.DB.Clone() }

// Warnings returns a line for each of the compiler's warnings, and for each record that could not be read.
func (g *Game) Warnings() []string { return g.game.Problems() }

// Number returns what a name or a word of the vocabulary stands for. A number stands for itself.
func (g *Game) Number(kind gac.Ref, name string) (int, error) {
	if kind == gac.RefNone || kind == gac.RefTruth || kind >= gac.RefCount {
		return 0, errors.New("that kind of thing has no numbers")
	}
	return g.game.Resolve(kind, name)
}

// NewNumbers returns the text that a source's .numbers file should now hold, or "" if there is nothing new to keep.
// Saved positions and traces depend on those numbers, so write the file beside a source that is still being edited.
func (g *Game) NewNumbers() string { return g.game.NewNumbers() }

// NewTraced returns the text that a .traced file should now hold, by the name of its source or patch, wherever a picture
// has just been traced from an image. Until game.traced is written beside game.adv, each program that opens it traces again.
func (g *Game) NewTraced() map[string]string { return maps.Clone(g.game.Traced) }

// Decode gives text in the game's character codes, such as a record's, as UTF-8 that is safe to print.
func (g *Game) Decode(codes string) string { return g.game.Charmap.Decode(codes) }

// Encode gives a line of UTF-8 as the keys that type it, for [trace.Engine.Input].
func (g *Game) Encode(line string) (string, error) { return g.game.Charmap.Typed(line) }

// Patch is a fragment of source text. A record with a new number is added, and any other replaces the old one.
type Patch struct {
	// Name is for messages. The files that the patch includes are looked for beside it.
	Name string
	Text string
}

// Patch returns the game with some patches applied in turn. It keeps its engine, and any game in progress.
func (g *Game) Patch(ctx context.Context, patches ...Patch) (*Game, gac.PatchReport, error) {
	texts := make([]gamefile.Patch, len(patches))
	for i, p := range patches {
		texts[i] = gamefile.Patch{Name: cmp.Or(p.Name, "patch"), Text: p.Text}
	}
	contents, err := g.game.Patched(ctx, texts...)
	if err != nil {
		return nil, gac.PatchReport{}, err
	}
	applied, report, err := g.game.Apply(ctx, contents)
	if err != nil {
		return nil, report, err
	}
	applied.Damage = g.game.Damage // those records are lost from the new game, so its warnings name them
	patched, err := newGame(applied, nil)
	return patched, report, err
}

// Diff returns the patch that turns g into another game, or "" if they are the same.
func (g *Game) Diff(other *Game) string { return source.Diff(g.game.Game, other.game.Game) }

// Picture draws a picture of 256 by 128 pixels, exactly as the engine does.
// If the engine could not finish it, the error says why, and the image shows as much as was drawn.
func (g *Game) Picture(number uint16) (*image.Paletted, error) {
	set := picture.NewSet(g.game.DB.Pictures)
	if !set.Has(number) {
		return nil, files.Named(g.game.Name, fmt.Errorf("there is no picture %d", number))
	}
	if fault := set.Fault(number); fault != nil {
		return set.Image(number), files.Named(g.game.Name, fault)
	}
	return set.Image(number), nil
}
