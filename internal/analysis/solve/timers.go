package solve

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// Limits of the search for dead ends that come from waiting.
const (
	maxWaited      = 1000 // turns
	maxWaits       = 16   // different ones
	timerProofWork = 200_000
)

// wait is the positions that follow from doing nothing, for as long as the game goes on and something changes.
type wait struct {
	states  []gac.State // the first is where it begins
	idle    []interp.Command
	ending  int    // the condition that ends the game, or -1
	changes uint64 // stands for what comes of it
}

func (d *deadEnds) waitFrom(state gac.State) (w wait, wins bool) {
	p := d.newStepper(d.goal)
	w = wait{states: []gac.State{state}, ending: -1}
	for range maxWaited {
		before, c := state, d.menu(&state).idle
		result := p.play(&state, c)
		if result == dead && len(p.fired) > 0 {
			w.ending = p.fired[len(p.fired)-1]
		}
		if wins = result == won; result != alive || d.whole.same(&before, &state) {
			break
		}
		w.states, w.idle = append(w.states, state), append(w.idle, c)
	}
	w.changes = uint64(w.ending)
	for _, v := range slices.Concat(d.lasting, d.clocks) {
		if v.Read(&w.states[0]) != v.Read(&w.states[len(w.states)-1]) {
			w.changes = mix(w.changes, uint64(v))
		}
	}
	return w, wins
}

// listTimers waits in the positions that exploring has passed through, and finds the turn at which that loses the game.
// It notes the endings that those waits lead to.
func (x *explorer) listTimers(ctx context.Context, dooms map[gac.ConditionID]bool) {
	d, tried, told := x.deadEnds, map[uint64]bool{}, map[string]bool{}
	for _, at := range x.pool {
		if ctx.Err() != nil || len(tried) == maxWaits {
			return
		}
		commands := at.trail.since(nil)
		w, wins := d.waitFrom(at.state)
		if wins || len(w.idle) == 0 || tried[w.changes] || d.meetsGoal(commands) {
			continue
		}
		tried[w.changes] = true
		lost := func(turn int) bool { return d.proveLostSoon(ctx, &w.states[turn], x.largest) }
		if !lost(len(w.idle)) {
			continue
		}
		turns := sort.Search(len(w.idle), lost)
		if turns == 0 || ctx.Err() != nil {
			continue
		}
		before, after := &w.states[turns-1], &w.states[turns]
		detail := d.reason(before, after, x.stepper)
		if _, possible := d.estimator.Estimate(after); possible && w.ending >= 0 {
			id := x.conditions[w.ending].ID
			detail, dooms[id] = fmt.Sprintf("too little time is left before %s ends the game", id), true
		}
		if told[detail] {
			continue
		}
		told[detail] = true
		x.result.DeadEnds = append(x.result.DeadEnds, Incident{
			Title:  fmt.Sprintf("waiting %s in %s", plaintext.Count(turns, "turn"), x.name(gac.RefRoom, int(at.state.Room()))),
			Detail: detail, Lines: x.lines(append(commands, w.idle[:turns]...), x.Seed), end: trace.EndPrompt,
		})
	}
}

// proveLostSoon looks briefly for a proof that a position is lost.
func (d *deadEnds) proveLostSoon(ctx context.Context, state *gac.State, memory int) bool {
	if _, possible := d.estimator.Estimate(state); !possible {
		return true
	}
	return d.exhaustFrom(ctx, state, timerProofWork, memory)
}
