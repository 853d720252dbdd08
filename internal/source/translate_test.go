package source_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/po"
	"github.com/zxgac/zxgac/internal/source/translation"
)

const awkwardTexts = `case keep
title "A \"b\" \\ c"
verb 1 GET "A B" "C,D" "\x01E" END
noun 1 LAMP
room 1 "  Say \"hi\"\n\\n\\x41 \x10\x02red\x0A£ © é\\"
object 1 "# a lamp" room 1
message 1 "\n"
message 2 "Ends. "
`

func templateOf(tb testing.TB, text string) (*game.Game, []po.Entry) {
	g, err := source.Compile(nil, "game.adv", text)
	require.NoError(tb, err)
	entries, err := po.Parse(translation.Template(g, func(string) bool { return true }))
	require.NoError(tb, err)
	return g, entries
}

func TestATranslationCanGiveAnyTextOrWord(t *testing.T) {
	want, awkward := templateOf(t, awkwardTexts)
	plain, entries := templateOf(t, `title "x"
verb 1 X
noun 1 X
room 1 "x"
object 1 "x" room 1
message 1 "\n"
message 2 "x"`)
	require.Len(t, entries, len(awkward))
	for i := range entries[1:] {
		entries[i+1].Translation = awkward[i+1].ID
	}
	got, err := source.Patch(nil, plain, "patch", po.Format(entries))
	require.NoError(t, err)
	require.Empty(t, got.Warnings)
	require.Empty(t, source.Diff(want, got))
	require.Equal(t, want.Title, got.Title)
}

func TestATranslationThatOutgrowsMemoryNamesItsLongestEntries(t *testing.T) {
	var text strings.Builder
	for n := 1; n <= 30; n++ {
		fmt.Fprintf(&text, "message %d \"x\"\n", n)
	}
	g, entries := templateOf(t, text.String())
	random := rand.New(rand.NewPCG(1, 2))
	for n := 1; n <= 30; n++ {
		for range 50 + n/30 {
			entries[n].Translation += fmt.Sprintf("w%016d ", random.IntN(1e7))
		}
	}
	_, err := source.Patch(nil, g, "es.po", po.Format(entries))
	require.ErrorContains(t, err, "these have grown most: message 30 (by 917 characters), message 1 ")
}

func TestManySynonymsTakeMemoryInProportion(t *testing.T) {
	g, entries := templateOf(t, "verb 1 GET\n")
	allocated := func(words int) uint64 {
		entries[1].Translation = strings.Repeat("word ", words)
		text := po.Format(entries[:2])
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		patch := translation.Read(g, "es.po", text)
		runtime.ReadMemStats(&after)
		require.Equal(t, words, strings.Count(patch.Source, `"word"`))
		return after.TotalAlloc - before.TotalAlloc
	}
	require.Less(t, allocated(20000), 20*allocated(2000))
}

func FuzzTranslation(f *testing.F) {
	g, entries := templateOf(f, awkwardTexts)
	before := source.Print(g, source.Options{})
	f.Add(uint8(2), "¿Qué?\"\nmessage 9 \"x\\")
	f.Add(uint8(5), "uno, dos # tres")
	f.Fuzz(func(t *testing.T, index uint8, text string) {
		e := entries[int(index)%len(entries)]
		e.Translation = text
		patch := po.Format([]po.Entry{e})
		got, err := source.Patch(nil, g, "es.po", patch)
		again, errAgain := source.Patch(nil, g, "es.po", patch)
		require.Equal(t, fmt.Sprint(err), fmt.Sprint(errAgain))
		require.Equal(t, before, source.Print(g, source.Options{}), "a patch leaves its game alone")
		if err == nil {
			require.Len(t, got.Texts(), len(g.Texts()), "a translation is only ever text")
			require.Equal(t, source.Print(got, source.Options{}), source.Print(again, source.Options{}))
		}
	})
}
