package engines

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/source"
)

// Typed gives a line as the keys that type it in a game's character map. It keeps the case where it can, since that
// matters in a file name.
func Typed(charmap source.Charmap, line string) (string, error) {
	var keys []byte
	for _, r := range strings.ReplaceAll(line, "\t", " ") {
		if code, ok := charmap.Code(r); ok && code <= '~' {
			keys = append(keys, code)
			continue
		}
		otherCase, err := charmap.EncodeWord(string(r))
		if err != nil {
			return "", fmt.Errorf("%q cannot be typed in this game", r)
		}
		keys = append(keys, otherCase...)
	}
	return string(keys), nil
}
