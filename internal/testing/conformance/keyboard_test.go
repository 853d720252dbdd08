package conformance_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/ula"
)

func (u *user) typed() string {
	line, _, _ := strings.Cut(string(u.Memory()[trace.LineAddress:][:trace.LineSize]), "\x00")
	return line
}

// hold keeps the keys of some characters down.
func (u *user) hold(characters string, frames int) {
	var keys ula.Keys
	for _, c := range characters {
		keys |= ula.KeysFor(c)
	}
	u.SetKeys(keys)
	u.RunFrames(frames)
}

func TestTyping(t *testing.T) {
	eachSetup(t, func(t *testing.T, s setup) {
		u := play(t, s.tower(t))
		keys := `abcdefghijklmnopqrstuvwxyz ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789 !"#$%&'()*+,-./:;<=>?@^_`
		if !s.original {
			keys += `[\]{|}~`
		}
		u.enter("\b\b" + keys + "oops\b\b\b\b")
		require.Equal(t, keys, u.typed())
		require.True(t, u.Shows(keys))
		require.False(t, u.Shows("oops"))
	})
}

func TestALineStopsAtItsLimit(t *testing.T) {
	u := play(t, playerOnFirmware.tower(t))
	line := strings.Repeat("abc", 86)
	u.enter(line)
	require.Equal(t, line[:trace.MaxLine], u.typed())
	u.enter(strings.Repeat("\b", 256) + "up\n")
	u.sees("belfry")
}

func TestKeysRepeatAndRollOver(t *testing.T) {
	eachSetup(t, func(t *testing.T, s setup) {
		u := play(t, s.tower(t))
		u.hold("a", 30)
		require.Equal(t, "a", u.typed())
		u.hold("a", 18)
		require.Equal(t, "aaaa", u.typed())
		if s.rom != roms.Builtin {
			return // the others drop a key that is rolled on to so soon
		}
		for _, step := range []string{"", "", "", "b", "bc", "c", "cd", "d", "", "", ""} {
			u.hold(step, 2)
		}
		require.Equal(t, "aaaabcd", u.typed())
	})
}

func TestCapsLock(t *testing.T) {
	eachSetup(t, func(t *testing.T, s setup) {
		u := play(t, s.tower(t))
		for range 2 {
			u.typist.TypeKeys(ula.CapsShift | ula.KeysFor('2'))
			u.enter("a1")
		}
		require.Equal(t, "A1a1", u.typed())
	})
}

func TestAHoldEndsInTimeOrAtAFreshKey(t *testing.T) {
	eachSetup(t, func(t *testing.T, s setup) {
		u := play(t, s.tower(t))
		u.enter("wait")
		u.hold("", 10)
		u.hold("\n", 480)
		require.False(t, u.Shows("Time passes"), "ENTER has been down all along")
		u.hold("", 40)
		require.True(t, u.Shows("Time passes"))

		u = play(t, s.tower(t))
		u.send("wait\n")
		u.hold("", 50)
		require.False(t, u.typist.Asking())
		u.hold("x", 2)
		u.hold("", 20)
		require.True(t, u.Shows("Time passes"))
		require.Empty(t, u.typed())
	})
}
