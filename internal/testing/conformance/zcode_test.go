package conformance_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/engine/zcode"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/regress/lockstep"
	"github.com/zxgac/zxgac/internal/regress/randomgame"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/testing/regresstest"
	"github.com/zxgac/zxgac/internal/testing/zcodetest"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// playing is one game from its start: what was typed, and the text that a story must give.
type playing struct {
	game  *game.Game
	seed  uint16
	lines []string
	text  strings.Builder
	end   trace.End
}

func (p *playing) add(r trace.Record) {
	p.end = r.End
	p.text.WriteString(p.game.Charmap.Decode(r.Text))
	switch r.End {
	case trace.EndError:
		fmt.Fprintf(&p.text, "[The game has a fault: %s.]", r.Reason)
	case trace.EndOver:
		if offer := p.game.DB.Message(gac.MessagePressAKey); offer != nil {
			p.text.WriteString(printedAlone(p.game, offer.Text))
		}
	}
	if !r.End.Waiting() {
		p.text.WriteString("[Press Enter to play again, or type UNDO, RESTORE or QUIT.]")
	}
}

// printedAlone returns what an engine shows of a text.
func printedAlone(g *game.Game, text string) string {
	db := &gac.Database{Start: 1, Rooms: []gac.Room{{Number: 1, Text: text}}}
	record, _ := interp.NewEngine(interp.Compile(db, interp.Strings{}), trace.Buffers{}).Restart(0)
	return g.Charmap.Decode(record.Text)
}

func (p *playing) requireSameIn(t *testing.T, interpreter zcodetest.Interpreter) {
	t.Helper()
	story, err := zcode.Build(p.game, zcode.Options{Seed: &p.seed})
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "game.z5")
	require.NoError(t, os.WriteFile(path, story, 0o644))
	want := withoutSpace(p.text.String())
	got := withoutSpace(interpreter.Play(t, path, p.lines...))
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	near := func(text string) string { return text[max(same-60, 0):min(same+60, len(text))] }
	require.Equal(t, near(want), near(got), "%s, seed %d, typing %q", interpreter.Name, p.seed, p.lines)
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

// script is the seed and the lines of one game.
type script struct {
	seed  uint16
	lines []string
}

// scriptRecorder is an engine that notes what is typed into it, up to any edit of the state.
type scriptRecorder struct {
	trace.Engine
	scripts []script
	edited  bool
}

func (r *scriptRecorder) Restart(seed uint16) (trace.Record, error) {
	r.scripts = append(r.scripts, script{seed: seed})
	r.edited = false
	return r.Engine.Restart(seed)
}

func (r *scriptRecorder) Input(line string) (trace.Record, error) {
	if !r.edited {
		last := &r.scripts[len(r.scripts)-1]
		last.lines = append(last.lines, line)
	}
	return r.Engine.Input(line)
}

func (r *scriptRecorder) SetPosition(p trace.Position) error {
	r.edited = true
	return r.Engine.SetPosition(p)
}

// recordedGame is a game whose Z80 engines are recorders of the Go interpreter.
type recordedGame struct {
	regress.Game
	mutex     sync.Mutex
	recorders []*scriptRecorder
}

func newRecordedGame(g *game.Game) *recordedGame {
	compiled := interp.CompileGame(g)
	r := &recordedGame{Game: regress.Game{Game: g}}
	r.NewGo = func() *interp.Engine { return interp.NewEngine(compiled, trace.Buffers{}) }
	r.NewZ80 = func() (trace.Engine, error) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		recorder := &scriptRecorder{Engine: r.NewGo()}
		r.recorders = append(r.recorders, recorder)
		return recorder, nil
	}
	return r
}

func (r *recordedGame) scripts() (all []script) {
	for _, recorder := range r.recorders {
		all = append(all, recorder.scripts...)
	}
	return all
}

// coverage is what the Go interpreter met.
type coverage struct {
	opcodes      map[gac.Op]bool
	reasons      map[trace.Reason]bool
	turns, loads int
}

func newCoverage() *coverage {
	return &coverage{opcodes: map[gac.Op]bool{}, reasons: map[trace.Reason]bool{}}
}

