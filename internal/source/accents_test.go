package source_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/accent"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/roms"
)

func shown(g *game.Game, message int) string { return g.Charmap.Decode(g.DB.Message(message).Text) }

func codeOf(t *testing.T, g *game.Game, r rune) byte {
	code, ok := g.Charmap.Code(r)
	require.True(t, ok, "%c", r)
	return code
}

func withNumbers(t *testing.T, numbers, text string) *game.Game {
	g, err := source.Compile(fstest.MapFS{"game.numbers": {Data: []byte(numbers)}}, "game.adv", text)
	require.NoError(t, err)
	return g
}

func TestAnyTextComesBackAsItWasWritten(t *testing.T) {
	texts := rapid.StringOfN(rapid.RuneFrom([]rune("aeQqXx {}|~[]#%&£©¿¡áéñÑßł")), 0, 40, -1)
	rapid.Check(t, func(t *rapid.T) {
		first, second := texts.Draw(t, "first"), texts.Draw(t, "second")
		g := compile(t, `message 1 "`+first+`" `+"\nmessage 2 \""+second+`"`)
		require.Equal(t, []string{first, second}, []string{shown(g, 1), shown(g, 2)})
		again := compile(t, dump(g))
		sameGame(t, g.DB, again.DB)
		require.Equal(t, g.Font, again.Font)
		require.Equal(t, g.Charmap, again.Charmap)

		other := compile(t, `message 1 "`+second+`"`)
		patched, err := source.Patch(nil, g, "diff", source.Diff(g, other))
		require.NoError(t, err)
		require.Equal(t, other.DB.Message(1).Text, patched.DB.Message(1).Text)
	})
}

func TestTypographyBecomesWhatTheSpectrumHas(t *testing.T) {
	g := compile(t, "message 1 \"“it’s”\u202F— well…\u00AD\"\nverb 1 L’EAU")
	assert.Equal(t, `"it's" - well...`, g.DB.Messages[0].Text)
	assert.Equal(t, "L'EAU", g.DB.Verbs[0].Text)
	assert.Nil(t, g.Font)
}

func TestPickedCodesStay(t *testing.T) {
	const inline = "\nlow MESS \"aquí\" END"
	first := withNumbers(t, "", `message 1 "ñ é"`+inline)
	assert.Empty(t, withNumbers(t, first.Numbers, `message 1 "ñ é"`+inline).Numbers)

	second := withNumbers(t, first.Numbers, `message 1 "ó é"`+inline)
	assert.Equal(t, codeOf(t, first, 'é'), codeOf(t, second, 'é'))
	assert.NotEqual(t, codeOf(t, first, 'ñ'), codeOf(t, second, 'ó'), "the code of a letter that has gone waits for it")

	// A code moves only when the game wants its sign back.
	sign := string(rune(codeOf(t, first, 'í')))
	third := withNumbers(t, second.Numbers, `message 1 "ó é `+sign+`"`+inline)
	assert.Equal(t, "ó é "+sign, shown(third, 1))
	assert.Equal(t, codeOf(t, first, 'é'), codeOf(t, third, 'é'))
	assert.Equal(t, first.DB.Low, third.DB.Low, "the message in the condition keeps its number")
}

func TestCodesRunOutWithOneError(t *testing.T) {
	const letters = "áéíóúàèìòùâêîôûäëïöüãõñçåøąćęłńśźżčďěňřšťůžőűăș"
	_, err := source.Compile(nil, "game.adv", "message 1 \""+letters+"\"\nmessage 2 \"ș\"")
	require.Error(t, err)
	assert.Regexp(t, `^game.adv:1:53: there is no code left for ůžőűăș: 41 other [^\n]*$`, err.Error())
}

func TestLettersOfWordsAreNeverGivenAway(t *testing.T) {
	g := compile(t, "verb 1 QUIT X\nmessage 1 \"áéíóúàèìòùâêîôûäëïöüãõñçåøąćę\"")
	for _, r := range "QqXx" {
		assert.Equal(t, byte(r), codeOf(t, g, r))
	}
	assert.True(t, g.Charmap.Displaced('W'))
}

