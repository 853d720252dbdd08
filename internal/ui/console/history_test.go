package console

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// piped plays the lab game from a pipe, and returns what its last command printed.
func piped(t *testing.T, options Options, lines ...string) string {
	t.Helper()
	lab, err := host.OpenEngines(t.Context(), "../../../gac/live/testdata/lab.adv", host.Options{ROM: "builtin"})
	require.NoError(t, err)
	var out bytes.Buffer
	if options.In == nil {
		options.In, options.Out = strings.NewReader(strings.Join(lines, "\n")), &out
	}
	options.Seed, options.Saves, options.Notes = 1, t.TempDir(), io.Discard
	require.NoError(t, Play(t.Context(), lab, options))
	return out.String()[max(strings.LastIndex(out.String(), "/state"), 0):]
}

func TestWhatIsUndoneMightNeverHaveBeenTyped(t *testing.T) {
	// The first position is never saved again, because undo does not take files back.
	actions := []string{
		"n", "s", "dice", "get lamp", "get rope", "quit\nn", "load\nfirst", "load\nnone", "save\nother",
		"/restore first", "/restart", `/patch object 9 "a spade" room 2`, "/patch delete verb 9\\nverb 9 DICE ROLL",
	}
	for seed := range uint64(6) {
		r := rand.New(rand.NewPCG(seed, 0))
		typed := []string{"dice", "save\nfirst"}
		kept := slices.Clone(typed)
		for range 250 {
			if r.IntN(40) == 0 && len(kept) > 2 {
				n := 1 + r.IntN(len(kept)-2)
				typed, kept = append(typed, fmt.Sprint("/undo ", n)), kept[:len(kept)-n]
				continue
			}
			action := actions[r.IntN(len(actions))]
			typed, kept = append(typed, action), append(kept, action)
		}
		options := Options{Start: engines.Start{Engine: []engines.Kind{engines.Go, engines.Go, engines.Z80}[seed%3]}}
		const last = "/state\nroll, dice, look"
		require.Equal(t, piped(t, options, append(kept, last)...), piped(t, options, append(typed, last)...))
	}
}

func TestALongPipeIsUndoneAndLeavesNoTrace(t *testing.T) {
	const turns = 15_000 // enough for both the journal and the trace to go to files
	play := func(lines string) string {
		path := filepath.Join(t.TempDir(), "trace.jsonl")
		piped(t, Options{Start: engines.Start{Engine: engines.Go}, Trace: path}, lines)
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(data)
	}
	undone := strings.Repeat("dice\n", turns) + fmt.Sprintf("/undo %d\n", turns-5000)
	require.Equal(t, play(strings.Repeat("dice\n", 5000)+"look"), play(undone+"look"))
}

// weighing is a pipe that notes the size of the heap when it is read.
type weighing struct{ size *int }

func (w weighing) Read([]byte) (int, error) {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	*w.size = int(stats.HeapAlloc)
	return 0, io.EOF
}

func TestUndoKeepsMemoryFlat(t *testing.T) {
	const turns = 40_000
	var early, late int
	lines := strings.Repeat("n\ns\n", turns/2)
	in := io.MultiReader(strings.NewReader(lines), weighing{&early}, strings.NewReader(lines), weighing{&late})
	piped(t, Options{Start: engines.Start{Engine: engines.Go}, In: io.MultiReader(strings.NewReader("/transcript "+os.DevNull+"\n"), in), Out: io.Discard})
	require.Less(t, late-early, 20*turns)
}
