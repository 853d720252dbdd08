package bbc_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/load/bbc"
	"github.com/zxgac/zxgac/internal/load/media/dfs"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/bbctest"
	"github.com/zxgac/zxgac/internal/testing/corpus"
)

const smallGame = `start 7
verb 1 GET
verb 2 LOAD
noun 1 LAMP
object 1 "a lamp" room 7 weight 200
object 2 "an anvil" room 7 weight 200
room 3 "A cellar."
room 7 "A hall, with McDonald's BIG clock..." picture 1
low
  IF ( VERB 1 AND ( NO1 < 2 ) ) GET NO1 OKAY END
  IF ( VERB 2 ) LOAD LOOK WAIT END
`

var box = bbctest.Picture(1, 0x88, 8, 16, 47, 111, 0x83, 20, 60, 0x82, 90, 60, 100, 70)

func read(tb testing.TB, image []byte) *bbc.Contents {
	tb.Helper()
	discs, err := dfs.Decode(image)
	require.NoError(tb, err)
	return bbc.Read(discs)
}

func imported(tb testing.TB, text string) bbc.Game {
	tb.Helper()
	contents := read(tb, bbctest.Side(bbctest.Game(tb, text)...))
	require.Empty(tb, contents.Problems)
	require.Len(tb, contents.Games, 1)
	return contents.Games[0]
}

func TestTextsAndStartRoom(t *testing.T) {
	db := bbctest.Compile(t, smallGame)
	// The Spectrum would print "well in lower case.
	db.Dictionary = gac.Dictionary{"\"WEL\xCC"}
	db.Messages = append(db.Messages, gac.Message{Number: 1, Text: `"well`, Stored: []byte{0, 0}})
	g := read(t, bbctest.Side(
		bbctest.File{Name: "A", Data: bbctest.Database(t, db)},
		bbctest.File{Name: "B", Data: bbctest.Engine(7, "A", "C")})).Games[0]
	assert.EqualValues(t, 7, g.DB.Start)
	assert.Equal(t, "A hall, with McDonald's BIG clock...", g.DB.Room(7).Text)
	assert.Equal(t, `"Well`, g.DB.Message(1).Text)
	assert.Equal(t, []string{"LAMP"}, g.DB.Synonyms(gac.TableNouns, 1))
	assert.Contains(t, strings.Join(g.Import.LeftOut, ""), "The pictures")
}

func TestEachDatabaseFindsItsEngine(t *testing.T) {
	database := func(name, extra string) bbctest.File {
		return bbctest.File{Name: name, Data: bbctest.Database(t, bbctest.Compile(t, smallGame+extra))}
	}
	engine := func(name string, start uint16, database string) bbctest.File {
		return bbctest.File{Name: name, Data: bbctest.Engine(start, database, "NONE")}
	}
	contents := read(t, bbctest.Side(
		database("2.DA", `room 20 "Two."`), database("1.DA", `room 10 "One."`), database("COPY", `room 10 "One."`),
		database("A", ""), database("RENAMED", `room 30 "Three."`),
		engine("STALE", 99, "1.DA"), engine("X", 20, "2.da"), engine("Y", 10, ":0.1.DA"), engine("Z", 30, "GONE")))
	var files []string
	var starts []uint16
	for _, g := range contents.Games {
		files, starts = append(files, g.File), append(starts, g.DB.Start)
	}
	assert.Equal(t, []string{"1.DA", "2.DA", "RENAMED", "A"}, files)
	assert.Equal(t, []uint16{10, 20, 30, 3}, starts)
}

// renamed returns the files of a game under other names, which its engine does not know.
func renamed(files []bbctest.File, engine, database, pictures string) []bbctest.File {
	files = slices.Clone(files)
	files[0].Name, files[1].Name, files[2].Name = engine, database, pictures
	return files
}

