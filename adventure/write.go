package adventure

import (
	"bytes"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/source"
)

// Source returns the game as source text that compiles to the same game.
func (g *Game) Source() string {
	var text strings.Builder
	_ = g.game.WriteSource(&text, source.Options{}) // a Builder cannot fail
	return text.String()
}

// Target says what kind of file to make.
type Target struct {
	// Name is a file's name, of which only the extension counts: .tap, .tzx or .wav for a tape,
	// .sna, .z80 or .szx for a snapshot, .z5 or .zblorb for a Z-machine story, .gac for a database,
	// and .adv for source text.
	Name string
	// DataFile makes a tape that the original editor loads, and not a runnable one.
	DataFile bool
}

// Build returns the contents of a new file, which starts the game from its beginning.
func (g *Game) Build(target Target) ([]byte, error) {
	output, err := g.game.Build(target.Name, target.DataFile)
	if err != nil {
		return nil, err
	}
	return contents(target, output)
}

// Rewrite is Build, except that a game from a tape goes back into that tape, with its loader and its other files,
// and a game from a snapshot goes back into that snapshot, with its game in progress.
func (g *Game) Rewrite(target Target) ([]byte, error) {
	output, err := g.game.Rewrite(target.Name, target.DataFile)
	if err != nil {
		return nil, err
	}
	return contents(target, output)
}

func contents(target Target, output media.Output) ([]byte, error) {
	var data bytes.Buffer
	if err := output(&data); err != nil {
		return nil, files.Named(target.Name, err)
	}
	return data.Bytes(), nil
}

// RewriteWarnings returns a line for each thing that the game loses in what [Game.Rewrite] writes, such as the accented
// letters of a bare database.
func (g *Game) RewriteWarnings(target Target) []string {
	return g.game.RewriteWarnings(target.Name, target.DataFile)
}
