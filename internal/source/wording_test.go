package source_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/source"
)

func quotes(g *game.Game) (all []string) {
	for _, c := range g.DB.AllConditions() {
		all = append(all, g.Quote(c).Text)
	}
	return all
}

func TestAConditionIsQuotedAsItWasWritten(t *testing.T) {
	for text, want := range map[string][]string{
		"if(verb take and(ctr fuel>=most))message okay end":      {"if(verb take and(ctr fuel>=most))message okay end"},
		"IF ( AT 5 ) # a comment\n\tMESS \"One\n\t  two\"\n END": {`IF ( AT 5 ) MESS "One two" END`},
		"LF END OKAY END":                   {"LF END", "OKAY END"},
		"IF SET? 11 LF\nlow\nWAIT END":      {"IF SET? 11 LF", "WAIT END"},
		"BYTES 0x3D3F3D MESS 0x6 END":       {"LF END", "LF MESS okay END"},
		"MESS \"é \\\"x\\\"\\n\" \"y\" END": {`MESS "é \"x\"\n" "y" END`},
	} {
		assert.Equal(t, want, quotes(compile(t, declarations+text)), text)
	}
}

func TestEachPartOfAConditionIsQuotedAsItWasWritten(t *testing.T) {
	g := compile(t, declarations+"IF ( verb TAKE AND ( ( CTR 12 + 1 ) <= most ) ) MESS \"Hi\" END")
	c := g.DB.AllConditions()[0]
	var parts []string
	for _, statement := range bytecode.Parse(c.Code) {
		for e := range statement.Walk() {
			parts = append(parts, g.Quote(c).Part(e))
		}
	}
	assert.Equal(t, []string{
		"TAKE", "verb TAKE", "12", "CTR 12", "1", "CTR 12 + 1", "most", "( CTR 12 + 1 ) <= most", "( CTR 12 + 1 ) <= most",
		"verb TAKE AND ( ( CTR 12 + 1 ) <= most )", "IF ( verb TAKE AND ( ( CTR 12 + 1 ) <= most ) )", `"Hi"`, `MESS "Hi"`, "END",
	}, parts)
}

func TestAPatchKeepsTheWordingAndTheLinesOfWhatItLeaves(t *testing.T) {
	g := compile(t, declarations+"prin most end\nprin 0x10 end\nprin 0x11 end")
	patched, err := source.Patch(nil, g, "fix.adv", "insert low 1 prin ( TURN <> 3 ) end\ndelete low 2")
	require.NoError(t, err)
	assert.Equal(t, []string{"prin ( TURN <> 3 ) end", "prin most end", "prin 0x11 end"}, quotes(patched))
	var places []string
	for _, c := range patched.DB.AllConditions() {
		places = append(places, source.Locate(patched).WhereCondition(c.ID).String())
	}
	assert.Equal(t, []string{"fix.adv:1:14", "game.adv:15:1", "game.adv:17:1"}, places)
	assert.Equal(t, "prin most end", quotes(g)[0])
}

func TestAConditionThatHasChangedIsDecompiled(t *testing.T) {
	g := compile(t, declarations+"prin most end").Clone()
	assert.Equal(t, []string{"prin most end"}, quotes(g))
	g.DB.Low = gac.Code{}.Push(7).Op(gac.OpPrin).Op(gac.OpEnd)
	assert.Equal(t, []string{"PRIN 7 END"}, quotes(g))
}
