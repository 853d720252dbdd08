package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/analysis/lint"
)

func messagesOf(t *testing.T, text string, kind lint.Kind) (all []string) {
	t.Helper()
	for _, f := range lint.Check(compile(t, text), nil) {
		if f.Kind == kind {
			all = append(all, f.Message)
		}
	}
	return all
}

func TestNestingNeedsASignThatItWasMeant(t *testing.T) {
	for text, warns := range map[string]bool{
		"IF ( VERB RUB )\n  IF ( CARR 1 ) LF END\n  IF ( CARR 2 ) LF END\nEND": true,
		"IF ( VERB RUB )\n\tIF ( CARR 1 ) LF END\n\tIF ( CARR 2 ) LF END":      true,
		"IF ( VERB RUB )\nIF ( CARR 1 ) LF END\nIF ( CARR 2 ) LF END\nEND":     true,
		"IF ( VERB RUB ) IF ( CARR 1 ) LF END MESS 1 END":                      true,
		"IF ( VERB RUB )\nIF ( CARR 1 ) LF END\nMESS 1 WAIT END\nLF END":       true,
		"high\nIF ( AT 1 )\n  IF ( CARR 1 ) LF END\n  INCR 9\nEND":             true,
		"IF ( VERB RUB )\n  IF ( CARR 1 ) LF END\nEND":                         false,
		"IF ( VERB RUB ) LF\n  IF ( CARR 1 ) LF END\nIF ( CARR 2 ) LF END":     false,
		"IF ( VERB RUB ) IF ( CARR 1 ) LF END\nMESS 1 WAIT END":                false,
		"high\nIF ( AT 1 ) IF ( CARR 1 ) LF END\nINCR 9 END":                   false,
		"IF ( AT 1 ) IF ( CARR 1 ) LF END\nhigh\n  INCR 9 END":                 false,
	} {
		assert.Equal(t, warns, messagesOf(t, sound+text, lint.NestedIf) != nil, text)
	}
}

func TestOnlyWhatFollowsADeadIfIsDead(t *testing.T) {
	for text, want := range map[string]string{
		"IF ( VERB RUB ) IF ( SET? 9 ) LF END":               "can never fire: nothing",
		"IF ( VERB RUB ) MESS 1 IF ( SET? 9 ) LF END":        "what follows `IF ( SET? 9 )` never runs: nothing",
		"MESS 1 IF ( SET? 9 ) LF END":                        "what follows `IF ( SET? 9 )` never runs: nothing",
		"local 1\nLF IF ( VERB NORTH ) LF END":               "what follows `IF ( VERB NORTH )` never runs: NORTH is an exit",
		"local 1\nIF ( VERB NORTH ) LF IF ( CARR 2 ) LF END": "can never fire: NORTH is an exit",
	} {
		found := messagesOf(t, sound+text, lint.NeverFires)
		require.Len(t, found, 1, text)
		assert.Contains(t, found[0], want)
	}
}

func TestWeightDriftsOnlyIfTheObjectCanBeTaken(t *testing.T) {
	const follows = "high\nIF ( NOT HERE 3 ) 3 TO ROOM END\nnoun 3 CAT\n"
	cat := func(weight int) string { return fmt.Sprintf("object 3 \"a cat\" room 1 weight %d\n", weight) }
	refusing := func(test string) string {
		return strings.Replace(sound, "low\n", "low\nIF ( "+test+" ) MESS 1 WAIT END\n", 1)
	}
	for text, warns := range map[string]bool{
		sound + cat(249):                        true,
		sound + cat(250):                        false,
		sound + cat(251):                        true, // with the lamp, the total wraps to 0
		sound + "high\nSTRE 20 END\n" + cat(20): false,
		sound + "IF ( VERB RUB ) STRE 21 END\nhigh\nSTRE 20 END\n" + cat(20): true,
		refusing("VERB GET AND NOUN CAT") + cat(9):                           false,
		refusing("NO1 = CAT AND VERB GET") + cat(9):                          false,
		refusing("VERB GET AND NOUN CAT AND AT 1") + cat(9):                  true,
	} {
		assert.Equal(t, warns, messagesOf(t, text+follows, lint.WeightDrift) != nil, text)
	}
}

