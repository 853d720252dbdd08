package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// TestFormatScripts runs testdata/formats. Beyond what TestScripts offers, a script has binary files
// to start from (testdata/odd-tapes is its odd/), a command `head FROM TO` that copies the first half of a file,
// and a web server at $SERVER that serves the corpus.
func TestFormatScripts(t *testing.T) {
	dir := corpus.Find(t)
	served := dir
	if served == "" {
		served = t.TempDir()
	}
	server := httptest.NewServer(http.FileServer(http.Dir(served)))
	t.Cleanup(server.Close)
	binaries := map[string][]byte{
		"title.scr": bytes.Repeat([]byte{0, 0x18, 0x7E}, 6912/3),
		"blank.rom": make([]byte, 16384),
		// A standard block, then a turbo block that repeats for ever.
		"turbo.tzx": []byte("ZXTape!\x1a\x01\x14\x10\xE8\x03\x03\x00\xFF\x01\xFE" +
			"\x11\x78\x08\x9B\x02\xDF\x02\x90\x01\x20\x03\x00\x10\x08\x00\x00\x02\x00\x00\x55\xAA\x23\xFF\xFF"),
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/formats",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("CORPUS", dir)
			env.Setenv("ROM", filepath.Join(dir, "roms", "48.rom"))
			env.Setenv("SERVER", server.URL)
			for name, data := range binaries {
				if err := os.WriteFile(filepath.Join(env.WorkDir, name), data, 0o666); err != nil {
					return err
				}
			}
			return os.CopyFS(filepath.Join(env.WorkDir, "odd"), os.DirFS("testdata/odd-tapes"))
		},
		Condition: func(string) (bool, error) { return dir != "", nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": expectStatus,
			"head": func(ts *testscript.TestScript, _ bool, args []string) {
				data := ts.ReadFile(args[0])
				ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(data[:len(data)/2]), 0o666))
			},
		},
	})
}
