package lsp_test

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/adventure"
	"github.com/zxgac/zxgac/internal/testing/corpus"
)

// fullSizeGame opens the source of a game that fills memory. The function types or deletes a dot in its first
// message, and waits for the diagnostics.
func fullSizeGame(b *testing.B) (e *editor, keystroke func()) {
	published, err := adventure.Open(b.Context(), corpus.Path(b, "gac/necris-dome.sna"), adventure.Options{})
	require.NoError(b, err)
	text := published.Source()
	e = start(b, map[string]string{"game.adv": text})
	e.open("game.adv")
	e.settle()
	at := positionOf(text, strings.Index(text, "\nmessage 1 \"")+len("\nmessage 1 \""))
	changes := []object{
		{"range": span{at, at}, "text": "."},
		{"range": span{at, position{at.Line, at.Character + 1}}, "text": ""},
	}
	count := 0
	return e, func() {
		document := object{"uri": e.uri("game.adv"), "version": count}
		e.notify("textDocument/didChange", object{"textDocument": document, "contentChanges": changes[count%2:][:1]})
		require.Equal(b, "textDocument/publishDiagnostics", e.next().Method)
		count++
	}
}

// BenchmarkKeystroke compares the diagnostics after a keystroke with the work of zxgac check, less its start and its printing.
func BenchmarkKeystroke(b *testing.B) {
	e, keystroke := fullSizeGame(b)
	var typing, checking time.Duration
	for b.Loop() {
		began := time.Now()
		keystroke()
		typed := time.Now()
		g, err := adventure.Open(b.Context(), filepath.Join(e.dir, "game.adv"), adventure.Options{})
		require.NoError(b, err)
		require.Len(b, g.Check(), len(e.diagnostics["game.adv"]))
		typing += typed.Sub(began)
		checking += time.Since(typed)
	}
	b.ReportMetric(float64(typing)/float64(checking), "keystroke/check")
}

// BenchmarkTenThousandEdits compares the memory in use after 10,000 keystrokes with that after 100.
func BenchmarkTenThousandEdits(b *testing.B) {
	_, keystroke := fullSizeGame(b)
	heapAfter := func(keystrokes int) float64 {
		for range keystrokes {
			keystroke()
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for b.Loop() {
		early := heapAfter(100)
		b.ReportMetric(heapAfter(9900)/early, "late/early-heap")
	}
}