func TestARefusalThatATestRulesOutNeedsNoMessage(t *testing.T) {
	game, _, _ := strings.Cut(sound, "low\n")
	game += "high\nIF ( VERB RUB ) 1 TO 0 END\nIF ( VERB DROP ) 1 TO WITH END\nIF ( VERB GET ) 1 TO 1 END\nlow\n"
	for _, c := range []struct {
		message         int
		needs, needsNot string
	}{
		{252, "BRIN 1 END", "IF ( 3 IN 1 ) BRIN 1 END"},
		{252, "IF ( 3 IN 1 ) 1 TO 0 FIND 1 END", "IF ( NOT ( 0 IN 1 ) ) FIND 1 END"},
		{252, "FIND NO1 END", "FIND 2 END"},
		{245, "IF ( AVAI NO1 ) GET NO1 END", "IF ( NOT CARR NO1 ) GET NO1 END"},
		{246, "IF ( CARR NO2 ) DROP NO1 END", "IF ( CARR NO1 ) DROP NO1 END"},
		{247, "IF ( HERE 1 ) GOTO 3 GET 1 END", "IF ( HERE 1 ) GET 1 END"},
		{248, "IF ( AVAI 1 ) GET 1 END", "IF ( CARR 1 ) GET 1 END"},
	} {
		without := strings.Replace(game, fmt.Sprintf("message %d \"System\"", c.message), "", 1)
		assert.Len(t, messagesOf(t, without+c.needs, lint.SystemMessage), 1, c.needs)
		assert.Empty(t, messagesOf(t, without+c.needsNot, lint.SystemMessage), c.needsNot)
	}
}

func TestTextScrollsAwayOnlyPastTheRowsInView(t *testing.T) {
	rows := func(n int) string { return `"` + strings.Repeat("A line that fills most of a row ", n-1) + `End."` }
	porch := func(text string) string { return strings.Replace(sound, `"Porch"`, text, 1) }
	hall := func(text string) string { return strings.Replace(sound, `"Hall"`, text, 1) }
	for text, warns := range map[string]bool{
		porch(rows(7)):                    false,
		porch(rows(8)):                    true,
		porch(rows(8)) + "high\nTEXT END": false,
		hall(rows(23)):                    false,
		hall(rows(24)):                    true,
		sound + "local 3\nIF ( VERB RUB ) MESS " + rows(7) + " WAIT END":                             false,
		sound + "local 3\nIF ( VERB RUB ) MESS " + rows(8) + " WAIT END":                             true,
		sound + "local 3\nIF ( VERB RUB ) MESS " + rows(8) + " HOLD 500 WAIT END":                    false,
		sound + "local 3\nIF ( VERB RUB ) MESS " + rows(5) + " LF MESS " + rows(5) + " END":          true,
		sound + "local 3\nIF ( VERB RUB ) MESS " + rows(5) + " HOLD 500 LF MESS " + rows(5) + " END": false,
		sound + "IF ( VERB RUB ) MESS " + rows(9) + " WAIT END":                                      false,
	} {
		assert.Equal(t, warns, messagesOf(t, text, lint.LongText) != nil, text)
	}
}

func TestAnUnusedMessageIsCalledByItsName(t *testing.T) {
	found := lint.Check(compile(t, sound+"message 2 \"A\"\nmessage 3 \"B\"\nmessage 4 farewell \"C\""), nil)
	require.Len(t, found, 2)
	assert.Equal(t, "nothing prints it, nor message 3", found[0].Message)
	assert.Equal(t, "message 4 (farewell)", found[1].Place)
}
