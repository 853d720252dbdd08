package gamemap

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

// Way is a direction in a game's own words.
type Way struct {
	Direction Direction
	// Command is what the player types, and Short its shortest synonym. Both are in lower case.
	Command, Short string
}

// Ways returns the directions that the map's exits take, in the order of the constants.
func (m *Map) Ways(g *game.Game) []Way {
	words := newVocabulary(g)
	verbs := slices.Sorted(maps.Keys(words.directions))
	var ways []Way
	for d := North; d <= Out; d++ {
		i := slices.IndexFunc(verbs, func(verb uint8) bool { return words.directions[verb] == d })
		if i < 0 || !slices.ContainsFunc(m.Exits, func(e Exit) bool { return e.Direction == d }) {
			continue
		}
		synonyms := words.spellings[gac.RefVerb][verbs[i]]
		short := slices.MinFunc(synonyms, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
		way := Way{Direction: d, Command: words.spell(gac.RefVerb, verbs[i]), Short: strings.ToLower(short)}
		// UP is plainer than UPSTAIRS, and each language's plainest name is listed first.
		for name := range strings.FieldsSeq(directions[d].words) {
			if slices.Contains(synonyms, name) {
				way.Command = strings.ToLower(name)
				break
			}
		}
		ways = append(ways, way)
	}
	return ways
}
