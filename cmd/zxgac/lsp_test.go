package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/source/syntax"
	"github.com/zxgac/zxgac/internal/testing/corpus"
)

func TestNeovimGetsADiagnosticADefinitionAndARename(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("nvim is not installed")
	}
	root, dir := corpus.Root(t), t.TempDir()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	run := func(program string, args ...string) string {
		cmd := exec.CommandContext(ctx, program, args...)
		cmd.Dir = dir
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "LC_ALL=C.UTF-8", "PROJECT=" + root}
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
	standard, err := os.ReadFile(filepath.Join(root, "examples", "standard.adv"))
	require.NoError(t, err)
	for name, text := range map[string]string{
		"standard.adv": string(standard),
		"game.adv":     "include \"standard.adv\"\ninclude \"rooms.adv\"\nroom hall \"A hall.\"\n  exit DOWN cellar\nstart hall\n",
		"game.numbers": "version 1\nroom 7 cellar\n",
		"rooms.adv":    "room cellar \"A cellar.\"\r\n  exit UP hall\r\nregion \"🕯 Sótano\" cellar\r\n",
		"game.test":    "game game.adv\n> d\nroom cellar\nroom 7\n",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}

	said := run("nvim", "--headless", "--clean", "-n", "-c", `lua dofile(vim.env.PROJECT .. "/cmd/zxgac/testdata/neovim.lua")`)
	assert.Contains(t, said, "diagnostic: 3 hal: there is no room called hal: did you mean hall?")
	assert.Contains(t, said, "definition: game.adv 3:5")

	rooms, err := os.ReadFile(filepath.Join(dir, "rooms.adv"))
	require.NoError(t, err)
	assert.Equal(t, "room crypt \"A cellar.\"\r\n  exit UP hall\r\nregion \"🕯 Sótano\" crypt\r\n", string(rooms))
	run("zxgac", "test", "game.test", "--engine", "go")
}

// The grammar's own tests need Node. This one keeps its lists in step with the compiler's.
func TestTheGrammarHasEveryWordOfTheLanguage(t *testing.T) {
	grammar, err := os.ReadFile(filepath.Join(corpus.Root(t), "editors", "vscode", "syntaxes", "gac.json"))
	require.NoError(t, err)
	words := slices.Concat(syntax.Keywords(), syntax.DrawNames())
	for op := range gac.Op(gac.OpCount) {
		if name := op.String(); len(name) > 1 {
			words = append(words, strings.Replace(name, "?", `\\?`, 1))
		}
	}
	for _, word := range words {
		assert.True(t, regexp.MustCompile(`[(|]`+regexp.QuoteMeta(word)+`[|)]`).Match(grammar), word)
	}
}
