package gametest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/lockstep"
	"github.com/zxgac/zxgac/internal/session"
)

// maxShownLines is how much of a game's reply a failure shows.
const maxShownLines = 20

// testRun is one test being played.
type testRun struct {
	*worker
	*Result
	outcome
	edits map[int]string // for --update: the new text of each line
	// offset is where the present statement stands in the file, and size is where the test ends.
	offset, size int64

	ref      gamefile.Ref
	replaced gamefile.Ref  // the game that the file names, if --game stands in for it
	game     *regress.Game // the engine's, with the names that the test may use
	gameLine int
	seed     uint16
	games    int  // how many have been started
	pending  bool // a new game begins at the next command, check or setting
	engine   *gameEngine
	store    position.Store
	when     string // in words, such as: after "get lamp"
	line     int    // that made the present outcome
	awaited  bool   // an end line expects the present outcome's error or hang
}

func (w *worker) runTest(ctx context.Context, c *testCase, result *Result, edits map[int]string) {
	t := &testRun{worker: w, Result: result, edits: edits, size: c.to, seed: 1, pending: true}
	line := c.line
	var err error
	for s, readErr := range c.statements(ctx) {
		if readErr != nil {
			t.Err = readErr
			return
		}
		if s.action == doTest && s.inputs == nil {
			continue
		}
		line, t.offset = s.line, s.offset
		if s.action != doCheck && !t.finishOutcome() {
			return
		}
		if err = t.run(ctx, &s); err != nil {
			break
		}
	}
	var disagreement *lockstep.Disagreement
	switch {
	case errors.As(err, &disagreement):
		t.fail(line, t.when+": "+disagreement.Lines()[0], disagreement.Lines()[1:]...)
	case errors.Is(err, trace.ErrStopped):
		t.line = line
		t.fail(line, fmt.Sprintf("the game has stopped (end %s) %s, with more to do", regress.SpellEnd(&t.last), t.when))
		t.finishOutcome()
	case err != nil:
		if t.pending && t.gameLine != 0 {
			line = t.gameLine
		}
		t.Err = fmt.Errorf("%s:%d: %w", t.File, line, err)
	default:
		t.finishOutcome()
	}
}

func (t *testRun) run(ctx context.Context, s *statement) error {
	t.ref = s.changed(t.ref)
	switch s.action {
	case doGame:
		t.gameLine = s.line
		t.pending = true
		t.replaced = gamefile.Ref{}
	case doPart, doRuntime, doWith:
	case doSeed:
		t.seed = uint16(s.number)
	case doRestart:
		t.pending = true
	default:
		return t.play(ctx, s)
	}
	return nil
}

func (t *testRun) play(ctx context.Context, s *statement) error {
	if t.pending {
		if err := t.begin(ctx, s.line); err != nil {
			return err
		}
	}
	switch s.action {
	case doCheck:
		return t.check(s)
	case doSet:
		return t.set(s.edit)
	}
	return t.typeLines(ctx, s)
}

func (t *testRun) begin(ctx context.Context, line int) (err error) {
	if t.games == 0 {
		named := t.ref
		t.ref = t.override(named)
		if t.ref.Path != named.Path {
			t.replaced = named
		}
	}
	t.ref = t.overrideAny(t.ref)
	if t.ref.Path == "" {
		t.gameLine = 1
		return errors.New("no game is named: add a game line above, or give --game")
	}
	t.engine, err = t.engineFor(ctx, t.ref)
	if err != nil {
		return err
	}
	t.game = t.withNames(ctx, t.engine.game)
	t.store.Supplied = t.engine.game.Positions
	t.engine.SetStore(&t.store)
	t.startOutcome(line)
	t.games, t.pending = t.games+1, false
	return t.note(t.engine.Restart(t.seed))
}

// withNames gives a built game the names, the wording and the character map of the source text that it stands in for.
func (t *testRun) withNames(ctx context.Context, built *regress.Game) *regress.Game {
	if t.replaced.Path == "" || !built.Names.Empty() {
		return built
	}
	original, err := t.gameCache.game(ctx, t.replaced)
	if err != nil || original.Names.Empty() {
		return built
	}
	named := *built
	named.Game = built.Clone()
	named.Names, named.Charmap = original.Names, original.Charmap
	named.Wordings = original.Wordings
	return &named
}

