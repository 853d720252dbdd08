package lsp

import (
	"cmp"
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/zxgac/zxgac/gac"
)

// icons gives each kind of thing the nearest of the protocol's kinds, so that editors show them apart.
var icons = [gac.RefCount]struct {
	completion protocol.CompletionItemKind
	symbol     protocol.SymbolKind
}{
	gac.RefNone:    {protocol.CompletionItemKindKeyword, protocol.SymbolKindNamespace},
	gac.RefNumber:  {protocol.CompletionItemKindConstant, protocol.SymbolKindConstant},
	gac.RefRoom:    {protocol.CompletionItemKindClass, protocol.SymbolKindClass},
	gac.RefObject:  {protocol.CompletionItemKindStruct, protocol.SymbolKindObject},
	gac.RefMessage: {protocol.CompletionItemKindValue, protocol.SymbolKindString},
	gac.RefMarker:  {protocol.CompletionItemKindVariable, protocol.SymbolKindBoolean},
	gac.RefCounter: {protocol.CompletionItemKindVariable, protocol.SymbolKindVariable},
	gac.RefVerb:    {protocol.CompletionItemKindFunction, protocol.SymbolKindFunction},
	gac.RefNoun:    {protocol.CompletionItemKindEnumMember, protocol.SymbolKindEnumMember},
	gac.RefAdverb:  {protocol.CompletionItemKindProperty, protocol.SymbolKindProperty},
	gac.RefPicture: {protocol.CompletionItemKindFile, protocol.SymbolKindFile},
}

func (s *server) completion(ctx context.Context, params *protocol.TextDocumentPositionParams) ([]protocol.CompletionItem, error) {
	pos := s.placeOf(*params)
	word, candidates := s.workspace.Complete(ctx, pos)
	replaced := s.textOf(pos.File).span(word)
	items := make([]protocol.CompletionItem, len(candidates))
	for i, c := range candidates {
		items[i] = protocol.CompletionItem{
			Label:    c.Text,
			Kind:     icons[c.Kind].completion,
			Detail:   protocol.NewOptional(c.Detail),
			TextEdit: &protocol.TextEdit{Range: replaced, NewText: c.Text},
		}
	}
	return items, nil
}

func (s *server) hover(ctx context.Context, params *protocol.TextDocumentPositionParams) (*protocol.Hover, error) {
	pos := s.placeOf(*params)
	markdown, word := s.workspace.Hover(ctx, pos, s.withImages)
	if markdown == "" {
		return nil, nil
	}
	return &protocol.Hover{
		Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: markdown},
		Range:    new(s.textOf(pos.File).span(word)),
	}, nil
}

func (s *server) definition(ctx context.Context, params *protocol.TextDocumentPositionParams) ([]protocol.Location, error) {
	return s.locations(s.workspace.Definition(ctx, s.placeOf(*params))), nil
}

func (s *server) references(ctx context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	pos := s.placeOf(params.TextDocumentPositionParams)
	return s.locations(s.workspace.References(ctx, pos, params.Context.IncludeDeclaration)), nil
}

func (s *server) documentSymbol(_ context.Context, params *protocol.DocumentSymbolParams) ([]protocol.DocumentSymbol, error) {
	path := s.pathOf(params.TextDocument.URI)
	text := s.textOf(path)
	symbols := []protocol.DocumentSymbol{}
	for _, symbol := range s.workspace.Outline(path) {
		symbols = append(symbols, protocol.DocumentSymbol{
			Name:           cmp.Or(symbol.Name, symbol.Keyword),
			Detail:         &symbol.Keyword,
			Kind:           icons[symbol.Kind].symbol,
			Range:          text.span(symbol.Range),
			SelectionRange: text.span(symbol.NameRange),
		})
	}
	return symbols, nil
}

func (s *server) foldingRange(_ context.Context, params *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	path := s.pathOf(params.TextDocument.URI)
	text := s.textOf(path)
	folds := []protocol.FoldingRange{}
	for _, r := range s.workspace.Folds(path) {
		span := text.span(r)
		folds = append(folds, protocol.FoldingRange{StartLine: span.Start.Line, EndLine: span.End.Line})
	}
	return folds, nil
}

func refusal(err error) error {
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
}

func (s *server) prepareRename(ctx context.Context, params *protocol.TextDocumentPositionParams) (*protocol.PrepareRenamePlaceholder, error) {
	pos := s.placeOf(*params)
	name, word, err := s.workspace.NameAt(ctx, pos)
	if err != nil {
		return nil, refusal(err)
	}
	return &protocol.PrepareRenamePlaceholder{Range: s.textOf(pos.File).span(word), Placeholder: name}, nil
}

func (s *server) rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	byFile, err := s.workspace.Rename(ctx, s.placeOf(params.TextDocumentPositionParams), params.NewName)
	if err != nil {
		return nil, refusal(err)
	}
	changes := map[uri.URI][]protocol.TextEdit{}
	for path, edits := range byFile {
		text, file := s.textOf(path), s.uriOf(path)
		for _, edit := range edits {
			changes[file] = append(changes[file], protocol.TextEdit{Range: text.span(edit.Range), NewText: edit.Text})
		}
	}
	return &protocol.WorkspaceEdit{Changes: changes}, nil
}

// mainFile tells an editor which file to play for a document. It is zxgac's own request.
func (s *server) mainFile(_ context.Context, document *protocol.TextDocumentIdentifier) (*protocol.TextDocumentIdentifier, error) {
	main := s.workspace.MainFile(s.pathOf(document.URI))
	if main == "" {
		return nil, nil
	}
	return &protocol.TextDocumentIdentifier{URI: s.uriOf(main)}, nil
}
