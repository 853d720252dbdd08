package source_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/gactest"
)

const unpatched = `verb 1 UP U
verb 2 DOWN
message 1 "One"
object 1 "a pin" room 1 weight 3
room 1 "Hall"
  exit UP 2
  SET 9 END
room 2 "Attic"
low
  SET 1 END
  SET 2 END
  IF ( 1 ) SET 3
`

// TestPatchForms gives for each patch the changes to the source that have the same effect.
func TestPatchForms(t *testing.T) {
	for patch, edits := range map[string][]string{
		`message 1 "Uno"`:               {`"One"`, `"Uno"`},
		`message 2 "Two"`:               {"low\n", "message 2 \"Two\"\nlow\n"},
		"delete message 1":              {`message 1 "One"`, ""},
		"verb 1 UP CLIMB":               {"UP U", "UP CLIMB"},
		"verb UP CLIMB":                 {"UP U", "UP CLIMB"},
		"delete verb DOWN":              {"verb 2 DOWN", ""},
		"object 1 weight 4":             {"weight 3", "weight 4"},
		`object 1 "a nail"`:             {`"a pin" room 1 weight 3`, `"a nail"`},
		`room 1 text "Lobby" picture 7`: {`"Hall"`, `"Lobby" picture 7`},
		"room 1 \"Lobby\"\nexit DOWN 2": {"Hall", "Lobby", "exit UP", "exit DOWN"},
		"room 1\nexit U 1\nexit DOWN 2": {"exit UP 2", "exit UP 1, DOWN 2"},
		"delete room 1 exit UP":         {"exit UP 2", ""},
		"room 1\nLF END":                {"SET 9 END", "SET 9 END LF END"},
		"room 1 \"Hall\"\nexit 1 2\nLF": {"SET 9 END", "LF"},
		"delete room 1":                 {"room 1 \"Hall\"\n  exit UP 2\n  SET 9 END", "start 1"},
		"delete room 1 condition 1":     {"SET 9 END", ""},
		"replace room 1 condition 1 LF": {"SET 9 END", "LF"},
		"low\nSET 2 END\nLOOK END":      {"SET 3", "SET 3 END LOOK END"},
		"delete low conditions\nlow LF": {"SET 1 END\n  SET 2 END\n  IF ( 1 ) SET 3", "LF"},
		"marker m\nhigh SET m END":      {"low\n", "high SET 4 END\nlow\n"},
		"high MESS \"Two\" END":         {"low\n", "message 2 \"Two\"\nhigh MESS 2 END\nlow\n"},
		"delete low 1\ninsert low 3 LF END\nreplace low 2 LOOK END": {"SET 1 END\n  SET 2 END", "LOOK END LF END"},
	} {
		base := compile(t, unpatched)
		got, err := source.Patch(disk.FS, base, "patch.adv", patch)
		require.NoError(t, err, patch)
		assert.Empty(t, source.Diff(got, compile(t, strings.NewReplacer(edits...).Replace(unpatched))), patch)
		assert.NotEmpty(t, source.Diff(base, got), "%s: the original is left alone", patch)
	}
}

func TestPatchErrors(t *testing.T) {
	for patch, want := range map[string]string{
		"delete message 5":           "patch.adv:1:16: there is no message 5 to delete",
		"delete verb 5":              "there is no verb 5 to delete",
		"replace low 4 LF END":       "there is no low 4: before this patch the table had 3 conditions",
		"insert high 2 LF END":       "there is no high 2",
		"delete low 1\ndelete low 1": "low 1 has already been deleted or replaced",
		"object 2 weight 1":          "object 2 is not defined",
		"insert low 1":               "expected a condition",
	} {
		_, err := source.Patch(disk.FS, compile(t, unpatched), "patch.adv", patch)
		assert.ErrorContains(t, err, want)
	}
}

func TestDiffShowsOnlyWhatChanged(t *testing.T) {
	b := strings.NewReplacer("One", "Uno", "SET 2 END", "MESS 1 END\nLF END").Replace(unpatched)
	assert.Equal(t, `# was "One"
message 1 "Uno"
# was SET 2 END
replace low 2 MESS 1 END  # message 1 "Uno"
insert low 3 LF END
`, source.Diff(compile(t, unpatched), compile(t, b)))
}

