package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// document is a file that is open in the editor.
type document struct {
	*text
	// uri is as the editor spells it.
	uri     uri.URI
	version int32
	// changed says that its diagnostics have not been published for this version.
	changed bool
}

func isFile(u uri.URI) bool { return strings.HasPrefix(strings.ToLower(string(u)), "file:") }

// pathOf returns the file that a URI names. A document that has never been saved goes by its URI.
func pathOf(u uri.URI) string {
	if parsed, err := uri.Parse(string(u)); err == nil && isFile(u) {
		return filepath.Clean(parsed.FsPath())
	}
	return filepath.Clean(string(u))
}

// pathOf returns the path under which a document is kept.
func (s *server) pathOf(u uri.URI) string {
	for path, d := range s.documents {
		if d.uri == u {
			return path
		}
	}
	return pathOf(u)
}

func (s *server) uriOf(path string) uri.URI {
	if d := s.documents[path]; d != nil {
		return d.uri
	}
	return uri.File(path)
}

// textOf returns a file as the editor has it, or would show it.
func (s *server) textOf(path string) *text {
	if d := s.documents[path]; d != nil {
		return d.text
	}
	data, _ := s.workspace.Bytes(path) // A file that cannot be read has only its start to point at.
	if utf8.Valid(data) && !strings.Contains(string(data), "\x00") {
		return newText(strings.TrimPrefix(string(data), "\ufeff"))
	}
	decoded, _ := plaintext.Decode(data)
	return newText(decoded)
}

func (s *server) placeOf(params protocol.TextDocumentPositionParams) game.Pos {
	path := s.pathOf(params.TextDocument.URI)
	return s.textOf(path).place(path, params.Position)
}

func (s *server) locations(ranges []syntax.Range) []protocol.Location {
	all := make([]protocol.Location, len(ranges))
	texts := map[string]*text{}
	for i, r := range ranges {
		path := r.Start.File
		if texts[path] == nil {
			texts[path] = s.textOf(path)
		}
		all[i] = protocol.Location{URI: s.uriOf(path), Range: texts[path].span(r)}
	}
	return all
}

func (s *server) store(path string, d *document) {
	d.changed = true
	s.stale = true
	s.documents[path] = d
	s.workspace.SetText(path, d.all)
}

func (s *server) didOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) (none, error) {
	item := params.TextDocument
	if item.URI == "" {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "the document has no URI")
	}
	path := pathOf(item.URI)
	if other := s.documents[path]; other != nil && pathOf(other.uri) != path {
		s.store(pathOf(other.uri), other) // The file is now open under both of its names.
	}
	d := &document{text: newText(item.Text), uri: item.URI, version: item.Version}
	s.store(path, d)
	if included := s.workspace.IncludedAs(path); s.documents[included] == nil {
		s.close(path)
		s.store(included, d)
	}
	return nil, nil
}

func (s *server) didChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) (none, error) {
	path := s.pathOf(params.TextDocument.URI)
	d := s.documents[path]
	if d == nil {
		return nil, fmt.Errorf("%s is not open", plaintext.Printable(path))
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangePartial:
			d.text = d.replaced(change.Range, change.Text)
		case *protocol.TextDocumentContentChangeWholeDocument:
			d.text = newText(change.Text)
		}
	}
	d.version = params.TextDocument.Version
	s.store(path, d)
	return nil, nil
}

func (s *server) didClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) (none, error) {
	s.close(s.pathOf(params.TextDocument.URI))
	return nil, nil
}

func (s *server) close(path string) {
	delete(s.documents, path)
	s.workspace.Close(path)
	s.stale = true
}

func (s *server) diskChanged(context.Context, *protocol.LSPAny) (none, error) {
	s.workspace.Refresh()
	s.stale = true
	return nil, nil
}
