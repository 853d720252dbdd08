package spectrum

import (
	"encoding/binary"
	"strings"

	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/ula"
)

const romFont = 0x3d00

// Rows is the number of text rows on the screen, each of 32 cells.
const Rows = 24

// Unreadable stands in [Machine.Text] for a cell that is no character, such as part of a picture.
const Unreadable = '▒'

// blockGraphics are the characters from code 80 to 8F.
var blockGraphics = []rune(" ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█")

// glyph is the eight bytes of a character cell.
type glyph uint64

// Text reads the screen with the font in use, then the ROM's, in normal or inverse video.
// Spaces at the end of a row are dropped.
func (m *Machine) Text() [Rows]string { return m.read(m.alphabet()) }

func (m *Machine) read(alphabet map[glyph]rune) [Rows]string {
	var rows [Rows]string
	for row := range rows {
		var cells [32]rune
		for column := range cells {
			character, ok := alphabet[m.cell(row, column)]
			if !ok {
				character = Unreadable
			}
			cells[column] = character
		}
		rows[row] = strings.TrimRight(string(cells[:]), " ")
	}
	return rows
}

// Shows reports whether the screen shows some text. White space does not count, so the text may run
// over several rows; and letters that the font draws alike match each other.
func (m *Machine) Shows(text string) bool {
	alphabet := m.alphabet()
	rows := m.read(alphabet)
	screen := withoutSpace(strings.Join(rows[:], ""))
	if strings.Contains(screen, withoutSpace(text)) {
		return true
	}
	font := m.Word(sysvar.Chars) + 256
	asDrawn := strings.Map(func(character rune) rune {
		if character < ' ' || character > '~' {
			return character
		}
		return alphabet[m.fontGlyph(font, byte(character))]
	}, text)
	// A font that leaves letters blank would otherwise match anything.
	asDrawn = withoutSpace(asDrawn)
	return len([]rune(asDrawn)) == len([]rune(withoutSpace(text))) && strings.Contains(screen, asDrawn)
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

func (m *Machine) cell(row, column int) glyph {
	var lines [8]byte
	for line := range lines {
		lines[line] = m.Screen()[ula.PixelRow(row*8+line)+column]
	}
	return glyph(binary.LittleEndian.Uint64(lines[:]))
}

func (m *Machine) fontGlyph(font uint16, code byte) glyph {
	var shape glyph
	for line := range uint16(8) {
		shape |= glyph(m.cpu.Memory[font+uint16(code-' ')*8+line]) << (8 * line)
	}
	return shape
}

// alphabet maps each shape to the first character that has it.
func (m *Machine) alphabet() map[glyph]rune {
	alphabet := make(map[glyph]rune, 512)
	add := func(shape glyph, character rune) {
		if _, taken := alphabet[shape]; !taken {
			alphabet[shape] = character
		}
	}
	add(0, ' ')
	// An inverse space lies between inverse words more often than it stands for a block.
	add(^glyph(0), ' ')
	fonts := []uint16{romFont}
	// Until the ROM has set CHARS it is zero, which is no font.
	if chars := m.Word(sysvar.Chars); chars != 0 {
		fonts = []uint16{chars + 256, romFont}
	}
	for _, font := range fonts {
		for _, inverse := range [...]glyph{0, ^glyph(0)} {
			// Letters and digits come first, as they win where a font draws a symbol the same.
			for _, span := range [...][2]byte{{'A', 'Z'}, {'a', 'z'}, {'0', '9'}, {'!', 0x7f}} {
				for code := span[0]; code <= span[1]; code++ {
					add(m.fontGlyph(font, code)^inverse, characterOf(code))
				}
			}
		}
	}
	for quarters, character := range blockGraphics[:len(blockGraphics)-1] {
		halves := [4]glyph{0, 0x0f0f0f0f, 0xf0f0f0f0, 0xffffffff}
		add(halves[quarters&3]|halves[quarters>>2]<<32, character)
	}
	return alphabet
}

// characterOf gives the two codes that are not ASCII their meaning.
func characterOf(code byte) rune {
	switch code {
	case 0x60:
		return '£'
	case 0x7f:
		return '©'
	}
	return rune(code)
}