func TestRenamedGamesKeepTheirOwnEnginesAndPictures(t *testing.T) {
	// Each has the other's start room and picture number, and the second is the larger.
	first := bbctest.Game(t, smallGame, box)
	second := bbctest.Game(t, strings.Replace(smallGame, "start 7", "start 3", 1)+`room 9 "More."`, bbctest.Picture(1, 0x8B, 1, 1))
	lost := renamed(first, "E", "D", "P")
	for name, image := range map[string][]byte{
		"two directories":         bbctest.Side(slices.Concat(renamed(first, "A.E", "A.D", "A.P"), renamed(second, "B.E", "B.D", "B.P"))...),
		"two sides":               bbctest.Interleave(bbctest.Side(lost...), bbctest.Side(renamed(second, "E", "D", "P")...)),
		"its names on other side": bbctest.Interleave(bbctest.Side(lost...), bbctest.Side(second...)),
	} {
		games := read(t, image).Games
		require.Len(t, games, 2, name)
		assert.Equal(t, []uint16{7, 3}, []uint16{games[0].DB.Start, games[1].DB.Start}, name)
		assert.Contains(t, games[0].ExactPictures().Listing(1), "RECT 8,16 47,111", name)
		assert.Contains(t, games[1].ExactPictures().Listing(1), "PLOT 1,1", name)
		assert.Contains(t, strings.Join(games[0].Import.Translated, "\n"), "No engine names it", name)
	}
}

func TestADataFileTakesOnlyPicturesThatCanBeItsOwn(t *testing.T) {
	other := bbctest.Game(t, smallGame+`room 9 "More."`, box)
	data := bbctest.File{Name: "WORK", Data: bbctest.Game(t, smallGame)[1].Data}
	for name, c := range map[string]struct {
		beside []bbctest.File
		want   []uint16
	}{
		"its numbers":    {other[2:], []uint16{1}},
		"other numbers":  {bbctest.Game(t, smallGame, bbctest.Picture(2, 0x8B, 1, 1))[2:], nil},
		"another game's": {other, nil},
	} {
		games := read(t, bbctest.Side(slices.Concat(c.beside, []bbctest.File{data})...)).Games
		assert.ElementsMatch(t, c.want, games[len(games)-1].ExactPictures().Numbers(), name)
	}
}

func TestAStaleEnginesStartRoomIsNotUsed(t *testing.T) {
	files := bbctest.Game(t, smallGame)
	files[0].Data = bbctest.Engine(99, "DATA", "GDATA")
	g := read(t, bbctest.Side(files...)).Games[0]
	assert.EqualValues(t, 3, g.DB.Start)
	assert.Contains(t, strings.Join(g.Import.Differences, "\n"), "starts in room 99, which the game lacks")
}

func TestWordsAfterAZeroAreLeftOut(t *testing.T) {
	files := bbctest.Game(t, smallGame+"verb 3 WAVE\n")
	const secondVerb = 20 + 3
	files[1].Data[secondVerb] = 0
	g := read(t, bbctest.Side(files...)).Games[0]
	assert.Empty(t, g.Damage)
	require.Len(t, g.DB.Verbs, 1)
	assert.Contains(t, g.Import.LeftOut, "8 bytes after a zero in the verbs table, which the BBC never reads.")
}

func TestPositionsGoByTheirPlainNames(t *testing.T) {
	saved := func(name string, room, address uint16) bbctest.File {
		file := bbctest.Position(name, room, 0, 1, 250, 0)
		file.Address = address
		return file
	}
	contents := read(t, bbctest.Interleave(
		bbctest.Side(saved("TWICE", 3, 0x500), saved("COPIED", 3, 0), saved("OTHER", 99, 0)),
		bbctest.Side(append(bbctest.Game(t, smallGame), saved("twice", 3, 0x500), saved("G.FAR", 99, 0x500))...)))
	var names []string
	for _, p := range contents.Positions {
		names = append(names, p.Name)
	}
	assert.Equal(t, []string{":2.$.twice", "COPIED", "FAR", "TWICE"}, names)
}

func TestTheFilesTellOneSideFromTwo(t *testing.T) {
	side := bbctest.Side(bbctest.Game(t, smallGame, box)...)
	for name, image := range map[string][]byte{
		"far side unformatted": bbctest.Interleave(side, nil),
		"game on the far side": bbctest.Interleave(bbctest.Side(bbctest.File{Name: "MENU", Data: []byte{1}}), side),
	} {
		contents := read(t, image)
		assert.Equal(t, "DSD", contents.Disc.Format, name)
		require.Len(t, contents.Games, 1, name)
		assert.Equal(t, read(t, side).Games[0].DB, contents.Games[0].DB, name)
	}
}