func (t *testRun) startOutcome(line int) {
	t.outcome = newOutcome(t.game)
	t.line = line
	t.when = "at the start"
	t.awaited = false
}

func (t *testRun) note(r trace.Record, err error) error {
	if err == nil {
		t.add(&r)
		t.engine.covered.add(&r)
	}
	return err
}

func (t *testRun) typeLines(ctx context.Context, s *statement) error {
	for i, input := range s.inputs {
		if !t.last.End.Waiting() {
			return trace.ErrStopped
		}
		if i == 0 {
			t.startOutcome(s.line)
		}
		keys, err := t.Charmap.Typed(input)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		t.when = fmt.Sprintf("after %q", input)
		t.Turns++
		t.showProgress(i, len(s.inputs))
		if err := t.note(t.engine.Input(keys)); err != nil {
			return err
		}
	}
	return nil
}

// showProgress tells how far a lone test has got: through a long list of commands, or else through its file.
func (t *testRun) showProgress(typed, commands int) {
	const longList = 100
	switch {
	case !t.alone || t.options.Progress == nil:
	case commands >= longList:
		t.options.Progress(int64(typed), int64(commands))
	default:
		t.options.Progress(t.offset, t.size)
	}
}

func (t *testRun) set(edit session.Edit) error {
	if t.last.End != trace.EndPrompt {
		if t.last.End.Waiting() {
			return trace.ErrBusy
		}
		return trace.ErrStopped
	}
	change, err := edit.Resolve(t.game.Game, nil)
	if err != nil {
		return err
	}
	position := t.engine.Position()
	change.Apply(&position.State)
	t.last.State = position.State
	return t.engine.SetPosition(position)
}

func (t *testRun) check(s *statement) error {
	c := &s.check
	v, err := t.judge(c)
	if err != nil {
		return err
	}
	if v.holds != c.negated {
		t.awaited = t.awaited || c.keyword == "end" && !c.negated
		return nil
	}
	if updated := t.updatedCheck(c, v); updated != "" && t.edits != nil {
		t.edits[s.line] = updated
		return nil
	}
	if v.found != "" && !c.negated {
		t.fail(s.line, fmt.Sprintf("%s: wanted %s, found %s", t.when, plaintext.OneLine(c.source), v.found))
	} else {
		t.fail(s.line, fmt.Sprintf("%s: failed: %s", t.when, plaintext.OneLine(c.source)))
	}
	return nil
}

// updatedCheck returns what a failed check becomes when changes are accepted, or "" if it states no single outcome.
func (t *testRun) updatedCheck(c *check, v verdict) string {
	if c.negated || c.relation != "=" || broken(&t.last) {
		return ""
	}
	if c.keyword != "expect" {
		return v.found
	}
	best := t.closestReply(c.value)
	if best == "" {
		return ""
	}
	return "expect " + quoteIfNeeded(best, false)
}

func broken(r *trace.Record) bool { return r.End == trace.EndError || r.End == trace.EndHang }

// finishOutcome ends the checks of one line, and reports whether the test goes on.
func (t *testRun) finishOutcome() bool {
	if broken(&t.last) && !t.awaited {
		t.fail(t.line, t.when+": "+spellStop(t.Game, &t.last), quoteCondition(t.Game, t.last.Cause)...)
	}
	if t.Failure == nil {
		return true
	}
	lines := slices.DeleteFunc(strings.Split(t.text(), "\n"), func(l string) bool { return squeeze(l) == "" })
	if len(lines) > maxShownLines {
		lines = slices.Concat([]string{"..."}, lines[len(lines)-maxShownLines:])
	}
	for _, l := range lines {
		t.Failure = append(t.Failure, "  | "+strings.TrimRight(l, " "))
	}
	if fired := t.last.Fired; len(fired) > 0 {
		t.Failure = append(t.Failure, "  fired: "+listConditions(t.Game, fired))
	}
	return false
}

// spellStop puts an error or a hang into words.
func spellStop(g *regress.Game, r *trace.Record) string {
	text := "the game hangs"
	if r.End == trace.EndError {
		text = "run-time error: " + string(r.Reason)
	}
	if r.Cause.Index != 0 {
		text += ", in " + g.ConditionName(r.Cause)
	}
	return text
}
