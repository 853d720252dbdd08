package solve

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/engine/original"
)

// lines spells commands for a new game, with the answer to each question that they bring up. They begin with the
// loading of the Solver's position.
func (s *Solver) lines(commands []interp.Command, seed uint16) []string {
	return s.linesSaving(commands, seed, "")
}

// linesSaving is lines with a name for the last SAVE, unless that is empty.
func (s *Solver) linesSaving(commands []interp.Command, seed uint16, name string) (lines []string) {
	lastSave := -1
	var state gac.State
	p := s.newStepper(nil)
	p.onQuestion = func(op gac.Op, _ *gac.State) {
		if op == gac.OpSave {
			lastSave = len(lines)
		}
		switch {
		case op == gac.OpQuit:
			lines = append(lines, s.compiled.Refusal())
		case op == gac.OpLoad && p.toLoad != nil:
			lines = append(lines, s.loading.Name)
		default: // a name that has not been used, so that LOAD finds nothing
			lines = append(lines, "p"+strconv.Itoa(len(lines)))
		}
	}
	p.onCommand = func(c interp.Command, before *gac.State) {
		line, _ := s.spell(c, before)
		lines = append(lines, line)
	}
	p.start(&state, seed)
	for _, c := range commands {
		p.play(&state, c)
	}
	if name != "" && lastSave >= 0 {
		lines[lastSave] = name
	}
	return lines
}

// newStore returns a store that holds the Solver's position, and nothing else.
func (s *Solver) newStore() trace.Store {
	store := &trace.MemoryStore{}
	if s.loading != nil {
		_ = store.Save(s.loading.Name, s.loading.State) // it cannot fail
	}
	return store
}

// playLines plays a new game on an engine. It returns the opening's record, and then one for each line.
func playLines(ctx context.Context, engine trace.Engine, store trace.Store, lines []string, seed uint16) ([]trace.Record, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	engine.SetStore(store)
	record, err := engine.Restart(seed)
	records := []trace.Record{record}
	for i := 0; i < len(lines) && err == nil; i++ {
		if record, err = engine.Input(lines[i]); err != nil {
			return nil, fmt.Errorf("at command %d: %w", i+1, err)
		}
		records = append(records, record)
		err = ctx.Err()
	}
	return records, err
}

// Playthrough is a new game as an engine played it.
type Playthrough struct {
	Name    string
	Lines   []string       // in Spectrum codes
	Records []trace.Record // the opening's, and then one for each line
	Saved   *Position      // what the engine saved, if Solver.Save asked for that
}

// Replay plays a solution on an engine, and fails unless it reaches its goal there.
func (s *Solver) Replay(ctx context.Context, engine trace.Engine, r *Result) (Playthrough, error) {
	store := s.newStore()
	records, err := playLines(ctx, engine, store, r.Lines, r.Seed)
	if err != nil {
		return Playthrough{}, err
	}
	// The last turn takes several records if it asks questions.
	end := len(r.Lines) - r.savingLines
	first := end
	for first > 0 && records[first-1].End != trace.EndPrompt {
		first--
	}
	last := &records[end]
	t := turn{end: last.End, cause: -1}
	for _, record := range records[first : end+1] {
		t.messages = append(t.messages, record.Messages...)
		t.rooms = append(t.rooms, record.Rooms...)
		for _, id := range record.Fired {
			t.fired = append(t.fired, s.serials[id])
		}
	}
	if met, _ := r.Goal.met(&t, &last.State); !met {
		return Playthrough{}, fmt.Errorf("it ends in room %d without reaching its goal", last.State.Room())
	}
	r.lastEnd = last.End
	played := Playthrough{Name: "Reach " + s.DescribeGoal(r.Goal), Lines: r.Lines, Records: records}
	if r.savesAs != "" {
		state, err := store.Load(r.savesAs)
		if err != nil {
			return Playthrough{}, errors.New("it saves no position")
		}
		played.Saved = &Position{r.savesAs, state}
	}
	return played, nil
}

// Script returns lines as a script: UTF-8, one to a line.
func (s *Solver) Script(lines []string) (script []byte) {
	for _, line := range lines {
		script = append(append(script, s.game.Charmap.Decode(line)...), '\n')
	}
	return script
}

// CheckOriginalKeys fails if one of the lines cannot be typed on the original engine's keyboard.
func (s *Solver) CheckOriginalKeys(lines []string) error {
	for _, line := range lines {
		if !original.CanType(line) {
			return fmt.Errorf("%q cannot be typed on the original engine, which has no key for one of its letters", s.game.Charmap.Decode(line))
		}
	}
	return nil
}
