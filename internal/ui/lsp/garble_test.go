package lsp_test

import (
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/lsp"
)

var scraps = []string{
	"\"", "\n", "\r\n", "\r", "\t", " ", "(", ")", ",", ".", "#", "\\", "<", "=", "é", "e\u0301", "\u0301", "🕯", "\ufeff", "\x00",
	"0", "99999", "END", "IF", "do", "room ", "exit ", "replace ", "duplicate ", "include \"", "object.", "nouns", "\ntest ", "\n> ",
}

// garbled cuts, copies and inserts pieces of a text, and may cut it short.
func garbled(random *rand.Rand, text string) string {
	runes := []rune(text)
	for range random.IntN(6) {
		at := random.IntN(len(runes) + 1)
		end := min(at+random.IntN(30), len(runes))
		switch random.IntN(8) {
		case 0:
			runes = runes[:at]
		case 1, 2:
			runes = slices.Delete(runes, at, end)
		case 3:
			runes = slices.Insert(runes, random.IntN(len(runes)+1), slices.Clone(runes[at:end])...)
		default:
			runes = slices.Insert(runes, at, []rune(scraps[random.IntN(len(scraps))])...)
		}
	}
	return string(runes)
}

// checkRanges fails if any range in a JSON value lies outside its file.
func (e *editor) checkRanges(name string, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			e.checkRanges(name, item)
		}
	case object:
		at := func(key string) position {
			p := value[key].(object)
			return position{int(p["line"].(float64)), int(p["character"].(float64))}
		}
		if u, ok := value["uri"].(string); ok {
			name = e.name(u)
		}
		if value["start"] != nil {
			e.covered(name, span{at("start"), at("end")})
		}
		if last, ok := value["endLine"].(float64); ok {
			e.covered(name, span{position{Line: int(value["startLine"].(float64))}, position{Line: int(last)}})
		}
		for key, item := range value {
			if strings.HasPrefix(key, "file:") {
				e.checkRanges(e.name(key), item)
			} else {
				e.checkRanges(name, item)
			}
		}
	}
}

func (e *editor) askEverything(name string, p position) {
	for _, method := range []string{"hover", "completion", "definition", "references", "prepareRename", "rename", "codeAction"} {
		params := e.atPosition(name, p)
		params["newName"], params["context"] = "renamed", object{"includeDeclaration": true}
		params["range"] = span{position{}, p}
		var result any
		if err := e.try("textDocument/"+method, params, &result); err != nil {
			require.Equal(e.tb, -32803, err.Code, "%s at %v: %s\n%s", method, p, err.Message, &e.log)
		}
		e.checkRanges(name, result)
	}
}

func TestGarbledExamplesGiveNoPanicAndNoRangeOutsideTheText(t *testing.T) {
	rounds := 2
	if os.Getenv("ZXGAC_LONG") != "" {
		rounds = 40
	}
	dir := filepath.Join(corpus.Root(t), "examples")
	e := startIn(t, dir)
	random := rand.New(rand.NewPCG(1, 2))
	tried := 0
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(name); err != nil || ext != ".adv" && ext != ".test" {
			return err
		}
		original := e.text(name)
		for range rounds {
			text := garbled(random, original)
			e.set(name, text)
			e.settle()
			for file := range e.diagnostics {
				e.problems(file)
			}
			for _, method := range []string{"documentSymbol", "foldingRange"} {
				var result any
				e.ask("textDocument/"+method, e.document(name), &result)
				e.checkRanges(name, result)
			}
			for range 3 {
				e.askEverything(name, position{random.IntN(strings.Count(text, "\n") + 3), random.IntN(40)})
			}
			tried++
		}
		e.notify("textDocument/didClose", e.document(name))
		delete(e.texts, name)
		e.settle()
		return nil
	}))
	require.Empty(t, e.log.String())
	require.Greater(t, tried, 40)
}

func FuzzServe(f *testing.F) {
	const opened = `{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:a","text":"room a \"A\"\n exit N a"}}}`
	f.Add(framed(opened) + framed(`{"jsonrpc":"2.0","id":2,"method":"textDocument/rename",`+
		`"params":{"textDocument":{"uri":"untitled:a"},"position":{"line":1,"character":8},"newName":"b"}}`))
	f.Add("Content-Length: 5\r\nContent-Type: x\r\n\r\n{}")
	f.Fuzz(func(t *testing.T, input string) {
		var log strings.Builder
		in := strings.NewReader(framed(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}`) + input)
		env := load.Env{FS: fstest.MapFS{}, ROMs: load.FindROMs("builtin")}
		if err := lsp.Serve(t.Context(), in, io.Discard, lsp.Options{Env: env, Log: &log}); err != nil {
			require.ErrorIs(t, err, lsp.ErrNoShutdown)
		}
		require.NotContains(t, log.String(), "zxgac: panic")
	})
}

// Names that the demo declares are renamed one at a time, and the game must build to the same bytes.
func TestRenamingNeverChangesTheDemo(t *testing.T) {
	dir := filepath.Join(corpus.Root(t), "examples")
	const main = "sign-of-four/sign-of-four.adv"
	text, err := os.ReadFile(filepath.Join(dir, main))
	require.NoError(t, err)
	analysis, err := source.Analyze(os.DirFS(dir), main, string(text))
	require.NoError(t, err)
	names := slices.DeleteFunc(analysis.Mentions, func(m source.Mention) bool {
		return !m.Defines || m.Name == "" || game.IsVocabulary(m.Kind)
	})
	rand.New(rand.NewPCG(3, 4)).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	if os.Getenv("ZXGAC_LONG") == "" {
		names = names[:15]
	}
	e := startIn(t, dir)
	e.open(main)
	files := map[string]string{}
	for _, name := range append(analysis.Game.Files, source.NumbersPath(main)) {
		files[filepath.ToSlash(name)] = e.text(name)
	}
	want := built(t, files, main)
	for _, m := range names {
		changed, refusal := e.rename(e.atPosition(m.Start.File, position{m.Start.Line - 1, m.Start.Column - 1}), "a_new_name")
		require.Empty(t, refusal, m.Name)
		after := maps.Clone(files)
		maps.Copy(after, changed)
		require.NotEqual(t, files, after)
		require.Equal(t, want, built(t, after, main), m.Name)
	}
}
