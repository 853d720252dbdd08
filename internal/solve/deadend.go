package solve

import (
	"context"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/interp"
	"github.com/zxgac/zxgac/internal/solve/relax"
)

// deadEnds finds commands after which the game goes on but the goal can be proved out of reach.
type deadEnds struct {
	*problem
	estimator *relax.Estimator
	lost      map[uint64]bool // by position, without its clocks
	blamed    map[blunder]bool
	suspects  map[blunder]stop
	order     []blunder
}

// blunder is what a dead end is put down to: a move from one room to another, or else the variables that changed.
type blunder struct {
	from, to uint16
	changed  uint64
}

func newDeadEnds(p *problem) *deadEnds {
	return &deadEnds{
		problem: p, estimator: p.scope.NewEstimator(nil),
		lost: map[uint64]bool{}, blamed: map[blunder]bool{}, suspects: map[blunder]stop{},
	}
}

// isLost may be wrong where clocks differ, so a report rests on a proof of its own.
func (d *deadEnds) isLost(s *gac.State) bool {
	key := mix(d.settled.hash(s), uint64(s.Room()))
	lost, known := d.lost[key]
	if !known {
		_, possible := d.estimator.Estimate(s)
		lost, d.lost[key] = !possible, !possible
	}
	return lost
}

// consider looks at a command that changed something. It does nothing if d is nil.
func (d *deadEnds) consider(at *stop, c interp.Command, after *gac.State) {
	if d == nil {
		return
	}
	b := blunder{from: at.state.Room(), to: after.Room()}
	if after.Room() == at.state.Room() {
		b = blunder{}
		for _, v := range d.lasting {
			if v.Read(after) != v.Read(&at.state) {
				b.changed = mix(b.changed, uint64(v))
			}
		}
	}
	_, suspected := d.suspects[b]
	// Putting an object down or picking it up is much the same in every room.
	repeat := suspected && after.Room() == at.state.Room() && after.Weight() != at.state.Weight()
	if d.blamed[b] || repeat || d.isLost(&at.state) {
		return
	}
	if d.blamed[b] = d.isLost(after); d.blamed[b] || !suspected {
		d.suspects[b] = stop{state: *after, trail: at.trail.then(c)}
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

// prove returns the reasons why a position is lost, if it can.
func (d *deadEnds) prove(ctx context.Context, state *gac.State, memory int) (reasons []string, ok bool) {
	if _, possible := d.estimator.Estimate(state); !possible {
		return d.explain(d.goal, d.model.From(false, state)), true
	}
	p := *d.problem
	p.start = *state
	if ctx.Err() != nil || !p.newSearch(styles[0], 0).run(ctx, suspectWork, memory) {
		return nil, false
	}
	e := p.newExhaustion(false, proofWork, memory)
	if e.add(state, origin{}); !e.drain(ctx) {
		return nil, false
	}
	return []string{fmt.Sprintf("all that can follow was searched: %s", count(len(e.origins), "position"))}, true
}

func (x *explorer) listDeadEnds(ctx context.Context) {
	d := x.deadEnds
	if d == nil {
		return
	}
	for _, b := range d.order {
		at := d.suspects[b]
		commands := at.trail.since(nil)
		reasons, ok := d.prove(ctx, &at.state, x.searchMemory())
		before := x.after(commands[:len(commands)-1])
		if !ok {
			continue
		}
		if _, already := d.prove(ctx, &before, x.searchMemory()); already {
			continue
		}
		if d.blamed[b] {
			commands = d.shortenBlunder(commands, x.player)
			state := x.after(commands)
			reasons, _ = d.prove(ctx, &state, x.searchMemory())
		}
		line, _ := x.spell(commands[len(commands)-1], &before)
		title := fmt.Sprintf("%q in %s", x.game.Charmap.Decode(line), x.name(gac.RefRoom, int(before.Room())))
		x.result.DeadEnds = append(x.result.DeadEnds, Incident{Title: title, Details: reasons, Lines: x.lines(commands, x.Seed), end: trace.EndPrompt})
	}
}

// shortenBlunder takes out the commands that the last one does not need in order to lose the game in the same room.
func (d *deadEnds) shortenBlunder(commands []interp.Command, p *player) []interp.Command {
	last, room := commands[len(commands)-1], uint16(0)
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
	lead := slices.Clone(commands[:len(commands)-1])
	loses(lead)
	return append(d.trim(lead, loses), last)
}
