package source_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

func dumpNames(g *game.Game) string { return source.Print(g, source.Options{Names: true}) }

func TestMadeUpNamesComeFromTextsAndCommands(t *testing.T) {
	g := compile(t, `verb 1 RUB
noun 1 LAMP
object 1 "a brass lamp" room 2
object 2 torch "an electric torch"
room 1 "You are in a dark forest. Paths lead north." picture 4
room 2 "You are in a dark forest."
room 3 "Estás en el salón."
message 1 "It isn't very bright, is it?"
message 2 "..."
message 240 "Well?"
picture 4
low
IF ( VERB 1 AND NOUN 1 AND AT 3 AND RES? 8 ) SET 9 INCR 5 MESS 1 2 TO 1 END
IF ( SET? 1 ) MESS 2 INCR 0 GOTO 77 END
IF ( NO1 < 1 AND ( NO2 = 2 ) ) 1 TO 0 END
noun 2 TURN`)
	text := dumpNames(g)
	for _, line := range []string{
		`object 1 brass_lamp "a brass lamp" room dark_forest_2 weight 0`,
		`room 1 dark_forest "You are in a dark forest. Paths lead north." picture dark_forest`,
		`message 240 prompt "Well?"`,
		"  IF ( VERB RUB AND NOUN LAMP AND AT salón AND RES? marker_8 ) SET did_rub_lamp INCR count_rub_lamp MESS isnt_bright torch TO dark_forest END",
		"  IF ( SET? lit_place ) MESS message_2 INCR score GOTO 77 END",
		"  IF ( NO1 < 1 AND ( NO2 = noun.TURN ) ) brass_lamp TO nowhere END",
	} {
		assert.Contains(t, text, "\n"+line+"\n")
	}
	assert.Empty(t, g.Names.Name(gac.RefRoom, 1), "the game itself is left as it was")
}

func TestMadeUpNamesBuildTheSameGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := generated(t, "game")
		sameGame(t, g.DB, compile(t, dumpNames(g)).DB)
	})
}

func TestNoWordOfTheLanguageSpoilsAMadeUpName(t *testing.T) {
	words := append(syntax.Keywords(), "nowhere", "carried", "do", "push", "text", "weight", "none", "condition", "stored",
		"describe", "bringer", "turnip", "message 1", "7 seas", strings.Repeat("long", 30))
	words = append(words, syntax.DrawNames()...)
	for op := range gac.Op(gac.OpCount) {
		words = append(words, op.String())
	}
	for _, word := range words {
		g := compile(t, fmt.Sprintf(`object 2 %[1]q room 3
room 3 %[1]q picture 5
exit NORTH 3
2 TO 3 END
message 4 %[1]q
picture 5
CALL 5
low
2 SWAP 2 IF ( 3 IN 2 AND ( ROOM = 3 ) ) MESS 4 GOTO 3 END`, word))
		sameGame(t, g.DB, compile(t, dumpNames(g)).DB)
	}
}

func TestPublishedGamesBuildFromTheirNamedDumps(t *testing.T) {
	for _, name := range publishedNames {
		data, g := published(t, name)
		built := compile(t, source.Print(g, source.Options{Names: true, Exact: true}))
		again, err := built.DB.Encode()
		require.NoError(t, err)
		require.Equal(t, data, again, name)
		require.Empty(t, built.Warnings, name)
		require.Empty(t, built.Numbers, "every number is stated")
	}
}
