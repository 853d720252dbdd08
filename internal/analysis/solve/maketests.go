package solve

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// after returns the state that some commands lead to from a new game.
func (x *explorer) after(commands []interp.Command) gac.State {
	var state gac.State
	x.stepper.start(&state, x.Seed)
	for _, c := range commands {
		x.play(&state, c)
	}
	return state
}

// firedBy returns the conditions that some commands fire from a state, or nil if the game stops before the last.
func (x *explorer) firedBy(state gac.State, commands []interp.Command) []bool {
	fired := make([]bool, len(x.conditions))
	for i, c := range commands {
		if x.play(&state, c) != alive && i < len(commands)-1 {
			return nil
		}
		for _, serial := range x.fired {
			fired[serial] = true
		}
	}
	return fired
}

// pack makes few tests out of many witnesses. Each starts as the longest witness left, and takes in what it can.
func (x *explorer) pack(ctx context.Context) {
	x.after(nil)
	covered := make([]bool, len(x.conditions))
	opening := slices.Clone(x.fired)
	var serials []int
	for serial, w := range x.witnesses {
		if w != nil {
			serials = append(serials, serial)
		}
	}
	slices.SortStableFunc(serials, func(a, b int) int { return x.witnesses[b].trail.len() - x.witnesses[a].trail.len() })
	lines := 0
	for _, serial := range serials {
		if covered[serial] || x.plan.maxLines != 0 && lines >= x.plan.maxLines || cancelled(ctx) != nil {
			continue
		}
		w := x.witnesses[serial]
		commands := w.trail.since(nil)
		if (w.end == trace.EndPrompt || w.end == trace.EndOver) && !x.tired() {
			commands = x.extend(ctx, x.enrich(ctx, x.abridge(ctx, serial, w), covered), covered)
		}
		fired := x.firedBy(x.start, commands)
		expansion := Incident{Title: "Reach " + x.conditions[serial].ID.String(), Lines: x.lines(commands, x.Seed)}
		x.after(commands)
		expansion.end = x.end
		for i := range covered {
			if (fired[i] || slices.Contains(opening, i)) && !covered[i] {
				covered[i] = true
				expansion.fires = append(expansion.fires, i)
			}
		}
		lines += len(expansion.Lines)
		x.result.Tests = append(x.result.Tests, expansion)
	}
	x.result.fired = covered
}

// abridge shortens a witness, unless that would make it end worse.
func (x *explorer) abridge(ctx context.Context, serial int, w *witness) []interp.Command {
	commands := w.trail.since(nil)
	if ctx.Err() != nil {
		return commands
	}
	p := x.newProblem(&Goal{fire: []int{serial}}, &x.start, x.reach)
	n := p.newStepper(p.goal).replay(x.start, commands)
	shorter := p.quickly(ctx, commands[:max(n, 0)])
	if x.after(shorter); x.end == w.end {
		return shorter
	}
	return commands
}

func (x *explorer) firesNew(covered, fired []bool) bool {
	return slices.ContainsFunc(x.fired, func(serial int) bool { return !covered[serial] && !fired[serial] })
}

// maxSlipped is how many commands are tried in one place. Where luck matters, any would spoil the rest.
const maxSlipped = 24

// enrich slips in commands that fire other conditions, wherever they do not spoil the rest.
func (x *explorer) enrich(ctx context.Context, commands []interp.Command, covered []bool) []interp.Command {
	fired, state := x.firedBy(x.start, commands), x.start
	end := x.end
	for i := 0; i < len(commands) && len(commands) <= maxPolished && ctx.Err() == nil; i++ {
		tries := 0
		for _, c := range x.everyCommand(state.Room()) {
			if next := state; ctx.Err() != nil || x.play(&next, c) != alive || !x.firesNew(covered, fired) {
				continue
			}
			if tries++; tries > maxSlipped {
				break
			}
			longer := slices.Insert(slices.Clone(commands), i, c)
			if now := x.firedBy(x.start, longer); now != nil && x.end == end && includes(now, fired) {
				commands, fired = longer, now
				break
			}
		}
		x.play(&state, commands[i])
	}
	return commands
}

func includes(set, subset []bool) bool {
	for i, member := range subset {
		if member && !set[i] {
			return false
		}
	}
	return true
}

// extend carries on to the nearest command that fires something new, while there is one, and then to a new ending.
func (x *explorer) extend(ctx context.Context, commands []interp.Command, covered []bool) []interp.Command {
	for {
		fired := x.firedBy(x.start, commands)
		from := waypoint{state: x.after(commands)}
		if x.end != trace.EndPrompt || x.tired() {
			return commands
		}
		var onward, ending *trail
		x.roam(ctx, &from, func(at *waypoint, c interp.Command, _ *gac.State) bool {
			switch {
			case !x.firesNew(covered, fired):
			case x.end == trace.EndPrompt:
				onward = at.trail.then(c)
			case x.end == trace.EndOver && ending == nil:
				ending = at.trail.then(c)
			}
			return onward == nil
		})
		commands = append(commands, cmp.Or(onward, ending).since(nil)...)
		if onward == nil {
			return commands
		}
	}
}

func (x *explorer) listFaults(ctx context.Context) {
	for _, f := range slices.SortedFunc(maps.Keys(x.faults), func(a, b fault) int {
		return cmp.Or(a.condition-b.condition, int(a.room)-int(b.room), cmp.Compare(a.reason, b.reason))
	}) {
		w := x.faults[f]
		commands := w.trail.since(nil)
		what := cmp.Or(string(f.reason), "The game hangs")
		where := x.name(gac.RefRoom, int(f.room))
		if f.condition >= 0 {
			id := x.conditions[f.condition].ID
			where = fmt.Sprintf("%s (%s)", id, x.places().WhereCondition(id))
		}
		if f.condition >= 0 && w.end == trace.EndError && len(commands) > 0 && ctx.Err() == nil {
			shorter := x.newProblem(&Goal{fault: []int{f.condition}}, &x.start, x.reach).quickly(ctx, commands)
			if x.after(shorter); x.runner.Reason() == f.reason {
				commands = shorter
			}
		}
		incident := Incident{Title: what + " in " + where, Lines: x.lines(commands, x.Seed), end: w.end}
		x.result.Errors = append(x.result.Errors, incident)
	}
	x.listDeadEnds(ctx)
}
