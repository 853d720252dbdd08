package controller_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

// counting is INC A; LD (9000),A; CALL 800A; JR back; and at 800A, RET.
var counting = []byte{0x3c, 0x32, 0x00, 0x90, 0xcd, 0x0a, 0x80, 0x18, 0xf7, 0x00, 0xc9}

// obey types a command in the Debug tab's line, waits for it to end, and returns its answer.
func obey(u *controllertest.User, command string) string {
	u.Type(command + "\n")
	u.Until("the end of "+command, u.Stopped)
	page := u.Page().String()
	return page[strings.LastIndex(page, "› "):]
}

func TestBreakingInStopsTheMachineAndShowsIt(t *testing.T) {
	u := running(t, counting...)
	u.Idle(time.Second)
	u.Control('b')
	require.Equal(t, controller.Debug, u.Tab())
	assert.Zero(t, framesIn(u, time.Second))
	assert.Contains(t, u.Bar().Status, "Stopped at 80")

	obey(u, "to 0x8000")
	obey(u, "set a 0x41")
	obey(u, "step 2")
	obey(u, "memory 0x9000 1")
	page := u.Page().String()
	assert.Regexp(t, "AF 42.*(?s:.*)PC 8004", page)
	assert.Regexp(t, `\* +8004 +CD0A80 +CALL`, page)
	assert.Regexp(t, "Memory at 0x9000.*\n.*9000 +42 00", page)
	assert.Contains(t, obey(u, "search 0xCD 0x0A 0x80"), "8004")
	assert.Contains(t, obey(u, "nonsense"), "help")
	assert.Contains(t, obey(u, "help"), "\nnmi | make a non-maskable interrupt\n")
	obey(u, "symbols "+write(t, "code.sym", "leaf EQU 0800AH\n"))
	assert.Regexp(t, "800A.*RET.*leaf", u.Page().String())

	for _, step := range []struct {
		button string
		pc     uint16
	}{{"Step", 0x800a}, {"Back", 0x8004}, {"Next", 0x8007}, {"Back", 0x800a}, {"Out", 0x8007}, {"NMI", 0x0066}} {
		u.Push(step.button)
		u.Until(step.button, u.Stopped)
		require.Equal(t, step.pc, u.Machine().PC(), step.button)
	}
	u.Push("Leave")
	assert.Positive(t, framesIn(u, time.Second))
}

func TestAClickSetsABreakpointThatStopsTheRunningMachine(t *testing.T) {
	u := running(t, counting...)
	u.Control('b')
	u.ClickOn("CALL")
	u.Control('b')
	u.Until("the breakpoint", u.Stopped)
	assert.EqualValues(t, 0x8004, u.Machine().PC())

	u.ClickOn("break at")
	u.Press(keyboard.F5)
	assert.InDelta(t, 50, framesIn(u, time.Second), 6, "a point that is off stops nothing, and the pace is the usual one")
	u.ClickOn("break at")
	u.Until("the breakpoint again", u.Stopped)

	before := u.Machine()
	u.Tap(keyboard.Event{Key: keyboard.F12, Modifiers: keyboard.Shift})
	u.Wait()
	u.Until("the breakpoint in the reopened file", u.Stopped)
	assert.NotSame(t, before, u.Machine())
	u.Open(controllertest.Tower(t))
	u.Wait()
	u.Sees("What now?")
	assert.NotContains(t, u.Shown(controller.Debug), "break at")
}

func TestAGameIsPlayedUnderTheDebuggerAndItsStoryGoesBack(t *testing.T) {
	u := controllertest.Playing(t)
	u.Control('b')
	obey(u, "break room hall")
	u.Control('b')
	u.Select(controller.Story)
	u.Type("get rope\nn\n")
	u.Until("the room", u.Stopped)
	require.Equal(t, controller.Debug, u.Tab())
	u.Focus(true)
	obey(u, "delete")
	obey(u, "wait 100")
	assert.Contains(t, obey(u, "state"), "hall")
	obey(u, "enter ring")
	require.Equal(t, []string{"get rope", "n", "ring"}, commands(u))

	u.Select(controller.Debug)
	u.Focus(true)
	obey(u, "back turn")
	assert.Zero(t, state(u).Counter(1))
	snapshot := filepath.Join(t.TempDir(), "now.z80")
	obey(u, "save "+snapshot)
	assert.FileExists(t, snapshot)
	assert.Equal(t, []string{"get rope", "n"}, commands(u))
	u.Control('b')
	u.Says("u", "belfry")
}

func TestRewindingAndClosingWhileACommandRuns(t *testing.T) {
	u := running(t, counting...)
	u.Idle(2 * time.Second)
	u.Control('b')
	u.Type("wait 1000\n")
	u.Idle(time.Second)
	frames := u.Machine().Frames()
	u.Press(keyboard.F4, keyboard.F4)
	assert.Less(t, u.Machine().Frames(), frames)
	assert.True(t, u.Stopped())
	u.Type("continue\n")
	u.Idle(time.Second)
	assert.FileExists(t, u.Quit())
}
