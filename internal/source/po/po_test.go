package po_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/source/po"
)

const sample = `# A translator's comment.
#, c-format, fuzzy
#| msgid "old"
msgctxt "room 1"
msgid ""
"a \"b\"\n" "c\\"
	msgstr	"\303\261\x41\té" # why

#, fuzzy
#~ msgid "gone"
#~ msgstr "ido"
msgid"d"
msgstr ""
`

func TestParse(t *testing.T) {
	entries, err := po.Parse(sample)
	require.NoError(t, err)
	require.Equal(t, []po.Entry{
		{Context: "room 1", ID: "a \"b\"\nc\\", Translation: "ñA\té", Fuzzy: true, Line: 7},
		{ID: "d", Line: 13},
	}, entries)
}

func TestEachSlipIsReportedAtItsLine(t *testing.T) {
	for text, want := range map[string]string{
		`"loose"`:                           "line 1: expected msgctxt",
		"msgid \"a\"\nmsgstr \"b":           "line 2: the closing quote is missing",
		"msgid \"a\"\nmsgstr \"b \"c\"\"":   "line 2: the text ends too soon",
		"msgid \"a\"\nmsgstr “b”":           "line 2: expected msgctxt, msgid or msgstr, and a text in straight quotes",
		"msgid \"a\"\nmsgstr \"\\q\"":       "line 2: a backslash",
		"msgid \"a\"\nmsgstr \"\\377\"":     "line 2: this text is not UTF-8",
		"msgid \"a\"\n\nmsgid \"b\"":        "line 3: expected msgstr",
		"msgctxt \"a\"\nmsgstr \"b\"":       "line 2: expected msgid",
		"msgid \"a\"\nmsgid_plural \"b\"\n": "line 2: a game has no plural forms",
	} {
		_, err := po.Parse(text)
		require.ErrorContains(t, err, want, text)
	}
}

func FuzzWhatIsReadCanBeWrittenAgain(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := po.Parse(text)
		if err != nil {
			return
		}
		again, err := po.Parse(po.Format(entries))
		require.NoError(t, err)
		require.Len(t, again, len(entries))
		for i := range entries {
			again[i].Line = entries[i].Line
		}
		require.Equal(t, entries, again)
	})
}
