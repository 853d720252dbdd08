package accent_test

import (
	"math/bits"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/internal/game/accent"
	"github.com/zxgac/zxgac/roms"
)

var alphabets = map[string]string{
	"Spanish": "áéíóúüñ", "Catalan": "àçèéíïòóúü", "Portuguese": "áâãàçéêíóôõú", "French": "àâæçéèêëîïôœùûüÿ",
	"Italian": "àèéìòù", "German": "äöüß", "Swedish": "åäöé", "Danish": "æøå", "Icelandic": "áðéíóúýþæö",
	"Polish": "ąćęłńóśźż", "Czech": "áčďéěíňóřšťúůýž", "Slovak": "áäčďéíĺľňóôŕšťúýž", "Hungarian": "áéíóöőúüű",
	"Romanian": "ăâîșț", "Croatian": "čćđšž", "Turkish": "çğıöşü", "Latvian": "āčēģīķļņšūž",
	"Lithuanian": "ąčęėįšųūž", "Estonian": "šžõäöü", "Maltese": "ċġħż", "Welsh": "âêîôûŵŷ", "Esperanto": "ĉĝĥĵŝŭ",
}

func TestEveryLetterOfALanguageHasItsOwnGlyphAndAPlainForm(t *testing.T) {
	font := accent.Font(roms.Font())
	for language, small := range alphabets {
		for _, letters := range []string{small, strings.ToUpper(strings.ReplaceAll(small, "ı", "İ"))} {
			seen := map[accent.Glyph]rune{}
			for code := byte(' '); code <= '~'; code++ {
				seen[font.Glyph(code)] = rune(code)
			}
			for _, r := range letters {
				glyph, ok := font.Draw(r)
				require.True(t, ok, "%s %c", language, r)
				assert.Zero(t, seen[glyph], "%s: %c looks like %c", language, r, seen[glyph])
				seen[glyph] = r
				plain, _ := accent.Plain(r)
				assert.Regexp(t, `^[A-Za-z]{1,2}$`, plain, "%c", r)
			}
		}
	}
}

func TestAnAccentLeavesTheFontsOwnLetterBelowIt(t *testing.T) {
	font := accent.Font(make([]byte, 768))
	font.Set('e', accent.Glyph{0, 0, 0x38, 0x44, 0x78, 0x40, 0x3C, 0})
	font.Set('i', accent.Glyph{0, 0x10, 0, 0x30, 0x10, 0x10, 0x38, 0})
	font.Set('E', accent.Glyph{0x7E, 0x40, 0x40, 0x7C, 0x40, 0x40, 0x7E, 0})
	draw := func(r rune) accent.Glyph {
		glyph, _ := font.Draw(r)
		return glyph
	}
	assert.Equal(t, accent.Glyph{0x08, 0x10, 0x38, 0x44, 0x78, 0x40, 0x3C, 0}, draw('é'))
	assert.Equal(t, accent.Glyph{0x28, 0, 0, 0x30, 0x10, 0x10, 0x38, 0}, draw('ï'), "the dot goes")
	assert.Equal(t, accent.Glyph{0x04, 0x08, 0x7E, 0x40, 0x7C, 0x40, 0x7E, 0}, draw('É'), "a capital keeps its bars")

	font.Set('H', accent.Glyph{0x66, 0x66, 0x66, 0x7E, 0x66, 0x66, 0x66, 0})
	assert.Equal(t, 4, bits.OnesCount8(draw('ë')[0]), "a bold font has bold accents")
	assert.EqualValues(t, 0xC0, draw('ß')[7], "and bold letters of its own")
}

func TestAnyFontCanBeDrawnFrom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		glyph := rapid.SliceOfN(rapid.SampledFrom([]byte{0, 0, 0, 1, 0x80, 0x18, 0xFF}), 8, 8).Draw(t, "glyph")
		font := accent.Font(strings.Repeat(string(glyph), 96))
		for _, r := range "¿ıøłđħďģçąÁíĵ" {
			_, ok := font.Draw(r)
			require.True(t, ok)
		}
	})
}
