package lsp

import (
	"context"
	"maps"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/zxgac/zxgac/internal/source/syntax"
	"github.com/zxgac/zxgac/internal/tool/workspace"
)

// publish sends the diagnostics of each file whose text or findings have changed.
func (s *server) publish(ctx context.Context) error {
	if !s.stale {
		return nil
	}
	s.stale = false
	var current map[string][]workspace.Diagnostic
	if s.guard(func() error { current = s.workspace.Diagnostics(ctx); return nil }) != nil {
		return nil //nolint:nilerr // the fault has been logged, and the old diagnostics stand
	}
	previous := s.diagnostics
	s.diagnostics = current
	paths := slices.AppendSeq(slices.Collect(maps.Keys(current)), maps.Keys(previous))
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		if s.pathOf(s.uriOf(path)) != path {
			continue // The file is open, and has its diagnostics under its other name.
		}
		params := protocol.PublishDiagnosticsParams{URI: s.uriOf(path), Diagnostics: []protocol.Diagnostic{}}
		changed := !slices.Equal(current[path], previous[path])
		if d := s.documents[path]; d != nil {
			params.Version.Set(d.version)
			changed = changed || d.changed
			d.changed = false
		}
		if !changed {
			continue
		}
		text := s.textOf(path)
		for _, d := range current[path] {
			params.Diagnostics = append(params.Diagnostics, text.diagnostic(d))
		}
		encoded, err := protocol.Marshal(&params)
		if err == nil {
			err = s.send(ctx, jsonrpc2.NewNotification(protocol.MethodTextDocumentPublishDiagnostics, encoded))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *text) diagnostic(d workspace.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range:    t.span(d.Range),
		Severity: protocol.DiagnosticSeverityWarning,
		Source:   protocol.NewOptional("zxgac"),
		Message:  protocol.String(d.Message),
	}
	if d.IsError {
		converted.Severity = protocol.DiagnosticSeverityError
	}
	if d.Check != "" {
		converted.Code = protocol.String(d.Check)
	}
	return converted
}

// codeActionParams leaves out the diagnostics that the editor sends back, since the server has its own.
type codeActionParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Range        protocol.Range                  `json:"range"`
}

// codeAction offers the near miss for each error on the lines of a range.
func (s *server) codeAction(_ context.Context, params *codeActionParams) ([]protocol.CodeAction, error) {
	path := s.pathOf(params.TextDocument.URI)
	text := s.textOf(path)
	asked := syntax.Range{Start: text.place(path, params.Range.Start), End: text.place(path, params.Range.End)}
	actions := []protocol.CodeAction{}
	for _, d := range s.diagnostics[path] {
		if d.NearMiss == "" || d.End.Line < asked.Start.Line || d.Start.Line > asked.End.Line {
			continue
		}
		edit := protocol.TextEdit{Range: text.span(d.Range), NewText: d.NearMiss}
		actions = append(actions, protocol.CodeAction{
			Title:       "Change to " + d.NearMiss,
			Kind:        new(protocol.CodeActionKindQuickFix),
			Diagnostics: []protocol.Diagnostic{text.diagnostic(d)},
			IsPreferred: new(true),
			Edit:        &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{params.TextDocument.URI: {edit}}},
		})
	}
	return actions, nil
}
