package main

import (
	"bytes"
	"encoding/ascii85"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// runNode runs Node in the folder of the page's script, and returns what it printed.
func runNode(tb testing.TB, args ...string) string {
	tb.Helper()
	for _, program := range []string{"node", "chromium"} {
		if _, err := exec.LookPath(program); err != nil {
			tb.Skip(program + " is not installed")
		}
	}
	cmd := exec.CommandContext(tb.Context(), "node", args...)
	cmd.Dir = filepath.Join(corpus.Root(tb), "internal", "ui", "web", "page")
	if _, err := os.Stat(filepath.Join(cmd.Dir, "node_modules")); err != nil {
		tb.Skip("the page's npm packages are not installed: make web-check does that")
	}
	cmd.Env = append(os.Environ(), "ZXGAC_CORPUS="+corpus.Find(tb))
	output, err := cmd.CombinedOutput()
	require.NoError(tb, err, "%s", output)
	return string(output)
}

func TestPageInChromium(t *testing.T) {
	t.Parallel()
	t.Log(runNode(t, "--test", "--test-reporter=spec", "test/page.test.js"))
}

// BenchmarkPageInChromium gives the size of the demo's page, its time to start, and its speed on a slow processor.
func BenchmarkPageInChromium(b *testing.B) {
	runNode(b, "--version")
	for line := range strings.Lines(runNode(b, "test/bench.js", emptyGoModule(b))) {
		figure, unit, _ := strings.Cut(strings.TrimSpace(line), " ")
		value, err := strconv.ParseFloat(figure, 64)
		require.NoError(b, err, line)
		b.ReportMetric(value, unit)
	}
	b.ReportMetric(0, "ns/op")
}

// emptyGoModule returns a file that holds a program that does nothing, packed as a page packs its module.
func emptyGoModule(b *testing.B) string {
	dir := b.TempDir()
	require.NoError(b, os.WriteFile(filepath.Join(dir, "empty.go"), []byte("package main\nfunc main() {}\n"), 0o644))
	build := exec.CommandContext(b.Context(), "sh", "-c",
		"GOOS=js GOARCH=wasm go build -ldflags='-s -w' -o empty.wasm empty.go && xz --check=crc32 <empty.wasm")
	build.Dir = dir
	packed, err := build.Output()
	require.NoError(b, err)
	text := make([]byte, ascii85.MaxEncodedLen(len(packed)))
	text = bytes.ReplaceAll(text[:ascii85.Encode(text, packed)], []byte("<"), []byte("~"))
	path := filepath.Join(dir, "empty.txt")
	require.NoError(b, os.WriteFile(path, text, 0o644))
	return path
}
