package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/snapshot"
)

// The Released tests hold the program to the files of commit 2e9fd5d. They import no internal package,
// so that they stay as they are when those change.
const (
	releasedDir     = "../../testdata/2e9fd5d"
	releasedScripts = "testdata/released"
)

// TestReleasedFilesOpen runs each script in a copy of the released files, on the built-in firmware.
// `covers NEW OLD` checks that the JSON in NEW has every key and value of that in OLD.
func TestReleasedFilesOpen(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: releasedScripts,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("ZXGAC_ROM", "builtin")
			return os.CopyFS(env.WorkDir, os.DirFS(releasedDir))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"covers": coversJSON},
	})
}

func TestReleasedFilesAreUnchanged(t *testing.T) {
	want, err := os.ReadFile(releasedDir + ".sha256")
	require.NoError(t, err)
	var got strings.Builder
	for _, name := range releasedFiles(t) {
		data, err := os.ReadFile(filepath.Join(releasedDir, name))
		require.NoError(t, err)
		fmt.Fprintf(&got, "%x  %s\n", sha256.Sum256(data), name)
	}
	assert.Equal(t, string(want), got.String(), "released files are never changed, added to or removed")
}

func TestReleasedFilesAreAllUsed(t *testing.T) {
	scripts, err := filepath.Glob(filepath.Join(releasedScripts, "*.txtar"))
	require.NoError(t, err)
	// TestReleasedFlagsAreKept reads this one.
	used := []string{"flags.txt"}
	for _, script := range scripts {
		archive, err := txtar.ParseFile(script)
		require.NoError(t, err)
		for line := range strings.Lines(string(archive.Comment)) {
			if !strings.HasPrefix(line, "#") {
				used = append(used, strings.Fields(line)...)
			}
		}
	}
	for _, name := range releasedFiles(t) {
		assert.True(t, slices.Contains(used, name), "no script uses %s", name)
	}
}

func TestReleasedSnapshotStandsInsideTheFirmware(t *testing.T) {
	file, err := os.Open(filepath.Join(releasedDir, "firmware.szx"))
	require.NoError(t, err)
	state, err := snapshot.Decode(file)
	require.NoError(t, err)
	require.NoError(t, file.Close())
	assert.EqualValues(t, 0x05E3, state.CPU.PC)
}

// releasedFiles lists the released files in order, with slashes.
func releasedFiles(t *testing.T) []string {
	var names []string
	err := fs.WalkDir(os.DirFS(releasedDir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	require.NoError(t, err)
	slices.Sort(names)
	return names
}

func coversJSON(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) != 2 {
		ts.Fatalf("usage: covers NEW OLD")
	}
	got := readJSONValues(ts, args[0])
	want := readJSONValues(ts, args[1])
	err := compareJSON(args[1], got, want)
	if !negated {
		ts.Check(err)
	} else if err == nil {
		ts.Fatalf("%s covers %s", args[0], args[1])
	}
}

// readJSONValues reads a file of JSON, or of JSON Lines.
func readJSONValues(ts *testscript.TestScript, name string) []any {
	decoder := json.NewDecoder(strings.NewReader(ts.ReadFile(name)))
	var values []any
	for {
		var value any
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return values
		}
		ts.Check(err)
		values = append(values, value)
	}
}

// compareJSON reports a place where got differs from want. Objects in got may have more keys.
func compareJSON(path string, got, want any) error {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		if !ok {
			return fmt.Errorf("%s is no longer an object", path)
		}
		for key, value := range want {
			if _, ok := object[key]; !ok {
				return fmt.Errorf("%s.%s is missing", path, key)
			}
			if err := compareJSON(path+"."+key, object[key], value); err != nil {
				return err
			}
		}
	case []any:
		list, ok := got.([]any)
		if !ok || len(list) != len(want) {
			return fmt.Errorf("%s is no longer a list of %d", path, len(want))
		}
		for i, value := range want {
			if err := compareJSON(fmt.Sprintf("%s[%d]", path, i), list[i], value); err != nil {
				return err
			}
		}
	default:
		if got != want {
			return fmt.Errorf("%s is %#v, and was %#v", path, got, want)
		}
	}
	return nil
}
