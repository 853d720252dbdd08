package lsp_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
	"go.lsp.dev/uri"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/ui/lsp"
)

// The editor here shares no types or arithmetic with the server.

type object = map[string]any

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type diagnostic struct {
	Range    span
	Severity int
	Code     string
	Message  string
}

type location struct {
	URI   string
	Range span
}

type textEdit struct {
	Range   span
	NewText string
}

type workspaceEdit struct{ Changes map[string][]textEdit }

type rpcError struct {
	Code    int
	Message string
}

type message struct {
	ID     *int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *rpcError
}

type editor struct {
	tb          testing.TB
	dir         string
	to          io.WriteCloser
	from        chan message
	log         bytes.Buffer
	ended       chan error
	id          int
	texts       map[string]string // the open files, by name within dir
	diagnostics map[string][]diagnostic
}

// start writes some files, and starts a server with no workspace folder.
func start(tb testing.TB, files map[string]string) *editor {
	dir := filepath.Join(tb.TempDir(), "a", "b", "c", "año 1")
	for name, text := range files {
		path := filepath.Join(dir, name)
		require.NoError(tb, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(tb, os.WriteFile(path, []byte(text), 0o644))
	}
	return startIn(tb, dir)
}

func startIn(tb testing.TB, dir string) *editor {
	serverIn, to := io.Pipe()
	from, serverOut := io.Pipe()
	e := &editor{
		tb: tb, dir: dir, to: to, from: make(chan message, 1024), ended: make(chan error, 1),
		texts: map[string]string{}, diagnostics: map[string][]diagnostic{},
	}
	go func() {
		env := load.Env{FS: disk.Unguarded, ROMs: load.FindROMs("builtin")}
		e.ended <- lsp.Serve(tb.Context(), serverIn, serverOut, lsp.Options{Env: env, Log: &e.log})
		_ = serverOut.Close()
	}()
	go e.listen(bufio.NewReader(from))
	tb.Cleanup(func() { _ = to.Close() })
	e.ask("initialize", object{"capabilities": object{}, "rootUri": nil}, nil)
	e.notify("initialized", object{})
	return e
}

func (e *editor) listen(from *bufio.Reader) {
	defer close(e.from)
	for {
		header, err := textproto.NewReader(from).ReadMIMEHeader()
		size, _ := strconv.Atoi(header.Get("Content-Length"))
		body := make([]byte, size)
		var m message
		if _, short := io.ReadFull(from, body); err != nil || short != nil || json.Unmarshal(body, &m) != nil {
			return
		}
		e.from <- m
	}
}

func (e *editor) write(raw string) {
	_, err := io.WriteString(e.to, raw)
	require.NoError(e.tb, err)
}

func framed(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func (e *editor) send(m object) {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	require.NoError(e.tb, err)
	e.write(framed(string(body)))
}

func (e *editor) notify(method string, params any) {
	e.send(object{"method": method, "params": params})
}

// next returns the next message, and keeps any diagnostics in it.
func (e *editor) next() message {
	m, more := <-e.from
	require.True(e.tb, more, "the server has ended: %s", &e.log)
	if m.Method == "textDocument/publishDiagnostics" {
		var params struct {
			URI         string
			Diagnostics []diagnostic
		}
		require.NoError(e.tb, json.Unmarshal(m.Params, &params))
		require.NotNil(e.tb, params.Diagnostics)
		e.diagnostics[e.name(params.URI)] = params.Diagnostics
	}
	return m
}

// try makes a request, and returns its error.
func (e *editor) try(method string, params, result any) *rpcError {
	e.id++
	e.send(object{"id": e.id, "method": method, "params": params})
	for {
		if m := e.next(); m.ID != nil && *m.ID == e.id {
			if m.Error == nil && result != nil {
				require.NoError(e.tb, json.Unmarshal(m.Result, result))
			}
			return m.Error
		}
	}
}

func (e *editor) ask(method string, params, result any) {
	require.Nil(e.tb, e.try(method, params, result), "%s: %s", method, &e.log)
}

// settle waits for all the diagnostics that are due.
func (e *editor) settle() { require.NotNil(e.tb, e.try("test/settle", nil, nil)) }

func (e *editor) uri(name string) string { return string(uri.File(filepath.Join(e.dir, name))) }

func (e *editor) name(u string) string {
	name, err := filepath.Rel(e.dir, uri.URI(u).FsPath())
	if err != nil {
		return u
	}
	return filepath.ToSlash(name)
}

func (e *editor) text(name string) string {
	if text, open := e.texts[name]; open {
		return text
	}
	data, _ := os.ReadFile(filepath.Join(e.dir, name))
	return strings.TrimPrefix(string(data), "\ufeff")
}

// set opens a file with some text, or changes it.
func (e *editor) set(name, text string) {
	_, open := e.texts[name]
	e.texts[name] = text
	document := object{"uri": e.uri(name), "version": e.id}
	if open {
		e.notify("textDocument/didChange", object{"textDocument": document, "contentChanges": []object{{"text": text}}})
	} else {
		document["text"], document["languageId"] = text, "gac"
		e.notify("textDocument/didOpen", object{"textDocument": document})
	}
}

func (e *editor) open(name string) { e.set(name, e.text(name)) }

// typeIn makes one change to an open file, and sends only that.
func (e *editor) typeIn(name string, r span, text string) {
	e.texts[name] = applied(e.texts[name], []textEdit{{r, text}})
	e.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": e.uri(name), "version": e.id},
		"contentChanges": []object{{"range": r, "text": text}},
	})
}

