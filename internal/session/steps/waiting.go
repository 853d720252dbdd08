package steps

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

var errNoText = errors.New("it needs some text")

func parseWait(argument string) (action, error) {
	frames, err := plaintext.AssemblerNumber(argument, 0, MaxFrames)
	return func(r *Runner) error { return r.wait(frames) }, err
}

func parseUntil(text string) (action, error) {
	if text == "" {
		return nil, errNoText
	}
	return func(r *Runner) error { return r.until(text) }, nil
}

func (r *Runner) until(text string) error {
	var seen ula.Screen
	first, scrolling := true, false
	err := r.waitFor(fmt.Sprintf("the screen did not show %.80q", text), func() bool {
		if screen := r.machine.Screen(); first || *screen != seen {
			first = false
			seen = *screen
			if r.machine.Shows(r.characters().AsRead(text)) {
				return true
			}
			scrolling = strings.EqualFold(r.machine.Text()[spectrum.Rows-1], "scroll?")
		}
		if scrolling && r.Keyboard().Asking() && r.Keyboard().Pending() == 0 {
			r.Keyboard().Press(ula.Enter)
		}
		return false
	})
	if err != nil {
		return err
	}
	return r.wait(framesToRest(r.machine.Clone(), r.characters().AsRead(text)))
}

// framesToRest looks a little way ahead for a screen that stands still and still shows the text,
// so that a step does not end in the middle of a scroll. It returns 0 if there is none.
func framesToRest(ahead *spectrum.Machine, text string) int {
	const maxScrollFrames = 10
	for frames := range maxScrollFrames {
		before := *ahead.Screen()
		ahead.RunFrame()
		if before == *ahead.Screen() && ahead.Shows(text) {
			return frames
		}
	}
	return 0
}

func parseExpect(text string) (action, error) {
	if text == "" {
		return nil, errNoText
	}
	return func(r *Runner) error {
		if !r.machine.Shows(r.characters().AsRead(text)) {
			return Unmet{Err: fmt.Errorf("the screen does not show %.80q", text)}
		}
		return nil
	}, nil
}

func (p Parser) parseReach(argument string) (action, error) {
	address, err := p.Symbols.Value(argument, 0, 0xffff)
	return func(r *Runner) error {
		reached := false
		defer r.machine.Hook(uint16(address), func() {
			reached = true
			r.machine.Stop()
		})()
		return r.waitFor(fmt.Sprintf("the program did not reach 0x%04X", address), func() bool { return reached })
	}, err
}
