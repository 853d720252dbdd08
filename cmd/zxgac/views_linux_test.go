package main

import (
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// BenchmarkViews runs the whole program on a snapshot of a full-size game.
func BenchmarkViews(b *testing.B) {
	game := corpus.Path(b, "gac/necris-dome.sna")
	for name, line := range map[string]string{
		"check": "check", "map": "map -o map.svg", "pictures": "pictures -o pictures",
		"ungac": "ungac -v", "json": "dump --format json", "html": "dump --format html",
	} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			var cpu time.Duration
			var peakKB int64
			for b.Loop() {
				cmd := exec.Command("zxgac", append(strings.Fields(line), game)...)
				cmd.Dir = dir
				require.NoError(b, cmd.Run())
				cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
				peakKB = max(peakKB, int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)) //nolint:unconvert // int32 on some processors
			}
			b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N), "cpu-ms/op")
			b.ReportMetric(float64(peakKB)/1024, "peak-MB")
		})
	}
}
