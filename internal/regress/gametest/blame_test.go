package gametest_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/testing/regresstest"
)

func replayOn(t *testing.T, g *regress.Game, path string) gametest.Result {
	open := func(context.Context, gamefile.Ref) (*regress.Game, error) { return g, nil }
	report := must(gametest.Run(t.Context(), []string{path}, gametest.Options{Files: regresstest.Disk, Engine: engines.Z80, Open: open}))
	require.NoError(t, report.Err())
	return report.Results[0]
}

// record plays some lines, and returns the path of their trace and its records.
func record(t *testing.T, db *gac.Database, lines []string) (string, []trace.Record) {
	e := regresstest.OnInterpreter(db).NewGo()
	records := []trace.Record{must(e.Restart(1))}
	for _, line := range lines {
		records = append(records, must(e.Input(line)))
	}
	var text bytes.Buffer
	w := must(trace.NewWriter(&text, trace.Header{Game: "game", Seed: 1}))
	for _, r := range records {
		require.NoError(t, w.Write(r))
	}
	path := filepath.Join(t.TempDir(), "trace.jsonl")
	require.NoError(t, os.WriteFile(path, text.Bytes(), 0o600))
	return path, records
}

// replace returns a copy of a database with other code for one condition.
func replace(db *gac.Database, c gac.Condition, with gac.Code) *gac.Database {
	db = db.Clone()
	code := &db.High
	switch c.ID.Table {
	case gac.TableLow:
		code = &db.Low
	case gac.TableLocal:
		code = &db.Local[slices.IndexFunc(db.Local, func(l gac.Local) bool { return l.Room == c.ID.Room })].Code
	}
	*code = slices.Concat((*code)[:c.Offset], with, (*code)[c.Offset+len(c.Code):])
	return db
}

// patches change a condition just before, or just after, the IF that fires it.
var patches = map[string]func(test, actions gac.Code) gac.Code{
	"never true": func(test, actions gac.Code) gac.Code {
		return slices.Concat(test.Push(200).Op(gac.OpIsSet).Op(gac.OpAnd).Op(gac.OpIf), actions)
	},
	"sets a marker": func(test, actions gac.Code) gac.Code {
		return slices.Concat(test.Op(gac.OpIf).Push(200).Op(gac.OpSet), actions)
	},
	"prints more": func(test, actions gac.Code) gac.Code {
		return slices.Concat(test.Op(gac.OpIf).Push(12345).Op(gac.OpPrin), actions)
	},
	"fails": func(test, actions gac.Code) gac.Code {
		return slices.Concat(test.Op(gac.OpIf).Op(gac.OpNot), actions)
	},
}

// blameEveryPatch patches, in each way, each condition that the records fire. A replay of the trace must name that
// condition and, unless the patch takes something away, the turn in which it first fired.
func blameEveryPatch(t *testing.T, db *gac.Database, path string, records []trace.Record) {
	caught := 0
	for _, c := range db.AllConditions() {
		first := slices.IndexFunc(records, func(r trace.Record) bool { return slices.Contains(r.Fired, c.ID) })
		offset, guarded := trace.Trigger(c.Code)
		if first < 0 || !guarded {
			continue
		}
		for name, patch := range patches {
			result := replayOn(t, regresstest.OnInterpreter(replace(db, c, patch(slices.Clone(c.Code[:offset]), c.Code[offset+1:]))), path)
			if name == "never true" && result.Failure == nil {
				continue // what it did made no difference
			}
			caught++
			assert.Equal(t, c.ID, result.Culprit, "%s:\n%s", name, strings.Join(result.Failure, "\n"))
			if name == "never true" {
				assert.Contains(t, records[result.Turns].Fired, c.ID)
			} else {
				assert.Equal(t, first, result.Turns, "%v %s", c.ID, name)
			}
		}
	}
	assert.Greater(t, caught, 30)
}

var quirksScript = strings.Split("get anvil/try sums/try dice/north/look/idle/drop anvil/try places/try counters/try lists/darken/finish", "/")

