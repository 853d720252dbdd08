package interp_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/regress/randomgame"
)

const vocabulary = `
verb 1 LOOK
verb 2 GET TAKE
verb 3 LIGHT
noun 1 LAMP
noun 2 ANDROID
noun 3 LIGHT
noun 4 SOFT
noun 5 THEN
noun 255 IT
adverb 1 SOFTLY
room 1 "Here."
`

type commands = []interp.Command

func TestParse(t *testing.T) {
	g := interp.Compile(compile(t, vocabulary), interp.Strings{})
	look, get, empty := interp.Command{Verb: 1}, interp.Command{Verb: 2}, interp.Command{}
	for line, want := range map[string]commands{
		"":                    nil,
		"   ":                 {empty},
		"g":                   {get},
		"gets":                {empty},
		"l":                   {{Verb: 3}},
		"LAMP get":            {{Verb: 2, Noun1: 1}},
		"light light":         {{Verb: 3, Noun1: 3}},
		"get soft soft":       {{Verb: 2, Adverb: 1, Noun1: 4}},
		"get it lamp android": {{Verb: 2, Noun1: gac.NounIt, Noun2: 1}},
		"get-lamp?":           {{Verb: 2, Noun1: 1}},
		"look.":               {look, empty},
		"look and":            {look, empty},
		"look then get":       {look, get},
		"look, then get":      {look, empty, get},
		"look and, get":       {look, empty, get},
		"look,and get":        {look, {Verb: 2, Noun1: 2}},
		"and look":            {{Verb: 1, Noun1: 2}},
		"look;get":            {empty},
		"look ;get":           {look, get},
		"look!get":            {look, get},

		strings.Repeat(" ", 254) + "gets": {get},
	} {
		assert.Equal(t, want, g.Parse(line), "%q", line)
	}
	assert.Equal(t, []interp.Word{
		{Text: "Get", Kind: gac.RefVerb, Number: 2},
		{Text: "the", Kind: gac.RefNoun, Number: 5},
		{Text: "xyzzy"},
		{Text: "so", Command: 1, Kind: gac.RefAdverb, Number: 1},
	}, g.Words("Get  the xyzzy and so"))
}

func TestWordRunsOnIntoALongToken(t *testing.T) {
	db := &gac.Database{Verbs: []gac.Word{{Number: 1, Text: "GO"}, {Number: 2, Text: strings.Repeat("X", '#')}}}
	g := interp.Compile(must(gac.Decode(must(db.Encode()))), interp.Strings{})
	assert.Equal(t, commands{{Verb: 1}}, g.Parse("go#xx"))
	assert.Equal(t, commands{{}}, g.Parse("go$"))
}

func TestSpell(t *testing.T) {
	g := interp.Compile(compile(t, vocabulary), interp.Strings{})
	for c, want := range map[interp.Command]string{
		{}:                             "xyzzy",
		{Verb: 2, Noun1: 1, Adverb: 1}: "take lamp softly",
		{Verb: 2, Noun1: 4, Adverb: 1}: "take softly soft",
		{Verb: 2, Noun1: 5}:            "take the",
		{Verb: 2, Noun1: 4}:            "",
		{Noun1: 3}:                     "",
		{Verb: 1, Noun2: 1}:            "",
		{Verb: 9}:                      "",
	} {
		got, ok := g.Spell(c)
		assert.Equal(t, want, got, "%+v", c)
		assert.Equal(t, want != "", ok)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("andy then, the;it and", uint64(1))
	f.Fuzz(func(t *testing.T, line string, seed uint64) {
		g := interp.Compile(randomgame.New(seed%8), interp.Strings{})
		parsed := g.Parse(line)
		require.LessOrEqual(t, len(parsed), len(line)+1)
		for _, c := range parsed {
			if again, ok := g.Spell(c); ok {
				require.Equal(t, commands{c}, g.Parse(again))
			}
		}
	})
}
