package keyboard_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

func TestPollerPutsShiftsFirstAndEnterLast(t *testing.T) {
	var p keyboard.Poller
	keys := []keyboard.Key{keyboard.Enter, 'L', 'O', keyboard.LeftShift}
	assert.Equal(t, []keyboard.Event{
		{Key: keyboard.LeftShift, Action: keyboard.Press},
		{Key: 'O', Action: keyboard.Press, Character: 'O'},
		{Key: 'L', Action: keyboard.Press, Character: 'l'},
		{Key: keyboard.Unknown, Action: keyboard.Press, Character: 'l'},
		{Key: keyboard.Enter, Action: keyboard.Press},
	}, p.Events(keyboard.Tick{Down: keys, Pressed: keys, Characters: []rune("Oll")}))

	assert.Equal(t, []keyboard.Event{
		{Key: keyboard.LeftShift, Action: keyboard.Release},
		{Key: 'L', Action: keyboard.Release},
		{Key: keyboard.Enter, Action: keyboard.Release},
	}, p.Events(keyboard.Tick{Down: []keyboard.Key{'O'}}))
}

func TestPollerTellsARepeatFromASecondPress(t *testing.T) {
	var p keyboard.Poller
	keys := []keyboard.Key{'Q'}
	pressed := keyboard.Tick{Down: keys, Pressed: keys, Characters: []rune("a")}
	press := keyboard.Event{Key: 'Q', Action: keyboard.Press, Character: 'a'}
	assert.Equal(t, []keyboard.Event{press}, p.Events(pressed))
	assert.Equal(t, []keyboard.Event{{Key: 'Q', Action: keyboard.Release}, press}, p.Events(pressed))
	assert.Equal(t, []keyboard.Event{{Key: 'Q', Action: keyboard.Repeat, Character: 'a'}},
		p.Events(keyboard.Tick{Down: keys, Characters: []rune("a")}))
}

func TestPollerRepeatsAHeldBackspace(t *testing.T) {
	var p keyboard.Poller
	var start time.Time
	keys := []keyboard.Key{keyboard.Backspace}
	assert.Len(t, p.Events(keyboard.Tick{Time: start, Down: keys, Pressed: keys}), 1)
	assert.Empty(t, p.Events(keyboard.Tick{Time: start.Add(100 * time.Millisecond), Down: keys}))
	assert.Equal(t, []keyboard.Event{{Key: keyboard.Backspace, Action: keyboard.Repeat}},
		p.Events(keyboard.Tick{Time: start.Add(time.Second), Down: keys}))
}
