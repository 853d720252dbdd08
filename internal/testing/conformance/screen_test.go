package conformance_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
)

func sameScreen(tb testing.TB, want, got *spectrum.Machine, where string) {
	tb.Helper()
	require.True(tb, *want.Screen() == *got.Screen(), "after %q:\n%q\nis not\n%q", where, got.Text(), want.Text())
	require.Equal(tb, want.Border(), got.Border(), where)
}

func TestTheScreenIsTheOriginals(t *testing.T) {
	lines := []string{
		"", "read\n", "\n", "up\n", "get bell, i\n", strings.Repeat("long ", 9), "\b\b\b\b\b\b\b\b\b\b\b\b\b\b\b\b\b\b\b\b\b\b\b\b\b", "\n", "up\n",
		"down\n", "text\n", "look\n", "read\n", "pictures\n", "look\n", "blink\n", "down\n", "quit\n", "n", "quit\n", "y", "y",
	}
	eachSetup(t, func(t *testing.T, s setup) {
		want, got := reference.towerWithFont(t), s.towerWithFont(t)
		for _, line := range lines {
			want.enter(line)
			got.enter(line)
			sameScreen(t, want.Machine, got.Machine, line)
		}
	})
}

// screens plays a game on the original and on another setup, with one font, and compares them after each line.
func (s setup) screens(t *testing.T, db *gac.Database, lines []string) {
	t.Helper()
	var machines [2]*spectrum.Machine
	var both [2]trace.Engine
	for i, each := range []setup{reference, s} {
		var err error
		both[i], machines[i], err = each.factory(t, &game.Game{DB: db, Font: roms.Font()}).NewZ80()
		require.NoError(t, err)
		_, err = both[i].Restart(1)
		require.NoError(t, err)
	}
	for _, line := range lines {
		for _, engine := range both {
			_, err := engine.Input(line)
			require.NoError(t, err)
		}
		sameScreen(t, machines[0], machines[1], line)
	}
}

func TestWalkthroughsLookTheSame(t *testing.T) {
	for _, name := range []string{"ransom", "advinman"} {
		text, err := os.ReadFile(corpus.Glob(t, "gac/walkthroughs/"+name+"*")[0])
		require.NoError(t, err)
		db := reference.openCorpus(t, name+".gac").Game.DB
		for _, s := range []setup{originalOnFirmware, playerOnFirmware} {
			s.screens(t, db, strings.Split(strings.TrimSpace(string(text)), "\n"))
		}
	}
}

// The editor cannot type control codes, but add-ons and our own source text can.
func TestControlCodesLookTheSame(t *testing.T) {
	for _, text := range []string{
		"\x0Cab", "\x1Eab", "ab\x0Bc", "ab\x09c\x08\x08d\x10", "\x08x", "\x0E\x02a\x0F\x04b\r\nc", "\x1F\x05\x02a", "abc\nd", "\x01ab",
		"a\x02\x03\x04b\x07c", "abcd\x08\x08\x11", "abcd\x08\x08\x12", "a\x18b\x19c\x18d",
	} {
		g := playerOnFirmware.tower(t).Game.DB.Clone()
		g.Message(2).Text = text
		g.Message(2).Stored = nil
		for _, s := range []setup{originalOnFirmware, playerOnFirmware} {
			t.Run(s.String()+"/"+text, func(t *testing.T) { s.screens(t, g, []string{"up", "read"}) })
		}
	}
}

func TestAnErrorSaysWhereItIs(t *testing.T) {
	for place, tables := range map[string]string{
		"ERROR:Message not found in low 2":           "low\n IF VERB 9 LF END\n MESS 9 END",
		"ERROR:Illegal value in high 3":              "high\n LF END\n LF END\n IF TURN SET 300 END",
		"ERROR:Room not found in room 1 condition 1": " GOTO 7 END",
	} {
		g, err := source.Compile(disk.FS, "t", "start 1\nmessage 240 \"Well?\"\nmessage 242 \"No\"\nroom 1 \"Here\"\n"+tables+"\n")
		require.NoError(t, err)
		u := play(t, playerOnFirmware.factory(t, g))
		u.enter("x\n")
		u.sees(place)
		u.enter(" ")
		require.False(t, u.Shows("ERROR"))
		require.EqualValues(t, 1, u.state().Turns())
	}
}

func TestTheLongestText(t *testing.T) {
	db := playerOnFirmware.tower(t).Game.DB.Clone()
	db.Rooms[0].Text, db.Rooms[0].Stored = strings.Repeat("bell ", gac.MaxText)[:gac.MaxText], nil
	f := playerOnFirmware.factory(t, &game.Game{DB: db})
	var records [2]trace.Record
	for i, kind := range []engines.Kind{engines.Z80, engines.Go} {
		_, records[i], _ = f.Begin(engines.Start{Engine: kind})
		require.Equal(t, trace.EndPrompt, records[i].End, kind)
	}
	require.Equal(t, records[1].Text, records[0].Text)
}
