package game

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac"
)

// Brackets says when Label puts brackets round what a number stands for.
type Brackets uint8

// The choices.
const (
	NoBrackets    Brackets = iota // room 3 cave
	BracketAlways                 // room 3 (cave), room 4 ("A hall")
	BracketNames                  // room 3 (cave), room 4 "A hall"
)

// Label gives a number with its kind and, if there is anything to say, what it stands for.
func (g *Game) Label(ref gac.Ref, n int, brackets Brackets) string {
	words := g.Describe(ref, n)
	quoted := strings.HasPrefix(words, `"`)
	switch {
	case words == "":
		return fmt.Sprintf("%v %d", ref, n)
	case brackets == BracketAlways, brackets == BracketNames && !quoted:
		return fmt.Sprintf("%v %d (%s)", ref, n, words)
	}
	return fmt.Sprintf("%v %d %s", ref, n, words)
}

// Numbered gives "marker 5", or "marker 5 (door_open)" if the source names it.
func (g *Game) Numbered(ref gac.Ref, n int) string {
	if name := g.Names.Name(ref, n); name != "" {
		return fmt.Sprintf("%v %d (%s)", ref, n, name)
	}
	return fmt.Sprintf("%v %d", ref, n)
}
