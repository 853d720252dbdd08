//go:build unix

package main

import (
	"bufio"
	"io"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestEveryWayOfStoppingEndsCleanly stops commands that would print for a long time yet.
func TestEveryWayOfStoppingEndsCleanly(t *testing.T) {
	const closedPipe = syscall.SIGPIPE
	// If the tests run under nohup, a child would ignore SIGHUP too, unless this process handles it.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)

	for _, c := range []struct{ name, args, line, trace string }{
		{"play", "play game.adv --engine go --script long.txt --trace out.jsonl", "look", "out.jsonl"},
		{"run", "run game.adv --script long.txt --save out.z80 --wav out.wav", "wait 1\ntext", ""},
	} {
		for _, stop := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, closedPipe} {
			t.Run(c.name+"/"+stop.String(), func(t *testing.T) {
				dir := t.TempDir()
				statusIn(t, dir, "new", ".")
				require.NoError(t, os.WriteFile(filepath.Join(dir, "long.txt"), []byte(strings.Repeat(c.line+"\n", 20_000)), 0o644))
				want := slices.Collect(maps.Keys(contentsOf(t, dir)))

				var notes strings.Builder
				cmd := commandIn(t, dir, strings.Fields(c.args)...)
				cmd.Stderr = &notes
				out, err := cmd.StdoutPipe()
				require.NoError(t, err)
				require.NoError(t, cmd.Start())
				_, err = bufio.NewReader(out).ReadString('\n')
				require.NoError(t, err)
				if stop == closedPipe {
					require.NoError(t, out.Close())
				} else {
					require.NoError(t, cmd.Process.Signal(stop))
					_, err = io.Copy(io.Discard, out)
					require.NoError(t, err)
				}
				require.Error(t, cmd.Wait())

				assert.Equal(t, exitInterrupted, cmd.ProcessState.ExitCode(), notes.String())
				if c.trace != "" {
					want = append(want, c.trace)
					status, printed := statusIn(t, dir, "test", c.trace, "--engine", "go")
					assert.Equal(t, exitDone, status, printed)
				}
				assert.ElementsMatch(t, want, slices.Collect(maps.Keys(contentsOf(t, dir))))
			})
		}
	}
}

func TestHangupIsIgnoredUnderNohup(t *testing.T) {
	nohup, err := exec.LookPath("nohup")
	if err != nil {
		t.Skip("nohup is not installed")
	}
	const looks = 2000
	dir := t.TempDir()
	statusIn(t, dir, "new", ".")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "long.txt"), []byte(strings.Repeat("look\n", looks)), 0o644))
	cmd := commandIn(t, dir, "play", "game.adv", "--engine", "go", "--script", "long.txt")
	cmd.Args = append([]string{nohup, cmd.Path}, cmd.Args[1:]...)
	cmd.Path = nohup
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())

	// The story is longer than a pipe holds, so the command is still running.
	story := bufio.NewReader(out)
	_, err = story.ReadString('\n')
	require.NoError(t, err)
	require.NoError(t, cmd.Process.Signal(syscall.SIGHUP))
	rest, err := io.ReadAll(story)
	require.NoError(t, err)

	require.NoError(t, cmd.Wait())
	assert.Equal(t, looks, strings.Count(string(rest), "look\n"))
}
