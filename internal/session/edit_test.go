package session_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/session"
)

func namedGame() *game.Game {
	g := &game.Game{DB: &gac.Database{
		Rooms:   []gac.Room{{Number: 1}, {Number: 2}},
		Objects: []gac.Object{{Number: 1, Weight: 200}},
	}}
	g.Names.Add(gac.RefRoom, "cave", 2)
	g.Names.Add(gac.RefObject, "anvil", 1)
	g.Names.Add(gac.RefMarker, "open", 7)
	g.Names.Add(gac.RefCounter, "fuel", 3)
	g.Names.Add(gac.RefNumber, "full", 50)
	return g
}

func resolve(line string, evaluate session.Evaluator) (session.Change, error) {
	edit, err := session.ParseEdit(line)
	if err != nil {
		return session.Change{}, err
	}
	return edit.Resolve(namedGame(), evaluate)
}

func TestEverySpellingOfAnEdit(t *testing.T) {
	var start gac.State
	start.SetRoom(1)
	start.SetMarker(8, true)
	for spellings, change := range map[string]func(*gac.State){
		"room 2|ROOM Cave|room=2|\troom = 0x2 ":                                func(s *gac.State) { s.SetRoom(2) },
		"object 1 2|object anvil in cave|object 1 room 2|object 1 = in room 2": func(s *gac.State) { s.SetLocation(1, 2) },
		"object anvil here|object 1 HERE":                                      func(s *gac.State) { s.SetLocation(1, 1) },
		"object 1 nowhere|object 1 0":                                          func(*gac.State) {},
		"object anvil carried":                                                 func(s *gac.State) { s.SetLocation(1, gac.Carried); s.SetWeight(200) },
		"marker 7|marker open set|marker 7 On|marker 7=1":                      func(s *gac.State) { s.SetMarker(7, true) },
		"marker 8 reset|marker 8 off|marker 8 0":                               func(s *gac.State) { s.SetMarker(8, false) },
		"counter 3 50|counter fuel=50|counter fuel = full|counter\t3\t0x32":    func(s *gac.State) { s.SetCounter(3, 50) },
		"score 9|score = 9|counter 0 9":                                        func(s *gac.State) { s.SetCounter(0, 9) },
		"strength 9":                                                           func(s *gac.State) { s.SetStrength(9) },
		"seed 65535":                                                           func(s *gac.State) { s.SetSeed(65535) },
	} {
		want := start
		change(&want)
		for line := range strings.SplitSeq(spellings, "|") {
			c, err := resolve(line, nil)
			require.NoError(t, err, line)
			require.NoError(t, c.Undefined(), line)
			got := start
			c.Apply(&got)
			assert.Equal(t, want, got, line)
		}
	}
}

func TestBadEditsSayWhy(t *testing.T) {
	for line, want := range map[string]string{
		"": "write room", "=": "write room", "room": "write room", "marker 1 maybe": "write room",
		"counter 5": "needs a counter and then a value", "object 1": "needs an object",
		"score > 3": "set needs one value, not >", "counter 1 256": "256", "counter 200 1": "200",
		"counter 1 ful": "full", "object anvil attic": "no room called attic",
	} {
		_, err := resolve(line, nil)
		assert.ErrorContains(t, err, want, line)
	}
	for line, want := range map[string]string{"room 9": "no room 9", "object 7 here": "no object 7", "object 1 9": "no room 9"} {
		c, err := resolve(line, nil)
		require.NoError(t, err, line)
		assert.ErrorContains(t, c.Undefined(), want, line)
	}
}

func TestAnExpressionIsPassedWhole(t *testing.T) {
	evaluate := func(text string) (int64, error) {
		if text == "a == 2" {
			return 1, nil
		}
		return strconv.ParseInt(text, 10, 64)
	}
	var state gac.State
	for _, line := range []string{"counter 1 = a == 2", "counter 2 full"} {
		c, err := resolve(line, evaluate)
		require.NoError(t, err)
		c.Apply(&state)
	}
	assert.Equal(t, []uint8{1, 50}, []uint8{state.Counter(1), state.Counter(2)})
	_, err := resolve("marker 5 2", evaluate)
	assert.EqualError(t, err, "2 is not from 0 to 1")
}

func TestMovingAnObjectBackRestoresTheWeight(t *testing.T) {
	db := namedGame().DB
	places := rapid.SampledFrom([]uint16{gac.Nowhere, gac.Carried, 1, 2})
	rapid.Check(t, func(t *rapid.T) {
		var state gac.State
		state.SetWeight(rapid.Uint8().Draw(t, "weight"))
		state.SetLocation(1, places.Draw(t, "from"))
		before := state
		session.MoveObject(db, &state, 1, places.Draw(t, "to"))
		session.MoveObject(db, &state, 1, before.Location(1))
		require.Equal(t, before, state)
	})
}

func FuzzEdit(f *testing.F) {
	for _, line := range []string{"object anvil in room cave", "marker 7", "counter fuel=full", "it 3"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		c, err := resolve(line, nil)
		if err != nil {
			return
		}
		var once gac.State
		c.Apply(&once)
		twice := once
		c.Apply(&twice)
		require.Equal(t, once, twice)
	})
}
