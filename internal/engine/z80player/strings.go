package z80player

import (
	"bytes"
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

// stringEntries gives the place in the directory of each engine string.
var stringEntries = map[string]uint16{
	game.StringNothing:      18,
	game.StringFileName:     19,
	game.StringTapeError:    20,
	game.StringAnd:          23,
	game.StringThen:         24,
	game.StringNo:           25,
	game.StringStartTape:    26,
	game.StringPlayTape:     27,
	game.StringError:        28,
	game.StringAfterError:   29,
	game.StringStackEmpty:   30,
	game.StringStackFull:    31,
	game.StringNoRoom:       32,
	game.StringNoObject:     33,
	game.StringNoMessage:    34,
	game.StringIllegalValue: 35,
	game.StringOutOfRange:   36,
	game.StringBadPicture:   37,
	game.StringTextTooLong:  38,
}

const terminator = 0xFF

func slot(mem *gac.Memory, key string) []byte {
	return room(mem, stringEntries[key], game.EngineStrings[key].Longest)
}

// ReadString returns an engine string as the player in memory has it, and false if that version cannot change it.
func ReadString(mem *gac.Memory, key string) (string, bool) {
	slot := slot(mem, key)
	text, _, _ := bytes.Cut(slot, []byte{terminator})
	return string(text), slot != nil
}

// WriteString replaces an engine string in the player in memory.
func WriteString(mem *gac.Memory, key, text string) error {
	slot := slot(mem, key)
	if len(text) > len(slot) {
		return fmt.Errorf("the player has room for %d characters in string %s, not %d", len(slot), key, len(text))
	}
	copy(slot, bytes.Repeat([]byte{terminator}, len(slot)))
	copy(slot, text)
	return nil
}
