package steps

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// escapes has \s for a space at either end, where editors and shells would lose one.
var escapes = strings.NewReplacer(`\n`, "\n", `\b`, "\b", `\s`, " ", `\\`, `\`, "\t", " ", "\u00a0", " ", "\r\n", "\n", "\r", "\n")

func parseType(argument string) (action, error) {
	if argument == "" {
		return nil, errNoText
	}
	text := escapes.Replace(argument)
	return func(r *Runner) error {
		keys, err := r.characters().Keys(text)
		if err != nil {
			return err
		}
		if err := r.Keyboard().Type(keys); err != nil {
			return err
		}
		return r.finishTyping()
	}, spectrum.CheckTyping(strings.Map(dropMappable, text))
}

// dropMappable drops a character that a game's map may give a key, which is not known until the game has loaded.
func dropMappable(r rune) rune {
	if r > unicode.MaxASCII {
		return -1
	}
	return r
}

// finishTyping gives each key the whole limit to be taken in.
func (r *Runner) finishTyping() error {
	typist := r.Keyboard()
	for typist.Pending() > 0 {
		pending := typist.Pending()
		if err := r.waitFor("the program did not ask for a key", func() bool { return typist.Pending() != pending }); err != nil {
			if !errors.Is(err, ErrPaused) {
				typist.Cancel()
			}
			return r.suggestKey(err)
		}
	}
	_, err := r.runUntil(MaxFrames, typist.Settled)
	return err
}

// suggestKey explains a wait for the chance to type that ran out in a HOLD, which looks at the keys but asks for none.
func (r *Runner) suggestKey(err error) error {
	if !errors.As(err, &Unmet{}) {
		return err
	}
	const framesToSeeHold = 2
	ahead := r.machine.Clone()
	if engine, missing := live.Find(ahead); missing == nil {
		observer := engine.Observe(live.Events{})
		ahead.RunFrames(framesToSeeHold)
		if observer.Holding() {
			return fmt.Errorf("%w: the game is in a HOLD, which `key SPACE` ends", err)
		}
	}
	return err
}

func parseHold(chord string) (action, error) {
	keys, err := ula.ParseKeys(chord)
	return func(r *Runner) error {
		r.held |= keys
		r.machine.SetKeys(r.held)
		return nil
	}, err
}

// parseRelease reads the keys to let go of. With none, it means all.
func parseRelease(chord string) (action, error) {
	keys := ^ula.Keys(0)
	var err error
	if chord != "" {
		keys, err = ula.ParseKeys(chord)
	}
	return func(r *Runner) error {
		r.held &^= keys
		r.machine.SetKeys(r.held)
		return nil
	}, err
}

func parseKey(chord string) (action, error) {
	keys, err := ula.ParseKeys(chord)
	return func(r *Runner) error {
		r.Keyboard().Press(keys)
		_, err := r.runUntil(MaxFrames, r.Keyboard().Settled)
		return err
	}, err
}

var switches = map[string]spectrum.Joystick{
	"left": spectrum.JoystickLeft, "right": spectrum.JoystickRight, "up": spectrum.JoystickUp,
	"down": spectrum.JoystickDown, "fire": spectrum.JoystickFire, "none": 0,
}

func parseJoystick(argument string) (action, error) {
	var state spectrum.Joystick
	for name := range strings.SplitSeq(argument, "+") {
		closed, known := switches[strings.ToLower(strings.TrimSpace(name))]
		if !known {
			return nil, fmt.Errorf("%.40q is not left, right, up, down, fire or none", name)
		}
		state |= closed
	}
	return func(r *Runner) error {
		if options := r.machine.Options(); !options.Kempston && options.KeyJoystick == spectrum.NoKeyJoystick {
			return errors.New("there is no joystick: add --kempston or --joystick")
		}
		r.machine.SetJoystick(state)
		return nil
	}, nil
}
