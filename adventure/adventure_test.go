package adventure_test

import (
	"bytes"
	"fmt"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/adventure"
	"github.com/zxgac/zxgac/examples"
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/snapshot"
)

var (
	onFirmware  = adventure.Options{ROM: adventure.Builtin}
	bothEngines = []adventure.EngineKind{adventure.Z80, adventure.Go}
)

func openBytes(t *testing.T, name string, data []byte) *adventure.Game {
	t.Helper()
	game, err := adventure.OpenFS(t.Context(), fstest.MapFS{name: {Data: data}}, name, onFirmware)
	require.NoError(t, err)
	return game
}

func patch(t *testing.T, game *adventure.Game, text string) *adventure.Game {
	t.Helper()
	patched, _, err := game.Patch(t.Context(), adventure.Patch{Text: text})
	require.NoError(t, err)
	return patched
}

func TestEveryFormOpensAgainWithNoDisk(t *testing.T) {
	game := lighthouse()
	targets := []adventure.Target{{Name: "data.tap", DataFile: true}}
	for _, name := range []string{"a.tap", "a.TZX", "a.sna", "a.z80", "a.szx", "a.gac", "a.adv"} {
		targets = append(targets, adventure.Target{Name: name})
	}
	for _, target := range targets {
		data, err := game.Build(target)
		require.NoError(t, err, target)
		again := openBytes(t, "nameless", data)
		assert.Equal(t, game.Database().Rooms[0].Text, again.Database().Rooms[0].Text, target)
		assert.Equal(t, target.Name == "a.adv", again.FromSource(), target)

		data, err = patch(t, again, `message 240 "Well?"`).Rewrite(target)
		require.NoError(t, err, target)
		assert.Contains(t, again.Diff(openBytes(t, "nameless", data)), `message 240 "Well?"`, target)
		for _, kind := range bothEngines {
			_, first, err := again.Play(kind, 1)
			require.NoError(t, err, target)
			assert.Contains(t, first.Text, "lighthouse", target)
		}
	}
	_, err := game.Build(adventure.Target{Name: "a.doc"})
	assert.ErrorContains(t, err, "a.doc: end the name in")
}

func TestOpeningWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("cell.adv", []byte(`room cell "A cell."`), 0o600))
	game, err := adventure.Open(t.Context(), "cell.adv", onFirmware)
	require.NoError(t, err)
	assert.Contains(t, game.NewNumbers(), "room 1 cell")
	assert.NoFileExists(t, "cell.numbers")
}

func TestReplayFindsTheFirstDifference(t *testing.T) {
	game := lighthouse()
	engine, first, err := game.Play(adventure.Go, 1)
	require.NoError(t, err)
	var recorded bytes.Buffer
	w, err := trace.NewWriter(&recorded, trace.Header{Seed: 1})
	require.NoError(t, err)
	require.NoError(t, w.Write(first))
	for _, line := range []string{"north", "examine matches", "up"} {
		record, err := engine.Input(line)
		require.NoError(t, err)
		require.NoError(t, w.Write(record))
	}
	patched := patch(t, game, `message object.matches "They are damp."`)
	for _, kind := range bothEngines {
		same, err := game.Replay(t.Context(), kind, bytes.NewReader(recorded.Bytes()))
		require.NoError(t, err)
		assert.Nil(t, same)
		d, err := patched.Replay(t.Context(), kind, bytes.NewReader(recorded.Bytes()))
		require.NoError(t, err)
		require.NotNil(t, d)
		assert.Equal(t, 2, d.Turn)
		assert.Equal(t, "examine matches", d.Input)
		assert.Contains(t, d.Got.Text, "damp")
		assert.Contains(t, d.Explanation, "dry")
	}
	_, err = game.Replay(t.Context(), adventure.Go, strings.NewReader("north\n"))
	assert.ErrorContains(t, err, "not a trace")
}

func TestSolveSaysWhenThereIsNoWay(t *testing.T) {
	game := patch(t, lighthouse(), `room attic "Nobody comes here."`)
	_, err := game.Solve(t.Context(), adventure.SolveOptions{Room: "attic"})
	assert.ErrorIs(t, err, adventure.ErrImpossible)
}

