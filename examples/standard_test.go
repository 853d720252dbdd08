package examples_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/source"
)

const randomObjects = 5

// randomRules is a game of two rooms whose rules get in the way of GET and DROP. Its weights never drift.
func randomRules(random *rand.Rand) string {
	pick := func(choices ...string) string {
		return strings.NewReplacer("@", fmt.Sprint(1+random.IntN(randomObjects)), "%", fmt.Sprint(4+random.IntN(3))).
			Replace(choices[random.IntN(len(choices))])
	}
	test := func() string {
		return pick("NOUN @", "NOUN @", "NOT NOUN @", "( NO1 < @ )", "SET? %", "RES? %", "CARR @", "HERE @", "AVAI NO1", "CARR NO1",
			"AT 2", "( CTR 9 > 2 )", "( WEIG @ > 3 )")
	}
	action := func() string {
		return pick("SET %", "RESE %", "INCR 9", `MESS "Rule @."`, "GET @", "DROP @", "BRIN @", "DROP @ @ TO 0", "STRE @0", "STRE ( CTR 9 AND 15 + 3 )",
			"IF ( SET? % )", "GET NO1", "DROP NO1")
	}
	var text strings.Builder
	rules := func() {
		for range random.IntN(4) {
			fmt.Fprintf(&text, "  IF ( %s AND %s %s ) %s %s %s END\n", pick("VERB GET", "VERB GET", "VERB DROP", "VERB GET OR VERB DROP"),
				test(), pick("", "AND "+test()), action(), pick("", action()), pick("", "WAIT", "OKAY"))
		}
	}
	for n := 1; n <= randomObjects; n++ {
		fmt.Fprintf(&text, "object %d \"thing %[1]d\" room %s weight %s nouns THING%[1]d\n", n, pick("1", "1", "2", "carried"), pick("0", "1", "4", "9", "30"))
	}
	for n := 1; n <= 2; n++ {
		fmt.Fprintf(&text, "room %d \"Room.\"\n  exit NORTH %d\n", n, 3-n)
		rules()
	}
	text.WriteString("low\n")
	rules()
	return text.String() + "include \"standard.adv\"\n"
}

// world is the part of a state that the rules of randomRules can change.
func world(s *gac.State) string {
	text := fmt.Sprint(s.Weight(), s.Strength(), s.Counter(9), s.Marker(4), s.Marker(5), s.Marker(6))
	for n := range uint8(randomObjects) {
		text += fmt.Sprint(" ", s.Location(n+1))
	}
	return text
}

func TestAllDoesWhatNamingEachObjectWouldDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	squeeze := strings.NewReplacer(" ", "", "\n", "", ">", "").Replace
	refusals := 0
	for range 300 {
		text := randomRules(random)
		g, err := source.Compile(disk.FS, "random.adv", text)
		require.NoError(t, err, text)
		engine := interp.NewEngine(interp.CompileGame(g), trace.Buffers{})
		last, err := engine.Restart(1)
		require.NoError(t, err)
		for range 20 {
			verb := []string{"get", "drop"}[random.IntN(2)]
			restore := engine.Checkpoint()
			want := ""
			for n := uint8(1); n <= randomObjects; n++ {
				if verb == "drop" && last.State.Carrying(n) || verb == "get" && last.State.Location(n) == last.State.Room() {
					last = input(t, engine, fmt.Sprintf("%s thing%d", verb, n))
					want += fmt.Sprintf("thing %d: %s", n, last.Text)
				}
			}
			restore()
			all := input(t, engine, verb+" all")
			require.Equal(t, world(&last.State), world(&all.State), "%s all in\n%s", verb, text)
			if want == "" {
				want = map[string]string{"get": "There is nothing to take.", "drop": "You have nothing to drop."}[verb]
			}
			require.Equal(t, squeeze(want), squeeze(all.Text), "%s all in\n%s", verb, text)
			refusals += strings.Count(squeeze(all.Text), "toomuchtocarry.thing")
			last = input(t, engine, []string{"north", "look", "drop thing1", "get thing2"}[random.IntN(4)])
		}
	}
	require.Greater(t, refusals, 100, "too few games carried on after a thing that was too heavy")
}
