package roms

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/corpus"
)

// emptyMachine hides every ROM, and returns a folder that stands for Fuse's.
func emptyMachine(t *testing.T) string {
	home, system := t.TempDir(), t.TempDir()
	for _, variable := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "AppData", "ProgramFiles", "ProgramFiles(x86)"} {
		t.Setenv(variable, home)
	}
	t.Setenv(Variable, "")
	usual := systemFolders
	systemFolders = []string{system}
	t.Cleanup(func() { systemFolders = usual })
	return system
}

func writeROM(t *testing.T, path, text string) string {
	require.NoError(t, os.WriteFile(path, append([]byte(text), bytes.Repeat([]byte{0xF3}, Size-len(text))...), 0o666))
	return path
}

func serve(t *testing.T, status int, body []byte) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = w.Write(body)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAddKeepsEveryROM(t *testing.T) {
	dir := emptyMachine(t)
	first, err := Add(writeROM(t, filepath.Join(dir, "mine.rom"), "first"))
	require.NoError(t, err)
	second, err := Add(writeROM(t, filepath.Join(dir, "mine.rom"), "second"))
	require.NoError(t, err)
	for _, added := range []ROM{first, second} {
		again, err := Load(added.Path)
		require.NoError(t, err)
		assert.Equal(t, added.SHA1(), again.SHA1())
	}
}

func TestFetch(t *testing.T) {
	emptyMachine(t)
	_, err := Fetch(t.Context(), serve(t, http.StatusOK, corpus.Read(t, "roms/48.rom")))
	require.NoError(t, err)
	rom, err := Find("")
	require.NoError(t, err)
	assert.Equal(t, Sinclair, rom.Kind)
}

func TestFetchInstallsNothingElse(t *testing.T) {
	emptyMachine(t)
	for problem, address := range map[string]string{
		"answered 404 Not Found": serve(t, http.StatusNotFound, nil),
		"not Sinclair's ROM":     serve(t, http.StatusOK, make([]byte, Size)),
		"nothing was installed":  serve(t, http.StatusOK, make([]byte, 100*Size)),
	} {
		_, err := Fetch(t.Context(), address)
		assert.ErrorContains(t, err, problem)
	}
	folder, err := Folder()
	require.NoError(t, err)
	assert.NoDirExists(t, folder)
}
