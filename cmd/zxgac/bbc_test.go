package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/zxgac/zxgac/internal/testing/bbctest"
	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// TestDiscScripts runs testdata/bbc. `disc SOURCE` makes game.ssd of some source text, with a picture and a saved
// position, and beside it two.dsd, which has the game on its far side, data.ssd, which has only
// its database, cut.ssd, empty.ssd and junk.ssd.
func TestDiscScripts(t *testing.T) {
	dir := corpus.Find(t)
	makeDiscs := func(ts *testscript.TestScript, _ bool, args []string) {
		files := bbctest.Game(t, ts.ReadFile(args[0]), bbctest.Picture(1, 0x88, 8, 16, 47, 111, 0x83, 20, 60))
		side := bbctest.Side(append(files, bbctest.Position("SAVED", 2, 42, 1, 250, 200))...)
		empty := bbctest.Side(bbctest.File{Name: "MENU", Data: []byte("menu")})
		for name, image := range map[string][]byte{
			"game.ssd": side, "two.dsd": bbctest.Interleave(empty, side), "cut.ssd": side[:4700], "empty.ssd": empty, "junk.ssd": side[:100],
			"data.ssd": bbctest.Side(files[1]),
		} {
			ts.Check(os.WriteFile(ts.MkAbs(name), image, 0o644))
		}
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/bbc",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("CORPUS", dir)
			return nil
		},
		Condition: func(name string) (bool, error) { return name == "corpus" && dir != "", nil },
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"disc": makeDiscs, "status": expectStatus},
	})
}
