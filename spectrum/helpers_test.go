package spectrum_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

// bare returns a machine with an empty ROM, about to run some code at 8000 with interrupts off.
func bare(options spectrum.Options, code ...byte) *spectrum.Machine {
	m := spectrum.New(roms.ROM{Data: new([roms.Size]byte)}, options)
	copy(m.Memory()[0x8000:], code)
	m.SetRegisters(z80.State{PC: 0x8000, SP: 0xff00})
	return m
}

func sinclair(tb testing.TB, options spectrum.Options) *spectrum.Machine {
	rom, err := roms.Load(corpus.Path(tb, "roms/48.rom"))
	require.NoError(tb, err)
	return spectrum.New(rom, options)
}

// user works a machine as a person would.
type user struct {
	*spectrum.Machine
	t      *testing.T
	typist *spectrum.Typist
}

func newUser(t *testing.T, m *spectrum.Machine) user { return user{m, t, spectrum.NewTypist(m)} }

// open loads a corpus file.
func open(t *testing.T, name string, options spectrum.Options) user {
	m := sinclair(t, options)
	file, err := host.OpenFile(t.Context(), corpus.Path(t, name), host.Options{})
	require.NoError(t, err)
	if file.Kind == media.Snapshot {
		m.Restore(file.Snapshot)
	} else {
		require.NoError(t, m.Load(t.Context(), file.Tape))
	}
	return newUser(t, m)
}

func (u user) screen() string {
	rows := u.Text()
	return strings.Join(rows[:], "\n")
}

func (u user) runUntil(what string, done func() bool) {
	u.t.Helper()
	for range 10_000 {
		if done() {
			return
		}
		u.RunFrames(5)
	}
	u.t.Fatalf("never saw %s:\n%s", what, u.screen())
}

// until runs until some text shows, answering scroll?, and returns every screen that it scrolled.
func (u user) until(text string) string {
	u.t.Helper()
	var pages string
	u.runUntil(text, func() bool {
		if u.Shows(text) {
			return true
		}
		if u.typist.Asking() && u.Shows("scroll?") {
			pages += u.screen() + "\n"
			u.press(ula.Enter)
		}
		return false
	})
	return pages + u.screen()
}

func (u user) press(keys ula.Keys) {
	u.typist.Press(keys)
	u.runUntil("the key taken", u.typist.Settled)
}

func (u user) enter(text string) {
	u.t.Helper()
	require.NoError(u.t, u.typist.Type(text))
	u.runUntil("the text taken", u.typist.Settled)
}

func (u user) expect(texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		require.True(u.t, u.Shows(text), "no %q in:\n%s", text, u.screen())
	}
}
