package regress

import (
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
)

// Counterexample is a script on whose last line the engines disagree.
type Counterexample struct {
	*Disagreement
	Seed     uint16
	Script   []string
	Database *gac.Database
}

// Text returns a test, for the game or for one generated in its place, that fails under --engine both for as long
// as the engines disagree. Its opening comment says how they do. It names no game.
func (c *Counterexample) Text(g *Game) []byte { return c.testFile(g).Bytes() }

func (c *Counterexample) testFile(g *Game) TestFile {
	played := g
	if c.Database != g.DB {
		played = &Game{Game: &game.Game{DB: c.Database}}
	}
	t := Test{Name: "The engines agree"}
	if len(c.Script) == 0 {
		t.Opening = []string{"turns >= 0"}
	}
	for _, input := range c.Script {
		t.Turns = append(t.Turns, Turn{Input: played.Charmap.Decode(input)})
	}
	comment := c.Lines()
	if text := played.conditionText(c.After.Condition); text != "" {
		comment = append(comment, c.After.Condition.String()+": "+text)
	}
	return TestFile{Comment: plaintext.PrintableLines(strings.Join(comment, "\n")), Seed: c.Seed, Tests: []Test{t}}
}

// Save writes that test to a file, naming the game, which was opened as ref says. A generated game is written
// beside it, with .adv added to its name.
func (c *Counterexample) Save(path string, g *Game, ref gamefile.Ref) error {
	if c.Database != g.DB {
		if ref.Runtime == "" && g.ownEngine {
			ref.Runtime = ref.Path
		}
		ref = gamefile.Ref{Path: path + ".adv", Runtime: ref.Runtime}
		text := source.Print(&game.Game{DB: c.Database}, source.Options{Exact: true})
		if err := disk.Write(ref.Path, []byte(text)); err != nil {
			return err
		}
	}
	f := c.testFile(g)
	ref = ref.MapPaths(disk.RelativeTo(path))
	f.Game, f.Part, f.Runtime, f.With = ref.Path, ref.Part, ref.Runtime, ref.With
	return disk.Write(path, f.Bytes())
}
