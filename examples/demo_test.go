package examples_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
)

const (
	textRows    = 8
	textColumns = 32
	notHere     = 247 // the engine's message for a thing that is elsewhere
)

func openDemo(t *testing.T) *engines.Factory {
	factory, err := host.OpenEngines(t.Context(), demoSource, host.Options{})
	require.NoError(t, err)
	return factory
}

// walk plays the walkthrough, and calls visit at the opening and after each command.
func walk(t *testing.T, demo *engines.Factory, visit func(trace.Engine, trace.Record)) {
	script, err := os.ReadFile("sign-of-four/tests/walkthrough.txt")
	require.NoError(t, err)
	engine, record, err := demo.Begin(engines.Start{Engine: engines.Go, Restart: true, Seed: 1})
	require.NoError(t, err)
	for line := range strings.Lines(string(script)) {
		restore := engine.Checkpoint()
		visit(engine, record)
		restore()
		record = input(t, engine, strings.TrimSpace(line))
	}
	require.Equal(t, trace.EndOver, record.End)
}

func input(t *testing.T, engine trace.Engine, line string) trace.Record {
	record, err := engine.Input(line)
	require.NoError(t, err)
	return record
}

// assertFits checks that none of a turn's text scrolls under the picture before there is a pause to read it.
func assertFits(t *testing.T, record trace.Record) {
	start := 0
	for _, hold := range append(record.Holds, trace.Hold{At: len(record.Text)}) {
		page, rows := strings.Trim(record.Text[start:hold.At], "\n"), 0
		for line := range strings.SplitSeq(page, "\n") {
			rows += max(1, (len(line)+textColumns-1)/textColumns)
		}
		assert.LessOrEqual(t, rows, textRows, "after %q:\n%s", record.Input, page)
		start = hold.At
	}
}

func TestDemoKeepsItsFontOnTheOriginalEngine(t *testing.T) {
	options := host.Options{Options: gamefile.Options{Runtime: corpus.Path(t, "gac/necris-dome.sna")}}
	g, err := host.OpenGame(t.Context(), demoSource, options)
	require.NoError(t, err)
	assert.NotNil(t, g.Font)
	assert.Empty(t, g.Problems())
}

func TestAFullerGameLosesItsFontOnTheOriginalEngine(t *testing.T) {
	text := "glyph \"A\" 0x0102030405060708\nroom hall \"A hall.\"\n"
	for n := range 18 {
		text += fmt.Sprintf("picture %d\n%s", n+1, strings.Repeat("  LINE 0,48 9,57\n", 250))
	}
	path := filepath.Join(t.TempDir(), "full.adv")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	g, err := host.OpenGame(t.Context(), path, host.Options{Options: gamefile.Options{Runtime: corpus.Path(t, "gac/necris-dome.sna")}})
	require.NoError(t, err)
	assert.Nil(t, g.Font)
	assert.Contains(t, strings.Join(g.Problems(), "\n"), "no room for a font")
}

func TestDemoLeavesRoomForItsFont(t *testing.T) {
	g := openDemo(t).Game
	require.NotNil(t, g.Font)
	_, _, err := g.DB.Fit(gac.MaxSize - gac.FontSize)
	assert.NoError(t, err)
}

func TestDemoTextFitsUnderThePicture(t *testing.T) {
	walk(t, openDemo(t), func(engine trace.Engine, record trace.Record) {
		assertFits(t, record)
		assertFits(t, input(t, engine, "help"))
		assertFits(t, input(t, engine, "look"))
		assertFits(t, input(t, engine, "get all"))
	})
}

func TestDemoKnowsTheNounsOfItsDescriptions(t *testing.T) {
	demo := openDemo(t)
	// Any word may be short for a noun that is elsewhere, so all are tried, but for a few that nobody would examine.
	notThings := []string{"A", "AN", "AT", "B", "HAS", "HE", "HIM", "IN", "IS", "IT", "S", "WEST"}
	walk(t, demo, func(engine trace.Engine, record trace.Record) {
		text := demo.Game.DB.Room(int(record.State.Room())).Text
		for word := range strings.FieldsFuncSeq(strings.ToUpper(text), func(r rune) bool { return r < 'A' || r > 'Z' }) {
			if !slices.Contains(notThings, word) {
				restore := engine.Checkpoint()
				assert.NotContains(t, input(t, engine, "examine "+word).Messages, uint8(notHere), "%s in %q", word, text)
				restore()
			}
		}
	})
}

func TestDemoSurvivesNonsense(t *testing.T) {
	demo, random := openDemo(t), rand.New(rand.NewPCG(1, 1))
	verbs, nouns := demo.Game.DB.Vocabulary(gac.TableVerbs), demo.Game.DB.Vocabulary(gac.TableNouns)
	pick := func(words []gac.Word) string { return words[random.IntN(len(words))].Text }
	walk(t, demo, func(engine trace.Engine, _ trace.Record) {
		for range 300 {
			record := input(t, engine, pick(verbs)+" "+pick(nouns)+" "+pick(nouns))
			require.NotEqual(t, trace.EndError, record.End, record.Input)
			if record.End == trace.EndOver {
				return
			}
			if record.End != trace.EndPrompt {
				input(t, engine, "n")
			}
		}
	})
}
