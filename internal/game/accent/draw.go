package accent

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Glyph is the eight rows of a character, from the top. The highest bit of a row is its leftmost point.
type Glyph [8]byte

// Font is the glyphs of codes 32 to 127.
type Font []byte

// Glyph returns the rows of a code.
func (f Font) Glyph(code byte) Glyph { return Glyph(f[8*int(code-' '):]) }

// Set replaces the rows of a code.
func (f Font) Set(code byte, g Glyph) { copy(f[8*int(code-' '):], g[:]) }

// Draw makes a glyph from the font's own letters, where it can. It returns false for a character that it does not know.
func (f Font) Draw(r rune) (Glyph, bool) {
	if g, ok := wholeGlyphs[r]; ok {
		if f.isBold() && strings.ContainsRune(thickenable, r) {
			return g.thickened(), true
		}
		return g, true
	}
	if r > ' ' && r <= '~' {
		return f.Glyph(byte(r)), true
	}
	switch r {
	case '£':
		return f.Glyph(plaintext.PoundCode), true
	case '©':
		return f.Glyph(plaintext.CopyrightCode), true
	case '¿':
		return f.Glyph('?').turned(), true
	case '¡':
		return f.Glyph('!').turned(), true
	case 'ə':
		return f.Glyph('e').turned(), true
	case 'ı':
		return f.dotless('i'), true
	case 'ø':
		return f.Glyph('o').slashed(), true
	case 'Ø':
		return f.Glyph('O').slashed(), true
	case 'ł':
		return f.Glyph('l').stroked(), true
	case 'Ł':
		return f.Glyph('L').stroked(), true
	case 'Đ', 'Ð':
		return f.Glyph('D').stroked(), true
	case 'đ':
		return f.Glyph('d').barred(), true
	case 'ħ':
		return f.Glyph('h').barred(), true
	case 'Ħ':
		return f.Glyph('H').barred(), true
	case 'ď', 'ľ', 'Ľ', 'ť':
		// On a tall letter, a caron is written as an apostrophe.
		letter, _ := decompose(r)
		return f.Glyph(byte(letter)).withApostrophe(), true
	case 'ģ':
		// The comma has no room under a g, and goes above it.
		return f.withMarkAbove('g', marksAbove[acute]), true
	}
	return f.accented(r)
}

// accented draws a letter that has one mark.
func (f Font) accented(r rune) (Glyph, bool) {
	letter, marks := decompose(r)
	if len(marks) != 1 || letter >= utf8.RuneSelf || !unicode.IsLetter(letter) {
		return Glyph{}, false
	}
	if m, ok := marksAbove[marks[0]]; ok {
		return f.withMarkAbove(byte(letter), m), true
	}
	const baseline = 6
	g := f.Glyph(byte(letter)).within(0, baseline)
	switch marks[0] {
	case cedilla:
		g[baseline+1] = g.centred(0b01110)
	case commaBelow:
		g[baseline+1] = g.centred(0b01000)
	case dotBelow:
		g[baseline+1] = g.centred(0b00100)
	case ogonek:
		_, right := g.columns()
		g[baseline+1] = 0b11000000 >> min(right, 6)
	default:
		return Glyph{}, false
	}
	return g, true
}

func (f Font) withMarkAbove(letter byte, m mark) Glyph {
	rows := m.light
	if f.isBold() {
		rows = m.bold
	}
	g := f.dotless(letter).within(len(rows), len(Glyph{})-1)
	g[0], g[1] = g.centred(rows[0]), g.centred(rows[1])
	return g
}

// isBold reports whether upright strokes are more than one point wide, as judged by the two of an H.
func (f Font) isBold() bool {
	h := f.Glyph('H')
	top, bottom := h.rows()
	return bits.OnesCount8(h[min(top+1, bottom)]) > 2
}

// dotless returns a letter's glyph, and for i and j leaves out what lies above the first blank row.
func (f Font) dotless(letter byte) Glyph {
	g := f.Glyph(letter)
	top, bottom := g.rows()
	if gap := slices.Index(g[top:bottom], 0); gap > 0 && (letter == 'i' || letter == 'j') {
		clear(g[:top+gap])
	}
	return g
}

