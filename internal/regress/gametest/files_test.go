package gametest_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/regresstest"
)

// runText saves a test or a trace, and runs it on the quirks game. It returns the file as it then stands.
func runText(t *testing.T, text string, options gametest.Options) (*gametest.Report, string) {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	options.Files = regresstest.Disk
	options.Game.Path, options.Open = regresstest.Quirks(t), regresstest.Opener(regresstest.Builtin(t))
	report := must(gametest.Run(t.Context(), []string{path}, options))
	require.NoError(t, report.Err())
	return report, string(must(os.ReadFile(path)))
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	tracePath, _ := record(t, must(source.CompileFile(disk.FS, regresstest.Quirks(t))).DB, quirksScript)
	for _, path := range []string{"../testdata/quirks.test", tracePath} {
		clean := string(must(os.ReadFile(path)))
		want, _ := runText(t, clean, gametest.Options{Engine: engines.Go})
		for name, text := range map[string]string{
			"CRLF":   strings.ReplaceAll(clean, "\n", "\r\n"),
			"CR":     strings.ReplaceAll(clean, "\n", "\r"),
			"BOM":    "\uFEFF" + clean,
			"UTF-16": string(must(binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\uFEFF"+clean))))),
			"spaces": "\n " + strings.ReplaceAll(clean, "\n", " \t\n\n\t "),
			"no end": strings.TrimSpace(clean),
		} {
			got, _ := runText(t, text, gametest.Options{Engine: engines.Go})
			require.Len(t, got.Results, len(want.Results), name)
			for i, r := range got.Results {
				assert.Empty(t, r.Failure, name)
				assert.Equal(t, want.Results[i].Turns, r.Turns, name)
			}
		}
	}
}

func TestUpdateKeepsTheLayout(t *testing.T) {
	text := func(room, reply string) string {
		return "\uFEFF# north\r\n> north\r\n\troom " + room + "  # here\r\nexpect " + reply + "\r\n"
	}
	report, got := runText(t, text("hall", "A field."), gametest.Options{Engine: engines.Go, Update: true})
	assert.Equal(t, text("yard", "A yard. Also: a coin"), got)
	assert.Zero(t, report.Failed())
}

func TestUpdateOfATrace(t *testing.T) {
	// Recorded, with its instructions, on a game that did not end.
	text := string(must(os.ReadFile(regresstest.Quirks(t))))
	e := regresstest.OnInterpreter(must(source.Compile(disk.FS, "q", strings.Replace(text, "MESS 99", "LF", 1))).DB).NewGo()
	var recorded bytes.Buffer
	w := must(trace.NewWriter(&recorded, trace.Header{Seed: 7}))
	e.Observe(w.Step)
	require.NoError(t, w.Write(must(e.Restart(7))))
	for _, line := range []string{"break messages", "look", "look"} {
		require.NoError(t, w.Write(must(e.Input(line))))
	}
	for _, kind := range []engines.Kind{engines.Go, gametest.Both} {
		report, got := runText(t, recorded.String(), gametest.Options{Engine: kind, Update: true})
		assert.Contains(t, report.Updated[0], "1 turn changed; the game now stops early, so the last 2 turns went; it now ends badly")
		assert.Zero(t, report.Failed())
		assert.Equal(t, 3, strings.Count(got, "\n"))
		assert.Contains(t, got, `: MESS [99]"]}`)
	}
}

func TestChecksForPass(t *testing.T) {
	_, records := record(t, must(source.CompileFile(disk.FS, regresstest.Quirks(t))).DB, quirksScript)
	test := gametest.Test{Opening: gametest.ChecksFor(records[0])}
	for _, r := range records[1:] {
		test.Turns = append(test.Turns, gametest.Turn{Input: r.Input, Checks: gametest.ChecksFor(r)})
	}
	report, text := runText(t, string(gametest.TestFile{Seed: 1, Tests: []gametest.Test{test}}.Bytes()), gametest.Options{Engine: engines.Go})
	requirePassed(t, report)
	assert.Contains(t, text, "> north\nroom 2\n")
	assert.Contains(t, text, "> finish\nend over\n")
}
