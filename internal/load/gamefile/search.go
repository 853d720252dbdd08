package gamefile

import (
	"context"
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/media/dfs"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/tape"
)

// Contents is all that a file holds of GAC.
type Contents struct {
	Parts     []*Game
	Positions []position.Position
	// Notes says why the search may have missed something.
	Notes []string
	// Disc is set if the file is one.
	Disc *dfs.Disc

	file   *media.File
	tape   *tape.Tape
	doubts []string    // lesser notes, which are given only if no game was found
	engine *gac.Memory // the first that was found, even with no game in it
}

func (c *Contents) noteEngine(mem *gac.Memory) {
	if c.engine == nil && gac.HasSignature(mem) {
		c.engine = mem
	}
}

// Search lists what a file holds. It is no error for that to be nothing. Source text is compiled, and may fail to.
func Search(ctx context.Context, env load.Env, file *media.File) (*Contents, error) {
	contents := &Contents{file: file}
	var g *Game
	var err error
	switch {
	case file.Kind == media.Tape:
		err = searchTape(ctx, file.Tape.Recover(), env.ROMs, contents)
	case file.Kind == media.Disc:
		err = contents.searchDisc(file.Discs)
	case file.Kind == media.Snapshot:
		g = inSnapshot(file.Snapshot)
		contents.noteEngine(memoryOf(file.Snapshot))
	case file.Kind == media.OtherMachine:
		g = contents.inOtherMachine()
	case file.Kind == media.Recording:
		if sessions := file.Recording.Sessions; len(sessions) > 0 && sessions[0].Snapshot != nil {
			g = inSnapshot(sessions[0].Snapshot)
		}
	case file.Kind != media.Pokes && isBare(file.Data):
		g = decoded(Bare, file.Data)
	case file.IsText || file.Ext == sourceExt:
		g, err = compile(ctx, env, file)
	}
	if err != nil {
		return nil, err
	}
	if g != nil {
		contents.Parts = []*Game{g}
	}
	for i, part := range contents.Parts {
		part.adopt(env, file, i+1)
		part.tape = contents.tape
	}
	return contents, nil
}

// inOtherMachine returns the game in the memory that a 128K has paged in. Its own engine cannot run it here.
func (c *Contents) inOtherMachine() *Game {
	if c.file.Unsupported.Paged == nil {
		return nil
	}
	g := inSnapshot(c.file.Unsupported.Paged)
	if g == nil {
		return nil
	}
	c.engine = g.Memory
	g.Memory = nil
	g.Snapshot = nil
	g.unsupported = fmt.Errorf("%w (--runtime builtin takes its GAC game alone)", c.file.WrongKind("a 48K snapshot"))
	return g
}

// compile returns no game for a text that is plainly something else.
func compile(ctx context.Context, env load.Env, file *media.File) (*Game, error) {
	text, err := plaintext.Decode(file.Data)
	if err != nil {
		return nil, files.Named(file.Name, err)
	}
	if file.Ext != sourceExt && !source.Resembles(text) {
		return nil, nil
	}
	compiled, err := source.CompileContext(ctx, env.Progress, env.FS, file.Name, text)
	if err != nil {
		return nil, err
	}
	return fromSource(compiled)
}