// rows returns the first and the last row that have ink, or the whole cell for a blank.
func (g Glyph) rows() (top, bottom int) {
	if g == (Glyph{}) {
		return 0, len(g) - 1
	}
	for g[top] == 0 {
		top++
	}
	for bottom = len(g) - 1; g[bottom] == 0; {
		bottom--
	}
	return top, bottom
}

// columns is rows for the other direction.
func (g Glyph) columns() (left, right int) {
	var ink byte
	for _, row := range g {
		ink |= row
	}
	if ink == 0 {
		return 0, 7
	}
	return bits.LeadingZeros8(ink), 7 - bits.TrailingZeros8(ink)
}

// centred places a row of a mark, which is five points wide, over the middle of a glyph.
func (g Glyph) centred(row byte) byte {
	left, right := g.columns()
	start := min(max((left+right+1)/2-2, 0), 3)
	return row << (3 - start)
}

// within shortens a glyph until it lies between two rows. It drops the rows that are most like their neighbours.
func (g Glyph) within(first, last int) Glyph {
	if g == (Glyph{}) {
		return g
	}
	top, bottom := g.rows()
	rows := slices.Clone(g[top : bottom+1])
	bottom = min(max(bottom, first), last)
	for len(rows) > bottom-first+1 {
		drop := leastMissed(rows)
		rows = slices.Delete(rows, drop, drop+1)
	}
	var short Glyph
	copy(short[bottom+1-len(rows):], rows)
	return short
}

// leastMissed picks a row other than the first and the last, unless there are only those.
func leastMissed(rows []byte) int {
	best, least := 0, 1<<8
	for i := 1; i < len(rows)-1; i++ {
		// Ink counts too, so that a bar stays and a piece of a stem goes.
		difference := min(bits.OnesCount8(rows[i]^rows[i-1]), bits.OnesCount8(rows[i]^rows[i+1]))
		if cost := difference + 2*bits.OnesCount8(rows[i]&^(rows[i-1]|rows[i+1])); cost < least {
			best, least = i, cost
		}
	}
	return best
}

// turned gives a glyph half a turn, in the same place.
func (g Glyph) turned() (turned Glyph) {
	top, bottom := g.rows()
	left, right := g.columns()
	for y := top; y <= bottom; y++ {
		turned[top+bottom-y] = bits.Reverse8(g[y]) << (7 - right) >> left
	}
	return turned
}

// slashed draws a line from corner to corner.
func (g Glyph) slashed() Glyph {
	top, bottom := g.rows()
	left, right := g.columns()
	height := max(bottom-top, 1)
	for y := top; y <= bottom; y++ {
		g[y] |= 0x80 >> (right - ((right-left)*(y-top)+height/2)/height)
	}
	return g
}

// stroked crosses the leftmost stem at half its height.
func (g Glyph) stroked() Glyph {
	top, bottom := g.rows()
	y := (top + bottom) / 2
	stem := min(bits.LeadingZeros8(g[y]), 7)
	width := bits.LeadingZeros8(^(g[y] << stem))
	g[y] |= 0x80 >> (stem + width)
	g[min(y+1, bottom)] |= 0x80 >> max(stem-1, 0)
	return g
}

// barred crosses the stems near their top.
func (g Glyph) barred() Glyph {
	top, bottom := g.rows()
	y := min(top+1, bottom)
	if g[min(y+1, bottom)] != g[y] {
		// The next row is already the body of the letter, so the stem grows to keep the bar clear of it.
		g[max(top-1, 0)] = g[y]
		y = max(top, 1)
	}
	g[y] |= g[y]<<1 | g[y]>>1 | g[y]<<2
	return g
}

// withApostrophe moves a letter left, if it must, to make room at its top right.
func (g Glyph) withApostrophe() Glyph {
	left, _ := g.columns()
	if (g[0]|g[1])&0b111 != 0 {
		for y := range g {
			g[y] <<= min(left, 2)
		}
	}
	point := byte(0b10)
	if (g[0]|g[1])&0b110 != 0 {
		point = 0b01
	}
	g[0] |= point
	g[1] |= point
	return g
}

// thickened widens each stroke by a point.
func (g Glyph) thickened() Glyph {
	for y, row := range g {
		g[y] |= row << 1
	}
	return g
}