func TestBlameInQuirks(t *testing.T) {
	db := must(source.CompileFile(disk.FS, regresstest.Quirks(t))).DB
	path, records := record(t, db, quirksScript)
	blameEveryPatch(t, db, path, records)
}

func TestBlameInRansom(t *testing.T) {
	db := must(gac.Decode(corpus.Read(t, "gac/ransom.gac")))
	script := strings.Split(strings.TrimSpace(string(corpus.Read(t, "gac/traces/ransom-win.txt"))), "\n")
	own, records := record(t, db, script)
	blameEveryPatch(t, db, own, records)
	// The recorded trace does not say which conditions fired.
	blameEveryPatch(t, db, corpus.Path(t, "gac/traces/ransom-win.jsonl"), records)
}

func TestExplanations(t *testing.T) {
	text := string(must(os.ReadFile(regresstest.Quirks(t))))
	path, _ := record(t, must(source.Compile(disk.FS, "q.adv", text)).DB, quirksScript)
	for _, c := range []struct{ old, changed, want string }{
		{"A yard.", "A wet yard.", "text: A {+wet+} yard. Also: a coin Well?\n" +
			`  responsible: no condition that fired; the engine itself described room 2`},
		{"exit NORTH yard", "exit NORTH shed", "room: was 2, now 3"},
		{`"A yard." picture 1`, `"A yard."`, "picture: was 1, now 0"},
		{"GET NO1 OKAY", "OKAY", "was carried, now in 1\n  weight: was 200, now 0\n  responsible: low 1, most likely"},
		{"RESE 1 RESE 0", "RESE 1", "marker 0 (described): was reset, now set\n  responsible: low 7, most likely"},
		{"LIST hall MESS 5", "LIST hall", "responsible: low 16"},
		{"  IF ( VERB LOOK ) LOOK END\n", "", "responsible: what was low 3, which fired"},
		{"\nlow\n", "\nlow\nIF ( VERB DROP ) MESS 1 WAIT END\n", "text: [-Done-] {+A table ran+}. Well?"},
		{"\nlow\n", "\nlow\nIF ( VERB DROP ) MESS 1 WAIT END\n", "responsible: low 1, whose IF is now true"},
		{"7 CSET 0 EXIT", "7 CSET 0", "end: was over, now prompt"},
	} {
		require.Contains(t, text, c.old)
		g := must(source.Compile(disk.FS, "q.adv", strings.Replace(text, c.old, c.changed, 1)))
		assert.Contains(t, strings.Join(replayOn(t, regresstest.OnInterpreter(g.DB), path).Failure, "\n"), c.want)
	}
}

func TestFirstDifferenceNeedsOnlyAReader(t *testing.T) {
	text := string(must(os.ReadFile(regresstest.Quirks(t))))
	path, records := record(t, must(source.Compile(disk.FS, "q.adv", text)).DB, []string{"look", "north", "look"})
	recorded := string(must(os.ReadFile(path)))
	compare := func(text, recorded string) (*gametest.Difference, error) {
		g := regresstest.OnInterpreter(must(source.Compile(disk.FS, "q.adv", text)).DB)
		return gametest.FirstDifference(t.Context(), g, g.NewGo(), "walk", strings.NewReader(recorded))
	}
	assert.Nil(t, must(compare(text, recorded)))

	d := must(compare(strings.Replace(text, "A yard.", "A wet yard.", 1), recorded))
	require.NotNil(t, d)
	assert.Equal(t, 2, d.Turn)
	assert.Equal(t, 4, d.Line)
	assert.Equal(t, "north", d.Input)
	assert.Equal(t, records[2].Text, d.Want.Text)
	assert.Contains(t, d.Got.Text, "A wet yard.")
	assert.Equal(t, `turn 2, "north": the game differs from the trace`, d.Summary)
	assert.Contains(t, d.Details[0], "A {+wet+} yard.")

	_, err := compare(text, "> north")
	assert.EqualError(t, err, "walk: not a trace")
}
