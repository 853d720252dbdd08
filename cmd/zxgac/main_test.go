package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// TestMain puts the program on the PATH of every test in this package, under both its names.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"zxgac": main, "ungac": main})
}

// TestScripts runs testdata/script. A script starts in an empty home folder with no ROM.
// One that needs the corpus begins `[!corpus] skip` and finds it at $CORPUS, with Sinclair's ROM at $ROM.
// $PROJECT is the project's root. `status N COMMAND...` runs a command that must exit with status N,
// and `blank FILE SIZE` writes a file of zeros. [exists:PATH] is a condition.
func TestScripts(t *testing.T) {
	dir, root := corpus.Find(t), corpus.Root(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("PROJECT", root)
			env.Setenv("CORPUS", dir)
			env.Setenv("ROM", filepath.Join(dir, "roms", "48.rom"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if path, ok := strings.CutPrefix(name, "exists:"); ok {
				_, err := os.Stat(path)
				return err == nil, nil
			}
			if name != "corpus" {
				return false, errors.New("unknown condition " + name)
			}
			return dir != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"blank": writeBlank, "status": expectStatus},
	})
}

func expectStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N COMMAND...")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}

func writeBlank(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: blank FILE SIZE")
	}
	size, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), make([]byte, size), 0o644))
}