func TestDamageIsNamed(t *testing.T) {
	for want, harm := range map[string]func(data []byte) []byte{
		"file DATA: the pointers with which a database begins are damaged": func(data []byte) []byte { clear(data[:6]); return data },
		"and its database needs":              func(data []byte) []byte { return data[:len(data)-9] },
		"of its dictionary runs past the end": func(data []byte) []byte { data[20+int(data[16])] = 255; return data },
	} {
		files := bbctest.Game(t, smallGame)
		files[1].Data = harm(files[1].Data)
		contents := read(t, bbctest.Side(files...))
		assert.Empty(t, contents.Games)
		assert.Contains(t, strings.Join(contents.Problems, "\n"), want)
	}
}

func TestABrokenRecordIsPlacedInItsFile(t *testing.T) {
	files := bbctest.Game(t, smallGame)
	objects := 20 + int(files[1].Data[4])
	files[1].Data[objects+1] = 200
	damage := read(t, bbctest.Side(files...)).Games[0].Damage
	assert.Equal(t, gac.Damage{{Table: gac.TableObjects, Number: 1, Address: uint16(objects), Reason: "it runs past the end of its table"}}, damage)
}

func TestAPatchedPictureTakesTheOriginalsPlace(t *testing.T) {
	g := read(t, bbctest.Side(bbctest.Game(t, smallGame, box, bbctest.Picture(2, 0x8B, 1, 1))...)).Games[0]
	assert.Equal(t, []uint16{1, 2}, g.ExactPictures().Numbers())
	assert.Equal(t, "RECT 8,16 47,111", g.ExactPictures().Listing(1)[1])
	assert.Equal(t, []string{"What no room shows: picture 2."}, g.Import.LeftOut)
	patched, err := source.Patch(nil, g.Game, "patch", "picture 1\n  PLOT 60,60\n")
	require.NoError(t, err)
	assert.Equal(t, []string{"PLOT 60,60"}, patched.ExactPictures().Listing(1))
	assert.Equal(t, "PLOT 1,1", patched.ExactPictures().Listing(2)[1])
}

// checkImport holds for any disc at all.
func checkImport(t *testing.T, image []byte) {
	discs, err := dfs.Decode(image)
	if err != nil {
		return
	}
	for _, g := range bbc.Read(discs).Games {
		_, err := g.DB.Encode()
		require.NoError(t, err)
		_, err = source.Compile(nil, "dump.adv", source.Print(g.Game, source.Options{Exact: true}))
		require.NoError(t, err)
		stored := picture.NewSet(g.DB.Pictures)
		for _, n := range stored.Numbers() {
			require.Nil(t, stored.Fault(n))
		}
		exact := g.ExactPictures()
		for _, n := range exact.Numbers() {
			require.Equal(t, picture.Width, exact.Image(n).Rect.Dx())
		}
	}
}

func FuzzDisc(f *testing.F) {
	side := bbctest.Side(append(bbctest.Game(f, smallGame, box), bbctest.Position("SAVED", 3, 1, 1, 250, 200))...)
	f.Add(side)
	f.Add(side[:len(side)/2])
	f.Add(bbctest.Interleave(side, side))
	f.Fuzz(checkImport)
}

// FuzzFiles spends its changes on the database and the pictures, which are a small part of a disc.
func FuzzFiles(f *testing.F) {
	files := bbctest.Game(f, smallGame, box)
	f.Add(files[1].Data, files[2].Data)
	f.Add(files[1].Data, bbctest.Picture(1, bytes.Repeat([]byte{0x8A, 1, 0, 0x83, 127, 9}, 3)...))
	f.Fuzz(func(t *testing.T, database, pictures []byte) {
		changed := slices.Clone(files)
		changed[1].Data, changed[2].Data = database, pictures
		checkImport(t, bbctest.Side(changed...))
	})
}

// A sweep also damages the real discs.
func TestDamagedDiscs(t *testing.T) {
	images := [][]byte{bbctest.Side(bbctest.Game(t, smallGame, box)...)}
	rounds := 200
	if os.Getenv("ZXGAC_LONG") != "" {
		images = append(images, corpus.Read(t, "bbc/devil.ssd"), corpus.Read(t, "bbc/crystal.ssd"), corpus.Read(t, "bbc/cloak.ssd"))
		rounds = 400
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, sound := range images {
		var used []int
		for at, b := range sound {
			if b != 0 && b != 0xE5 {
				used = append(used, at)
			}
		}
		for range rounds {
			image := slices.Clone(sound)
			for range 1 + random.IntN(len(used)/500+3) {
				image[used[random.IntN(len(used))]] = byte(random.Uint32())
			}
			checkImport(t, image)
		}
	}
}
