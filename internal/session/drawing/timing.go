package drawing

import (
	"errors"
	"time"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// Time has the engine in a machine draw a picture, and returns how long a Spectrum takes over it, with the clearing.
// It replaces the game, so the machine should be a clone.
func Time(m *spectrum.Machine, pictures []gac.Picture, number uint16) (time.Duration, error) {
	engine, err := live.NewEngine(m)
	if err != nil {
		return 0, err
	}
	err = engine.SetDatabase(&gac.Database{
		Start: 1, Rooms: []gac.Room{{Number: 1, Picture: number}}, Pictures: pictures,
		High: gac.Code{}.Push(0).Op(gac.OpNop), Messages: []gac.Message{{Number: gac.MessagePrompt}},
	})
	if err != nil {
		return 0, err
	}
	running, err := live.Find(m)
	if err != nil {
		return 0, err
	}
	var start, end uint64
	running.Observe(live.Events{
		Room: func(uint16) { start = m.Clock() },
		Step: func(trace.Step) {
			if end <= start {
				end = m.Clock()
			}
		},
	})
	record, err := engine.Restart(0)
	if err != nil {
		return 0, err
	}
	if record.End != trace.EndPrompt {
		return 0, errors.New("the engine cannot draw it")
	}
	return time.Duration(end-start) * time.Second / ula.ClockRate, nil
}