// replay plays a script in the Go interpreter, without the lines that a story is known to take otherwise.
func (c *coverage) replay(t *testing.T, g *game.Game, s script) *playing {
	compiled := interp.CompileGame(g)
	engine := interp.NewEngine(compiled, trace.Buffers{})
	engine.Observe(func(step trace.Step) { c.opcodes[step.Op] = true })
	p := &playing{game: g, seed: s.seed}
	first, err := engine.Restart(s.seed)
	require.NoError(t, err)
	p.add(first)
	saves := 0
	for _, line := range s.lines {
		line = strings.TrimRight(line, " ")
		if !p.end.Waiting() || len(line) > zcodetest.MaxLine || strings.Contains(line, `\`) {
			continue
		}
		back := engine.Checkpoint()
		record, err := engine.Input(line)
		require.NoError(t, err)
		// After SAVE or LOAD, a Spectrum reads a tape header in place of the rest of the line.
		if record.End == trace.EndHang || record.End == trace.EndName && record.State.Flags()&gac.FlagNewLine == 0 {
			back()
			continue
		}
		p.lines = append(p.lines, g.Charmap.Decode(line))
		for record.End == trace.EndName {
			asked := withoutSpace(record.Text)
			p.text.WriteString(g.Charmap.Decode(strings.TrimSuffix(asked, withoutSpace(compiled.Strings().AskName))))
			if condition, _ := g.DB.Condition(record.Cause); uses(condition.Code, gac.OpSave) {
				saves++
			} else if saves > 0 {
				c.loads++
			}
			name := fmt.Sprintf("s%d.qzl", saves)
			p.lines = append(p.lines, name)
			record, err = engine.Input(name)
			require.NoError(t, err)
		}
		p.add(record)
		c.reasons[record.Reason] = true
		c.turns++
	}
	return p
}

func uses(code gac.Code, op gac.Op) bool {
	return slices.ContainsFunc(slices.Collect(code.Instructions()), func(in gac.Instruction) bool { return in.Op == op })
}

// withSaveAndLoad adds what steering seldom does in a generated game.
func withSaveAndLoad(g *game.Game, lines []string) []string {
	compiled := interp.CompileGame(g)
	save, _ := compiled.Spell(interp.Command{Verb: randomgame.VerbSave})
	load, _ := compiled.Spell(interp.Command{Verb: randomgame.VerbLoad})
	half := lines[:len(lines)/2]
	return slices.Concat([]string{save}, half, []string{load}, lines)
}

func TestStoriesOfGeneratedGamesAgreeWithTheInterpreter(t *testing.T) {
	t.Parallel()
	games := uint64(25)
	if os.Getenv("ZXGAC_LONG") != "" {
		games = 1000
	}
	met := newCoverage()
	for seed := range games {
		g := &game.Game{DB: randomgame.New(seed)}
		subject := newRecordedGame(g)
		_, err := lockstep.Verify(t.Context(), &subject.Game, lockstep.Verification{Turns: 150, Seed: uint16(seed)})
		require.NoError(t, err)
		for i, s := range subject.scripts() {
			if i%3 == 0 {
				s.lines = withSaveAndLoad(g, s.lines)
			}
			p := met.replay(t, g, s)
			p.requireSameIn(t, zcodetest.Frotz)
			if i%5 == 0 {
				p.requireSameIn(t, zcodetest.Fizmo)
			}
		}
	}
	t.Logf("%d turns, with %d loads", met.turns, met.loads)
	require.Len(t, met.opcodes, gac.OpCount+1, "every opcode, and a constant")
	require.Positive(t, met.loads)
	require.ElementsMatch(t, slices.Collect(maps.Keys(met.reasons)), []trace.Reason{
		"", trace.StackEmpty, trace.StackFull, trace.RoomNotFound, trace.ObjectNotFound,
		trace.MessageNotFound, trace.IllegalValue, trace.ROMError,
	})
}

func TestStoriesGiveTheTextOfCorpusTraces(t *testing.T) {
	t.Parallel()
	for _, path := range corpus.Glob(t, "gac/traces/*.jsonl") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			reader, err := trace.NewReader(strings.NewReader(string(data)))
			require.NoError(t, err)
			options := host.Options{Options: gamefile.Options{Part: reader.Part}}
			g, err := host.OpenGame(t.Context(), filepath.Join(filepath.Dir(path), reader.Game), options)
			require.NoError(t, err)
			p := &playing{game: g.Game, seed: reader.Seed}
			for {
				record, err := reader.Read()
				if errors.Is(err, io.EOF) {
					break
				}
				require.NoError(t, err)
				if p.end != "" {
					p.lines = append(p.lines, record.Input)
				}
				p.add(record)
			}
			p.requireSameIn(t, zcodetest.Frotz)
			p.requireSameIn(t, zcodetest.Fizmo)
		})
	}
}

func TestStoriesPlayTheTestsOfTheExamples(t *testing.T) {
	t.Parallel()
	paths, err := regresstest.Disk.Find([]string{filepath.Join(corpus.Root(t), "examples")})
	require.NoError(t, err)
	var games sync.Map
	open := func(ctx context.Context, ref gamefile.Ref) (*regress.Game, error) {
		found, err := host.OpenGame(ctx, ref.Path, host.Options{})
		if err != nil {
			return nil, err
		}
		subject := newRecordedGame(found.Game)
		games.Store(filepath.Base(filepath.Dir(ref.Path))+"/"+filepath.Base(ref.Path), subject)
		return &subject.Game, nil
	}
	report, err := gametest.Run(t.Context(), paths, gametest.Options{Files: regresstest.Disk, Open: open, Engine: engines.Z80})
	require.NoError(t, err)
	require.Zero(t, report.Failed())
	var ended []string
	for name, value := range games.Range {
		subject := value.(*recordedGame)
		require.NotEmpty(t, subject.scripts())
		for _, s := range subject.scripts() {
			p := newCoverage().replay(t, subject.Game.Game, s)
			p.requireSameIn(t, zcodetest.Frotz)
			// Fizmo's console shows only ASCII.
			if p.end == trace.EndOver && subject.Charmap.Mappings() == nil {
				p.requireSameIn(t, zcodetest.Fizmo)
				ended = append(ended, name.(string))
			}
		}
	}
	require.Subset(t, ended, []string{"sign-of-four/sign-of-four.adv", "starter/game.adv"})
}
