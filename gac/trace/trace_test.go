package trace_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

func readAll(text string) (trace.Header, []trace.Record, error) {
	r, err := trace.NewReader(strings.NewReader(text))
	if err != nil {
		return trace.Header{}, nil, err
	}
	var records []trace.Record
	for {
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			return r.Header, records, nil
		} else if err != nil {
			return r.Header, records, err
		}
		records = append(records, record)
	}
}

func writeAll(t *testing.T, h trace.Header, records []trace.Record) string {
	var out bytes.Buffer
	w, err := trace.NewWriter(&out, h)
	require.NoError(t, err)
	for _, r := range records {
		require.NoError(t, w.Write(r))
	}
	return out.String()
}

func ExampleWriter() {
	record := trace.Record{Text: "A <cave>.\n", End: trace.EndPrompt, Messages: []uint8{240}}
	record.State.SetRoom(3)
	record.State.SetMarker(1, true)
	record.State.SetLocation(10, 3)
	record.State.SetLocation(2, gac.Carried)
	high := gac.ConditionID{Table: gac.TableHigh, Index: 1}

	w, _ := trace.NewWriter(os.Stdout, trace.Header{Game: "cave.adv", Seed: 1})
	w.Step(trace.Step{Condition: high, Instruction: gac.Instruction{Offset: 2, Op: gac.OpSet}, Stack: []uint16{1}})
	_ = w.Write(record)
	// Output:
	// {"trace":1,"game":"cave.adv","seed":1}
	// {"input":null,"text":"A <cave>.\n","end":"prompt","room":3,"turns":0,"markers":[1],"counters":{},"objects":{"2":32767,"10":3},"weight":0,"seed":0,"fired":[],"messages":[240],"steps":["high 1 +2: SET [1]"]}
}

func TestRoundTrip(t *testing.T) {
	local := gac.ConditionID{Table: gac.TableLocal, Room: 300, Index: 2}
	last := trace.Record{
		Input: `say "x"`, Text: "\n\x7f", End: trace.EndError, Reason: trace.StackFull, Cause: local,
		Fired: []gac.ConditionID{{Table: gac.TableLow, Index: 9}, local}, Messages: []uint8{1, 255},
		Rooms: []uint16{300}, Picture: 7, Holds: []trace.Hold{{At: 1, Frames: 50}},
	}
	last.State.SetTurns(513)
	last.State.SetCounter(125, 255)
	last.State.SetMarker(255, true)
	last.State.SetLocation(255, 300)
	last.State.SetWeight(9)
	last.State.SetSeed(65535)
	header := trace.Header{Game: "../a.tzx", Part: 2}
	records := []trace.Record{{End: trace.EndPrompt, Fired: []gac.ConditionID{}}, last}
	text := writeAll(t, header, records)
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", " \r\n\r\n")} {
		gotHeader, got, err := readAll(saved)
		require.NoError(t, err)
		assert.Equal(t, header, gotHeader)
		assert.Equal(t, records, got)
	}
}

func TestBadFiles(t *testing.T) {
	const head = `{"trace":1,"later":[1]}` + "\n"
	for text, want := range map[string]string{
		"":                                     "it is empty",
		"look":                                 "line 1: invalid character",
		"[1]":                                  "line 1: each line of a trace must be a JSON object",
		"{}":                                   `no "trace" field`,
		`{"trace":2}`:                          "version 2",
		`{"trace":1,"seed":65536}`:             "seed cannot hold the number 65536",
		head + `{"end":"soon"}`:                `line 2: end is "soon"`,
		head + `{"input":"n"}`:                 "line 2: input must be null",
		head + `{"end":"over","fired":["up"]}`: `"up" is not a condition`,
		head + `{"end":"over","counters":{"126":1}}`: "counter 126",
	} {
		_, _, err := readAll(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func FuzzReader(f *testing.F) {
	f.Add(`{"trace":1}` + "\n" + `{"end":"key","markers":[3],"objects":{"1":2},"fired":["room 1 condition 2"]}`)
	f.Fuzz(func(t *testing.T, text string) {
		header, records, err := readAll(text)
		if err != nil {
			return
		}
		once := writeAll(t, header, records)
		header, records, err = readAll(once)
		require.NoError(t, err)
		assert.Equal(t, once, writeAll(t, header, records))
	})
}

func TestKeys(t *testing.T) {
	long := strings.Repeat("x", 300)
	for _, c := range []struct {
		end        trace.End
		line, want string
	}{
		{trace.EndPrompt, " get lamp ", " get lamp "},
		{trace.EndPrompt, long, long[:255]},
		{trace.EndName, long, long[:10]},
		{trace.EndKey, "  no", "n"},
		{trace.EndKey, " ", ""},
	} {
		got, err := trace.Keys(c.end, c.line)
		require.NoError(t, err)
		assert.Equal(t, c.want, got)
	}
	_, err := trace.Keys(trace.EndPrompt, "café")
	assert.ErrorContains(t, err, `'é' cannot be typed`)
	_, err = trace.Keys(trace.EndOver, "n")
	assert.ErrorIs(t, err, trace.ErrStopped)
}

func TestTrigger(t *testing.T) {
	test := func(c gac.Code) gac.Code { return c.Push(1).Op(gac.OpVerb).Op(gac.OpIf) }
	for _, c := range []struct {
		code    gac.Code
		offset  int
		guarded bool
	}{
		{test(nil).Op(gac.OpEnd), 3, true},
		{test(test(nil)).Op(gac.OpWait), 7, true},
		{test(test(nil).Op(gac.OpLF)), 3, true},
		{test(gac.Code{}.Op(gac.OpLF)), 0, false},
	} {
		offset, guarded := trace.Trigger(c.code)
		assert.Equal(t, c.offset, offset)
		assert.Equal(t, c.guarded, guarded)
	}
}

func TestMemoryStore(t *testing.T) {
	var store trace.MemoryStore
	_, err := store.Load("")
	require.ErrorIs(t, err, fs.ErrNotExist)
	require.NoError(t, store.Save("a", gac.State{1}))
	require.NoError(t, store.Save("A", gac.State{2}))
	for name, want := range map[string]gac.State{"a": {1}, "A": {2}, "": {2}} {
		got, err := store.Load(name)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}
