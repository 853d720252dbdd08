package solve

import (
	"context"
	"slices"

	"github.com/zxgac/zxgac/internal/engine/interp"
)

// annealer shortens a solution by changing its list of tasks at random, and keeping the changes that still win.
type annealer struct {
	*scheduler
	now, trial *schedule
	best       []interp.Command
	spares     []task // from other solutions
	list       []task
	block      []task
	guess      int // at the length of now, as distances makes it
}

func (p *problem) newAnnealer(commands []interp.Command, seed uint64) *annealer {
	t := p.newScheduler(seed)
	a := &annealer{scheduler: t, trial: &schedule{}, best: commands}
	a.adopt(t.schedule(commands))
	return a
}

func (a *annealer) adopt(it *schedule) {
	a.now, a.guess = it, a.distances.length(a.problem.start.Room(), it.tasks)
}

// attempt plays a.list, and adopts it if it wins with at most some more commands than now. In haste, it stops as soon
// as that looks unlikely.
func (a *annealer) attempt(slack int, haste bool) bool {
	now, trial, same := a.now, a.trial, 0
	for same < len(a.list) && same < len(now.tasks)-1 && a.list[same] == now.tasks[same] {
		same++
	}
	from := &now.before[same]
	trial.tasks = append(trial.tasks[:0], now.tasks[:same]...)
	trial.commands = append(trial.commands[:0], now.commands[:from.length]...)
	trial.before = slices.Grow(trial.before[:0], same)[:same] // filled in only if the trial succeeds
	a.steps += 4
	most := allowance{commands: len(now.commands) + slack, misses: maxMisses}
	if haste {
		const margin = 2
		most.guessed = a.guess + slack + margin
	}
	if !a.playTasks(trial, from.state, a.list[same:], most) {
		return false
	}
	copy(trial.before, now.before[:same])
	a.trial = now
	a.adopt(trial)
	if len(trial.commands) < len(a.best) {
		a.best = slices.Clone(trial.commands)
	}
	return true
}

// prune tries to do without each run of walks, and then without each task, from the last to the first.
func (a *annealer) prune(ctx context.Context) {
	for _, wholeRuns := range []bool{true, false} {
		for i := len(a.now.tasks) - 2; i >= 0 && ctx.Err() == nil; i-- {
			tasks := a.now.tasks
			end := min(i+1, len(tasks))
			for wholeRuns && i > 0 && i < len(tasks) && tasks[i].walk && tasks[i-1].walk {
				i--
			}
			if i < end {
				a.list = slices.Delete(append(a.list[:0], tasks...), i, end)
				clear(a.failures)
				a.attempt(0, false)
			}
		}
	}
}

// At first each command of slack has this chance in a hundred of being followed by another. It falls to nothing.
const (
	heat     = 80
	maxSlack = 12
)

func (a *annealer) anneal(ctx context.Context, work int) {
	a.prune(ctx)
	for end := a.steps + work; a.steps < end && ctx.Err() == nil; a.steps += 1 + len(a.list)/64 {
		a.list = append(a.list[:0], a.now.tasks...)
		for a.mutate(); a.rng.IntN(3) == 0; {
			a.mutate()
		}
		slack := 0
		for slack < maxSlack && a.rng.IntN(work) < (end-a.steps)/100*heat {
			slack++
		}
		// Most changes add to the walking, which can be seen without playing them.
		if a.distances.length(a.problem.start.Room(), a.list) <= a.guess+slack && !slices.Equal(a.list, a.now.tasks) {
			a.attempt(slack, true)
		}
	}
	a.prune(ctx)
}

func (a *annealer) mutate() {
	if len(a.list) == 0 {
		return
	}
	i := a.rng.IntN(len(a.list))
	e := a.list[i]
	end := min(len(a.list), i+1+a.rng.IntN(1+a.rng.IntN(10)))
	const kinds = 72 // most are shifts, which cost least to turn down
	switch a.rng.IntN(kinds) {
	case 0:
		a.list = slices.Delete(a.list, i, i+1)
	case 1:
		a.list = slices.Delete(a.list, i, end)
	case 2:
		a.list = slices.DeleteFunc(a.list, func(other task) bool {
			return other == e || e.achieves && other.achieves && other.variable == e.variable
		})
	case 3, 4:
		if e.walk {
			a.list[i] = task{place: justGo, room: e.to, to: e.to, walk: true}
		} else if e.place == inRoom {
			a.list[i].place = anywhere
			a.shift(i, i+1)
		}
	case 5:
		if len(a.spares) > 0 {
			from := a.rng.IntN(len(a.spares))
			block := a.spares[from:min(len(a.spares), from+end-i)]
			a.list = slices.Insert(a.list, a.near(block[0].room), block...)
		}
	case 6:
		a.improvise(i)
	case 7, 8:
		a.shift(i, i+1)
	default:
		a.shift(i, end)
	}
}

func (a *annealer) shift(from, to int) {
	a.block = append(a.block[:0], a.list[from:to]...)
	block := a.block
	a.list = slices.Delete(a.list, from, to)
	at := a.near(block[0].room)
	if a.rng.IntN(2) == 0 {
		at = max(0, min(len(a.list), from+a.rng.IntN(13)-6))
	}
	a.list = slices.Insert(a.list, at, block...)
}

// near returns a place in the list, often one next to a task in some room.
func (a *annealer) near(room uint16) int {
	at := a.rng.IntN(len(a.list) + 1)
	if a.rng.IntN(2) == 0 {
		if i := slices.IndexFunc(a.list[at:], func(e task) bool { return e.room == room }); i >= 0 {
			return at + i + a.rng.IntN(2)
		}
	}
	return at
}

// improvise adds a command that can be given just before a task.
func (a *annealer) improvise(i int) {
	before := a.now.before[min(i, len(a.now.before)-1)].state
	if options := slices.Collect(a.commands(&before)); len(options) > 0 {
		c, after := options[a.rng.IntN(len(options))], before
		if a.play(&after, c) != dead && !a.whole.same(&before, &after) {
			a.list = slices.Insert(a.list, i, a.newTask(c, &before, &after))
		}
	}
}

// trim takes out any run of a few commands that a solution does not need.
func (p *problem) trim(ctx context.Context, commands []interp.Command, wins func([]interp.Command) int) []interp.Command {
	for size := 4; size > 0 && len(commands) <= maxPolished; size-- {
		for i := len(commands) - size; i >= 0 && ctx.Err() == nil; i-- {
			if i+size > len(commands) {
				continue
			}
			shorter := slices.Delete(slices.Clone(commands), i, i+size)
			if n := wins(shorter); n > 0 {
				commands = shorter[:n]
			}
		}
	}
	return commands
}
