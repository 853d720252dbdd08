package source_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/corpus"
)

func analyze(t *testing.T, text string) *source.Analysis {
	t.Helper()
	a, err := source.Analyze(nil, "patch.adv", text)
	require.NoError(t, err)
	return a
}

func TestAPatchIsToldFromAGame(t *testing.T) {
	const numbered = "room 3 \"A hall.\"\n  exit DOWN 2\n"
	for text, want := range map[string]bool{
		`message 5 "Hello."`:                         true,
		"start 2\nroom hall text \"A lobby.\"":       true,
		numbered:                                     false,
		"start 3\n" + numbered + "delete low 2":      true,
		"room den \"A den.\"\nroom 5\n  exit UP den": false,
		"start 3\n" + numbered:                       false,
		numbered + `message 240 "Well?"`:             false,
		`room hall "A hall."`:                        false,
		"room hall \"A hall.\"\ninsert low 1 LF END": false,
		"room hall \"A hall.\"\nreplace":             false,
		expanded + "delete low 2":                    false,
	} {
		assert.Equal(t, want, analyze(t, text).IsPatch(), text)
	}
	built, err := source.Analyze(fstest.MapFS{"game.numbers": {Data: []byte("version 1\n")}}, "game.adv", `message 5 "Hello."`)
	require.NoError(t, err)
	assert.False(t, built.IsPatch())
}

func TestAPatchThatFitsSomeGameHasNoErrors(t *testing.T) {
	const named = `const full 9
verb GET
verb WEIGH
marker lit
object waiter "a waiter" room hall nouns WAITER
object look "a look" room hall
object 7 "a pin"
message 1 "One"
message 2 "Café"
char "ж" "{"
room hall "A hall."
  exit UP attic
  SET lit END
room attic "An attic."
picture stair
low
  SET 9 END
  SET 8 END
`
	g := compile(t, named)
	for _, patch := range []string{
		"low\nIF ( VERB GET AND NOUN WAITER AND NOT CARRIED waiter ) GOTO hall SET lit END",
		"low\nIF ( VERB WEIGH ) waiter TO room.attic GET look END",
		"low\nIF ( full ) full CSET 3 PRIN RANDOM full END",
		"low\nIF ( NO1 = WEIGH waiter ) LF END",
		"replace low 2 GOTO attic END\ndelete low 1",
		"insert room hall condition 2 RESE lit END",
		"local attic\n  GOTO hall END",
		"room hall picture stair\n  exit DOWN attic",
		"object waiter weight full\nobject 7 room attic",
		`message object.waiter "Tall."`,
		"delete message 1\ndelete verb WEIGH\ndelete room hall exit UP\ndelete object 7",
		"picture 9\n  INK full\n  CALL stair\n  POLYGON full,50 90,50 90,90",
		"message 3 \"ж\"\nnoun 90 ж\nglyph \"é\" 0x0102030405060708",
	} {
		_, err := source.Patch(nil, g, "patch.adv", patch)
		require.NoError(t, err, patch)
		problems, warnings := analyze(t, patch).WithoutGame()
		assert.Empty(t, problems, patch)
		assert.Empty(t, warnings, patch)
	}
}

func TestAPatchKeepsTheErrorsThatNoGameWouldMend(t *testing.T) {
	for patch, want := range map[string]string{
		"low\nIF ( VERB GET ) GOOT hall END":        "unknown word GOOT: did you mean GOTO?",
		"replace low 2 IF ( AT hall GOTO attic END": "expected a closing bracket",
		"local hall\n  SET END":                     "SET needs a marker",
		"object 3 \"a pin\" weight 300":             "a weight must be a number from 0 to 255",
		"message 1 \"One\"\nmessage 1 \"Uno\"":      "already defined",
		"picture 2\n  LIEN 1,50 2,50":               "expected a drawing command",
		"mesage 1 \"One\"":                          "did you mean message?",
	} {
		problems, _ := analyze(t, patch).WithoutGame()
		require.Len(t, problems, 1, patch)
		assert.Contains(t, problems[0].Message, want)
	}
}

// TestThePartsOfAGameHaveNoErrorsAlone takes each file of the largest example for a patch of the rest.
func TestThePartsOfAGameHaveNoErrorsAlone(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(corpus.Root(t), "examples", "sign-of-four", "*.adv"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		a, err := source.Analyze(disk.Unguarded, path, string(text))
		require.NoError(t, err)
		if strings.HasSuffix(path, "sign-of-four.adv") {
			assert.False(t, a.IsPatch())
		}
		problems, _ := a.WithoutGame()
		assert.Empty(t, problems, path)
	}
}
