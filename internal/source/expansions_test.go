package source_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
)

const expanded = `verb GET
verb EXAMINE
verb EXITS
noun ALL
object lamp "a lamp" room hall nouns LAMP
room hall "A hall."
  exit NORTH hall
  scenery DOOR LAMP "Shut."
room yard "A yard."
  scenery DOOR
  IF ( VERB GET AND NOT HERE NO1 ) MESS "Not here." WAIT END
expand all GET ALL here ": " else "Nothing."
expand exits EXITS "Exits:" else "None."
expand descriptions EXAMINE "Plain."
low
  IF ( VERB GET ) GET NO1 OKAY END
`

func TestTheIndexHasEachNameOfAnExpansionOnce(t *testing.T) {
	a, err := source.Analyze(nil, "game.adv", expanded)
	require.NoError(t, err)
	require.Empty(t, a.Errors)
	lines := map[string][]int{}
	seen := map[game.Pos]bool{}
	for _, m := range a.Mentions {
		assert.False(t, seen[m.Start], "%v", m.Start)
		seen[m.Start] = true
		lines[m.Name] = append(lines[m.Name], m.Start.Line)
	}
	assert.ElementsMatch(t, []int{8, 10}, lines["DOOR"])
	assert.ElementsMatch(t, []int{5, 8}, lines["LAMP"])
	assert.ElementsMatch(t, []int{4, 12}, lines["ALL"])
	assert.ElementsMatch(t, []int{1, 11, 12, 16}, lines["GET"])
}

func TestAPatchKeepsTrackOfWhatExpandWrote(t *testing.T) {
	generated := func(g *game.Game) (all []bool) {
		for _, c := range g.DB.Conditions(gac.TableLow, 0) {
			all = append(all, g.Places.Generated[c.ID])
		}
		return all
	}
	g := compile(t, expanded)
	before := generated(g)
	require.Contains(t, before, true)
	for patch, want := range map[string][]bool{
		`message 200 "New."`:  before,
		"insert low 1 LF END": append([]bool{false}, before...),
		"delete low 1":        before[1:],
	} {
		patched, err := source.Patch(nil, g, "patch.adv", patch)
		require.NoError(t, err)
		assert.Equal(t, want, generated(patched), patch)
		assert.Equal(t, g.Expansions, patched.Expansions, patch)
	}
}

func TestFillersStayOnlyWhereTheyAreNeeded(t *testing.T) {
	const words = "adverb 1 AT THE TO UP\nadverb 2 UPWARDS\nnoun THERMOS\nroom hall \"A hall.\"\nexpand fillers AT\n"
	assert.ElementsMatch(t, []string{"THE", "UP", "UPWARDS"}, compile(t, words).Spellings(gac.RefAdverb))
	tested := compile(t, words+"low\n  IF ( ADVE AT ) OKAY END\n")
	assert.ElementsMatch(t, []string{"AT", "THE", "TO", "UP", "UPWARDS"}, tested.Spellings(gac.RefAdverb))
}

func TestReportsQuoteTheAuthorOfWhatExpandChanged(t *testing.T) {
	g := compile(t, expanded)
	guarded := g.DB.Conditions(gac.TableLocal, 2)[0]
	assert.Contains(t, g.Decompile(guarded.Code), "ALL")
	quote := g.Quote(guarded)
	assert.Equal(t, `IF ( VERB GET AND NOT HERE NO1 ) MESS "Not here." WAIT END`, quote.Text)
	span, found := quote.SpanAt(len(guarded.Code) - 2)
	require.True(t, found)
	assert.Equal(t, "WAIT", quote.Text[span.From:span.To])
	assert.Equal(t, `expand all GET ALL here ": " else "Nothing."`, g.Quote(g.DB.Conditions(gac.TableLow, 0)[0]).Text)
}
