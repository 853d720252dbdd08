package live_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/spectrum"
)

func TestObserverRecordsWhatAnEngineWould(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		p, model := sitDown(t, lab), lab.NewGo()
		p.waitFor("a HOLD", p.Holding)
		require.True(t, strings.HasSuffix(p.Pending().Text, "Welcome."))
		require.Empty(t, p.Waiting())
		first := p.start()
		want, err := model.Restart(first.State.Seed())
		require.NoError(t, err)
		requireSameRecord(t, want, first)

		for _, keys := range []string{"get lanp\b\bmp\n", "pause\n", "\n", "n, dice\n", "quit\n", "n", "win\n"} {
			got := p.play(keys)
			requireSameRecord(t, playAll(t, model, strings.NewReplacer("np\b\b", "", "\n", "").Replace(keys)), got)
			p.waitFor("the wait for a key", p.typist.Asking)
			require.Equal(t, got.End, p.Waiting())
		}
		p.press("y")
		require.True(t, strings.HasPrefix(p.start().Text, "Again?"))
		require.Equal(t, trace.MessageNotFound, p.play("mumble\n").Reason)
		require.False(t, p.Playing())
	})
}

func TestObserverChangesNothing(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		var ends [2]spectrum.Checkpoint
		for i := range ends {
			p := sitDown(t, lab)
			if i == 0 {
				p.Close()
			}
			p.machine.RunFrames(5500)
			p.press("get lamp. dice\n")
			p.waitToSee("Done.")
			p.machine.Save(&ends[i])
			require.Equal(t, i == 0, p.records == nil)
		}
		require.True(t, reflect.DeepEqual(ends[0], ends[1]))
	})
}

func TestObserverAfterARewind(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		p := sitDown(t, lab)
		p.start()
		p.press("di")
		var halfTyped spectrum.Checkpoint
		p.machine.Save(&halfTyped)
		want := p.play("ce\n")
		p.press("pause\n")
		p.machine.Rewind(&halfTyped)
		p.Resync()
		requireSameRecord(t, want, p.play("ce\n"))
	})
}

func TestEventsCanStopTheMachine(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		p := sitDown(t, lab)
		var told []string
		note := func(event string) { told = append(told, event); p.machine.Stop() }
		p.Observe(live.Events{
			NewGame: func() { note("game") }, Room: func(uint16) { note("room") }, Picture: func(uint16) { note("picture") },
			Message: func(uint8) { note("message") }, Fired: func(gac.ConditionID) { note("fired") },
		})
		for stops := 1; stops <= 6; stops++ {
			require.False(t, p.machine.RunFrames(1000))
			require.Len(t, told, stops)
		}
		require.Equal(t, []string{"game", "room", "picture", "message", "fired", "message"}, told)
	})
}

func TestFinishPicture(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		// The picture is a box that is filled a row at a time.
		const nearTop, nearBottom = 0x4200 + 2*32 + 16, 0x4800 + 5*32 + 16
		halfDrawnFrames := func(instant bool) (frames int) {
			p := sitDown(t, lab)
			for !p.Holding() {
				p.machine.RunFrame()
				require.True(t, !instant || p.FinishPicture())
				if mem := p.machine.Memory(); mem[nearTop] != mem[nearBottom] {
					frames++
				}
			}
			return frames
		}
		require.Positive(t, halfDrawnFrames(false))
		require.Zero(t, halfDrawnFrames(true))
	})
}

func TestResumeFromAnyMoment(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		want := newPair(t, lab).restart(5)
		p := sitDown(t, lab)
		check := func(end trace.End) *live.Engine {
			engine, err := live.NewEngine(p.machine.Clone())
			require.NoError(t, err)
			r, err := engine.Resume(1)
			require.NoError(t, err)
			require.Equal(t, end, r.End)
			require.True(t, r.State.Marker(11))
			resumed := engine.Checkpoint()
			r, err = engine.Restart(5)
			require.NoError(t, err)
			require.Equal(t, squeezed(want.Text), squeezed(r.Text))
			require.Equal(t, traced(want.State), traced(r.State))
			resumed()
			return engine
		}
		// These stops fall in the middle of drawing, printing and the ROM's interrupt.
		for !p.Holding() {
			check(trace.EndPrompt)
			for range 20_011 {
				p.machine.Step()
			}
		}
		check(trace.EndPrompt)
		p.start()
		p.press("mum")
		require.Contains(t, playAll(t, check(trace.EndPrompt), "n").Text, "yard")
		p.play("\b\b\bquit\n")
		require.Contains(t, playAll(t, check(trace.EndKey), "n").Text, "Done.")
		p.play("n")
		p.play("save\n")
		p.press("ab")
		require.Contains(t, playAll(t, check(trace.EndName), "cd", "n", "load", "cd").Text, "workshop")
	})
}

func TestResumeFromAnErrorReportBeginsANewGame(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		p := sitDown(t, lab)
		p.start()
		require.Equal(t, trace.EndError, p.play("mumble\n").End)
		p.machine.RunFrames(100)
		engine, err := live.NewEngine(p.machine.Clone())
		require.NoError(t, err)
		first, err := engine.Resume(1)
		require.NoError(t, err)
		require.Equal(t, trace.EndPrompt, first.End)
		require.Contains(t, first.Text, "Welcome.")
	})
}
