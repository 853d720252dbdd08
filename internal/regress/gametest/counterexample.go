package gametest

import (
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/lockstep"
	"github.com/zxgac/zxgac/internal/source"
)

// CounterexampleText returns a test, for the game or for one generated in its place, that fails under --engine both for as long
// as the engines disagree. Its opening comment says how they do. It names no game.
func CounterexampleText(c *lockstep.Counterexample, g *regress.Game) []byte {
	return counterexampleFile(c, g).Bytes()
}

func counterexampleFile(c *lockstep.Counterexample, g *regress.Game) TestFile {
	played := g
	if c.Database != g.DB {
		played = &regress.Game{Game: &game.Game{DB: c.Database}}
	}
	t := Test{Name: "The engines agree"}
	if len(c.Script) == 0 {
		t.Opening = []string{"turns >= 0"}
	}
	for _, input := range c.Script {
		t.Turns = append(t.Turns, Turn{Input: played.Charmap.Decode(input)})
	}
	comment := c.Lines()
	if text := conditionText(played, c.After.Condition); text != "" {
		comment = append(comment, c.After.Condition.String()+": "+text)
	}
	return TestFile{Comment: plaintext.PrintableLines(strings.Join(comment, "\n")), Seed: c.Seed, Tests: []Test{t}}
}

// GameBeside names the source of a generated game after the test that plays it.
func GameBeside(test string) string { return test + ".adv" }

// SaveCounterexample writes that test to a file, naming the game, which was opened as ref says. A generated game is written
// beside it.
func (f Files) SaveCounterexample(path string, c *lockstep.Counterexample, g *regress.Game, ref gamefile.Ref) error {
	if c.Database != g.DB {
		if ref.Runtime == "" && g.OwnEngine {
			ref.Runtime = ref.Path
		}
		ref = gamefile.Ref{Path: GameBeside(path), Runtime: ref.Runtime}
		text := source.Print(&game.Game{DB: c.Database}, source.Options{Exact: true})
		if err := f.Write(ref.Path, media.Bytes([]byte(text))); err != nil {
			return err
		}
	}
	file := counterexampleFile(c, g)
	file.SetGame(ref.MapPaths(files.RelativeTo(path, f.Absolute)))
	return f.Write(path, media.Bytes(file.Bytes()))
}