func (e *editor) document(name string) object {
	return object{"textDocument": object{"uri": e.uri(name)}}
}

func (e *editor) atPosition(name string, p position) object {
	params := e.document(name)
	params["position"] = p
	return params
}

// at returns the parameters for the | in a piece of a file's text.
func (e *editor) at(name, piece string) object {
	text := e.text(name)
	i := strings.Index(text, strings.Replace(piece, "|", "", 1))
	require.GreaterOrEqual(e.tb, i, 0, "%s has no %q", name, piece)
	return e.atPosition(name, positionOf(text, i+strings.Index(piece, "|")))
}

var lineEnd = regexp.MustCompile(`\r\n|\r|\n`)

func positionOf(text string, offset int) position {
	lines := lineEnd.Split(text[:offset], -1)
	return position{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

// offsetOf returns -1 for a position that is outside the text, or inside a character.
func offsetOf(text string, p position) int {
	ends := append(lineEnd.FindAllStringIndex(text, p.Line+1), []int{len(text)})
	if p.Line >= len(ends) {
		return -1
	}
	start := 0
	if p.Line > 0 {
		start = ends[p.Line-1][1]
	}
	units := 0
	for i, r := range text[start:ends[p.Line][0]] + "\n" {
		if units == p.Character {
			return start + i
		}
		units += utf16.RuneLen(r)
	}
	return -1
}

// covered returns the text of a range, and fails if that is not inside the file.
func (e *editor) covered(name string, r span) string {
	text := e.text(name)
	from, to := offsetOf(text, r.Start), offsetOf(text, r.End)
	require.True(e.tb, from >= 0 && to >= from, "%v is not inside %s", r, name)
	return text[from:to]
}

func applied(text string, edits []textEdit) string {
	edits = slices.Clone(edits)
	slices.SortFunc(edits, func(a, b textEdit) int { return offsetOf(text, b.Range.Start) - offsetOf(text, a.Range.Start) })
	result := text
	for _, edit := range edits {
		result = result[:offsetOf(text, edit.Range.Start)] + edit.NewText + result[offsetOf(text, edit.Range.End):]
	}
	return result
}

// problems gives a file's diagnostics, each as the text that it marks and its message.
func (e *editor) problems(name string) (all []string) {
	e.settle()
	for _, d := range e.diagnostics[name] {
		all = append(all, e.covered(name, d.Range)+": "+d.Message)
	}
	return all
}

// places makes a request for locations, and gives each as its file, its line from 1 and its text.
func (e *editor) places(method string, params object) (all []string) {
	var found []location
	e.ask(method, params, &found)
	for _, l := range found {
		all = append(all, fmt.Sprintf("%s:%d %s", e.name(l.URI), l.Range.Start.Line+1, e.covered(e.name(l.URI), l.Range)))
	}
	return all
}

func (e *editor) hover(params object) string {
	var hover struct{ Contents struct{ Value string } }
	e.ask("textDocument/hover", params, &hover)
	return hover.Contents.Value
}

// complete opens a file with the cursor at a |, and returns what is offered.
func (e *editor) complete(name, text string) (labels []string) {
	e.set(name, strings.Replace(text, "|", "", 1))
	var items []struct{ Label string }
	e.ask("textDocument/completion", e.atPosition(name, positionOf(text, strings.Index(text, "|"))), &items)
	for _, item := range items {
		labels = append(labels, item.Label)
	}
	return labels
}

// rename returns the new text of each file that changes, or the refusal.
func (e *editor) rename(params object, name string) (map[string]string, string) {
	params["newName"] = name
	var edit workspaceEdit
	if err := e.try("textDocument/rename", params, &edit); err != nil {
		require.Equal(e.tb, -32803, err.Code, "%s: %s", err.Message, &e.log)
		return nil, err.Message
	}
	return e.edited(edit), ""
}

func (e *editor) edited(edit workspaceEdit) map[string]string {
	texts := map[string]string{}
	for u, edits := range edit.Changes {
		for _, one := range edits {
			e.covered(e.name(u), one.Range)
		}
		texts[e.name(u)] = applied(e.text(e.name(u)), edits)
	}
	return texts
}
