package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/roms"
)

func emptyHome(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	t.Setenv(roms.Variable, "")
}

func serve(t *testing.T, status int, body []byte) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = w.Write(body)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func fetchROM(t *testing.T, address string) error {
	root := newRoot()
	root.SetArgs([]string{"rom", "fetch", "--url", address})
	root.SetOut(io.Discard)
	root.SetErr(io.Discard)
	return root.ExecuteContext(t.Context())
}

func TestFetch(t *testing.T) {
	emptyHome(t)
	err := fetchROM(t, serve(t, http.StatusOK, corpus.Read(t, "roms/48.rom")))
	require.NoError(t, err)
	rom, err := roms.Find("")
	require.NoError(t, err)
	assert.Equal(t, roms.Sinclair, rom.Kind)
	assert.Contains(t, rom.Path, os.Getenv("HOME"))
}

func TestFetchInstallsNothingElse(t *testing.T) {
	emptyHome(t)
	for problem, address := range map[string]string{
		"answered 404 Not Found": serve(t, http.StatusNotFound, nil),
		"not Sinclair's ROM":     serve(t, http.StatusOK, make([]byte, roms.Size)),
		"nothing was installed":  serve(t, http.StatusOK, make([]byte, 100*roms.Size)),
	} {
		err := fetchROM(t, address)
		assert.ErrorContains(t, err, problem)
	}
	folder, err := roms.Folder()
	require.NoError(t, err)
	assert.NoDirExists(t, folder)
}
