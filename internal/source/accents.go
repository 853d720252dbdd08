package source

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/accent"
	"github.com/zxgac/zxgac/internal/source/syntax"
	"github.com/zxgac/zxgac/roms"
)

// This file gives codes and glyphs to the characters of texts that the Spectrum lacks.

// The codes that may be given away, the least missed first. Small letters start above 0x60 and the rest below it,
// so that the engine's change of case lets "Está" and "está" share a word of the dictionary.
const (
	spareSmallCodes   = "{|}~\x7F"
	spareCapitalCodes = `[\]^_@`
	spareSignCodes    = "#%&*<=>+$`/;()\"'"
	spareLetterCodes  = "QqXxWwJjZzVvKY"
)

type accents struct {
	beyondASCII bool
	keptCodes   map[rune]byte // what the numbers file holds, and will hold
	undrawn     map[rune]bool // the characters whose glyphs are left to the compiler
	uncoded     string        // those for which no code was left
}

// textCodes is Charmap.TextCodes, except that it does not repeat that the codes have run out.
func (c *compiler) textCodes(r rune) (string, error) {
	if strings.ContainsRune(c.uncoded, r) {
		return "?", nil
	}
	return c.game.Charmap.TextCodes(r)
}

// textless holds the statements whose quoted texts are not printed by the game.
var textless = []string{
	"title", "author", "blurb", "ifid", "region", "include", "font", "screen", "char", "glyph", "dictionary",
	"verb", "noun", "adverb",
}

// characterUse is what a game's texts and words need of the character set.
type characterUse struct {
	codes  [game.LastCode + 1]bool
	wanted []rune // those with no code, in order of first use
	first  map[rune]game.Pos
}

func (u *characterUse) addCodes(codes string) {
	for _, code := range []byte(codes) {
		u.codes[code&game.LastCode] = true
	}
}

// addText notes a text as it is written in source.
func (u *characterUse) addText(m game.Charmap, t syntax.Token) {
	at := t.Pos()
	escaped := false
	for i, r := range t.Text {
		at.Column++
		codes, err := m.TextCodes(r)
		switch {
		case r == '\n':
			at.Line, at.Column = at.Line+1, 0
		case escaped && r == 'x':
			code, _ := strconv.ParseUint(t.Text[i+1:min(i+3, len(t.Text))], 16, 7)
			u.codes[code] = true
		case !escaped && r == '\\':
		case err == nil:
			u.addCodes(codes)
		case (r >= utf8.RuneSelf && !m.Displaced(r) || m.LentToText(r)) && !syntax.IsBlank(r) && u.first[r].Line == 0:
			u.wanted = append(u.wanted, r)
			u.first[r] = at
		}
		escaped = !escaped && r == '\\'
	}
}

// characterUse looks at the source, and at all that it leaves of a game that it patches.
func (c *compiler) characterUse() *characterUse {
	u := &characterUse{first: map[rune]game.Pos{}}
	rewritten := map[game.Place]bool{}
	for _, s := range c.statements {
		if slices.Contains(textless, s.Keyword) || s.isTypedString() {
			continue
		}
		head := s.Head
		if s.rest != nil {
			head = s.rest.tokens
			if s.defines && !s.Duplicate || slices.ContainsFunc(head, func(t syntax.Token) bool { return t.Is("text") }) {
				rewritten[game.RecordPlace(s.ref, s.number)] = true
			}
		}
		for _, line := range slices.Concat([][]syntax.Token{head}, s.Code, s.sceneryLines()) {
			for _, t := range line {
				if t.Kind == syntax.Text {
					u.addText(c.game.Charmap, t)
				}
			}
		}
	}
	for _, text := range c.game.Texts() {
		if !rewritten[text.Place] {
			u.addCodes(text.Codes)
		}
	}
	for _, text := range c.game.Strings {
		u.addCodes(text)
	}
	c.addTypedCodes(u)
	return u
}

// addTypedCodes notes the codes of words in both cases, since the screen shows what the player types.
func (c *compiler) addTypedCodes(u *characterUse) {
	add := func(spelling string) {
		for _, code := range []byte(spelling) {
			u.codes[code&game.LastCode] = true
			if code > '@' {
				u.codes[code&game.LastCode|0x20] = true
			}
		}
	}
	for _, ref := range game.Vocabularies {
		for _, w := range *vocabulary(c.game.DB, ref) {
			add(w.Text)
		}
	}
	for _, s := range c.statements {
		if s.isTypedString() {
			spelling, _ := game.Charmap{}.EncodeWord(s.Head[len(s.Head)-1].Text)
			add(spelling)
		}
	}
}

