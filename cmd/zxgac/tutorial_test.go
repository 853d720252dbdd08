package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// TestTutorial does what docs/tutorial.md says, in an empty home folder.
// The label of each block of code says what a reader does with it.
func TestTutorial(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(corpus.Root(t), "docs", "tutorial.md"))
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		t.Setenv(variable, t.TempDir())
	}
	t.Setenv("ZXGAC_ROM", "")

	var found string
	printed := map[string]string{}
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		switch label, text := block[1], block[2]; label {
		case "find":
			found = text
		case "change":
			game, err := os.ReadFile("game.adv")
			require.NoError(t, err)
			require.Equal(t, 1, strings.Count(string(game), found), found)
			require.NoError(t, os.WriteFile("game.adv", []byte(strings.Replace(string(game), found, text, 1)), 0o644))
		case "test":
			output, err := exec.CommandContext(t.Context(), "zxgac", "test", "game.test").CombinedOutput()
			require.Error(t, err, "the old tests should fail")
			assert.Contains(t, string(output), "The door is locked")
			require.NoError(t, os.WriteFile("game.test", []byte(text), 0o644))
		default:
			runLines(t, text, printed)
		}
	}
	assert.Contains(t, printed["zxgac check game.adv"], "(kitchen)")
	assert.Contains(t, printed["zxgac solve game.adv"], "get key")
	assert.Contains(t, printed["zxgac test game.test --game game.tap"], "2 passed")
}

// runLines runs commands that must succeed, and notes what each printed.
func runLines(t *testing.T, lines string, printed map[string]string) {
	for line := range strings.Lines(lines) {
		words := strings.Fields(line)
		if words[0] == "cd" {
			t.Chdir(words[1])
			continue
		}
		output, err := exec.CommandContext(t.Context(), words[0], words[1:]...).CombinedOutput()
		require.NoError(t, err, "%s%s", line, output)
		printed[strings.TrimSpace(line)] = string(output)
	}
}
