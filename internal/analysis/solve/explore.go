package solve

import (
	"cmp"
	"context"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// Exploration is what exploring a game found. All lines are in Spectrum codes, and start from a new game.
type Exploration struct {
	Seed uint16
	// Tests together fire every condition that was reached.
	Tests []Incident
	// Errors and DeadEnds each show one.
	Errors, DeadEnds []Incident
	TimedOut         bool

	fired       []bool
	unreachable []bool // with a proof
	possible    *relax.Reach
	seen        facts
	aimless     bool // there was no goal, or none within reach, by which to judge dead ends
}

// Incident is some lines, and what comes of them.
type Incident struct {
	Title  string
	Detail string
	Lines  []string

	end   trace.End
	fires []int
}

// witness shows a way to something.
type witness struct {
	trail *trail
	end   trace.End
}

// explorer gathers witnesses. Only searches run beside it, on copies of what they need.
type explorer struct {
	*Solver
	*stepper
	*resources
	plan      explorePlan
	start     gac.State
	reach     *relax.Reach
	pool      []waypoint // positions from which to set out
	pooled    map[uint64]bool
	known     mask
	witnesses []*witness // by condition
	faults    map[fault]*witness
	deadEnds  *deadEnds
	result    *Exploration
}

type fault struct {
	condition int
	room      uint16 // if no condition was running
	reason    trace.Reason
}

// Explore tries to fire every condition. Dead ends are positions from which a goal is out of reach; it may be zero.
func (s *Solver) Explore(ctx context.Context, goal Goal, options Options) (*Exploration, error) {
	return s.explore(ctx, goal, explorePlan{winRounds: 3, hunts: huntWork, faults: true}, options)
}

// explorePlan says how much to explore.
type explorePlan struct {
	winRounds int   // of the search for the win
	hunts     []int // see huntWork
	maxPlayed int   // if not 0, how many commands may be tried in looking around, and as many again in making tests
	maxLines  int   // if not 0, tests are made only until they have this many in all
	spreads   bool  // see spreader
	faults    bool  // also look for errors and dead ends
}

func (s *Solver) explore(ctx context.Context, goal Goal, plan explorePlan, options Options) (*Exploration, error) {
	x := &explorer{
		plan:   plan,
		Solver: s, stepper: s.newStepper(nil), resources: s.newResources(options), pooled: map[uint64]bool{},
		witnesses: make([]*witness, len(s.conditions)), faults: map[fault]*witness{},
		result: &Exploration{Seed: options.Seed, unreachable: make([]bool, len(s.conditions)), aimless: true},
	}
	x.record = newRecord(len(s.conditions))
	opening := x.stepper.start(&x.start, options.Seed)
	x.observe(nil, &x.start)
	x.reach = s.model.From(false, &x.start)
	// The time is shared out, so that a long search leaves some for shortening the tests, and for the dead ends.
	searching, stop := Portion(ctx, 70)
	defer stop()
	x.ruleOut(searching)
	if opening == alive {
		x.known = s.newProblem(&Goal{fire: x.wanted()}, &x.start, x.reach).settled
		x.addPath(searching, nil)
		x.win(searching, goal.widest())
		if goal.anyWin != nil && x.reach.Allows(goal.target(s.model)) { // the nearest win may pass little of the game
			x.addFinding(searching, x.searchFor(searching, &goal))
		}
		if plan.spreads {
			x.spread(searching)
		}
		x.searchUnfired(searching)
	}
	x.result.TimedOut = searching.Err() != nil
	x.result.seen = seenOrPossible{seen: x.record, possible: x.reach}
	if err := cancelled(ctx); err != nil {
		return nil, err
	}
	packing, stop := Portion(ctx, 60)
	defer stop()
	x.steps = 0
	x.pack(packing)
	if plan.faults {
		x.listFaults(ctx)
	}
	x.result.TimedOut = x.result.TimedOut || ctx.Err() != nil
	return x.result, cancelled(ctx)
}

func (x *explorer) ruleOut(ctx context.Context) {
	x.result.possible = x.fromAnyOpening(ctx, nil)
	if x.result.possible != nil {
		for serial, possible := range x.mayFire(x.result.possible) {
			x.result.unreachable[serial] = !possible
		}
	}
}

// wanted returns the conditions that have neither a witness nor a proof, other than those that the compiler wrote.
func (x *explorer) wanted() []int {
	serials := []int{}
	generated := x.places().Generated
	for serial, w := range x.witnesses {
		if w == nil && !x.result.unreachable[serial] && !generated[x.conditions[serial].ID] {
			serials = append(serials, serial)
		}
	}
	return serials
}

// better prefers a witness that meets no error, then one that leaves the game going, and then a short one.
func (w *witness) better(end trace.End, length int) bool {
	cost := map[trace.End]int{trace.EndOver: 1, trace.EndError: 2, trace.EndHang: 3}
	return w == nil || end != w.end && cost[end] < cost[w.end] || end == w.end && length < w.trail.len()
}

// observe takes note of the turn just played. The trail is made only if it is needed.
func (x *explorer) observe(path func() *trail, s *gac.State) {
	if path == nil {
		path = func() *trail { return nil }
	}
	var t *trail
	keep := func(w *witness) *witness {
		if t == nil {
			t = path()
		}
		if w.better(x.end, t.len()) {
			return &witness{t, x.end}
		}
		return w
	}
	for _, serial := range x.fired {
		if x.end != trace.EndHang {
			x.witnesses[serial] = keep(x.witnesses[serial])
		}
	}
	if x.end == trace.EndError || x.end == trace.EndHang {
		f := fault{condition: x.cause, reason: x.runner.Reason()}
		if x.cause < 0 {
			f.room = s.Room()
		}
		x.faults[f] = keep(x.faults[f])
	}
}

func (x *explorer) tired() bool { return x.plan.maxPlayed != 0 && x.steps > x.plan.maxPlayed }

// maxPool limits the positions that searches start from.
const maxPool = 400

// addPath plays some commands, and looks around from each new position on the way.
func (x *explorer) addPath(ctx context.Context, commands []interp.Command) {
	at := waypoint{state: x.start}
	for i := 0; ; i++ {
		x.record.note(&at.state, allVariables)
		if key := x.known.hash(&at.state); !x.pooled[key] && len(x.pool) < maxPool && ctx.Err() == nil && !x.tired() {
			x.pooled[key] = true
			x.pool = append(x.pool, at)
			x.lookAround(ctx, &at)
		}
		if i == len(commands) {
			break
		}
		result := x.play(&at.state, commands[i])
		at.trail = at.trail.then(commands[i])
		if x.observe(func() *trail { return at.trail }, &at.state); result != alive {
			break
		}
	}
	x.meter.update(func(p *Progress) {
		p.Total = len(x.witnesses)
		p.Done = len(slices.DeleteFunc(slices.Clone(x.witnesses), func(w *witness) bool { return w == nil }))
	})
}

var allVariables = func() (all []relax.Variable) {
	for v := range relax.Variables {
		all = append(all, v)
	}
	return all
}()

// roam tries every command in every room within reach, the nearest first, until visit returns false or the context ends.
func (x *explorer) roam(ctx context.Context, from *waypoint, visit func(at *waypoint, c interp.Command, after *gac.State) bool) {
	waypoints := []*waypoint{from}
	visited := map[uint16]bool{from.state.Room(): true}
	var next gac.State
	for i := 0; i < len(waypoints); i++ {
		at := waypoints[i]
		for _, c := range x.commandsAt(&at.state, i == 0) {
			next = at.state
			result := x.play(&next, c)
			if !visit(at, c, &next) || ctx.Err() != nil {
				return
			}
			if result == alive && !visited[next.Room()] {
				visited[next.Room()] = true
				waypoints = append(waypoints, &waypoint{state: next, trail: at.trail.then(c)})
			}
		}
	}
}

// commandsAt returns what roam tries in a room. Where that would be very many, it leaves most for the first room.
func (s *Solver) commandsAt(state *gac.State, first bool) (commands []interp.Command) {
	m := s.menus[state.Room()]
	if first || m == nil || len(m.choices) <= maxRoamedAfar {
		return s.everyCommand(state.Room())
	}
	for i := range m.choices {
		if c := &m.choices[i]; belongsHere(c, state) || c.Command.Noun2 != 0 && state.Carrying(c.Command.Noun2) {
			commands = append(commands, c.Command)
		}
	}
	return append(commands, m.idle)
}

const maxRoamedAfar = 1000

func (s *Solver) everyCommand(room uint16) []interp.Command {
	m := cmp.Or(s.menus[room], &menu{})
	commands := make([]interp.Command, 0, len(m.choices)+1)
	for i := range m.choices {
		commands = append(commands, m.choices[i].Command)
	}
	return append(commands, m.idle)
}

func (x *explorer) lookAround(ctx context.Context, from *waypoint) {
	x.roam(ctx, from, func(at *waypoint, c interp.Command, after *gac.State) bool {
		x.observe(func() *trail { return at.trail.then(c) }, after)
		if x.end == trace.EndPrompt && (after.Room() != at.state.Room() || !x.known.same(after, &at.state)) {
			x.record.note(after, allVariables)
			x.deadEnds.consider(at, c, after)
		}
		return true
	})
}

// win looks for the goal, since the way there passes most of the game.
func (x *explorer) win(ctx context.Context, goal *Goal) {
	if goal.IsZero() || !x.reach.Allows(goal.target(x.model)) {
		return
	}
	c := x.searchFor(ctx, goal)
	if c.proof != nil || len(x.pool) == 0 {
		return
	}
	if x.plan.faults {
		x.deadEnds, x.result.aimless = newDeadEnds(c.sure(), x.Seed), false
		x.lookAround(ctx, &x.pool[0])
	}
	x.addFinding(ctx, c)
}

func (x *explorer) searchFor(ctx context.Context, goal *Goal) *portfolio {
	c := &portfolio{problem: x.newProblem(goal, &x.start, x.reach), resources: x.resources, newGame: true, opens: true}
	x.jobs = x.plan.winRounds * roundSize
	c.run(ctx)
	return c
}

// addFinding follows a search's solution, or the way to its best position.
func (x *explorer) addFinding(ctx context.Context, c *portfolio) {
	if c.solved {
		x.addPath(ctx, c.quickly(ctx, c.winner))
	} else if c.best != nil {
		x.addPath(ctx, c.best.trail.since(nil))
	}
}

// quickly shortens a solution with little work.
func (p *problem) quickly(ctx context.Context, commands []interp.Command) []interp.Command {
	if len(commands) == 0 || !p.canAnneal(commands) {
		return commands
	}
	a := p.newAnnealer(commands, 0)
	a.anneal(ctx, annealWork(len(commands))/4)
	return p.polish(ctx, a.best)
}

// huntWork is the work for each goal in each round, in hundredths of the base.
var huntWork = []int{5, 30, 120}

// searchUnfired searches for each condition and each likely error that has not turned up.
func (x *explorer) searchUnfired(ctx context.Context) {
	for round, share := range x.plan.hunts {
		work := x.work / 100 * share
		var goals []*Goal
		for _, serial := range x.wanted() {
			goals = append(goals, &Goal{fire: []int{serial}})
		}
		for serial := range x.conditions {
			if x.plan.faults && round < len(huntWork)-1 && !x.hasFault(serial) {
				goals = append(goals, &Goal{fault: []int{serial}})
			}
		}
		goals = slices.DeleteFunc(goals, func(g *Goal) bool { return !x.reach.Allows(g.target(x.model)) })
		pool := slices.Clone(x.pool)
		inOrder(ctx, x.Workers, len(goals), func(ctx context.Context, i int) *trail {
			memory, release := x.reserve(work)
			defer release()
			s := x.newProblem(goals[i], &x.start, x.reach).newSearch(styles[round], uint64(i))
			for i := 0; i < len(pool) && !s.full(memory) && ctx.Err() == nil; i++ {
				s.add(&node{state: pool[i].state, trail: pool[i].trail})
			}
			s.run(ctx, s.work()+work, memory)
			return s.winner
		}, func(winner *trail) bool {
			if winner != nil {
				x.addPath(ctx, winner.since(nil))
			}
			return true
		})
		if round == 0 && x.plan.faults {
			x.exhaust(ctx)
		}
	}
}

func (x *explorer) hasFault(serial int) bool {
	for f := range x.faults {
		if f.condition == serial {
			return true
		}
	}
	return false
}

// exhaust settles the conditions that are left, if the game is small enough.
func (x *explorer) exhaust(ctx context.Context) {
	for wanted := x.wanted(); len(wanted) > 0 && ctx.Err() == nil; wanted = x.wanted() {
		e := x.newProblem(&Goal{fire: wanted}, &x.start, x.reach).newExhaustion(true, 2*x.work, x.largest)
		e.open(x.Seed)
		drained := e.drain(ctx)
		if e.winner != nil {
			x.addPath(ctx, e.winner.trail.since(nil))
			continue
		}
		proof := &Proof{AnySeed: drained && !e.reading.random}
		if drained && !proof.AnySeed {
			e.tryOtherSeeds(ctx, proof)
		}
		for _, serial := range wanted {
			x.result.unreachable[serial] = proof.AnySeed
		}
		return
	}
}
