package main

import (
	"strings"
	"testing"
	"time"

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
			var peakMB float64
			for b.Loop() {
				c := measure(b, dir, append(strings.Fields(line), game)...)
				cpu += c.cpu
				peakMB = max(peakMB, c.peakMB)
			}
			b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N), "cpu-ms/op")
			b.ReportMetric(peakMB, "peak-MB")
		})
	}
}
