package listing_test

import (
	"bytes"
	"encoding/json"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/gamemap"
	"github.com/zxgac/zxgac/internal/analysis/lint"
	"github.com/zxgac/zxgac/internal/analysis/listing"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// everyView makes each listing, the pictures, the map and the checks for whatever decodes.
func everyView(tb testing.TB, data []byte) {
	db, err := gac.Decode(data)
	if db == nil {
		return
	}
	var damage gac.Damage
	if err != nil {
		require.ErrorAs(tb, err, &damage)
	}
	g := &game.Game{DB: db}
	var out bytes.Buffer
	require.NoError(tb, listing.JSON(&out, g, damage))
	require.True(tb, json.Valid(out.Bytes()))
	requireSoundPage(tb, page(tb, g, damage))
	layout := gamemap.New(g).Layout()
	requireWellFormed(tb, layout.SVG(false))
	requirePrintable(tb, layout.DOT()+layout.Text(db.Start, 60)+listing.UnGAC(g, damage, listing.UnGACOptions{Verbose: true}))
	for _, finding := range lint.Check(g, damage) {
		requirePrintable(tb, finding.Message)
	}
}

func encoded(tb testing.TB, db *gac.Database) []byte {
	tb.Helper()
	data, err := db.Encode()
	require.NoError(tb, err)
	return data
}

func FuzzEveryView(f *testing.F) {
	f.Add(encoded(f, compile(f).DB))
	f.Add(encoded(f, &gac.Database{}))
	f.Fuzz(func(t *testing.T, data []byte) { everyView(t, data) })
}

func FuzzUnGACOptions(f *testing.F) {
	f.Add("-Ofile", "-sv")
	f.Fuzz(func(t *testing.T, first, second string) {
		if _, rest, err := listing.ParseUnGAC([]string{first, second}); err != nil {
			requirePrintable(t, err.Error())
		} else {
			require.Subset(t, []string{first, second}, rest)
		}
	})
}

func TestEveryViewOfCorruptedGames(t *testing.T) {
	clean := encoded(t, compile(t).DB)
	r := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		data := bytes.Clone(clean)
		for range 1 + r.IntN(12) {
			data[gac.HeaderSize+r.IntN(len(data)-gac.HeaderSize)] = byte(r.Uint32() >> r.IntN(32))
		}
		everyView(t, data)
	}
}

func TestEveryViewOfPublishedGames(t *testing.T) {
	for _, name := range []string{"advinman", "chantie", "ransom"} {
		everyView(t, corpus.Read(t, "gac/"+name+".gac"))
	}
}

// extremes are games that fill memory with whatever one part of the code finds hardest.
func extremes() map[string]*gac.Database {
	const size = 21_000
	r := rand.New(rand.NewPCG(3, 4))
	repeat := func(start, unit, end gac.Code) gac.Code {
		return append(append(start, bytes.Repeat(unit, size/len(unit))...), end...)
	}
	var none gac.Code
	rand255 := func() gac.Code { return none.Push(255).Op(gac.OpRand) }
	fire := none.Op(gac.OpIf).Op(gac.OpLF)
	games := map[string]*gac.Database{
		"nested NOT":      {Low: repeat(none.Push(1), none.Op(gac.OpNot), fire)},
		"one long AND":    {Low: repeat(none.Push(1), none.Op(gac.OpNo1).Op(gac.OpAnd), fire)},
		"one long OR":     {Low: repeat(none.Push(1), none.Push(1).Op(gac.OpHere).Op(gac.OpOr), fire)},
		"nested CTR":      {Low: repeat(rand255().Op(gac.OpIncr).Push(1), none.Op(gac.OpCtr), fire)},
		"one long line":   {Low: repeat(nil, none.Op(gac.OpNo1).Op(gac.OpNo2).Op(gac.OpSwap).Op(gac.OpNo1).Op(gac.OpGoto), nil)},
		"wide operands":   {Low: repeat(nil, append(rand255(), rand255()...).Op(gac.OpTo).Op(gac.OpEnd), nil)},
		"empty lines":     {Low: repeat(nil, none.Op(gac.OpEnd), nil)},
		"empty stack":     {Low: repeat(nil, none.Op(gac.OpIn), nil)},
		"only actions":    {Low: repeat(nil, none.Op(gac.OpGoto), nil)},
		"many rooms":      {},
		"one room, exits": {Rooms: []gac.Room{{Number: 2}}},
		"staircase":       {},
		"picture tree":    {},
	}
	for n := range uint16(size / 15) {
		games["many rooms"].Rooms = append(games["many rooms"].Rooms, gac.Room{Number: n + 2, Exits: []gac.Exit{
			{Verb: uint8(1 + r.IntN(4)), Room: uint16(r.IntN(size / 15))}, {Verb: uint8(1 + r.IntN(9)), Room: uint16(r.IntN(size / 15))},
		}})
		games["staircase"].Rooms = append(games["staircase"].Rooms, gac.Room{Number: n + 2, Exits: []gac.Exit{{Verb: 5, Room: n + 3}, {Verb: 6, Room: n + 1}}})
		room := &games["one room, exits"].Rooms[0]
		room.Exits = append(room.Exits, gac.Exit{Verb: uint8(n) | 1, Room: n}, gac.Exit{Verb: uint8(n) | 2, Room: 1})
	}
	for n := range uint16(size / 16) {
		p := gac.Picture{Number: n + 1, Commands: []gac.Command{{Op: gac.DrawCall, Args: [4]uint8{1}}}}
		if n < 2 {
			c := [2]gac.Command{{Op: gac.DrawCall, Args: [4]uint8{2}}, {Op: gac.DrawBGFill, Args: [4]uint8{9, 99}}}[n]
			for p.Commands = nil; len(p.Commands) < 80; {
				p.Commands = append(p.Commands, c)
			}
		}
		games["picture tree"].Pictures = append(games["picture tree"].Pictures, p)
	}
	for _, db := range games {
		db.Start, db.Rooms = 1, append(db.Rooms, gac.Room{Number: 1, Exits: []gac.Exit{{Verb: 1, Room: 2}}})
		for i, word := range []string{"N", "S", "E", "W", "NE", "SW", "U", "D"} {
			db.Verbs = append(db.Verbs, gac.Word{Number: uint8(i + 1), Text: word})
		}
		for n := range uint8(200) {
			db.Nouns = append(db.Nouns, gac.Word{Number: n + 1, Text: "X"})
		}
	}
	return games
}

func BenchmarkExtremes(b *testing.B) {
	for name, db := range extremes() {
		benchmarkViews(b, name, encoded(b, db))
	}
}

func BenchmarkPublishedGame(b *testing.B) {
	benchmarkViews(b, "chantie", corpus.Read(b, "gac/chantie.gac"))
}

func benchmarkViews(b *testing.B, name string, data []byte) {
	db, err := gac.Decode(data)
	require.NoError(b, err)
	for _, view := range []struct {
		name string
		make func(*game.Game)
	}{
		{"check", func(g *game.Game) { lint.Check(g, nil) }},
		{"map", func(g *game.Game) { gamemap.New(g).Layout().SVG(false) }},
		{"ungac", func(g *game.Game) { listing.UnGAC(g, nil, listing.UnGACOptions{Verbose: true}) }},
		{"json", func(g *game.Game) { require.NoError(b, listing.JSON(io.Discard, g, nil)) }},
		{"html", func(g *game.Game) { require.NoError(b, listing.HTML(b.Context(), io.Discard, g, nil)) }},
	} {
		b.Run(name+"/"+view.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				view.make(&game.Game{DB: db})
			}
		})
	}
}
