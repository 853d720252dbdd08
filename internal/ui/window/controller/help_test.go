package controller_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/ula"
)

func clickKeys(u *controllertest.User, keys ...ula.Keys) {
	for _, key := range keys {
		u.PressKey(key)
		u.ReleaseKey()
	}
}

func TestClickedShiftsGoWithTheNextKey(t *testing.T) {
	u := atBASIC(t)
	u.Press(keyboard.F1)
	key := ula.KeysFor
	clickKeys(u, key('p'), key('2'), ula.SymbolShift)
	require.Equal(t, ula.SymbolShift, u.HelpPage().Shifts)
	clickKeys(u, key('b'), key('9'), ula.CapsShift, key('0'), ula.CapsShift, ula.SymbolShift, key('m'), ula.Enter)
	u.Sees("6.2831853")
	assert.True(t, u.Help())
}

func TestThePictureEditorsKeysDoWhatTheHelpSays(t *testing.T) {
	u := inEditor(t)
	// A picture reaches the tables when it is finished.
	steps := func() string {
		u.Press(keyboard.Escape)
		u.Type("1\n")
		u.Idle(10 * time.Second)
		return u.Shown(controller.Rules, "Pictures")
	}
	symbol := func(digit rune) { clickKeys(u, ula.SymbolShift, ula.KeysFor(digit)) }
	u.Type("g2\nd")
	u.Press(keyboard.Escape)
	u.Type("1\nl87l8r77r8e87edi1\np2\nb1\nv0\nt3\nm2\nfsa")
	const shapes = "picture 1 | LINE 128,112 129,113  RECT 130,113 130,115  ELLIPSE 131,115 132,116  PLOT 132,116"
	require.Contains(t, steps(),
		shapes+"  INK 1  PAPER 2  BRIGHT 1  FLASH 0  BORDER 3  CALL 2  FILL 128,112  SHADE 128,112  BGFILL 128,112\n")

	u.Press(keyboard.Backspace)
	symbol('6')
	symbol('8')
	u.Press(keyboard.Backspace)
	assert.Contains(t, steps(), "BRIGHT 1  BORDER 3  CALL 2  FILL 128,112  SHADE 128,112\n", "the last step and the eighth go")

	u.Type("z")
	symbol('7')
	symbol('5')
	clickKeys(u, ula.CapsShift, ula.KeysFor('9'))
	assert.Contains(t, steps(), shapes+"\n", "all after the fourth go")
}
