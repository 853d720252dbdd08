package solve

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// deadEnds finds commands after which the game goes on but the goal can be proved out of reach.
type deadEnds struct {
	*problem
	seed      uint16
	estimator *relax.Estimator
	lost      map[uint64]bool // by position, without its clocks
	blamed    map[mistake]bool
	suspects  map[mistake]waypoint
	order     []mistake
}

// mistake is what a dead end is put down to: a move from one room to another, or else the variables that changed.
type mistake struct {
	from, to uint16
	changed  uint64
}

func newDeadEnds(p *problem, seed uint16) *deadEnds {
	return &deadEnds{
		problem: p, seed: seed, estimator: p.scope.NewEstimator(nil),
		lost: map[uint64]bool{}, blamed: map[mistake]bool{}, suspects: map[mistake]waypoint{},
	}
}

// Memory for each entry of lost, and for each suspect.
const (
	lostBytes    = 30
	suspectBytes = 1100
)

// isLost may be wrong where clocks differ, so a report rests on a proof of its own.
func (d *deadEnds) isLost(s *gac.State) bool {
	key := mix(d.settled.hash(s), uint64(s.Room()))
	lost, known := d.lost[key]
	if !known {
		if len(d.lost)*lostBytes > d.jobMemory()/4 {
			clear(d.lost)
		}
		_, possible := d.estimator.Estimate(s)
		lost, d.lost[key] = !possible, !possible
	}
	return lost
}

// consider looks at a command that changed something. It does nothing if d is nil.
func (d *deadEnds) consider(at *waypoint, c interp.Command, after *gac.State) {
	if d == nil {
		return
	}
	b := mistake{from: at.state.Room(), to: after.Room()}
	if after.Room() == at.state.Room() {
		b = mistake{}
		for _, v := range d.lasting {
			value := v.Read(after)
			if value == v.Read(&at.state) {
				continue
			}
			if ref, _ := v.Ref(); ref == gac.RefCounter || ref == gac.RefObject && value == after.Room() {
				value = 1 // whatever the count, or the room
			}
			b.changed = mix(b.changed, uint64(v)<<16|uint64(value))
		}
	}
	_, suspected := d.suspects[b]
	// Putting an object down or picking it up is much the same in every room.
	repeat := suspected && after.Room() == at.state.Room() && after.Weight() != at.state.Weight()
	full := !suspected && len(d.suspects)*suspectBytes > d.jobMemory()/2
	if d.blamed[b] || repeat || full || d.isLost(&at.state) {
		return
	}
	d.blamed[b] = d.isLost(after)
	if d.blamed[b] || !suspected {
		d.suspects[b] = waypoint{state: *after, trail: at.trail.then(c)}
	}
	if !suspected {
		d.order = append(d.order, b)
	}
}

// Work for a dead end that the model cannot see: a search must first run out of things to try.
const (
	suspectWork = 20_000
	proofWork   = 2_000_000
)

// proveLost reports whether there is a proof that a position is lost.
func (d *deadEnds) proveLost(ctx context.Context, state *gac.State, memory int) bool {
	if _, possible := d.estimator.Estimate(state); !possible {
		return true
	}
	p := *d.problem
	p.start = *state
	if ctx.Err() != nil || !p.newSearch(styles[0], 0).run(ctx, suspectWork, memory) {
		return false
	}
	return d.exhaustFrom(ctx, state, proofWork, memory)
}

// exhaustFrom reports whether all that can follow a position was searched in vain. Nobody plays on until the turn count
// wraps round, so it takes a deadline that has passed to stay passed.
func (d *deadEnds) exhaustFrom(ctx context.Context, state *gac.State, work, memory int) bool {
	e := d.newExhaustion(false, work, memory)
	e.lastTurn = d.lastTurnTested()
	e.add(state, origin{})
	return e.drain(ctx)
}

