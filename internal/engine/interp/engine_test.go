package interp_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/source"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// compile adds system messages that print their numbers, and a prompt of ">".
func compile(t testing.TB, text string) *gac.Database {
	text += "\nmessage 240 \">\"\n"
	for n := 241; n <= 255; n++ {
		text += fmt.Sprintf("message %d \"<%[1]d>\"\n", n)
	}
	g, err := source.Compile(disk.FS, "test.adv", text)
	require.NoError(t, err)
	return g.DB
}

func start(t testing.TB, text string) *interp.Engine {
	e := interp.NewEngine(interp.Compile(compile(t, text), interp.Strings{}), trace.Buffers{})
	must(e.Restart(1))
	return e
}

func TestLineBreaks(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	say := func(text string) string { return fmt.Sprintf("MESS %q ", text) }
	for name, c := range map[string]struct{ actions, want string }{
		"a word may end in column 31": {say(x(20) + " " + x(10)), x(20) + " " + x(10)},
		"but not in the last":         {say(x(20) + " " + x(11)), x(20) + " \n" + x(11)},
		"a space can start a row":     {say(x(20) + ". " + x(10)), x(20) + ".\n " + x(10)},
		"a full row wraps by itself":  {say(x(40) + " " + x(22)), x(40) + " " + x(22)},
		"texts are measured apart":    {say(x(30)) + say(x(9)), x(39)},
		"numbers are not wrapped":     {say(x(27)+" x") + "PRIN 12345 " + say(" "+x(28)), x(27) + " x12345 " + x(28)},
		"stale text is measured":      {say(x(34)) + "LF " + say("xx."), x(34) + "\nxx.\n"},
		"and only as far as it goes":  {say(x(30)) + "LF " + say("xx."), x(30) + "\nxx."},
		"TEXT goes to column 0":       {say(x(30)) + "TEXT " + say("x "+x(20)), x(31) + " " + x(20)},
		"colours take no room":        {`MESS "\x0F2` + x(20) + " " + x(10) + `" `, x(20) + " " + x(10)},
	} {
		e := start(t, "room 1 \"x\"\nlow\nIF ( 1 ) "+c.actions+"END")
		assert.Equal(t, "\n"+c.want+"\n>", must(e.Input("go")).Text, name)
	}
}

const counting = `
verb 1 ADD
verb 2 QUIT
room 1 "Here." picture 1
picture 1
  PLOT 1,50
low
  IF ( VERB ADD ) INCR 1 PRIN CTR 1 HOLD 50 LOOK END
  IF ( VERB QUIT ) QUIT MESS "Good" END
`

func TestRecord(t *testing.T) {
	e := start(t, counting)
	got := must(e.Input("add,add"))
	add := gac.ConditionID{Table: gac.TableLow, Index: 1}
	assert.Equal(t, trace.Record{
		Input: "add,add", Text: "\n1\nHere.\n2\nHere.\n>", End: trace.EndPrompt, State: e.Position().State,
		Fired: []gac.ConditionID{add, add}, Messages: []uint8{240}, Rooms: []uint16{1, 1}, Picture: 1,
		Holds: []trace.Hold{{At: 2, Frames: 50}, {At: 10, Frames: 50}},
	}, got)
	assert.EqualValues(t, 3, got.State.Turns())
	again := must(e.Input(""))
	assert.Equal(t, "\n>", again.Text)
	assert.EqualValues(t, 3, again.State.Turns())
}

func TestCheckpointInMidCondition(t *testing.T) {
	e := start(t, counting)
	assert.Equal(t, gac.ConditionID{Table: gac.TableLow, Index: 2}, must(e.Input("quit, add")).Cause)
	require.ErrorIs(t, e.SetDatabase(&gac.Database{}), trace.ErrBusy)
	restore := e.Checkpoint()
	assert.Equal(t, trace.EndOver, must(e.Input("y")).End)
	_, err := e.Input("add")
	require.ErrorIs(t, err, trace.ErrStopped)
	require.NoError(t, e.SetDatabase(&gac.Database{}))
	for range 2 {
		restore()
		assert.Equal(t, "Good\n1\nHere.\n>", must(e.Input("n")).Text)
	}
}

func TestSetDatabaseKeepsThePosition(t *testing.T) {
	e := start(t, counting)
	must(e.Input("add"))
	require.NoError(t, e.SetDatabase(compile(t, strings.Replace(counting, "Here", "There", 1))))
	assert.Equal(t, "\n2\nThere.\n>", must(e.Input("add")).Text)
}

func TestObserver(t *testing.T) {
	e := start(t, "room 1 \"x\"\nlow\nIF ( 2 - 2 ) LF END\nPRIN 7 END")
	var steps []string
	e.Observe(func(s trace.Step) { steps = append(steps, s.String()) })
	must(e.Input("go"))
	assert.Equal(t, []string{
		"low 1 +0: 2 []", "low 1 +2: 2 [2]", "low 1 +4: - [2 2]", "low 1 +5: IF [0]", "low 1 +7: END []",
		"low 2 +0: 7 []", "low 2 +2: PRIN [7]", "low 2 +3: END []",
	}, steps)

	e.Observe(func(trace.Step) { panic("the observer's own") })
	assert.PanicsWithValue(t, "the observer's own", func() { must(e.Input("go")) })
}

func TestFaultyPictures(t *testing.T) {
	for command, want := range map[gac.Command]trace.End{
		{Op: gac.DrawCall, Args: [4]uint8{1}}:      trace.EndHang,
		{Op: gac.DrawPlot, Args: [4]uint8{0, 176}}: trace.EndError,
	} {
		db := compile(t, counting)
		db.Pictures[0].Commands[0] = command
		assert.Equal(t, want, must(interp.NewEngine(interp.Compile(db, interp.Strings{}), trace.Buffers{}).Restart(1)).End)
	}
}

func TestTranslatedStrings(t *testing.T) {
	db := compile(t, "room 1 \"x\"\nlow\nIF ( 1 ) LIST WITH LOAD END")
	e := interp.NewEngine(interp.Compile(db, interp.Strings{Nothing: "nada", AskName: "?", TapeError: "ay"}), trace.Buffers{})
	must(e.Restart(1))
	assert.Equal(t, "\nnada?", must(e.Input("go")).Text)
	assert.Equal(t, "ay\n\n>", must(e.Input("lost")).Text)
}

func TestMemoryStaysFlat(t *testing.T) {
	e := start(t, counting)
	heapAfter := func(turns int) int64 {
		for range turns {
			must(e.Input("add"))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	early := heapAfter(1000)
	assert.Less(t, heapAfter(1_000_000)-early, int64(200_000), "bytes gained")
	runtime.KeepAlive(e)
}
