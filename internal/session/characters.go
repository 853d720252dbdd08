package session

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/engine/mapstore"
	"github.com/zxgac/zxgac/internal/engine/original"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/spectrum"
)

// Characters puts a game's character map between a person and a machine's keyboard and screen.
// With no game in memory it changes nothing.
type Characters struct {
	machine *spectrum.Machine
	charmap game.Charmap
	inGame  bool
}

// Characters returns the map of whatever game is on a machine now.
func (t *Tables) Characters(m *spectrum.Machine) Characters {
	if !gac.HasSignature(m.Memory()) {
		return Characters{machine: m}
	}
	charmap := t.Game.Charmap
	if mapstore.Bytes(m.Memory()) != nil {
		charmap = mapstore.Read(m.Memory())
	}
	return Characters{m, charmap, true}
}

// Keys is Characters.Keys for the game that is in memory.
func (l *Live) Keys(text string) (string, error) { return l.tables.Characters(l.machine).Keys(text) }

// Keys returns what a spectrum.Typist must type for a text. What the map does not know is left for the typist to judge.
func (c Characters) Keys(text string) (string, error) {
	if !c.inGame {
		return text, nil
	}
	var keys strings.Builder
	for _, r := range norm.NFC.String(text) {
		codes, err := c.charmap.Typed(string(r))
		if err != nil || codes == string(r) {
			keys.WriteRune(r)
			continue
		}
		if len(codes) == 1 && !original.HasKey(codes[0]) && original.Is(c.machine.Memory()) {
			// The parser takes either case.
			capital, _ := c.charmap.EncodeWord(string(r))
			if len(capital) != 1 || !original.HasKey(capital[0]) {
				return "", fmt.Errorf("%q cannot be typed on the original engine, which has no key for its code, %d", r, codes[0])
			}
			codes = capital
		}
		keys.WriteString(game.Charmap{}.Decode(codes))
	}
	return keys.String(), nil
}

// Text is spectrum.Machine.Text with the game's own characters.
func (c Characters) Text() [spectrum.Rows]string {
	rows := c.machine.Text()
	for i, row := range rows {
		rows[i] = strings.Map(func(r rune) rune {
			if code, ok := (game.Charmap{}).Code(r); ok {
				if shown, ok := c.charmap.Rune(code); ok {
					return shown
				}
			}
			return r
		}, row)
	}
	return rows
}

// AsRead returns a text as spectrum.Machine.Shows would find it on the screen. One that the game cannot show stays as it is.
func (c Characters) AsRead(text string) string {
	if !c.inGame {
		return text
	}
	codes, err := c.charmap.Encode(norm.NFC.String(plaintext.OneLine(text)))
	if err != nil {
		return text
	}
	return game.Charmap{}.Decode(codes)
}
