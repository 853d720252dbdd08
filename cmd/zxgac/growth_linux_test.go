package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// cost is what one run of the program took.
type cost struct {
	elapsed, cpu time.Duration
	peakMB       float64
}

// measure runs the program in a folder. It must succeed, except that solve may find no solution.
func measure(b *testing.B, dir string, args ...string) cost {
	var notes strings.Builder
	cmd := exec.Command("zxgac", args...)
	cmd.Dir, cmd.Stderr = dir, &notes
	start := time.Now()
	err := cmd.Run()
	if cmd.ProcessState.ExitCode() != exitFailed || args[0] != "solve" {
		require.NoError(b, err, notes.String())
	}
	return cost{
		elapsed: time.Since(start),
		cpu:     cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(),
		peakMB:  float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024,
	}
}

// swapGame is a ring of rooms in which any two objects can be swapped. Its model grows with the rooms times the square
// of the objects. The solver can neither win it nor prove that it cannot be won.
func swapGame(b *testing.B, rooms, objects int) []byte {
	standard, err := os.ReadFile(filepath.Join(corpus.Root(b), "examples", "standard.adv"))
	require.NoError(b, err)
	var text []byte
	for n := 1; n <= rooms; n++ {
		text = fmt.Appendf(text, "room %d \"a\"\n exit NORTH %d\n", n, n%rooms+1)
	}
	for n := 1; n <= objects; n++ {
		text = fmt.Appendf(text, "object %d \"o\" room %d nouns W%[1]dX\n", n, (n-1)%rooms+1)
	}
	text = append(text, `verb SWAP
low
IF ( VERB SWAP ) NO1 SWAP NO2 END
high
IF ( CARR 1 AND HERE 1 ) MESS "Well done." EXIT END
`...)
	return append(text, standard...)
}

// BenchmarkSolveLimits gives the share of --memory and of --timeout that solve takes, on games too large for both.
func BenchmarkSolveLimits(b *testing.B) {
	const timeout = 5 * time.Second
	for _, rooms := range []int{60, 600} {
		for _, memory := range []int{64, 256} {
			for _, explore := range []bool{false, true} {
				b.Run(fmt.Sprintf("rooms=%d/memory=%d/explore=%t", rooms, memory, explore), func(b *testing.B) {
					dir := b.TempDir()
					require.NoError(b, os.WriteFile(filepath.Join(dir, "game.adv"), swapGame(b, rooms, 100), 0o644))
					var peakMB float64
					var longest time.Duration
					for b.Loop() {
						c := measure(b, dir, "solve", "game.adv", "--rom=builtin", fmt.Sprint("--memory=", memory),
							fmt.Sprint("--timeout=", timeout), fmt.Sprint("--explore=", explore))
						peakMB, longest = max(peakMB, c.peakMB), max(longest, c.elapsed)
					}
					b.ReportMetric(peakMB/float64(memory), "of-memory")
					b.ReportMetric(longest.Seconds()/timeout.Seconds(), "of-timeout")
				})
			}
		}
	}
}

// repeated is some text, so many times over.
type repeated struct {
	text  string
	times int
}

// writeRepeated holds none of the file in memory, because a child's peak memory is at least its parent's.
func writeRepeated(b *testing.B, path string, parts ...repeated) {
	file, err := os.Create(path)
	require.NoError(b, err)
	w := bufio.NewWriter(file)
	for _, part := range parts {
		for range part.times {
			_, _ = w.WriteString(part.text) // Flush reports it
		}
	}
	require.NoError(b, w.Flush())
	require.NoError(b, file.Close())
}

// BenchmarkTestFileGrowth gives what ten times the test file costs, as a multiple of the time and the memory.
func BenchmarkTestFileGrowth(b *testing.B) {
	for name, parts := range map[string]func(scale int) []repeated{
		"pairs": func(scale int) []repeated { return []repeated{{"> look\nexpect lighthouse\n", 100_000 * scale}} },
		"one-line": func(scale int) []repeated {
			return []repeated{{"> look", 1}, {" / look", 3000 * scale}, {"\nforbid the lighthouse keeper sings", 3000 * scale}}
		},
	} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			measure(b, dir, "new", ".")
			writeRepeated(b, filepath.Join(dir, "small.test"), parts(1)...)
			writeRepeated(b, filepath.Join(dir, "large.test"), parts(10)...)
			var small, large cost
			for b.Loop() {
				small = measure(b, dir, "test", "small.test", "--game=game.adv", "--engine=go")
				large = measure(b, dir, "test", "large.test", "--game=game.adv", "--engine=go")
			}
			b.ReportMetric(large.cpu.Seconds()/small.cpu.Seconds(), "times-cpu")
			b.ReportMetric(large.peakMB/small.peakMB, "times-memory")
			b.ReportMetric(large.peakMB, "peak-MB")
		})
	}
}