func generated(t *rapid.T, label string) *game.Game {
	return &game.Game{DB: gactest.Database().Draw(t, label)}
}

// sameGame compares, through the database's own look-ups, all that the engine could see.
func sameGame(t require.TestingT, want, got *gac.Database) {
	want, got = want.Clone(), got.Clone()
	want.Repack()
	got.Repack()
	require.Equal(t, want.Start, got.Start)
	for _, table := range []gac.Table{gac.TableVerbs, gac.TableNouns, gac.TableAdverbs} {
		require.Equal(t, append([]gac.Word{}, want.Vocabulary(table)...), append([]gac.Word{}, got.Vocabulary(table)...))
	}
	require.ElementsMatch(t, want.AllConditions(), got.AllConditions())
	for _, db := range []*gac.Database{want, got} {
		for _, o := range db.Objects {
			db.Object(int(o.Number)).Room = o.Room // the last record places an object
		}
	}
	for _, o := range slices.Concat(want.Objects, got.Objects) {
		require.Equal(t, want.Object(int(o.Number)), got.Object(int(o.Number)))
	}
	for _, r := range slices.Concat(want.Rooms, got.Rooms) {
		require.Equal(t, want.Room(int(r.Number)), got.Room(int(r.Number)))
	}
	for _, m := range slices.Concat(want.Messages, got.Messages) {
		require.Equal(t, want.Message(int(m.Number)), got.Message(int(m.Number)))
	}
	for _, p := range slices.Concat(want.Pictures, got.Pictures) {
		require.Equal(t, append([]gac.Command{}, want.Picture(int(p.Number)).Commands...), append([]gac.Command{}, got.Picture(int(p.Number)).Commands...))
	}
}

func TestDumpThenBuildGivesTheSameGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := generated(t, "game")
		sameGame(t, g.DB, compile(t, dump(g)).DB)
	})
}

func TestDumpWithNamesGivesTheSameGame(t *testing.T) {
	names := compile(t, `char "é" 64
char "ü" 125
name room 1 exit
name room 2 same
name object 1 text
name object 2 same
name object 3 start
name message 1 okay
name picture 1 line
marker 1 lookout
counter 2 same
const same 3`)
	rapid.Check(t, func(t *rapid.T) {
		g := generated(t, "game")
		g.Names, g.Charmap = names.Names, names.Charmap
		sameGame(t, g.DB, compile(t, dump(g)).DB)
	})
}

func exactlyRebuilt(t require.TestingT, db *gac.Database) []byte {
	data, err := compile(t, source.Print(&game.Game{DB: db}, source.Options{Exact: true})).DB.Encode()
	require.NoError(t, err)
	return data
}

func TestExactDumpThenBuildGivesTheSameBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := gactest.Bytes().Draw(t, "data")
		if db, err := gac.Decode(data); err == nil {
			require.Equal(t, data, exactlyRebuilt(t, db))
		}
	})
}

func TestDiffThenPatchGivesTheOtherGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := generated(t, "a"), generated(t, "b")
		if rapid.Bool().Draw(t, "related") {
			b.DB.Low = slices.Concat(b.DB.High, a.DB.Low, b.DB.Low)
			b.DB.Verbs = slices.Concat(b.DB.Verbs, a.DB.Verbs)
		}
		patch := source.Diff(a, b)
		patched, err := source.Patch(disk.FS, a, "diff", patch)
		require.NoError(t, err, patch)
		sameGame(t, b.DB, patched.DB)
	})
}

func FuzzDump(f *testing.F) {
	data, err := compile(f, unpatched+"picture 1\nCALL 1").DB.Encode()
	require.NoError(f, err)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		db, _ := gac.Decode(data)
		if db == nil {
			return
		}
		g := &game.Game{DB: db}
		source.Print(g, source.Options{Exact: true})
		if built, err := source.Compile(disk.FS, "game.adv", dump(g)); err == nil {
			sameGame(t, db, built.DB)
		}
	})
}
