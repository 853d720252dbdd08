// Package zcodetest plays Z-code stories in real interpreters.
package zcodetest

import (
	"bytes"
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// MaxLine is the longest line that every interpreter reads whole.
const MaxLine = 190

// Interpreter is a program that plays a story with no display.
type Interpreter struct {
	Name  string
	flags []string
	// ownWords matches what it prints by itself.
	ownWords *regexp.Regexp
	// endStatus is its exit status when the input runs out.
	endStatus int
}

// The interpreters. Frotz is told to stop at anything that the Z-machine's standard forbids.
var (
	Frotz = Interpreter{
		Name:     "dfrotz",
		flags:    []string{"-m", "-q", "-w", "200", "-Z", "3"},
		ownWords: regexp.MustCompile(`Please enter a filename \[[^]]*\]: `),
	}
	Fizmo = Interpreter{
		Name:      "fizmo-console",
		flags:     []string{"--disable-hyphenation"},
		ownWords:  regexp.MustCompile(`Please enter .* filename.*\n>.*\n(Could not open file.*)?`),
		endStatus: 255,
	}
)

// Find returns the path of a program, and skips the test if it is not installed.
func Find(tb testing.TB, name string) string {
	tb.Helper()
	// Debian keeps interpreters in a folder that is often left out of the PATH.
	for _, candidate := range []string{name, "/usr/games/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	tb.Skipf("%s is not installed", name)
	return ""
}

// Play types some lines into a story, in the story's own folder, and returns what the story printed.
func (i Interpreter) Play(tb testing.TB, story string, lines ...string) string {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), 2*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, Find(tb, i.Name), i.flags...)
	command.Args = append(command.Args, filepath.Base(story))
	command.Dir = filepath.Dir(story)
	command.Env = []string{"HOME=" + command.Dir, "LC_ALL=C.UTF-8"}
	var typed strings.Builder
	for _, line := range lines {
		typed.WriteString(line + "\n")
	}
	command.Stdin = strings.NewReader(typed.String())
	var problems bytes.Buffer
	command.Stderr = &problems
	printed, err := command.Output()
	if command.ProcessState.ExitCode() != i.endStatus {
		require.NoError(tb, err, "%s\n%s", printed, &problems)
	}
	return i.ownWords.ReplaceAllString(string(printed), "")
}