func TestGlyphsComeFromTheGamesFontUnlessTheyAreDrawn(t *testing.T) {
	g := compile(t, `message 1 "éñ★"
glyph "e" 0x00003C427E403C00
glyph "ñ" 0x0102030405060708
glyph "★" 0x0807060504030201
glyph "{" 0xFFFFFFFFFFFFFFFF`)
	font := accent.Font(g.Font)
	assert.Equal(t, "\x3C\x42\x7E\x40\x3C\x00", string(g.Font[8*int(codeOf(t, g, 'é')-' '):][2:8]))
	assert.Equal(t, accent.Glyph{1, 2, 3, 4, 5, 6, 7, 8}, font.Glyph(codeOf(t, g, 'ñ')))
	assert.Equal(t, accent.Glyph{8, 7, 6, 5, 4, 3, 2, 1}, font.Glyph(codeOf(t, g, '★')))

	patched, err := source.Patch(nil, g, "patch", "delete font")
	require.NoError(t, err)
	want, _ := accent.Font(roms.Font()).Draw('é')
	assert.Equal(t, want, accent.Font(patched.Font).Glyph(codeOf(t, g, 'é')), "another font gets accents of its own")
}

func TestAPatchKeepsOffTheCodesThatTheGameUses(t *testing.T) {
	g := compile(t, "message 1 \"{|} é\"\nmessage 2 \"x\"")
	patched, err := source.Patch(nil, g, "patch", `message 2 "ñé"`)
	require.NoError(t, err)
	assert.Equal(t, []string{"{|} é", "ñé"}, []string{shown(patched, 1), shown(patched, 2)})
	assert.Len(t, g.Charmap.Mappings(), 1)
}

func TestWordsLoseTheirAccents(t *testing.T) {
	g := compile(t, `verb 1 AÑADIR
noun 2 ÁRBOL arbol
noun 3 straße
room 1 "árbol"
  IF ( VERB añadir AND NOUN ARBOL AND NOUN árbol ) PRIN STRASSE PRIN árbol END`)
	assert.Empty(t, g.Warnings)
	assert.Equal(t, "ANADIR", g.DB.Verbs[0].Text)
	require.Len(t, g.DB.Nouns, 2)
	assert.Equal(t, []string{"ARBOL", "STRASSE"}, []string{g.DB.Nouns[0].Text, g.DB.Nouns[1].Text})
	keys, err := g.Charmap.Typed("¿Añadir a\u0301rbol, straße?")
	require.NoError(t, err)
	assert.Equal(t, "Anadir arbol, strasse?", keys)
}

func TestWordsThatCollideAreToldOfAndKeepTheirNumbers(t *testing.T) {
	before := withNumbers(t, "", "noun ANO\nnoun ARBOL")
	const text = "noun AÑO\nnoun ÁRBOL\nnoun ANO"
	g := withNumbers(t, before.Numbers, text)
	require.Len(t, g.Warnings, 1)
	assert.Equal(t, "game.adv:3:6: AÑO (noun 3) and ANO (noun 1) are both stored as ANO, so the parser cannot tell them apart",
		g.Warnings[0].String())
	assert.Equal(t, []string{"ARBOL"}, g.DB.Synonyms(game.Kinds[game.KindCalled("noun")].Table, 2))
	assert.Empty(t, withNumbers(t, g.Numbers, text).Numbers)
}

func TestAnAccentedNameIsNotHiddenByAPlainWord(t *testing.T) {
	const declarations = "noun 7 SALON LIMON\nconst limón 9\nroom 2 salón \"x\"\nlow "
	assert.Equal(t, compile(t, declarations+"PRIN 2 PRIN NOUN 9 END").DB.Low,
		compile(t, declarations+"PRIN salón PRIN NOUN limón END").DB.Low)
}

func TestCharLinesKeepTheirBytes(t *testing.T) {
	g := compile(t, "char \"é\" \"{\"\nobject 1 \"café\" nouns \"CAFÉ\"\ntitle \"Ñu\"")
	assert.Equal(t, "caf{", g.DB.Objects[0].Text)
	assert.Equal(t, "CAF[", g.DB.Nouns[0].Text)
	assert.Nil(t, g.Font)
	assert.False(t, strings.Contains(g.Numbers, "char"))
}
