//go:build unix

package main

import (
	"bufio"
	"io"
	"maps"
	"os"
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
	for _, c := range []struct{ name, args, line, trace string }{
		{"play", "play game.adv --engine go --script long.txt --trace out.jsonl", "look", "out.jsonl"},
		{"run", "run game.adv --script long.txt --save out.z80 --wav out.wav", "wait 1\ntext", ""},
	} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, closedPipe} {
			t.Run(c.name+"/"+signal.String(), func(t *testing.T) {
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
				if signal == closedPipe {
					require.NoError(t, out.Close())
				} else {
					require.NoError(t, cmd.Process.Signal(signal))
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
