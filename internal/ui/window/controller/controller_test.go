package controller_test

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

func write(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// running starts a controller on some machine code at 8000.
func running(tb testing.TB, code ...byte) *controllertest.User {
	s := &snapshot.Snapshot{CPU: z80.State{PC: 0x8000, SP: 0x7fff}}
	copy(s.RAM[0x4000:], code)
	path := filepath.Join(tb.TempDir(), "code.szx")
	require.NoError(tb, host.WriteSnapshot(path, s))
	return controllertest.Start(tb, controllertest.Options(tb, path))
}

// humming toggles the speaker for ever: XOR 10; OUT (FE),A; DJNZ $; JR back.
var humming = []byte{0xee, 0x10, 0xd3, 0xfe, 0x10, 0xfe, 0x18, 0xf8}

func framesIn(u *controllertest.User, span time.Duration) int {
	before := u.Machine().Frames()
	u.Idle(span)
	return int(u.Machine().Frames() - before)
}

func TestSpeedAndPause(t *testing.T) {
	u := running(t, humming...)
	assert.InDelta(t, 501, framesIn(u, 10*time.Second), 1)
	u.Press(keyboard.F6)
	assert.InDelta(t, 200, framesIn(u, 2*time.Second), 2)
	slower := keyboard.Event{Key: keyboard.F6, Modifiers: keyboard.Shift}
	u.Tap(slower)
	u.Tap(slower)
	assert.InDelta(t, 50, framesIn(u, 2*time.Second), 2)
	u.Press(keyboard.F5)
	assert.Zero(t, framesIn(u, time.Second))
	assert.Equal(t, "Paused", u.Bar().Status)
	u.Press(keyboard.F5)
	assert.InDelta(t, 25, framesIn(u, time.Second), 2, "a pause is not made up for")
}

// soundCard drains its queue by a clock of its own.
type soundCard struct {
	now            *time.Time
	last           time.Time
	rate           float64
	queued, peak   float64
	gaps, loudness int
}

func (s *soundCard) Queued() int {
	if !s.last.IsZero() {
		s.queued -= s.now.Sub(s.last).Seconds() * s.rate
		if s.queued < 0 {
			s.queued = 0
			s.gaps++
		}
	}
	s.last = *s.now
	return int(s.queued)
}

func (s *soundCard) Play(samples []int16) {
	s.queued += float64(len(samples))
	s.peak, s.loudness = max(s.peak, s.queued), 0
	for _, sample := range samples {
		s.loudness = max(s.loudness, int(sample))
	}
}

func TestTheSoundCardSetsThePace(t *testing.T) {
	for _, drift := range []float64{0.97, 1.03} {
		u := running(t, humming...)
		card := &soundCard{now: &u.Now, rate: drift * ula.SampleRate}
		u.Pacer.Speaker = card
		assert.InDelta(t, 1002*drift, framesIn(u, 20*time.Second), 4)
		assert.Zero(t, card.gaps)
		assert.Less(t, card.peak, 0.06*ula.SampleRate, "the sound does not fall behind")
		assert.Greater(t, card.loudness, 1000)
		u.Press(keyboard.F8)
		assert.InDelta(t, 501*drift, framesIn(u, 10*time.Second), 2)
		assert.Zero(t, card.loudness)
	}
}

func TestASoundCardThatStopsDoesNotStopTheMachine(t *testing.T) {
	u := running(t, humming...)
	u.Pacer.Speaker = &soundCard{now: &u.Now}
	assert.InDelta(t, 490, framesIn(u, 10*time.Second), 10)
}

func holdRewind(u *controllertest.User, until func() bool) {
	u.Key(keyboard.Event{Key: keyboard.F4, Action: keyboard.Press})
	u.Until("the past", until)
	u.Key(keyboard.Event{Key: keyboard.F4, Action: keyboard.Release})
}

func TestRewindReachesBackMoreThanAMinute(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("get rope", "Done")
	u.Says("n", "cold hall")
	u.Idle(100 * time.Second)
	u.Says("u", "belfry")
	holdRewind(u, func() bool { return state(u).Room() == 1 && !u.Machine().Shows("Done. What now? n") })
	assert.Equal(t, []string{"get rope"}, commands(u))
	u.Says("ring", "Dong")
	assert.Equal(t, []string{"get rope", "ring"}, commands(u))
}

func TestResetCanBeRewoundAndTheFileReopened(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("n", "cold hall")
	u.Press(keyboard.F12)
	u.Until("no game", func() bool { return !u.Machine().Shows("cold hall") })
	holdRewind(u, func() bool { return u.PanelShown() && len(commands(u)) == 1 })
	u.Says("u", "belfry")
	u.Tap(keyboard.Event{Key: keyboard.F12, Modifiers: keyboard.Shift})
	u.Wait()
	u.Sees("cobbled yard")
	assert.Empty(t, commands(u))
}

func TestQuickSaveLastsBeyondTheRun(t *testing.T) {
	u := controllertest.Playing(t)
	u.Press(keyboard.F3)
	assert.Contains(t, u.Told(), "no quick save")
	u.Says("n", "cold hall")
	u.Press(keyboard.F2)
	u.Says("u", "belfry")
	u.Quit()

	u = controllertest.Start(t, u.Options)
	u.Press(keyboard.F3)
	u.Says("s", "cobbled yard")
	assert.Equal(t, []string{"n", "s"}, commands(u))
}

func TestScreenshotsNeverReplaceEachOther(t *testing.T) {
	u := controllertest.Playing(t)
	u.Press(keyboard.F10, keyboard.F10)
	path := filepath.Join(u.Options.Saves, "tower-2.png")
	assert.Contains(t, u.Told(), path)
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	shot, err := png.Decode(strings.NewReader(string(data)))
	require.NoError(t, err)
	picture, _ := u.Picture()
	assert.Equal(t, picture.Rect, shot.Bounds())
	assert.NotEqual(t, shot.At(40, 100), shot.At(150, 100), "the tower is in it")
}

func TestASaveThatCannotGoInItsFolderGoesElsewhere(t *testing.T) {
	options := controllertest.Options(t, controllertest.Tower(t))
	options.Saves = write(t, "not-a-folder", "")
	u := controllertest.Start(t, options)
	u.Type("save\nmine\n ")
	spare := filepath.Join(filepath.Dir(options.Store.Folder), "saves", "mine.tap")
	u.Hears("Saved to " + spare)
	assert.FileExists(t, spare)
}

func TestABadFileLeavesTheMachineAsItWas(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("n", "cold hall")
	machine, memory := u.Machine(), *u.Machine().Memory()
	for _, path := range []string{
		write(t, "empty.tap", ""), write(t, "cut.tzx", "ZXTape!\x1a\x01\x14\x10\x00"), write(t, "bad.adv", "room"),
		write(t, "\x1b[31m.sna", "\x00\x01\x02"), filepath.Join(t.TempDir(), "missing.z80"), t.TempDir(),
	} {
		u.Drop([]string{path})
		u.Wait()
		require.Len(t, u.Notices(), 1, path)
		assert.True(t, u.Notices()[0].IsError)
		assert.Contains(t, u.Told(), strings.TrimPrefix(filepath.Base(path), "\x1b"))
		assert.NotContains(t, u.Told(), "\x1b")
	}
	assert.Same(t, machine, u.Machine())
	assert.Equal(t, memory, *machine.Memory())
}

func TestPaste(t *testing.T) {
	u := controllertest.Playing(t)
	u.Clipboard = "get “rope”\r\nn\r\nu\r\n"
	u.Control('v')
	u.Sees("belfry")
	assert.Equal(t, []string{`get "rope"`, "n", "u"}, commands(u))

	u.Clipboard = "ring\n☃"
	u.Control('v')
	assert.Contains(t, u.Told(), "nothing was pasted: the Spectrum has no key for '☃'")
	u.Clipboard = strings.Repeat("look\n", 1000)
	u.Control('v')
	u.Idle(time.Second / 2)
	u.Press(keyboard.Escape)
	u.Idle(5 * time.Second)
	assert.False(t, u.Hurried())
	assert.Less(t, len(commands(u)), 500, "Escape stops a paste")
}

func TestCheats(t *testing.T) {
	u := running(t, humming...)
	memory := u.Machine().Memory()
	memory[40000] = 9
	u.Open(write(t, "cheats.pok", "NNo harm\nM 8 40000 1 0\nZ 8 40001 2 0\nNLives\nZ 8 40002 256 0\nNOther machine\nM 8 40003 1 0\nZ 7 50000 1 0\nY\n"))
	u.Wait()
	u.ClickOn("No harm")
	assert.Equal(t, []byte{1, 2}, memory[40000:40002])
	u.ClickOn("* No harm | on")
	assert.Equal(t, []byte{9, 0}, memory[40000:40002])
	u.ClickOn("Lives")
	u.Type("77\n")
	u.ClickOn("Other machine")
	assert.Contains(t, u.Told(), "bank 7")
	u.Submit(controller.Files, "POKE 0x9C44,5")
	assert.Equal(t, []byte{77, 0, 5}, memory[40002:40005])
}

// listening reads the EAR bit in a loop, as a loader does, while the byte at 9000 is not 0.
var listening = []byte{0x3a, 0x00, 0x90, 0xa7, 0x28, 0xfa, 0xdb, 0xfe, 0xe6, 0x40, 0x18, 0xf4}

func TestTapeBrowserAndFullSpeedOnlyWhileALoaderListens(t *testing.T) {
	path := filepath.Join(t.TempDir(), "parts.tap")
	require.NoError(t, host.WriteTape(t.Context(), path, &tape.Tape{Blocks: []tape.Block{
		tape.Header{Type: tape.Code, Name: "level", Length: 4000}.Block(), tape.NewBlock(tape.FlagData, make([]byte, 4000)),
	}}))
	u := running(t, listening...)
	assert.False(t, u.PanelShown())
	u.Press(keyboard.F7)
	u.Drop([]string{path})
	u.Wait()
	assert.Equal(t, "code.szx - zxgac", u.Title())
	assert.Regexp(t, `parts.tap \| 0:00 of 0:\d\d\n\* 1 \| Bytes: "level"`, u.Shown(controller.Tape))

	u.ClickOn("4000 bytes")
	u.Shown(controller.Tape, "Play")
	assert.InDelta(t, 250, framesIn(u, 5*time.Second), 2, "nothing listens")
	assert.Equal(t, "Tape: block 2 of 2", u.Bar().Status)
	assert.InDelta(t, 0.45, u.Bar().Progress, 0.1)
	assert.Contains(t, u.Shown(controller.Tape, "Stop"), "0:11 of")
	u.Idle(time.Second)
	assert.Contains(t, u.Shown(controller.Tape), "0:11 of")

	u.Shown(controller.Tape, "Rewind")
	u.Machine().Poke(0x9000, 1)
	assert.Greater(t, framesIn(u, time.Second), 1000)
	assert.Contains(t, u.Shown(controller.Tape), "* ")
	assert.True(t, u.Machine().Deck().Ended)
	assert.InDelta(t, 50, framesIn(u, time.Second), 2)
	assert.Contains(t, u.Shown(controller.Tape, "Eject"), "No tape")
	u.Press(keyboard.F7)
	assert.False(t, u.PanelShown())
}

func TestHotKeysDoNotReachTheSpectrum(t *testing.T) {
	u := controllertest.Playing(t)
	u.Press(keyboard.F1)
	assert.True(t, u.Help())
	u.Press(keyboard.Escape, keyboard.F9, keyboard.F9, keyboard.F11, keyboard.PageUp)
	for _, label := range "1234567kx" {
		u.Control(label)
	}
	assert.False(t, u.Help())
	assert.True(t, u.FullScreen())
	assert.Empty(t, u.Quit(), "the machine was not touched")
}
