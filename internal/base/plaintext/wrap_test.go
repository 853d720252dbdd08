package plaintext

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestWrap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line, width := rapid.StringMatching(`([aé£]{1,30} ){0,12}[aé]{1,9}`).Draw(t, "line"), rapid.IntRange(16, 40).Draw(t, "width")
		rows := Wrap(line, width)
		require.Equal(t, strings.ReplaceAll(line, " ", ""), strings.ReplaceAll(strings.Join(rows, ""), " ", ""))
		for i, row := range rows {
			require.LessOrEqual(t, utf8.RuneCountInString(row), width)
			if i > 0 {
				next, _, _ := strings.Cut(row, " ")
				require.Greater(t, utf8.RuneCountInString(rows[i-1]+" "+next), width, "the word would have fitted")
			}
		}
	})
}
