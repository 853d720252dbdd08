package controller_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

func TestASlowClipboardStopsNothingAndKeepsTheOrderOfKeys(t *testing.T) {
	options := controllertest.Options(t, controllertest.Tower(t))
	answer := make(chan string)
	options.Clipboard = func(ctx context.Context) (string, error) {
		select {
		case text := <-answer:
			return text, nil
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	u := controllertest.Start(t, options)
	paste := keyboard.Event{Key: keyboard.Insert, Modifiers: keyboard.Shift}
	u.Tap(paste)
	u.Type(" rope\n")
	assert.InDelta(t, 100, framesIn(u, 2*time.Second), 2)
	answer <- "get"
	u.Wait()
	u.Sees("get rope Done")

	u.Tap(paste)
	answer <- ""
	u.Hears("the clipboard holds no text")

	u.Tap(paste)
	assert.FileExists(t, u.Quit(), "closing does not wait for the clipboard")
}
