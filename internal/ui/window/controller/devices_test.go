package controller_test

import (
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/ula"
)

func printed(t *testing.T, u *controllertest.User, name string) string {
	text, err := os.ReadFile(filepath.Join(u.Options.Saves, name))
	require.NoError(t, err)
	return string(text)
}

func TestPrintingShowsThePaperAndSavesIt(t *testing.T) {
	u := atBASIC(t)
	lprint := func(text string) {
		u.Clipboard = `LPRINT "` + text + "\"\n"
		u.Control('v')
		u.Until("the printing", func() bool { return u.Machine().Printout().Text() != "" && u.Machine().Shows("0 OK") })
		u.Idle(3 * time.Second)
	}
	require.NotContains(t, u.Tabs(), controller.Paper)
	lprint("one")
	assert.Equal(t, controller.Paper, u.Tab())
	assert.Contains(t, u.Told(), "basic-printout-1.png and .txt")
	lprint("two")
	assert.Equal(t, "one\ntwo\n", printed(t, u, "basic-printout-1.txt"))
	picture, err := png.Decode(strings.NewReader(printed(t, u, "basic-printout-1.png")))
	require.NoError(t, err)
	assert.Equal(t, 16, picture.Bounds().Dy())
	assert.Equal(t, picture.Bounds(), u.Page().Rows[0].Picture.Rect)

	u.Push("Tear off")
	lprint("three")
	assert.Equal(t, "one\ntwo\n", printed(t, u, "basic-printout-1.txt"))
	assert.Equal(t, "three\n", printed(t, u, "basic-printout-2.txt"))
}

func TestTheEditorsListingIsSaved(t *testing.T) {
	u := inEditor(t)
	typeMessage(u, "7", "Seventh heaven")
	u.Type("pm")
	u.Hears("Printed to")
	assert.Contains(t, printed(t, u, "gac-side-a-printout-1.txt"), "Seventh heaven")
	u.Press(keyboard.Escape)
	u.Sees("MAIN MENU")
}

func TestAProgramThatStartsThePrinterItselfKeepsItsPace(t *testing.T) {
	// XOR 80; OUT (FB),A; DJNZ $; JR back
	u := running(t, 0xee, 0x80, 0xd3, 0xfb, 0x10, 0xfe, 0x18, 0xf8)
	assert.InDelta(t, 100, framesIn(u, 2*time.Second), 6)
	u.Quit()
	assert.FileExists(t, filepath.Join(u.Options.Saves, "code-printout-1.png"), "closing saves what has been printed so far")
}

func TestArrowsWorkWhicheverJoystickIsPluggedIn(t *testing.T) {
	// LD A,EF; IN A,(FE); LD (9000),A; LD A,F7; IN A,(FE); LD (9001),A; JR back
	u := running(t, 0x3e, 0xef, 0xdb, 0xfe, 0x32, 0x00, 0x90, 0x3e, 0xf7, 0xdb, 0xfe, 0x32, 0x01, 0x90, 0x18, 0xf0)
	for _, joystick := range []struct {
		name string
		left rune
	}{{"Sinclair 1", '6'}, {"Sinclair 2", '1'}, {"Cursor", '5'}} {
		u.Select(controller.Files)
		u.ClickOn("Joystick")
		require.Regexp(t, "Joystick.*"+joystick.name, u.Page().String())
		u.Idle(time.Second / 5)
		u.Key(keyboard.Event{Key: keyboard.Left, Action: keyboard.Press})
		u.Idle(time.Second / 5)
		const keyBits = 0x1f
		want := ula.KeysFor(joystick.left)
		assert.Equal(t, want.Read(0xef)&keyBits, u.Machine().Memory()[0x9000]&keyBits, joystick.name)
		assert.Equal(t, want.Read(0xf7)&keyBits, u.Machine().Memory()[0x9001]&keyBits, joystick.name)
		u.Key(keyboard.Event{Key: keyboard.Left, Action: keyboard.Release})
	}
}

func TestTheAYIsHeardOnceItIsPluggedInAndAfterAResume(t *testing.T) {
	var code []byte
	for _, write := range [][2]byte{{0, 200}, {7, 0x3e}, {8, 15}} {
		// LD BC,FFFD; LD A,register; OUT (C),A; LD B,BF; LD A,value; OUT (C),A
		code = append(code, 0x01, 0xfd, 0xff, 0x3e, write[0], 0xed, 0x79, 0x06, 0xbf, 0x3e, write[1], 0xed, 0x79)
	}
	u := running(t, append(code, 0xc3, 0x00, 0x80)...)
	loudness := func() int {
		u.Idle(time.Second / 2)
		sound := u.Frame()
		return int(slices.Max(sound)) - int(slices.Min(sound))
	}
	require.Less(t, loudness(), 100)
	u.Select(controller.Files)
	u.ClickOn("AY sound chip")
	assert.Greater(t, loudness(), 1000)
	u.Quit()
	u = resumed(t, u.Options)
	assert.Greater(t, loudness(), 1000)
}