func TestPicture(t *testing.T) {
	game := lighthouse()
	number, err := game.Number(gac.RefPicture, "lighthouse")
	require.NoError(t, err)
	drawn, err := game.Picture(uint16(number))
	require.NoError(t, err)
	assert.Equal(t, image.Rect(0, 0, 256, 128), drawn.Bounds())
	const cyan, blue = 5, 1
	assert.EqualValues(t, cyan, drawn.ColorIndexAt(0, 0))
	assert.EqualValues(t, blue, drawn.ColorIndexAt(0, 127))
	_, err = game.Picture(99)
	assert.ErrorContains(t, err, "there is no picture 99")
}

func TestBadInputIsAnError(t *testing.T) {
	_, err := adventure.Compile(t.Context(), "a.adv", `include "b.adv"`, onFirmware)
	assert.ErrorContains(t, err, "a.adv:1:9: b.adv")
	_, err = adventure.OpenFS(t.Context(), fstest.MapFS{}, "a.tap", onFirmware)
	assert.ErrorIs(t, err, fs.ErrNotExist)
	_, err = adventure.OpenFS(t.Context(), fstest.MapFS{"a.tap": {Data: []byte{3, 0, 0xFF, 1, 0xFE}}}, "a.tap", onFirmware)
	assert.ErrorIs(t, err, adventure.ErrNoGame)
	_, err = lighthouse().NewEngine("6502")
	assert.ErrorContains(t, err, "no engine")
	_, err = lighthouse().Number(gac.RefCount, "x")
	assert.Error(t, err)
}

func TestASnapshotInsideSinclairsROMCarriesOn(t *testing.T) {
	game, err := adventure.OpenFS(t.Context(), examples.FS, "starter/game.adv", adventure.Options{
		ROM: corpus.Path(t, "roms/48.rom"),
	})
	require.NoError(t, err)
	machine, err := game.NewMachine()
	require.NoError(t, err)
	playing, err := live.NewEngine(machine)
	require.NoError(t, err)
	_, err = playing.Restart(1)
	require.NoError(t, err)
	moved, err := playing.Input("north")
	require.NoError(t, err)
	machine = machine.Clone()
	const keyboardScan = 0x0296
	for machine.PC() != keyboardScan {
		machine.Step()
	}
	var saved bytes.Buffer
	require.NoError(t, snapshot.Encoder{}.Encode(&saved, machine.Snapshot(), snapshot.SZX))
	for _, kind := range bothEngines {
		engine, _, err := openBytes(t, "a.szx", saved.Bytes()).Play(kind, 1)
		require.NoError(t, err)
		state := engine.Position().State
		assert.Equal(t, moved.State.Room(), state.Room())
		assert.Equal(t, moved.State.Turns(), state.Turns())
	}
}

// The program in the manual is built as a module of its own, so it can use nothing internal.
func TestTheManualsProgram(t *testing.T) {
	tape := corpus.Path(t, "gac/gac-side-b.tzx")
	root := corpus.Root(t)
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(root, name))
		require.NoError(t, err)
		return string(data)
	}
	_, program, _ := strings.Cut(read("docs/library.md"), "```go\n")
	program, _, _ = strings.Cut(program, "```")
	assert.Less(t, strings.Count(program, "\n"), 40)

	const module = "github.com/zxgac/zxgac"
	dir := t.TempDir()
	goMod := strings.Replace(read("go.mod"), module, "example.com/user", 1)
	goMod += fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", module, root)
	for name, text := range map[string]string{"main.go": program, "go.mod": goMod, "go.sum": read("go.sum")} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	run := exec.CommandContext(t.Context(), "go", "run", ".", tape, corpus.Path(t, "gac/traces/ransom-win.jsonl"))
	run.Dir = dir
	run.Env = append(os.Environ(), "ZXGAC_ROM=builtin")
	output, err := run.CombinedOutput()
	require.NoError(t, err, string(output))
	assert.Regexp(t, `(?s)^z80: turn [1-9].*Carried off.*\ngo: turn [1-9].*Carried off`, string(output))
}