// reason says what a command has cost the player.
func (d *deadEnds) reason(before, after *gac.State, p *stepper) string {
	if ending, doomed := d.doom(after, p); doomed {
		return fmt.Sprintf("whatever is typed next, %s ends the game", ending)
	}
	if _, possible := d.estimator.Estimate(after); possible {
		return "every position that can follow was searched"
	}
	d.estimator.Estimate(before)
	was := d.model.From(false, before)
	now := examiner{d.Solver, d.model.From(false, after)}
	var losses, undone []string
	for _, v := range append(slices.Clone(d.lasting), relax.Room) {
		values, _ := was.Values(v)
		values = slices.DeleteFunc(values, func(value uint16) bool { return !d.estimator.Uses(v, value) || now.ever(v, is(value)) })
		switch ref, n := v.Ref(); {
		case len(values) == 0:
		case ref == gac.RefCounter && slices.Contains(values, v.Read(before)):
			return fmt.Sprintf("%s has passed %d, and cannot go back", d.name(ref, int(n)), v.Read(before))
		case v != relax.Room && slices.Contains(values, v.Read(before)):
			undone = append(undone, d.describeFact(v, v.Read(before)))
		case ref == gac.RefObject:
			losses = append(losses, d.name(ref, int(n)))
		default:
			losses = append(losses, d.describeFact(v, values[0]))
		}
	}
	if len(undone) > 0 { // the rest follow from what the command itself has undone
		losses = undone
	}
	if len(losses) > maxBranches {
		losses = append(losses[:maxBranches], fmt.Sprintf("and %d more", len(losses)-maxBranches))
	}
	return "the win needs what is now out of reach: " + strings.Join(losses, "; ")
}

// doom returns the condition that ends the game at the next turn, if no command avoids that.
func (d *deadEnds) doom(state *gac.State, p *stepper) (ending gac.ConditionID, doomed bool) {
	for _, c := range d.everyCommand(state.Room()) {
		if next := *state; p.play(&next, c) == alive || len(p.fired) == 0 {
			return ending, false
		}
	}
	return d.conditions[p.fired[len(p.fired)-1]].ID, true
}

func (s *Solver) describeFact(v relax.Variable, value uint16) string {
	switch ref, n := v.Ref(); ref {
	case gac.RefObject:
		return s.name(ref, int(n)) + " " + s.whereabouts(value)
	case gac.RefMarker:
		return s.name(ref, int(n)) + [2]string{" reset", " set"}[value]
	case gac.RefCounter:
		return fmt.Sprintf("%s at %d", s.name(ref, int(n)), value)
	}
	return s.name(gac.RefRoom, int(value))
}

// meetsGoal reports whether a new game gets to the goal during some commands. Nothing can be lost after that.
func (d *deadEnds) meetsGoal(commands []interp.Command) bool {
	var state gac.State
	p := d.newStepper(d.goal)
	return p.start(&state, d.seed) == won || p.replay(state, commands) > 0
}

func (x *explorer) listDeadEnds(ctx context.Context) {
	d, dooms := x.deadEnds, map[gac.ConditionID]bool{}
	if d == nil {
		return
	}
	x.listTimers(ctx, dooms)
	for i := 0; i < len(d.order) && ctx.Err() == nil; i++ {
		at := d.suspects[d.order[i]]
		commands := at.trail.since(nil)
		last := len(commands) - 1
		if d.meetsGoal(commands) {
			continue
		}
		if before := x.after(commands[:last]); !d.proveLost(ctx, &at.state, x.largest) || d.proveLost(ctx, &before, x.largest) {
			continue
		}
		// A clock that runs out is one dead end, wherever the player is.
		if ending, doomed := d.doom(&at.state, x.stepper); doomed && dooms[ending] {
			continue
		} else if doomed {
			dooms[ending] = true
		} else if d.blamed[d.order[i]] {
			commands = d.shortenMistake(ctx, commands)
			last = len(commands) - 1
		}
		before, after := x.after(commands[:last]), x.after(commands)
		line, _ := x.spell(commands[last], &before)
		x.result.DeadEnds = append(x.result.DeadEnds, Incident{
			Title:  fmt.Sprintf("%q in %s", x.game.Charmap.Decode(line), x.name(gac.RefRoom, int(before.Room()))),
			Detail: d.reason(&before, &after, x.stepper), Lines: x.lines(commands, x.Seed), end: trace.EndPrompt,
		})
	}
}

// shortenMistake takes out the commands that the last one does not need in order to lose the game in the same room.
func (d *deadEnds) shortenMistake(ctx context.Context, commands []interp.Command) []interp.Command {
	p := d.newStepper(d.goal)
	last := commands[len(commands)-1]
	room := uint16(0)
	loses := func(tried []interp.Command) int {
		state := d.start
		for _, c := range tried {
			if p.play(&state, c) != alive {
				return -1
			}
		}
		before := state
		if room == 0 {
			room = state.Room()
		}
		if state.Room() != room || p.play(&state, last) != alive {
			return -1
		}
		if _, possible := d.estimator.Estimate(&state); possible {
			return -1
		}
		if _, possible := d.estimator.Estimate(&before); !possible {
			return -1
		}
		return len(tried)
	}
	successor := slices.Clone(commands[:len(commands)-1])
	loses(successor)
	return append(d.trim(ctx, successor, loses), last)
}