// pickCodes maps each character that a text uses and that has no code: first those that had one last time.
func (c *compiler) pickCodes() {
	c.undrawn = map[rune]bool{}
	if c.patching && slices.ContainsFunc(c.statements, (*statement).changesFont) {
		for _, pair := range c.game.Charmap.Mappings() {
			c.undrawn[pair.Char] = pair.TextOnly
		}
	}
	if !c.beyondASCII && c.game.Charmap.Mappings() == nil {
		return
	}
	u := c.characterUse()
	for _, pair := range c.game.Charmap.Mappings() {
		u.codes[pair.Code] = u.codes[pair.Code] || !pair.TextOnly
	}
	assign := func(r rune, code byte) {
		u.codes[code] = true
		c.undrawn[r] = true
		c.game.Charmap.Add(game.Mapping{Char: r, Code: code, TextOnly: true})
	}
	var waiting, left []rune
	for _, r := range c.drawable(u.wanted) {
		if code, ok := c.keptCodes[r]; ok && !u.codes[code] {
			assign(r, code)
		} else {
			waiting = append(waiting, r)
		}
	}
	for _, r := range waiting {
		code, ok := c.spareCode(u, r)
		if !ok {
			left = append(left, r)
			continue
		}
		maps.DeleteFunc(c.keptCodes, func(_ rune, old byte) bool { return old == code })
		c.keptCodes[r] = code
		c.changed = true
		assign(r, code)
	}
	if left != nil {
		c.errorAt(u.first[left[0]], "there is no code left for %s: %d other characters have taken all that the game does not use; "+
			"write the rarest without their accents, capitals first, or do without a sign such as ( or /",
			game.Shorten(string(left)), len(c.game.Charmap.Mappings()))
		c.uncoded = string(left)
	}
}

func (s *statement) changesFont() bool {
	return s.Keyword == "font" || s.Keyword == "delete" && len(s.Head) > 1 && s.Head[1].Is("font")
}

// drawable leaves out the characters that neither the compiler nor a glyph line can draw. Each is an error where it is used.
func (c *compiler) drawable(characters []rune) []rune {
	drawn := map[string]bool{}
	c.each("glyph", func(_ *compiler, s *statement) { drawn[c.after(s.Head).peek().Text] = true })
	font := accent.Font(roms.Font())
	return slices.DeleteFunc(characters, func(r rune) bool {
		_, ok := font.Draw(r)
		return !ok && !drawn[string(r)]
	})
}

// spareCode picks an unused code. One that another character used to have is taken only to save a letter.
func (c *compiler) spareCode(u *characterUse, r rune) (byte, bool) {
	signs := spareCapitalCodes + spareSignCodes + spareSmallCodes
	if unicode.IsLower(r) {
		signs = spareSmallCodes + spareSignCodes + spareCapitalCodes
	}
	var held [game.LastCode + 1]bool
	for _, code := range c.keptCodes {
		held[code] = true
	}
	for _, pair := range c.game.Charmap.Mappings() {
		held[pair.Code] = true
	}
	for _, codes := range []string{signs, spareLetterCodes} {
		for _, wasHeld := range []bool{false, true} {
			for _, code := range []byte(codes) {
				if !u.codes[code] && held[code] == wasHeld {
					return code, true
				}
			}
		}
	}
	return 0, false
}

// drawAccents makes the glyphs that no glyph line has given, once the rest of the font is settled.
func (c *compiler) drawAccents() {
	var letters accent.Font
	for _, pair := range c.game.Charmap.Mappings() {
		if !c.undrawn[pair.Char] {
			continue
		}
		if letters == nil {
			letters = c.plainLetters()
		}
		if glyph, ok := letters.Draw(pair.Char); ok {
			c.ownFont().Set(pair.Code, glyph)
		}
	}
}

// plainLetters returns a copy of the game's font in which each code shows its usual character.
func (c *compiler) plainLetters() accent.Font {
	usual := accent.Font(roms.Font())
	letters := slices.Clone(c.ownFont())
	for _, pair := range c.game.Charmap.Mappings() {
		if !c.undrawn[pair.Char] {
			letters.Set(pair.Code, usual.Glyph(pair.Code))
		}
	}
	return letters
}

// readKeptCode reads the rest of a char line of the numbers file.
func (c *cursor) readKeptCode() {
	r := c.character()
	code := byte(c.number("a character code", ' '+1, game.LastCode))
	if !strings.ContainsRune(spareSmallCodes+spareCapitalCodes+spareSignCodes+spareLetterCodes, rune(code)) {
		c.fail(c.last, "zxgac never picks code %d: to use it, put this line in the source", code)
	}
	if c.finish() {
		c.keptCodes[r] = code
	}
}

func (c *compiler) writeKeptCodes(out *strings.Builder) {
	for _, r := range slices.Sorted(maps.Keys(c.keptCodes)) {
		fmt.Fprintln(out, "char", label(string(r)), c.keptCodes[r])
	}
}
