package tabpage_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

func TestLineEditsAndRecalls(t *testing.T) {
	var line tabpage.Line
	press := func(keys ...keyboard.Key) string {
		for _, key := range keys {
			line.Edit(keyboard.Event{Key: key})
		}
		return string(line.Text)
	}
	line.Insert("añ\x1bo\t1\r\n")
	assert.Equal(t, "año 1\n", press(keyboard.Delete, keyboard.Right, keyboard.LeftShift))
	assert.Equal(t, "ao 1", press(keyboard.Backspace, keyboard.Home, keyboard.Backspace, keyboard.Right, keyboard.Delete))
	line.Accept()
	line.Set("second")
	line.Accept()
	assert.Equal(t, "ao 1", press(keyboard.Up, keyboard.Up, keyboard.Up))
	assert.Equal(t, "second", press(keyboard.Down))
	assert.Empty(t, press(keyboard.Down, keyboard.Down))
}
